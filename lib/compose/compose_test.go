package compose

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/internal/learntest"
	"github.com/evpipe/evpipe/lib/schema"
)

func corpusSchema(t *testing.T) *schema.Schema {
	t.Helper()
	s, err := schema.Fit(doctest.Corpus(), true)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func roundTrip(t *testing.T, s *schema.Schema, m *Model, d *doc.Document) []string {
	t.Helper()
	d.Graph = graph.Project(d).Graph
	s.MergeLabels(&d.Graph.Sentences[0])
	if err := Stage(s, m, Rules, false).Apply(d); err != nil || d.Oracle != doc.FromGoldGraph || d.Graph != nil {
		t.Fatalf("got %+v, %v", d, err)
	}
	return doctest.Spell(d)
}

func TestRules(t *testing.T) {
	const list = "A/PROT/4/nsubj and/CC/1/cc B/PROT/1/conj affect/VBP/0/root C/PROT/4/dobj and/CC/5/cc D/PROT/5/conj"
	for name, test := range map[string]struct {
		doctest.Builder
		want []string
	}{
		"Themes and Causes multiply": {
			doctest.Parse(list).Event("Regulation", "affect", "Cause:A", "Cause:B", "Theme:C", "Theme:D"),
			[]string{"Regulation(Cause:A Theme:C)", "Regulation(Cause:A Theme:D)", "Regulation(Cause:B Theme:C)", "Regulation(Cause:B Theme:D)"},
		},
		"Binding pairs different paths": {
			doctest.Parse(list).Event("Binding", "affect", "Theme:A", "Theme:B", "Theme:C"),
			[]string{"Binding(Theme2:C Theme:A)", "Binding(Theme2:C Theme:B)"},
		},
		"between makes a pair of a list": {
			doctest.Parse("binding/NN/0/root between/IN/1/prep A/PROT/2/pobj and/CC/3/cc B/PROT/3/conj").Event("Binding", "binding", "Theme:A", "Theme:B"),
			[]string{"Binding(Theme2:B Theme:A)"},
		},
		"a Site takes its Theme's number": {doctest.Builder{Document: doctest.Corpus()[3]}, []string{"Binding(Site2:promoter Theme2:Jun Theme:Fos)"}},
		"a merged label nests": {
			doctest.Builder{Document: doctest.Corpus()[2]}, []string{"Gene_expression(Theme:Myc)", "Regulation(Theme:Gene_expression(Theme:Myc))"},
		},
		"what the schema forbids is dropped": {
			doctest.Parse(list).Event("Gene_expression", "affect", "Cause:A", "Theme:C").Event("Regulation", "and", "Cause:B"),
			[]string{"Gene_expression(Theme:C)"},
		},
	} {
		if got := roundTrip(t, corpusSchema(t), nil, test.Document); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestACycleLosesItsWeakestEdge(t *testing.T) {
	d := doctest.Parse("A/PROT/2/nsubj affects/VBZ/0/root control/NN/2/dobj").Document
	s := NewSentence(corpusSchema(t), nil)
	s.Load(d, 0, graph.Mentions(d)[0], &doc.SentenceGraph{
		Nodes: []doc.Node{{Entity: "A"}, {Token: 1}, {Token: 2}},
		Edges: []doc.Edge{{From: 1, To: 2, Role: "Theme", P: 0.6}, {From: 2, To: 1, Role: "Theme", P: 0.7}},
	})
	if len(s.Nodes[1].Edges) != 0 || len(s.Nodes[2].Edges) != 1 {
		t.Errorf("got %+v", s.Nodes)
	}
}

func TestModifiersAreLearned(t *testing.T) {
	sentence := func(i int, adverb string) *doc.Document {
		b := doctest.Parse(fmt.Sprintf("P%d/PROT/4/nsubj does/VBZ/4/aux %s/RB/4/advmod bind/VB/0/root", i, adverb))
		if b.Event("Binding", "bind", fmt.Sprint("Theme:P", i)); adverb == "not" {
			b.Gold.Events[0].Modifiers = []string{"Denied"}
		}
		return b.Document
	}
	var docs []*doc.Document
	for i := range 12 {
		docs = append(docs, sentence(i, []string{"not", "then", "also"}[i%3]))
	}
	s, _ := schema.Fit(docs, true)
	m, err := Fit(docs, s)
	if err != nil {
		t.Fatal(err)
	}
	for adverb, want := range map[string][]string{"not": {"Denied"}, "also": nil} {
		d := sentence(99, adverb)
		d.Gold.Events[0].Modifiers = nil
		if roundTrip(t, s, m, d); !slices.Equal(d.Events[0].Modifiers, want) {
			t.Errorf("%s: got %v", adverb, d.Events[0].Modifiers)
		}
	}
}

func TestEveryComposedEventIsValid(t *testing.T) {
	s := corpusSchema(t)
	rapid.Check(t, func(t *rapid.T) { learntest.CheckComposer(t, s, Stage(s, nil, Rules, false)) })
}

func TestAnInnerEventOutlivesAnIncompleteOuterOne(t *testing.T) {
	catalysed := func() *doc.Document {
		return doctest.Parse("G9a/PROT/2/nsubj methylates/VBZ/0/root H3/PROT/2/dobj").
			Event("Methylation", "methylates", "Theme:H3").Event("Catalysis", "methylates", "Theme:E1", "Cause:G9a").Document
	}
	s, err := schema.Fit([]*doc.Document{catalysed(), catalysed(), catalysed()}, true)
	if err != nil {
		t.Fatal(err)
	}
	d := catalysed()
	d.Gold.Events[1].Args = d.Gold.Events[1].Args[:1] // without the Cause that Catalysis needs
	if got := roundTrip(t, s, nil, d); !slices.Equal(got, []string{"Methylation(Theme:H3)"}) {
		t.Errorf("got %v", got)
	}
}
