package learn

import (
	"golang.org/x/sync/errgroup"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/schema"
)

// HeldOutFloor is the score down to which held-out predictions list runners-up.
// It is low, since the calibration that sets the real floor is fitted on them.
const HeldOutFloor = -6

// Prediction is a graph from a model that was trained without its document.
type Prediction struct {
	*Example
	Graph Graph
}

// Fold deals so many documents out to folds, and returns the fold of one. It
// deals runs of neighbours, since those are often sections of one paper, and
// a model that has seen one section knows too much of the next.
func Fold(document, documents, folds int) int {
	const runsPerFold = 3
	return FoldInRuns(document, documents, folds, runsPerFold*folds)
}

// FoldInRuns is Fold with so many runs in all.
func FoldInRuns(document, documents, folds, runs int) int {
	return document * min(runs, documents) / documents % folds
}

// Folds returns the Fold of each example.
func Folds(examples []*Example, folds int) []int {
	fold := make([]int, len(examples))
	for i := 1; i < len(examples); i++ {
		if fold[i] = fold[i-1]; examples[i].Doc != examples[i-1].Doc {
			fold[i]++
		}
	}
	for i, document := range fold {
		fold[i] = Fold(document, fold[len(fold)-1]+1, folds)
	}
	return fold
}

// Split returns the items outside a fold, and those in it.
func Split[T any](items []T, folds []int, fold int) (outside, inside []T) {
	for i, item := range items {
		if folds[i] == fold {
			inside = append(inside, item)
		} else {
			outside = append(outside, item)
		}
	}
	return outside, inside
}

// Parallel calls work for 0 to n-1, on so many goroutines at a time.
func Parallel(n, workers int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(max(workers, 1))
	for i := range n {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

// SetHeldOut gives each document the held-out layer, from predictions for all
// of its sentences that have candidates.
func SetHeldOut(docs []*doc.Document, predictions []Prediction, s *schema.Schema, c *Calibration) {
	for _, d := range docs {
		d.HeldOut, d.Changed = &doc.Graph{Source: doc.FromModel, Sentences: []doc.SentenceGraph{}}, d.Changed|doc.HeldOutLayer
		for i := range d.Graph.Sentences {
			d.HeldOut.Sentences = append(d.HeldOut.Sentences, doc.SentenceGraph{Nodes: Entities(&d.Graph.Sentences[i])})
		}
	}
	for _, p := range predictions {
		p.Doc.HeldOut.Sentences[p.Sentence] = p.Export(&p.Graph, s, c)
	}
}
