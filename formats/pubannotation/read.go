package pubannotation

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evpipe/evpipe/formats/internal/assemble"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Format reads one object, or several, as documents.
var Format = record.Format{
	Split: func(f *record.File) record.Records { return record.JSONObjects(f) },
	Parse: parse,
}

var targetURL = regexp.MustCompile(`/sourcedb/([^/]+)/sourceid/([^/]+)(?:/divs/(\d+))?`)

func parse(r record.Record) (*doc.Document, error) {
	var in document
	if err := record.Unmarshal(r, &in); err != nil {
		return nil, err
	}
	if in.Text == nil {
		return nil, errors.New(`a PubAnnotation document needs a "text"`)
	}
	d := in.identify()
	var all assemble.Annotations
	for i, t := range append([]track{in.track}, in.Tracks...) {
		reader := trackReader{track: t, note: r.Note}
		if i > 0 {
			reader.prefix = fmt.Sprint(i, " ")
		}
		if err := reader.read(d, &all); err != nil {
			return nil, err
		}
	}
	all.Attach(d, r.Note)
	return d, nil
}

func (in *document) identify() *doc.Document {
	db, id, div := string(in.SourceDB), string(in.SourceID), string(in.DivID)
	if m := targetURL.FindStringSubmatch(in.Target); id == "" && m != nil {
		db, id, div = m[1], m[2], m[3]
	}
	d := &doc.Document{ID: id, Text: *in.Text}
	switch {
	case id == "":
		return d
	case strings.EqualFold(db, "PubMed"):
		d.Meta = &doc.Meta{PMID: id}
	case strings.EqualFold(db, "PMC"):
		d.ID = assemble.PMCID(id)
		d.Meta = &doc.Meta{PMCID: d.ID}
	}
	if div != "" {
		d.ID += "-" + div
	}
	return d
}

type trackReader struct {
	track
	prefix string // keeps the ids of tracks apart
	note   func(what string)

	about   map[record.Scalar][]statement // attributes, by subject
	isEvent map[record.Scalar]bool
	args    map[record.Scalar][]doc.Arg
	chained map[record.Scalar]record.Scalar // the fragment before each denotation
}

func (t *trackReader) id(id record.Scalar) string {
	if id == "" {
		return ""
	}
	return t.prefix + string(id)
}

func (t *trackReader) read(d *doc.Document, into *assemble.Annotations) error {
	t.readAttributes()
	t.readRelations(into)
	for range t.Blocks {
		t.note("blocks of text, which are no entities")
	}
	fragments := map[record.Scalar]spans{}
	for _, den := range t.Denotations {
		if den.Obj == fragmentObj {
			fragments[den.ID] = den.Span
		}
	}
	for _, den := range t.Denotations {
		if den.Obj == fragmentObj {
			continue
		}
		if den.Obj == "" || len(den.Span) == 0 {
			t.note(assemble.Untyped)
			continue
		}
		for id := t.chained[den.ID]; fragments[id] != nil; id = t.chained[id] {
			den.Span = append(den.Span, fragments[id]...)
			delete(fragments, id)
		}
		parts := make([]doc.Range, len(den.Span))
		for i, s := range den.Span {
			parts[i] = doc.Range{Start: int(s.Begin), End: int(s.End)}
		}
		span, err := assemble.Span(d, parts)
		if err != nil {
			return fmt.Errorf("denotation %q: %w", den.ID, err)
		}
		t.add(den, span, into)
	}
	return nil
}

func (t *trackReader) readAttributes() {
	t.about, t.isEvent = map[record.Scalar][]statement{}, map[record.Scalar]bool{}
	for _, m := range t.Modifications { // the older form of a flag
		t.Attributes = append(t.Attributes, statement{Subj: m.Obj.Scalar, Pred: m.Pred, Obj: value{Scalar: yes}})
	}
	for _, a := range t.Attributes {
		if a.Pred == eventPred {
			t.isEvent[a.Subj] = true
		} else {
			t.about[a.Subj] = append(t.about[a.Subj], a)
		}
	}
}

func (t *trackReader) readRelations(into *assemble.Annotations) {
	t.args, t.chained = map[record.Scalar][]doc.Arg{}, map[record.Scalar]record.Scalar{}
	for _, r := range t.Relations {
		if showsEvent(r.Pred) {
			t.isEvent[r.Obj.Scalar] = true
		}
	}
	for _, r := range t.Relations {
		subj, obj := t.id(r.Subj), t.id(r.Obj.Scalar)
		switch role, isRole := strings.CutSuffix(string(r.Pred), roleSuffix); {
		case r.Pred == chainPred:
			t.chained[r.Subj] = r.Obj.Scalar
		case r.Pred == equivPred:
			into.Equivs = append(into.Equivs, []string{obj, subj})
		case isRole && role != "" && t.isEvent[r.Obj.Scalar]:
			t.args[r.Obj.Scalar] = append(t.args[r.Obj.Scalar], assemble.Arg(withInitial(unicode.ToUpper, role), subj))
		default:
			into.Relations = append(into.Relations, doc.Relation{
				Type: string(r.Pred), Args: []doc.Arg{{Role: "Arg", N: 1, Ref: subj}, {Role: "Arg", N: 2, Ref: obj}},
			})
		}
	}
}

func (t *trackReader) add(den denotation, span doc.Span, into *assemble.Annotations) {
	e, isEvent := doc.Entity{ID: t.id(den.ID), Type: string(den.Obj), Span: span}, t.isEvent[den.ID]
	var modifiers []string
	for _, a := range t.about[den.ID] {
		switch pred, obj := string(a.Pred), string(a.Obj.Scalar); {
		case pred == scorePred:
			e.Score = assemble.Score(obj)
		case isEvent && obj == yes:
			modifiers = append(modifiers, pred)
		case !isEvent && pred == secondaryPred:
			e.Secondary = obj == yes
		case !isEvent && assemble.IsRefKey(pred):
			e.Refs = append(e.Refs, assemble.Refs(e.Type+" "+pred, obj)...)
		default:
			t.note("attributes that are neither identifiers nor flags of events")
		}
	}
	if isEvent {
		into.Events = append(into.Events, doc.Event{
			ID: e.ID, Type: e.Type, Trigger: doc.Trigger{Span: span},
			Args: append([]doc.Arg{}, t.args[den.ID]...), Modifiers: modifiers, Score: e.Score,
		})
	} else {
		into.Entities = append(into.Entities, e)
	}
	delete(t.about, den.ID) // a repeated id takes nothing twice
	delete(t.args, den.ID)
}

func withInitial(change func(rune) rune, word string) string {
	initial, size := utf8.DecodeRuneInString(word)
	return string(change(initial)) + word[size:]
}
