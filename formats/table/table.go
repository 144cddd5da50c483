// Package table reads a document from each row of a CSV or TSV file whose
// header names a column of text.
package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// maxRow is less than other records may have, since each cell costs memory.
const maxRow = 4 << 20

// NewFormat returns the format for one file, whose header it keeps.
func NewFormat() record.Format {
	h := &header{}
	return record.Format{Split: h.split, Parse: h.parse}
}

func (h *header) split(f *record.File) record.Records {
	return func(yield func(record.Record, error) bool) {
		w := record.NewWindow(f)
		err := h.read(w)
		if err == nil && h.names != nil {
			err = h.rows(w, func(r record.Record) bool { return yield(r, nil) })
		}
		if err != nil {
			yield(record.Record{}, err)
		}
	}
}

// read takes the header from the first line that is not blank.
func (h *header) read(w *record.Window) error {
	*h = header{}
	for end := w.LineEnd(0); end > 0; end = w.LineEnd(0) {
		line := w.Data[:end]
		if len(bytes.TrimSpace(line)) > 0 {
			if err := CheckHeader(line); err != nil {
				return w.Errorf(0, "%w", err)
			}
			*h = splitHeader(line)
			w.Drop(end)
			return nil
		}
		w.Drop(end)
	}
	return w.Err()
}

func (h *header) rows(w *record.Window, yield func(record.Record) bool) error {
	source := &lines{Window: w}
	reader := newReader(source, h.separator)
	for {
		row, err := reader.Read()
		fault, _ := errors.AsType[*csv.ParseError](err)
		switch {
		case source.end > maxRow:
			return w.Errorf(0, "the row is larger than the limit of %d MB, or a quotation mark is not closed", maxRow>>20)
		case w.Err() != nil || errors.Is(err, io.EOF):
			return w.Err()
		}
		r := source.cut()
		switch {
		case errors.Is(err, csv.ErrQuote) && fault.Line > fault.StartLine: // it may have swallowed other rows
			return fmt.Errorf("%s: %w", r.Where(), errQuote)
		case err == nil && strings.TrimSpace(strings.Join(row, "")) == "":
		case err == nil && len(row) == len(h.names) && h.cell(row, titleNames)+h.text(row) == "":
			r.Note("rows without text")
		case !yield(r):
			return nil
		}
	}
}

// lines gives out a window line by line, so that it knows where a row ends.
type lines struct {
	*record.Window
	given, end int
}

func (l *lines) Read(p []byte) (int, error) {
	if l.given == l.end {
		l.end = l.LineEnd(l.end)
	}
	if l.given == l.end || l.end > maxRow {
		return 0, io.EOF
	}
	n := copy(p, l.Data[l.given:l.end])
	l.given += n
	return n, nil
}

func (l *lines) cut() record.Record {
	size := len(bytes.TrimLeft(l.Data[:l.end], "\r\n"))
	l.Drop(l.end - size)
	l.given, l.end = 0, 0
	return l.Cut(size)
}

func newReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

var errQuote = errors.New("a cell that begins with a quotation mark must end with one, and double those within it")

// cells splits a row. A quotation mark within an unquoted cell is text.
func cells(row []byte, separator rune) ([]string, error) {
	cells, err := newReader(bytes.NewReader(row), separator).Read()
	if errors.Is(err, csv.ErrBareQuote) {
		lazy := newReader(strings.NewReader(string(row)+"\n"), separator)
		lazy.LazyQuotes = true
		if cells, err = lazy.Read(); err == nil && strings.HasSuffix(cells[len(cells)-1], "\n") {
			return nil, errQuote // a quoted cell goes on past the line at which the row was cut
		}
	}
	return cells, err
}

func (h *header) text(row []string) string {
	if text := h.cell(row, textNames); text != "[No abstract available]" { // as Scopus has it
		return text
	}
	return ""
}

func (h *header) parse(r record.Record) (*doc.Document, error) {
	row, err := cells(bytes.TrimRight(r.Data, " \r\n"), h.separator)
	if err != nil {
		return nil, errQuote
	}
	if len(row) != len(h.names) {
		return nil, fmt.Errorf("the header has %d cells and this row %d: a cell that holds %q or a line break needs quotation marks", len(h.names), len(row), h.separator)
	}
	meta := doc.Meta{Title: h.cell(row, titleNames)}
	// pandas writes 123.0 in a column of numbers that has gaps.
	if pmid := strings.TrimSuffix(h.cell(row, pmidNames), ".0"); assemble.IsNumber(pmid) {
		meta.PMID = pmid
	} else if pmid != "" {
		r.Note("PMIDs that are not numbers")
	}
	section := assemble.Abstract
	if h.column([]string{"text"}) >= 0 {
		section = "text"
	}
	var text assemble.Text
	text.Add(assemble.Title, meta.Title)
	text.Add(section, h.text(row))
	return text.Document(cmp.Or(h.cell(row, idNames), meta.PMID, r.LineID()), meta), nil
}
