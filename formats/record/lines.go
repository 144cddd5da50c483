package record

import (
	"bytes"
	"errors"
)

// Blank holds the characters that count as nothing around lines and records.
const Blank = " \t\r\n\x00"

// ErrBareCR is the error for a file with the line ends of old Macs.
var ErrBareCR = errors.New("the lines end in CR alone: convert the file, for example with mac2unix")

// BeginningWith cuts a file before each line that begins a record, since the
// blank line between records may be missing.
func BeginningWith(isFirst func(line []byte) bool) func(*File) Records {
	return func(f *File) Records {
		return func(yield func(Record, error) bool) {
			w := NewWindow(f)
			for start := 0; ; {
				end := w.LineEnd(start)
				if err := w.Err(); err != nil {
					yield(Record{}, err)
					return
				}
				last := end == start
				if start > 0 && (last || isFirst(w.Data[start:end])) {
					if r := w.Cut(start); len(bytes.Trim(r.Data, Blank)) > 0 && !yield(r, nil) {
						return
					}
					end -= start
				}
				if start = end; last {
					return
				}
			}
		}
	}
}
