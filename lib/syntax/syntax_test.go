package syntax_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/formats/conllu"
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/builtin"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/syntax"
)

func load(t testing.TB) *syntax.Model {
	t.Helper()
	text, err := stream.Uncompress(bytes.NewReader(builtin.Syntax))
	if err != nil {
		t.Fatal(err)
	}
	records, err := stream.NewReader(text, "built-in").Model()
	if err != nil {
		t.Fatal(err)
	}
	m := &syntax.Model{}
	if err := records.Load(m); err != nil {
		t.Fatal(err)
	}
	return m
}

// parse parses a text in which the first mention of each name is an entity.
func parse(t rapid.TB, m *syntax.Model, text string, names ...string) *doc.Document {
	d := &doc.Document{Text: text}
	for i, name := range names {
		before, _, _ := strings.Cut(text, name)
		start := utf8.RuneCountInString(before)
		d.Entities = append(d.Entities, doc.Entity{ID: fmt.Sprint(i), Type: "X", Span: d.Span(start, start+utf8.RuneCountInString(name))})
	}
	if err := m.Stage(nil).Apply(d); err != nil {
		t.Fatal(err)
	}
	if err := d.Check(); err != nil {
		t.Fatal(err)
	}
	return d
}

// facts lists "label(head, dependent)" and "word/tag/lemma" for each token.
func facts(d *doc.Document) (list []string) {
	for _, s := range d.Sentences {
		for i, head := range s.Head {
			word := d.Slice(s.Start[i], s.End[i])
			if list = append(list, word+"/"+s.Tag[i]+"/"+s.Lemma[i]); head != doc.Root {
				list = append(list, fmt.Sprintf("%s(%s,%s)", s.Dep[i], d.Slice(s.Start[head], s.End[head]), word))
			}
		}
	}
	return list
}

func TestParses(t *testing.T) {
	m := load(t)
	for _, c := range []struct{ text, names, want string }{
		{"IL-4 does not induce the expression of CD23 in mice.", "", "nsubj(induce,IL-4) neg(induce,not) prep(expression,of) pobj(of,CD23) mice/NNS/mouse"},
		{"IL-4 INDUCES THE EXPRESSION OF CD23", "", "nsubj(INDUCES,IL-4) dobj(INDUCES,EXPRESSION) INDUCES/VBZ/induce"},
		{"IL-2-induced growth requires NF-κB/Rel.", "", "hyphen(induced,IL-2) amod(growth,induced) induced/VBN/induce dobj(requires,NF-κB) conj(NF-κB,Rel) NF-κB/NN/nf-kappab"},
		{"Ser-133 is needed for CD3/CD28-dependent growth.", "", "num(Ser,133) conj(CD3,CD28) hyphen(dependent,CD3) dependent/JJ/dependent"},
		{"It blocks IL-2- and IL-4-induced growth.", "IL-2,IL-4", "hyphen(induced,IL-2) conj(IL-2,IL-4) amod(growth,induced)"},
		{"It blocks tumor necrosis factor (TNF)-induced growth.", "tumor necrosis factor,TNF", "hyphen(induced,factor) appos(factor,TNF) nn(factor,tumor)"},
		{"It blocks CD40 ligation-induced growth.", "CD40", "hyphen(induced,ligation) nn(ligation,CD40)"},
		{"Inhibitor of apoptosis 2 binds IL-2 receptor alpha.", "Inhibitor of apoptosis 2,IL-2 receptor alpha", "nsubj(binds,Inhibitor) dobj(binds,receptor) nn(receptor,alpha)"},
		{"We sorted CD4+ cells and p53-null tumor cells.", "CD4,p53,p53-null tumor cells", "punct(CD4,+) nn(cells,p53) conj(cells,cells)"},
	} {
		got := facts(parse(t, m, c.text, strings.FieldsFunc(c.names, func(r rune) bool { return r == ',' })...))
		for want := range strings.FieldsSeq(c.want) {
			if !slices.Contains(got, want) {
				t.Errorf("%q lacks %s: %v", c.text, want, got)
			}
		}
	}
}

