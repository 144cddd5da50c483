// Package plain reads plain text, which it never alters.
package plain

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Whole reads a file as one document, named after it.
var Whole = record.Format{Split: whole, Parse: parse}

// Lines reads each line that is not blank as a document, named after the file and the line.
var Lines = record.Format{Split: lines, Parse: func(r record.Record) (*doc.Document, error) {
	d, err := parse(r)
	d.ID = r.LineID()
	return d, err
}}

func whole(f *record.File) record.Records {
	return func(yield func(record.Record, error) bool) {
		w := record.NewWindow(f)
		for w.More() {
			continue
		}
		if err := w.Err(); err != nil {
			yield(record.Record{}, advise(err, w))
		} else if len(w.Data) > 0 {
			yield(w.Cut(len(w.Data)), nil)
		}
	}
}

func advise(err error, w *record.Window) error {
	if len(w.Data) > doc.MaxSize {
		return fmt.Errorf("%w (--lines reads a document from each line)", err)
	}
	return err
}

func lines(f *record.File) record.Records {
	return func(yield func(record.Record, error) bool) {
		w := record.NewWindow(f)
		for end := w.LineEnd(0); end > 0; end = w.LineEnd(0) {
			r := w.Cut(end)
			if r.Data = bytes.TrimRight(r.Data, "\r\n"); len(bytes.TrimSpace(r.Data)) > 0 && !yield(r, nil) {
				return
			}
		}
		if err := w.Err(); err != nil {
			yield(record.Record{}, err)
		}
	}
}

func parse(r record.Record) (*doc.Document, error) {
	d := &doc.Document{Text: string(r.Data)}
	if bytes.Count(r.Data, []byte{0}) > 1+len(r.Data)/8 {
		return d, errors.New("this is not text, or it is UTF-16 without a byte-order mark: convert the file, for example with iconv")
	}
	return d, nil
}
