package earley

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/internal/learntest"
)

func composer(t *testing.T, o Options) *Composer {
	t.Helper()
	c, err := New(learntest.New(t).Schema, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// events composes the gold graph of a sentence, after a change to its edges.
func events(t *testing.T, o Options, b doctest.Builder, change func(edges []doc.Edge)) []string {
	t.Helper()
	c := composer(t, o)
	b.Graph = graph.Project(b.Document).Graph
	change(b.Graph.Sentences[0].Edges)
	if err := compose.Stage(c.schema, nil, c.Compose, false).Apply(b.Document); err != nil {
		t.Fatal(err)
	}
	return doctest.Spell(b.Document)
}

func unchanged([]doc.Edge) {}

const (
	expression = "Gene_expression(Theme:CD23)"
	withCause  = "Regulation(Cause:IL4 Theme:" + expression + ")"
	noCause    = "Regulation(Theme:" + expression + ")"
)

func inhibits() doctest.Builder { return doctest.Builder{Document: doctest.Corpus()[0]} }

func TestSettingsDecideTheTree(t *testing.T) {
	weakCause := func(edges []doc.Edge) { edges[1].P = 0.3 }
	for name, test := range map[string]struct {
		Options
		want []string
	}{
		"a substructure is removed":    {Defaults, []string{expression, withCause}},
		"the filter drops a weak edge": {Options{Lambda: 1, Filter: 0.4}, []string{expression, noCause}},
		"the prior lifts it":           {Options{Lambda: 0.1, Filter: 0.35}, []string{expression, withCause}},
		"the cutoff drops a weak tree": {Options{Lambda: 1, Cutoff: 1.2}, []string{expression, noCause}},
		"or all":                       {Options{Lambda: 1, Cutoff: 1.9}, []string{expression}},
	} {
		if got := events(t, test.Options, inhibits(), weakCause); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheBackOffAllowsAnUnseenFrame(t *testing.T) {
	passive := func() doctest.Builder {
		return doctest.Parse("p53/PROT/2/nsubjpass inhibited/VBN/0/root by/IN/2/prep Tax/PROT/3/pobj").Event("Regulation", "inhibited", "Theme:p53", "Cause:Tax")
	}
	paper := Defaults
	paper.NoBackoff = true
	with, without := events(t, Defaults, passive(), unchanged), events(t, paper, passive(), unchanged)
	if !slices.Equal(with, []string{"Regulation(Cause:Tax Theme:p53)"}) || without != nil {
		t.Errorf("got %v and %v", with, without)
	}
}

func TestAnInnerArgumentMayLieBeyondTheOuterTrigger(t *testing.T) {
	b := doctest.Parse("CD23/PROT/2/nsubj inhibits/VBZ/0/root its/PRP$/4/poss expression/NN/2/dobj").
		Event("Gene_expression", "expression", "Theme:CD23").Event("Regulation", "inhibits", "Theme:E1")
	if got := events(t, Defaults, b, unchanged); !slices.Equal(got, []string{expression, noCause}) {
		t.Errorf("got %v", got)
	}
}

func TestOfRunnersUpTheBestFillsARole(t *testing.T) {
	b := inhibits().Event("Gene_expression", "expression", "Theme:IL4")
	b.Gold.Events = slices.Delete(b.Gold.Events, 1, 2)
	got := events(t, Defaults, b, func(edges []doc.Edge) {
		edges[0].P, edges[0].RunnerUp, edges[1].P, edges[1].RunnerUp = 0.4, true, 0.3, true
	})
	if !slices.Equal(got, []string{expression}) {
		t.Errorf("got %v", got)
	}
}

func TestTheGrammarIsTheTrainingFrames(t *testing.T) {
	got := string(composer(t, Defaults).AppendGrammar(nil))
	if want := "0.33333\tRegulation -> [Cause:Protein] [Trigger] [Theme:Gene_expression]\n"; !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestEveryComposedEventIsValid(t *testing.T) {
	c := composer(t, Defaults)
	rapid.Check(t, func(t *rapid.T) { learntest.CheckComposer(t, c.schema, compose.Stage(c.schema, nil, c.Compose, false)) })
}
