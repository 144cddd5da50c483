// Package doctest builds small parsed and annotated documents for tests.
package doctest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// Builder is a document in the making, in which no word that matters repeats.
type Builder struct{ *doc.Document }

// Parse reads sentences of tokens of the form word/tag/head/dependency. Heads
// count from 1. A word with the tag PROT is a Protein, whose id is that word.
func Parse(sentences ...string) Builder {
	d := &doc.Document{ID: "doc", Entities: []doc.Entity{}, Gold: &doc.Gold{}}
	for _, tokens := range sentences {
		var s doc.Sentence
		for token := range strings.FieldsSeq(tokens) {
			parts := strings.Split(token, "/")
			word, tag, start := parts[0], parts[1], len(d.Text)
			head, _ := strconv.Atoi(parts[2])
			if d.Text += word + " "; tag == "PROT" {
				tag, d.Entities = "NN", append(d.Entities, doc.Entity{ID: word, Type: "Protein", Span: d.Span(start, start+len(word))})
			}
			s.Start, s.End = append(s.Start, start), append(s.End, start+len(word))
			s.Lemma, s.Tag = append(s.Lemma, strings.ToLower(word)), append(s.Tag, tag)
			s.Head, s.Dep = append(s.Head, head-1), append(s.Dep, parts[3])
		}
		d.Sentences = append(d.Sentences, s)
	}
	return Builder{d}
}

// Find returns the span of some words.
func (b Builder) Find(words string) doc.Span {
	start := strings.Index(" "+b.Text, " "+words+" ")
	return b.Span(start, start+len(words))
}

// Event annotates the next of E1, E2 and so on, with arguments such as "Theme2:p50".
func (b Builder) Event(eventType, trigger string, args ...string) Builder {
	e := doc.Event{ID: fmt.Sprint("E", len(b.Gold.Events)+1), Type: eventType, Trigger: doc.Trigger{Span: b.Find(trigger)}}
	for _, arg := range args {
		numbered, ref, _ := strings.Cut(arg, ":")
		role := strings.TrimRight(numbered, "0123456789")
		n, _ := strconv.Atoi(numbered[len(role):])
		e.Args = append(e.Args, doc.Arg{Role: role, Ref: ref, N: n})
	}
	b.Gold.Events = append(b.Gold.Events, e)
	return b
}

// Site annotates a secondary entity of the class Entity, whose id is its word.
func (b Builder) Site(word string) Builder {
	b.Gold.Entities = append(b.Gold.Entities, doc.Entity{ID: word, Type: "Entity", Span: b.Find(word)})
	return b
}

// Spell lists a document's events in order of the alphabet, each in a form such as
// "Binding(Theme:p50 Theme2:p65)", with nested events in their places.
func Spell(d *doc.Document) []string {
	names := map[string]string{}
	for _, e := range d.Entities {
		names[e.ID] = e.Text
	}
	var list []string
	for _, e := range d.Events {
		var args []string
		for _, a := range e.Args {
			args = append(args, strings.TrimSuffix(a.Role+strconv.Itoa(a.N), "0")+":"+names[a.Ref])
		}
		slices.Sort(args)
		names[e.ID] = e.Type + "(" + strings.Join(args, " ") + ")"
		list = append(list, names[e.ID])
	}
	slices.Sort(list)
	return list
}

// Corpus returns sentences with the common shapes of events, each twice, so that
// a schema takes them all for more than noise.
func Corpus() (docs []*doc.Document) {
	for range 2 {
		for _, b := range []Builder{
			Parse("IL4/PROT/2/nsubj inhibits/VBZ/0/root expression/NN/2/dobj of/IN/3/prep CD23/PROT/4/pobj").
				Event("Gene_expression", "expression", "Theme:CD23").Event("Regulation", "inhibits", "Cause:IL4", "Theme:E1"),
			Parse("Tax/PROT/2/nsubj inhibits/VBZ/0/root p53/PROT/2/dobj").Event("Regulation", "inhibits", "Cause:Tax", "Theme:p53"),
			Parse("Myc/PROT/3/nsubjpass is/VBZ/3/auxpass overexpressed/VBN/0/root").
				Event("Gene_expression", "overexpressed", "Theme:Myc").Event("Regulation", "overexpressed", "Theme:E1"),
			Parse("Fos/PROT/2/nsubj binds/VBZ/0/root to/TO/2/prep the/DT/6/det Jun/PROT/6/nn promoter/NN/3/pobj").
				Site("promoter").Event("Binding", "binds", "Theme:Fos", "Theme2:Jun", "Site2:promoter"),
			Parse("Sp1/PROT/2/nsubj binds/VBZ/0/root DNA/NN/2/dobj").Event("Binding", "binds", "Theme:Sp1"),
			Parse("mRNA/NN/4/nn and/CC/1/cc surface/NN/1/conj expression/NN/0/root of/IN/4/prep ICAM/PROT/5/pobj").
				Event("Gene_expression", "expression", "Theme:ICAM").Event("Transcription", "expression", "Theme:ICAM"),
			Parse("We/PRP/2/nsubj purified/VBD/0/root Ras/PROT/2/dobj"),
		} {
			docs = append(docs, b.Document)
		}
	}
	return docs
}
