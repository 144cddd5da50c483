package rescore

import (
	"reflect"
	"slices"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/internal/learntest"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// undecided is a gold graph with a false label and a false edge beside each true
// one, all at even odds.
func undecided(gold *doc.Graph) *doc.Graph {
	predicted := &doc.Graph{Source: doc.FromModel}
	for _, g := range gold.Sentences {
		g.Nodes, g.Edges = slices.Clone(g.Nodes), slices.Clone(g.Edges)
		for i, n := range g.Nodes {
			if n.Entity == "" {
				wrong := map[bool]string{true: "Regulation", false: "Binding"}[n.Labels[0].Type == "Binding"]
				g.Nodes[i].Labels = []doc.Label{{Type: n.Labels[0].Type, P: 0.5}, {Type: wrong, P: 0.5}}
			}
		}
		for i, e := range g.Edges {
			g.Edges[i].P, e.P, e.Role = 0.5, 0.5, map[bool]string{true: "Cause", false: "Theme"}[e.Role == "Theme"]
			g.Edges = append(g.Edges, e)
		}
		predicted.Sentences = append(predicted.Sentences, g)
	}
	return predicted
}

func TestTheNetworkSettlesWhatTheLearnerCannot(t *testing.T) {
	set := learntest.New(t)
	train := func(copies, workers int) *Model {
		var docs []*doc.Document
		for _, d := range slices.Repeat(set.Docs, copies) {
			held := *d
			held.HeldOut = undecided(d.Graph)
			docs = append(docs, &held)
		}
		vectors := &wordvec.Model{Words: wordvec.NewVocabulary([]string{"binds"}), Vectors: make([]byte, wordvec.Width)}
		m, err := (&Trainer{Schema: set.Schema, Vectors: vectors, Passes: 12, Folds: 2, Workers: workers, Passed: func() {}}).Train(docs)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	if train(1, 1) != nil {
		t.Error("a network is trusted on too little evidence")
	}
	m := train(4, 1)
	if !reflect.DeepEqual(m, train(4, 3)) {
		t.Error("the model depends on the number of workers")
	}
	stage, err := m.Stage(set.Schema)
	if err != nil {
		t.Fatal(err)
	}
	gold := set.Docs[0].Graph.Sentences[0]
	d := *set.Docs[0]
	d.Graph = undecided(d.Graph)
	if err := stage.Apply(&d); err != nil {
		t.Fatal(err)
	}
	got := d.Graph.Sentences[0]
	for i, e := range got.Edges {
		if e.RunnerUp != (i >= len(gold.Edges)) {
			t.Errorf("edge %d: got %+v", i, e)
		}
	}
	for _, n := range got.Nodes[len(d.Entities):] {
		if n.Labels[0].RunnerUp || !n.Labels[1].RunnerUp {
			t.Errorf("got %+v", n)
		}
	}
}
