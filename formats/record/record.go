// Package record cuts a file into records, the bytes of one document each.
// Cutting is cheap and sequential. Parsing a record is independent of all
// others, so workers can share it, and a bad record costs only itself.
package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// Format reads one file format.
type Format struct {
	// Split cuts a file into records. An error ends the sequence.
	Split func(*File) Records
	// Parse reads a record. It may be called on several at once.
	Parse func(Record) (*doc.Document, error)
}

// Records is the sequence of a file's records.
type Records = iter.Seq2[Record, error]

// File is uncompressed input.
type File struct {
	io.Reader
	Name string
	// Note is told of each thing that is left out: its kind, in the plural,
	// and its place. It may be called from several goroutines.
	Note func(what, where string)
}

// Record is a part of a file. It owns its data.
type Record struct {
	File   *File
	Data   []byte
	Line   int // on which the data starts
	Number int // among the file's records, from 1
}

// Read parses a record and checks the document. Any error is a *doc.BadInput.
func (f Format) Read(r Record) (*doc.Document, error) {
	if !utf8.Valid(r.Data) {
		return nil, r.BadAt(firstInvalid(r.Data), errors.New("the text is not UTF-8: convert the file, for example with iconv"))
	}
	d, err := f.Parse(r)
	if err == nil {
		if d.ID == "" {
			d.ID = r.defaultID()
		}
		d.Origin = r.Where()
		err = d.Check()
	}
	if _, placed := errors.AsType[*doc.BadInput](err); err != nil && !placed {
		err = r.BadAt(0, err)
	}
	return d, err
}

func firstInvalid(data []byte) (at int) {
	for at < len(data) {
		c, size := utf8.DecodeRune(data[at:])
		if c == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	return at
}

// Where names the start of the record as "file:line".
func (r Record) Where() string { return fmt.Sprintf("%s:%d", r.File.Name, r.Line) }

// BadAt blames the line that holds a byte of the data.
func (r Record) BadAt(offset int, err error) error {
	return doc.Bad(r.File.Name, r.Line+bytes.Count(r.Data[:min(offset, len(r.Data))], []byte{'\n'}), err)
}

// Note reports that something in the record is left out.
func (r Record) Note(what string) { r.File.Note(what, r.Where()) }

// LineID names a record after its file and its line.
func (r Record) LineID() string { return fmt.Sprintf("%s-%d", Stem(r.File.Name), r.Line) }

func (r Record) defaultID() string {
	if r.Number > 1 {
		return fmt.Sprintf("%s-%d", Stem(r.File.Name), r.Number)
	}
	return Stem(r.File.Name)
}

// Stem is a file's name without its folder and its Extension.
func Stem(path string) string {
	name := uncompressedName(path)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		return stem
	}
	return filepath.Base(path)
}

// Extension is the last one of a file's name, in lower case, leaving aside .gz and .zst.
func Extension(path string) string { return strings.ToLower(filepath.Ext(uncompressedName(path))) }

func uncompressedName(path string) string {
	name := filepath.Base(path)
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".gz") || strings.EqualFold(ext, ".zst") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}
