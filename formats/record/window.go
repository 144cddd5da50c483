package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

const readSize = 64 << 10

// Window holds the part of a file that has been read and not yet cut off.
type Window struct {
	// Data is valid until the next call of More.
	Data []byte

	file    *File
	buffer  []byte
	line    int // of Data[0]
	records int
	err     error
}

// NewWindow returns an empty window at the start of a file.
func NewWindow(f *File) *Window { return &Window{file: f, line: 1} }

// More adds to Data. It reports false at the end of the file and after an error.
func (w *Window) More() bool {
	if w.err == nil && len(w.Data) > doc.MaxSize {
		w.err = doc.ErrTooLarge
	}
	if w.err != nil {
		return false
	}
	if cap(w.Data)-len(w.Data) < readSize {
		w.buffer = slices.Grow(w.buffer[:0], 2*len(w.Data)+2*readSize)
		w.Data = append(w.buffer, w.Data...)
	}
	var n int
	for n == 0 && w.err == nil {
		n, w.err = w.file.Read(w.Data[len(w.Data) : len(w.Data)+readSize])
	}
	w.Data = w.Data[:len(w.Data)+n]
	return n > 0
}

// Find returns where sep first occurs in Data at or after from, reading on as
// far as it must, or -1.
func (w *Window) Find(sep string, from int) int {
	for {
		if i := bytes.Index(w.Data[from:], []byte(sep)); i >= 0 {
			return from + i
		}
		from = max(from, len(w.Data)-len(sep)+1)
		if !w.More() {
			return -1
		}
	}
}

// LineEnd returns the end of the line that starts at from, with its line break.
// That is from itself when no line is left.
func (w *Window) LineEnd(from int) int {
	if i := w.Find("\n", from); i >= 0 {
		return i + 1
	}
	if w.Err() != nil {
		return from
	}
	return len(w.Data)
}

// Drop passes over the first n bytes of Data.
func (w *Window) Drop(n int) {
	w.line += bytes.Count(w.Data[:n], []byte{'\n'})
	w.Data = w.Data[n:]
}

// Cut takes the first n bytes of Data as a record.
func (w *Window) Cut(n int) Record {
	w.records++
	r := Record{File: w.file, Data: bytes.Clone(w.Data[:n]), Line: w.line, Number: w.records}
	w.Drop(n)
	return r
}

// Err returns the error that stopped the reading, or nil at a clean end.
func (w *Window) Err() error {
	if w.err == nil || errors.Is(w.err, io.EOF) {
		return nil
	}
	return w.Errorf(0, "")
}

// Errorf returns an error that ends the file, placed at a byte of Data. An
// error in reading takes its place, being the cause.
func (w *Window) Errorf(offset int, format string, args ...any) error {
	cause := w.err
	if cause == nil || errors.Is(cause, io.EOF) {
		cause = fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s:%d: %w", w.file.Name, w.line+bytes.Count(w.Data[:offset], []byte{'\n'}), cause)
}
