package compose

import (
	"errors"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/schema"
)

const (
	groupingCost = 0.3
	modifierCost = 0.5
	// modifierOdds is the log-odds above which a modifier holds. It is below
	// even, since a missed negation misleads more than a false one.
	modifierOdds = -1.2
)

// Model is the record of what composers learn from gold events.
type Model struct {
	// Composer names the tool that suits the model: "graph2a2" or "earley".
	Composer string `json:"composer"`
	// Fingerprint is that of the features that were fitted with it.
	Fingerprint string `json:"fingerprint"`
	// Grouping tells whether two arguments of a trigger belong to one event.
	// Without it the rules do.
	Grouping *linear.Stored `json:"grouping,omitempty"`
	// Lists amend the rules where there was too little to learn Grouping from:
	// in these roles of types, the items of a list belong to one event.
	Lists []string `json:"lists,omitempty"`
	// Modifying has a column for each of Modifiers.
	Modifiers []string       `json:"modifiers,omitempty"`
	Modifying *linear.Stored `json:"modifying,omitempty"`

	grouping, modifying *linear.Table
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind {
	return doc.Kind{Name: "composer", Version: 1, MadeBy: "featurize"}
}

// Prepare implements doc.Record.
func (m *Model) Prepare() (err error) {
	if m.Grouping != nil {
		if m.grouping, err = m.Grouping.Table(); err != nil {
			return err
		}
	}
	if len(m.Modifiers) > 0 {
		if m.modifying, err = m.Modifying.Table(); err == nil && m.modifying.Width() < len(m.Modifiers) {
			err = errors.New("it has more modifiers than weights for them")
		}
	}
	return err
}

// GroupByRules makes the model leave grouping to the rules.
func (m *Model) GroupByRules() { m.grouping, m.Lists = nil, nil }

// OmitModifiers makes the model add no modifiers.
func (m *Model) OmitModifiers() { m.Modifiers = nil }

func (s *Sentence) score(t *linear.Table, features []uint32) []float32 {
	s.scores = append(s.scores[:0], make([]float32, t.Width())...)
	t.Score(s.scores, features, &s.rows)
	return s.scores
}

func (s *Sentence) modifierFeatures(node int, t *schema.Type, args []Arg) []uint32 {
	parts := make([]feature.Part, len(args))
	for i, a := range args {
		parts[i] = s.part(a)
	}
	return s.Modified(s.Nodes[node].Token, t.Name, parts)
}

func (s *Sentence) modifiers(e *Event) (names []string) {
	if s.model == nil || len(s.model.Modifiers) == 0 {
		return nil
	}
	scores := s.score(s.model.modifying, s.modifierFeatures(e.Node, e.Type, e.Args))
	for i, name := range s.model.Modifiers {
		if scores[i] > modifierOdds {
			names = append(names, name)
		}
	}
	return names
}
