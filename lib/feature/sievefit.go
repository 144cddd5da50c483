package feature

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
)

const (
	// The least probabilities that pass each mesh.
	leastWord, leastTrigger, leastEdge = 0.2, 0.05, 0.03
	// mostLost is the share of what is gold that a mesh may lose in training. It
	// lowers those probabilities where events are rare, or hard to tell at a glance.
	mostLost = 0.03
	// sieveCost is low, so that a mesh treats its training documents much as it does new ones.
	sieveCost = 0.05
	// leastSieveWeight drops the features that hardly count, which keeps a mesh in the cache.
	leastSieveWeight = 1.0 / 32
)

// FitSieve gives the set a sieve, from the documents with gold graphs on which
// its lexicon was fitted, unless they are too few.
func (s *Set) FitSieve(docs []*doc.Document, sch *schema.Schema) error {
	x, err := NewExtractor(sch, s)
	if err != nil || !s.isAmple() {
		return err
	}
	for _, m := range []struct {
		mesh  **Mesh
		least float64
		show  func(*worker, *doc.Document, *doc.SentenceGraph, *sample)
	}{
		{&s.Sieve.Sentences, leastWord, (*worker).showWords},
		{&s.Sieve.Triggers, leastTrigger, (*worker).showTriggers},
		{&s.Sieve.Edges, leastEdge, (*worker).showEdges},
	} {
		data := &sample{Dataset: logistic.NewDataset(1)}
		for _, d := range docs {
			w := x.worker(d, true)
			if err := w.eachSentence(d, false, func(i int) { m.show(w, d, &d.Graph.Sentences[i], data) }); err != nil {
				return &doc.BadInput{Where: d.Origin, Err: err}
			}
			x.workers.Put(w)
		}
		if *m.mesh, err = data.fit(m.least); err != nil {
			return err
		}
	}
	s.Fingerprint = fmt.Sprintf("%016x", xxh3.HashString(fmt.Sprint(s.Fingerprint, *s.Sieve.Triggers.Weights, *s.Sieve.Edges.Weights)))
	return nil
}

// sample holds the examples for a mesh.
type sample struct {
	*logistic.Dataset
	// needed lists what should pass, as groups of examples. One of each group is enough.
	needed [][][]uint32
}

func (s *sample) add(features []uint32, gold bool) {
	s.Add(features, func(int) bool { return gold })
	if gold {
		s.needed = append(s.needed, [][]uint32{slices.Clone(features)})
	}
}

func (s *sample) fit(least float64) (*Mesh, error) {
	table, err := s.Fit(sieveCost)
	if err != nil {
		return nil, err
	}
	table = table.Pruned(leastSieveWeight, 1.0/256)
	const hopeless = -100
	best := slices.Repeat([]float32{hopeless}, max(len(s.needed), 1))
	var rows []int32
	for i, examples := range s.needed {
		for _, features := range examples {
			best[i] = max(best[i], table.First(features, &rows))
		}
	}
	slices.Sort(best)
	bar := min(float32(math.Log(least/(1-least))), best[int(mostLost*float64(len(best)))])
	return &Mesh{table.Store(), float32(math.Floor(float64(bar)*64) / 64), table}, nil
}

func (w *worker) showWords(d *doc.Document, gold *doc.SentenceGraph, to *sample) {
	var names []doc.Range
	for _, m := range w.Mentions {
		names = append(names, doc.Range{Start: m.Start, End: m.End})
	}
	w.skim(d, w.tokensOf(w.Sentence.Sentence), names)
	var examples [][]uint32
	found := false
	for i, word := range w.skimmed {
		if len(word.clues) > 0 {
			features, innermost := slices.Clone(w.describe(func() { w.glanceAtWord(i) })), isInnermost(gold, word.token)
			to.Add(features, func(int) bool { return innermost })
			examples, found = append(examples, features), found || innermost
		}
	}
	if found {
		to.needed = append(to.needed, examples)
	}
}

// isInnermost reports whether a token is a trigger that takes an entity, or nothing.
func isInnermost(g *doc.SentenceGraph, token int) bool {
	node := g.LabelledAt(token)
	if node < 0 || len(g.Nodes[node].Labels) == 0 || g.Nodes[node].Labels[0].Secondary {
		return false
	}
	return !slices.ContainsFunc(g.Edges, func(e doc.Edge) bool { return e.From == node }) ||
		slices.ContainsFunc(g.Edges, func(e doc.Edge) bool { return e.From == node && g.Nodes[e.To].Entity != "" })
}

func (w *worker) showTriggers(_ *doc.Document, gold *doc.SentenceGraph, to *sample) {
	for i := range w.tokens {
		if len(w.tokens[i].clues) > 0 {
			to.add(w.describe(func() { w.glanceAtTrigger(i) }), gold.LabelledAt(i) >= 0)
		}
	}
}

func (w *worker) showEdges(_ *doc.Document, gold *doc.SentenceGraph, to *sample) {
	w.findNodes()
	for from := len(w.Mentions); from < len(w.nodes) && len(w.nodes)*len(w.nodes) <= maxEdges; from++ {
		w.Paths.Search(&w.Tree, w.nodes[from].Token, w.set.MaxPath)
		for target := range w.targets(from) {
			to.add(w.describe(func() { w.glanceAtEdge(from, target) }), slices.ContainsFunc(gold.Edges, func(e doc.Edge) bool {
				return gold.Nodes[e.From].Token == w.nodes[from].Token && gold.Nodes[e.To].Token == w.nodes[target].Token
			}))
		}
	}
}
