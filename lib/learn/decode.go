package learn

import (
	"fmt"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// Predictor predicts graphs on one goroutine.
type Predictor interface {
	// Predict returns the best graph, and the runners-up whose scores are above
	// floor. If given is not nil, its labels are taken as right.
	Predict(e *Example, floor float32, given *Graph) Graph
}

// Decoder is a trained model of either kind, ready to run.
type Decoder struct {
	Schema       *schema.Schema
	Fingerprint  string
	Calibration  Calibration
	NewPredictor func() Predictor
	// Needs are the layers that predictors read besides the graph and its features.
	Needs doc.Layer
}

// Stage is the work of decode. With goldTriggers it keeps the labels of the gold
// graph and predicts only edges.
func (dec *Decoder) Stage(goldTriggers bool) doc.Stage {
	type worker struct {
		Predictor
		Example
	}
	workers := sync.Pool{New: func() any { return &worker{Predictor: dec.NewPredictor()} }}
	run := func(d *doc.Document) error {
		if err := feature.Match(d, dec.Fingerprint); err != nil {
			return err
		}
		if dec.Needs != 0 {
			if _, err := graph.MentionsOf(d, d.Graph); err != nil {
				return err
			}
		}
		predicted := &doc.Graph{Source: doc.FromModel, Fingerprint: dec.Fingerprint, Sentences: make([]doc.SentenceGraph, len(d.Graph.Sentences))}
		if goldTriggers {
			if predicted.Source = doc.FromGoldTriggers; d.Graph.Source != doc.FromGoldGraph {
				return fmt.Errorf("document %q has no gold triggers", d.ID)
			}
		}
		w := workers.Get().(*worker)
		defer workers.Put(w)
		for i := range predicted.Sentences {
			if err := w.Load(d, i, dec.Schema); err != nil {
				return err
			}
			var g Graph
			switch {
			case len(w.Nodes) == 0:
			case goldTriggers:
				gold := w.Import(w.Current(), dec.Schema)
				g = w.Predict(&w.Example, dec.Calibration.Floor(), &gold)
			default:
				g = w.Predict(&w.Example, dec.Calibration.Floor(), nil)
			}
			predicted.Sentences[i] = w.Export(&g, dec.Schema, &dec.Calibration)
		}
		d.Graph = predicted
		return nil
	}
	return doc.Stage{Needs: doc.GraphLayer | doc.FeaturesLayer | dec.Needs, Writes: doc.GraphLayer, Drops: doc.TrainingLayers, Run: run}
}
