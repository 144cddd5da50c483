package rank

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/internal/learntest"
	"github.com/evpipe/evpipe/lib/schema"
)

// guessed is "IL4 inhibits expression of CD23" with a graph whose Cause has some
// probability. The gold has that Cause only if it is likely.
func guessed(cause float32) *doc.Document {
	d := doctest.Corpus()[0]
	d.HeldOut = graph.Project(d).Graph
	d.HeldOut.Source, d.HeldOut.Sentences[0].Edges[1].P = doc.FromModel, cause
	if regulation := &d.Gold.Events[1]; cause < 0.5 {
		regulation.Args = regulation.Args[1:]
	}
	d.Graph = d.HeldOut
	return d
}

func trained(t *testing.T) (*schema.Schema, doc.Stage) {
	t.Helper()
	s := learntest.New(t).Schema
	var docs []*doc.Document
	for i := range 200 {
		docs = append(docs, guessed(0.1+0.004*float32(i)))
	}
	if m, err := Train(docs[:10], s, nil); m != nil || err != nil {
		t.Fatalf("from ten documents: got %v, %v", m, err)
	}
	m, err := Train(docs, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s, compose.Stage(s, nil, m.Compose, false)
}

func TestTheRankerChoosesOneReading(t *testing.T) {
	_, stage := trained(t)
	const expression = "Gene_expression(Theme:CD23)"
	for cause, want := range map[float32]string{0.2: "Regulation(Theme:" + expression + ")", 0.8: "Regulation(Cause:IL4 Theme:" + expression + ")"} {
		d := guessed(cause)
		if err := stage.Apply(d); err != nil || !slices.Equal(doctest.Spell(d), []string{expression, want}) || d.Events[1].Score < 0.8 {
			t.Errorf("%v: got %+v, %v", cause, d.Events, err)
		}
	}
}

func TestATriggerGetsOneLabelForOneSubject(t *testing.T) {
	_, stage := trained(t)
	d := guessed(0.8)
	expression := &d.Graph.Sentences[0].Nodes[2]
	expression.Labels = []doc.Label{{Type: "Gene_expression", P: 0.9}, {Type: "Regulation", P: 0.8}}
	if err := stage.Apply(d); err != nil || len(d.Events) != 2 {
		t.Errorf("got %v, %v", doctest.Spell(d), err)
	}
}

func TestAnEventIsNoLikelierThanItsMentions(t *testing.T) {
	_, stage := trained(t)
	d := guessed(0.8)
	d.Entities[1].Score = 0.6
	if err := stage.Apply(d); err != nil || len(d.Events) != 2 || max(d.Events[0].Score, d.Events[1].Score) > 0.6 {
		t.Errorf("got %+v, %v", d.Events, err)
	}
}

func TestADoubtfulCauseCostsOnlyItself(t *testing.T) {
	_, stage := trained(t)
	d := guessed(0.8)
	d.Entities[0].Score = 0.3
	want := []string{"Gene_expression(Theme:CD23)", "Regulation(Theme:Gene_expression(Theme:CD23))"}
	if err := stage.Apply(d); err != nil || !slices.Equal(doctest.Spell(d), want) {
		t.Errorf("got %v, %v", doctest.Spell(d), err)
	}
}

func TestEveryComposedEventIsValid(t *testing.T) {
	s, stage := trained(t)
	rapid.Check(t, func(t *rapid.T) { learntest.CheckComposer(t, s, stage) })
}
