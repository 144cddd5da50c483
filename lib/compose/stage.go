package compose

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// Needs are the layers that composing reads.
const Needs = doc.EntitiesLayer | doc.SentencesLayer | doc.GraphLayer

// Stage is the work of a composer's tool. The model may be nil. Unless asked to
// keep them, it drops the inner layers.
func Stage(s *schema.Schema, m *Model, compose Composer, keepInner bool) doc.Stage {
	sentences := sync.Pool{New: func() any { return NewSentence(s, m) }}
	stage := doc.Stage{Needs: Needs, Uses: doc.GoldLayer, Writes: doc.EventsLayer | doc.OracleLayer, Run: func(d *doc.Document) error {
		if err := check(d.Graph, s, m); err != nil {
			return fmt.Errorf("document %q has a graph %w", d.ID, err)
		}
		if d.Oracle = d.Graph.Source; d.Oracle == doc.FromModel {
			d.Oracle = ""
		}
		sentence := sentences.Get().(*Sentence)
		defer sentences.Put(sentence)
		_, err := sentence.Compose(d, d.Graph, compose)
		return err
	}}
	if !keepInner {
		stage.Drops = doc.InnerLayers
	}
	return stage
}

// check refuses a graph from which no events would come, for no fault of the text.
// A gold graph may well have types that the training data did not.
func check(g *doc.Graph, s *schema.Schema, m *Model) error {
	switch {
	case g.Source == "":
		return errors.New("of entities alone: decode predicts the rest")
	case g.Source == doc.FromGoldGraph:
		return nil
	case m != nil && g.Fingerprint != "" && g.Fingerprint != m.Fingerprint:
		return errors.New("from another model: give decode and the composer the same one")
	}
	for _, sentence := range g.Sentences {
		for _, n := range sentence.Nodes {
			for _, l := range n.Labels {
				if s.Label(l.Type) == nil {
					return fmt.Errorf("with the label %q, which the model does not know", l.Type)
				}
			}
		}
		for _, e := range sentence.Edges {
			if s.Role(e.Role) == schema.Unknown {
				return fmt.Errorf("with the role %q, which the model does not know", e.Role)
			}
		}
	}
	return nil
}

// Compose gives a document the events of a graph, and returns what each was made from.
func (s *Sentence) Compose(d *doc.Document, g *doc.Graph, compose Composer) ([]*Event, error) {
	out := newWriter(d)
	err := s.Each(d, g, func() { out.write(s, compose(s)) })
	out.finish()
	return out.sources, err
}

// Each loads in turn the sentences of a document that have a chosen label in a graph.
func (s *Sentence) Each(d *doc.Document, g *doc.Graph, visit func()) error {
	mentions, err := graph.MentionsOf(d, g)
	if err != nil {
		return err
	}
	for i := range g.Sentences {
		if slices.ContainsFunc(g.Sentences[i].Nodes, isChosen) {
			s.Load(d, i, mentions[i], &g.Sentences[i])
			visit()
		}
	}
	return nil
}

func isChosen(n doc.Node) bool {
	return slices.ContainsFunc(n.Labels, func(l doc.Label) bool { return !l.RunnerUp })
}