func TestAnyTextGivesTreesWithEntitiesOnTokenBoundaries(t *testing.T) {
	m := load(t)
	pieces := []string{"IL-2", "-", "/", " ", " ", " and ", "induced", "-dependent ", " (", ")", "κB", "of", ". ", "\n", "+", "cells", "133", ":"}
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 40).Draw(t, "text")
		var names []string
		for _, first := range rapid.SliceOfN(rapid.IntRange(0, len(parts)-1), 0, 4).Draw(t, "entities") {
			last := min(first+rapid.IntRange(1, 5).Draw(t, "length"), len(parts))
			if name := strings.TrimSpace(strings.Join(parts[first:last], "")); name != "" && !strings.Contains(name, "\n") {
				names = append(names, name)
			}
		}
		d := parse(t, m, strings.Join(parts, ""), names...)
		for _, e := range d.Entities {
			holds := func(s doc.Sentence) bool { return slices.Contains(s.Start, e.Start) && slices.Contains(s.End, e.End) }
			if !slices.ContainsFunc(d.Sentences, holds) && !strings.Contains(d.Text, "-\n") {
				t.Fatalf("%v is no run of tokens of one sentence: %v", e, d.Sentences)
			}
		}
		for _, s := range d.Sentences {
			if roots := len(slices.DeleteFunc(slices.Clone(s.Head), func(h int) bool { return h != doc.Root })); roots != 1 || slices.Contains(s.Dep, "") {
				t.Fatalf("not one labelled tree: %v", s)
			}
		}
	})
}

func TestStageSkipsSentencesWithoutEntitiesAndKeepsGivenOnes(t *testing.T) {
	m, d := load(t), &doc.Document{Text: "Cells grew. Bax binds Bcl-2."}
	d.Entities = []doc.Entity{{ID: "T1", Type: "Protein", Span: d.Span(12, 15)}}
	screen := &doc.Screen{Name: doc.Partial, Passes: func(_ *doc.Document, _, names []doc.Range) bool { return len(names) > 0 }}
	if err := m.Stage(screen).Apply(d); err != nil || len(d.Sentences) != 1 || d.Sentences[0].Start[0] != 12 || d.Parser != m.Name()+" partial" {
		t.Fatalf("got %+v, %v", d, err)
	}
	if err := m.Stage(nil).Apply(d); err != nil || len(d.Sentences) != 2 || d.Parser != m.Name() {
		t.Fatalf("parsing the rest: got %+v, %v", d, err)
	}
	d.Parser, d.Changed = "", 0
	before := *d
	if err := m.Stage(nil).Apply(d); err != nil || !reflect.DeepEqual(*d, before) {
		t.Errorf("given sentences became %+v, %v", d, err)
	}
}

func TestPrepareRefusesABrokenModel(t *testing.T) {
	for name, spoil := range map[string]func(*syntax.Model){
		"tokenizer": func(m *syntax.Model) { m.Tokenizer++ },
		"tags":      func(m *syntax.Model) { m.Tags = m.Tags[:3] },
		"labels":    func(m *syntax.Model) { m.Labels = m.Labels[1:] },
		"words":     func(m *syntax.Model) { m.Words.Weights = m.Words.Weights[1:] },
		"encoders":  func(m *syntax.Model) { m.Encoders = m.Encoders[1:] },
		"state":     func(m *syntax.Model) { m.Encoders[0].State[0].Bias = nil },
		"slots":     func(m *syntax.Model) { m.Slots.Bias = nil },
	} {
		m := load(t)
		if spoil(m); m.Prepare() == nil {
			t.Errorf("a model with broken %s was accepted", name)
		}
	}
}

func geniaDev(t testing.TB) (docs []*doc.Document) {
	if _, err := os.Stat(filepath.Join(os.Getenv("DATA"), "treebanks")); err != nil {
		t.Skip("DATA has no treebanks")
	}
	text, err := os.ReadFile(filepath.Join(os.Getenv("DATA"), "treebanks", "genia", "dev.conllu"))
	if err != nil {
		t.Fatal(err)
	}
	for d, err := range conllu.Read(bytes.NewReader(text), "dev.conllu") {
		if err != nil {
			t.Fatal(err)
		}
		docs = append(docs, d)
	}
	return docs
}

func TestAccuracyOnGENIA(t *testing.T) {
	var a syntax.Accuracy
	m := load(t)
	for _, d := range geniaDev(t) {
		trees, err := syntax.Trees(d)
		if err != nil {
			t.Fatal(err)
		}
		for _, tree := range trees {
			a.Add(m, tree)
		}
	}
	if 1000*a.Tags < 984*a.Words || 1000*a.Labelled < 885*a.Arcs || a.Words == 0 {
		t.Errorf("below 98.4 for tags or 88.5 LAS: %v", a)
	}
}

func BenchmarkStage(b *testing.B) {
	docs, m, tokens := geniaDev(b), load(b), 0
	for b.Loop() {
		for _, d := range docs {
			for _, s := range parse(b, m, d.Text).Sentences {
				tokens += s.Len()
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(tokens), "ns/token")
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load(b)
	}
}
