package stream

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
)

// Model is a set of records, at most one of each kind. It reads its files no
// further than Load needs, which several goroutines may call at once. The zero Model is empty.
type Model struct {
	// Documents is how many documents follow the model in its stream.
	Documents int

	parts []*part
	names []string // of the files that it comes from
}

// part is a record, or the promise of one that its file has yet to reach.
type part struct {
	kind string
	*record
	source *source // nil for one that was put in
}

// source is a file with the parts that it has yet to reach.
type source struct {
	mu      sync.Mutex
	reader  *Reader
	pending []*part
	err     error
}

// head is the first record of a model. It lets a reader tell that nothing is missing.
type head struct {
	Records   []string `json:"records"`
	Documents int      `json:"documents"`
}

// Model opens the model with which the stream begins, or returns nil if there is none.
func (r *Reader) Model() (*Model, error) {
	line, err := r.line()
	if _, bad := errors.AsType[*doc.BadInput](err); err != nil && !bad && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !isRecord(line) {
		r.unread, r.unreadErr = line, err
		return nil, nil
	}
	rec, err := r.record(line)
	if err != nil {
		return nil, err
	}
	if rec.kind != headKind {
		return nil, fmt.Errorf("%s: the model has lost its first line", r.Where())
	}
	var h head
	if err := decodeRecord(rec, Version, &h); err != nil {
		return nil, err
	}
	m := &Model{Documents: h.Documents, names: []string{r.name}}
	from := &source{reader: r}
	for _, kind := range h.Records {
		m.parts = append(m.parts, &part{kind: kind, source: from})
	}
	from.pending = slices.Clone(m.parts)
	return m, nil
}

// Head reads the whole model with which the stream begins, if any, and leaves
// the reader at the first document.
func (r *Reader) Head() (*Model, error) {
	m, err := r.Model()
	if m == nil {
		return nil, err
	}
	return m, m.fetchAll()
}

func (r *Reader) expect(kind string) (*record, error) {
	line, err := r.line()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if isRecord(line) {
		if rec, err := r.record(line); err != nil || rec.kind == kind && line[len(line)-1] == '}' {
			return rec, err
		}
	}
	return nil, fmt.Errorf("%s: the model is cut short at its %s record", r.Where(), kind)
}

func (p *part) await() error {
	for p.source != nil {
		if arrived, err := p.source.advance(p); arrived || err != nil {
			return err
		}
	}
	return nil
}

// advance reads the next record, unless the one that is wanted has arrived. It
// takes one at a time, so that whoever waits for an earlier one can go on.
func (s *source) advance(wanted *part) (arrived bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if wanted.record != nil {
		return true, nil
	}
	if s.err == nil {
		s.pending[0].record, s.err = s.reader.expect(s.pending[0].kind)
		s.pending = s.pending[1:]
	}
	return false, s.err
}

func (m *Model) fetchAll() error {
	for _, p := range m.parts {
		if err := p.await(); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) find(kind string) int {
	return slices.IndexFunc(m.parts, func(p *part) bool { return p.kind == kind })
}

// Has reports whether the model holds a record of the same kind as r.
func (m *Model) Has(r doc.Record) bool { return m.find(r.Kind().Name) >= 0 }

// Unusable is the error for a record that is damaged or too new. It is no fault
// of the document that first needed the record.
type Unusable struct{ error }

// Load fills each record from the model.
func (m *Model) Load(records ...doc.Record) error {
	for _, into := range records {
		kind := into.Kind()
		i := m.find(kind.Name)
		switch {
		case len(m.names) == 0 && i < 0:
			return fmt.Errorf("no model: name one with -m, or put %s earlier in the pipe", kind.MadeBy)
		case i < 0:
			return m.Blame(fmt.Errorf("the model has no %s record, which %s makes", kind.Name, kind.MadeBy))
		}
		err := m.parts[i].await()
		if err == nil {
			err = m.parts[i].load(into)
		}
		if err != nil {
			return Unusable{err}
		}
	}
	return nil
}

// Put adds records to the model, in place of any of their kinds.
func (m *Model) Put(records ...doc.Record) error {
	for _, r := range records {
		kind := r.Kind()
		rec, err := newRecord(kind.Name, kind.Version, r)
		if err != nil {
			return fmt.Errorf("writing the %s record: %w", kind.Name, err)
		}
		m.remove(kind.Name)
		m.parts = append(m.parts, &part{kind: kind.Name, record: rec})
	}
	return nil
}

// Remove takes out any records of the same kinds as these.
func (m *Model) Remove(records ...doc.Record) {
	for _, r := range records {
		m.remove(r.Kind().Name)
	}
}

func (m *Model) remove(kind string) {
	m.parts = slices.DeleteFunc(m.parts, func(p *part) bool { return p.kind == kind })
}

// Merge adds the records of another model, in place of any of their kinds.
func (m *Model) Merge(other *Model) {
	for _, p := range other.parts {
		m.remove(p.kind)
		m.parts = append(m.parts, p)
	}
	m.names = append(m.names, other.names...)
}

// Write writes the model, small records first, as the head of so many documents.
// It calls endRecord after each line.
func (m *Model) Write(w io.Writer, documents int, endRecord func() error) error {
	if err := m.fetchAll(); err != nil {
		return err
	}
	parts := slices.Clone(m.parts)
	slices.SortFunc(parts, func(a, b *part) int {
		if bySize := len(a.line) - len(b.line); bySize != 0 {
			return bySize
		}
		return strings.Compare(a.kind, b.kind)
	})
	h := head{Documents: documents}
	for _, p := range parts {
		h.Records = append(h.Records, p.kind)
	}
	first, err := newRecord(headKind, Version, h)
	if err != nil {
		return err
	}
	for _, p := range slices.Insert(parts, 0, &part{record: first}) {
		for _, data := range [][]byte{p.line, {'\n'}} {
			if _, err := w.Write(data); err != nil {
				return err
			}
		}
		if err := endRecord(); err != nil {
			return err
		}
	}
	return nil
}

// Blame names the files of the model in an error about it.
func (m *Model) Blame(err error) error { return fmt.Errorf("%s: %w", strings.Join(m.names, ", "), err) }

// Kinds lists the kinds of the model's records.
func (m *Model) Kinds() (kinds []string) {
	for _, p := range m.parts {
		kinds = append(kinds, p.kind)
	}
	return kinds
}
