// Package em is Baek and Park's informed EM. The E-step proposes the graph that
// the model prefers for a training sentence, constraints keep only proposals
// that still encode the annotated events, and training adopts those.
package em

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/schema"
)

// Step is the E-step.
type Step struct {
	Schema   *schema.Schema
	Model    *joint.Model
	Composer *compose.Model
	// Forced searches among the graphs that encode the gold events, with
	// triggers on their annotated words and at most Beta tokens from the heads.
	// Otherwise the step proposes the model's prediction, as in the paper.
	Forced bool
	Beta   float64
	// Bonus is added to the score for each label and edge in that search. A model
	// is trained to reject all but the annotated way to say an event, so without
	// a bonus it seldom asks for a second.
	Bonus float32

	// Proposed counts the proposals made so far.
	Proposed atomic.Int64
}

// Stage is the work of em-step.
func (s *Step) Stage() (doc.Stage, error) {
	newScorer, err := s.Model.Scorers(s.Schema)
	searches := sync.Pool{New: func() any {
		return &search{Step: s, scorer: newScorer(), encoder: newEncoder(s.Schema, s.Composer)}
	}}
	stage := doc.Stage{Needs: doc.GraphLayer | doc.FeaturesLayer, Writes: doc.ProposalLayer, Run: func(d *doc.Document) error {
		search := searches.Get().(*search)
		defer searches.Put(search)
		return search.propose(d)
	}}
	if s.Forced {
		stage.Needs, stage.Uses = stage.Needs|compose.Needs, doc.GoldLayer|doc.HistoryLayer
	}
	return stage, err
}

// search is the scratch space of a Step for one goroutine.
type search struct {
	*Step
	scorer  *joint.Scorer
	encoder *encoder
	example learn.Example
	// annotated holds the gold triggers of the document, by their heads.
	annotated map[graph.Place][]doc.Span
}

func (s *search) propose(d *doc.Document) error {
	if err := feature.Match(d, s.Model.Fingerprint); err != nil {
		return err
	}
	if d.Proposal = nil; d.Graph.Source != doc.FromGoldGraph {
		return nil // never annotated
	}
	look := s.predicted
	if s.Forced {
		if d.Gold == nil {
			return fmt.Errorf("document %q has lost its gold layer, which --forced needs: run a2graph again", d.ID)
		}
		if err := s.encoder.open(d); err != nil {
			return err
		}
		look, s.annotated = s.forced, triggersByHead(d)
	}
	for i := range d.Graph.Sentences {
		if err := s.example.Load(d, i, s.Schema); err != nil {
			return err
		}
		if len(s.example.Nodes) > 0 {
			d.Proposal = append(d.Proposal, look()...)
		}
	}
	s.Proposed.Add(int64(len(d.Proposal)))
	return nil
}

// predicted proposes the model's prediction for the example, if that is news.
func (s *search) predicted() []doc.Proposal {
	e := &s.example
	s.scorer.Load(e)
	whole := e.Import(e.Current(), s.Schema)
	current, currentScore := s.scorer.Score(&whole)
	best := s.scorer.Best()
	if best.Equal(&current) {
		return nil
	}
	return []doc.Proposal{{Sentence: e.Sentence, Graph: e.Export(&best, s.Schema, nil), Score: s.scorer.Sum(&best), CurrentScore: currentScore}}
}

// forced proposes a better graph for the example's events, if there is one.
func (s *search) forced() []doc.Proposal {
	e := &s.example
	if len(triggers(e.Current())) == 0 {
		return nil
	}
	s.scorer.Load(e)
	current := s.rate(*e.Current())
	best, changed := s.climb(current)
	if !changed {
		return nil
	}
	return []doc.Proposal{{Sentence: e.Sentence, Graph: best.SentenceGraph, Score: best.score, CurrentScore: current.score}}
}

// original returns the graph that a sentence had before EM.
func original(d *doc.Document, sentence int) *doc.SentenceGraph {
	if i := revision(d, sentence); i >= 0 {
		return &d.History[i].Original
	}
	return &d.Graph.Sentences[sentence]
}

func revision(d *doc.Document, sentence int) int {
	return slices.IndexFunc(d.History, func(r doc.Revision) bool { return r.Sentence == sentence })
}

// Adopt makes a document's proposals its graphs, and keeps the original ones in its history.
func Adopt(d *doc.Document) {
	for _, p := range d.Proposal {
		if revision(d, p.Sentence) < 0 {
			d.History = append(d.History, doc.Revision{Sentence: p.Sentence, Original: d.Graph.Sentences[p.Sentence]})
		}
		d.Graph.Sentences[p.Sentence] = p.Graph
		d.Changed |= doc.GraphLayer | doc.HistoryLayer
	}
	d.Drop(doc.ProposalLayer)
}

// Updates counts the sentences whose graphs were ever replaced: those that now
// have other triggers than at first, and the rest, in which only edges changed.
func Updates(docs []*doc.Document) (moved, rewired int) {
	for _, d := range docs {
		for _, r := range d.History {
			if slices.Equal(triggers(&r.Original), triggers(&d.Graph.Sentences[r.Sentence])) {
				rewired++
			} else {
				moved++
			}
		}
	}
	return moved, rewired
}
