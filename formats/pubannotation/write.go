package pubannotation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/formats/record"
	"github.com/evpipe/evpipe/lib/doc"
)

// Append appends a document as one object, on one line.
func Append(buf []byte, d *doc.Document) ([]byte, error) {
	v := view.Of(d)
	out := document{SourceID: record.Scalar(d.ID), Text: &d.Text, track: track{Denotations: []denotation{}}}
	// A part of an article must not pass for the whole.
	switch meta := v.About(); {
	case meta.PMCID == d.ID:
		out.SourceDB, out.SourceID = "PMC", record.Scalar(strings.TrimPrefix(d.ID, "PMC"))
	case meta.PMID == d.ID:
		out.SourceDB = "PubMed"
	}
	for _, e := range v.Entities {
		out.denote(e.ID, e.Type, e.Span, e.Score)
		for _, ref := range e.Refs {
			out.attribute(e.ID, refsPred, value{Scalar: record.Scalar(ref)})
		}
		if e.Secondary {
			out.attribute(e.ID, secondaryPred, value{yes, true})
		}
	}
	for _, e := range v.Events {
		out.event(e)
	}
	for _, group := range v.Gold.Equivs {
		for i := 1; i < len(group); i++ {
			out.relate(group[i], equivPred, group[0])
		}
	}
	for _, r := range v.Gold.Relations {
		for i := 1; i < len(r.Args); i++ {
			out.relate(r.Args[0].Ref, r.Type, r.Args[i].Ref)
		}
	}
	line := bytes.NewBuffer(buf)
	encoder := json.NewEncoder(line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(out)
	return line.Bytes(), err
}

// denote chains the fragments of a discontinuous span, which TextAE can show.
func (t *track) denote(id, class string, s doc.Span, score float32) {
	parts, previous := view.Parts(s), ""
	for i, part := range parts {
		name, obj := id, class
		if i < len(parts)-1 {
			name, obj = fmt.Sprintf("%s-%d", id, i), fragmentObj
		}
		t.Denotations = append(t.Denotations, denotation{record.Scalar(name), spans{{record.Offset(part.Start), record.Offset(part.End)}}, record.Scalar(obj)})
		if i > 0 {
			t.relate(name, chainPred, previous)
		}
		previous = name
	}
	if score > 0 {
		t.attribute(id, scorePred, value{record.Scalar(view.Score(score)), true})
	}
}

func (t *track) event(e doc.Event) {
	t.denote(e.ID, e.Type, e.Trigger.Span, e.Score)
	// Numbers are of use only to pair, say, a Site with its Theme.
	paired := slices.ContainsFunc(e.Args, func(a doc.Arg) bool { return a.N > 0 }) &&
		slices.ContainsFunc(e.Args, func(a doc.Arg) bool { return a.Role != e.Args[0].Role })
	shown := false
	for _, a := range e.Args {
		if !paired {
			a.N = 0
		}
		pred := withInitial(unicode.ToLower, view.Role(a)) + roleSuffix
		t.relate(a.Ref, pred, e.ID)
		shown = shown || showsEvent(record.Scalar(pred))
	}
	if !shown {
		t.attribute(e.ID, eventPred, value{yes, true})
	}
	for _, m := range e.Modifiers {
		t.attribute(e.ID, m, value{yes, true})
	}
}

func (t *track) relate(subj, pred, obj string) {
	t.Relations = append(t.Relations, newStatement("R", len(t.Relations), subj, pred, value{Scalar: record.Scalar(obj)}))
}

func (t *track) attribute(subj, pred string, obj value) {
	t.Attributes = append(t.Attributes, newStatement("A", len(t.Attributes), subj, pred, obj))
}

func newStatement(prefix string, before int, subj, pred string, obj value) statement {
	return statement{record.Scalar(fmt.Sprint(prefix, before+1)), record.Scalar(subj), record.Scalar(pred), obj}
}
