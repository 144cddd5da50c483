package compose

import (
	"errors"
	"maps"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/logistic"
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

// Fit learns grouping and modifiers from parsed documents with gold events.
func Fit(docs []*doc.Document, sch *schema.Schema) (*Model, error) {
	grouping, modifying := logistic.NewDataset(1), logistic.NewDataset(len(sch.Modifiers))
	s, listed := NewSentence(sch, nil), map[string]int{}
	for _, d := range docs {
		p, mentions := graph.Project(d), graph.Mentions(d)
		bySentence := make([][]graph.Event, len(d.Sentences))
		for _, e := range p.Events {
			bySentence[e.Sentence] = append(bySentence[e.Sentence], e)
		}
		for i, events := range bySentence {
			if len(events) > 0 {
				s.Load(d, i, mentions[i], &p.Graph.Sentences[i])
				s.addExamples(events, grouping, modifying, listed)
			}
		}
	}
	m := &Model{Modifiers: sch.Modifiers}
	if grouping.Len() >= minPairs {
		t, err := grouping.Fit(groupingCost)
		if err != nil {
			return nil, err
		}
		m.Grouping = t.Store()
	} else {
		maps.DeleteFunc(listed, func(_ string, votes int) bool { return votes <= 0 })
		m.Lists = slices.Sorted(maps.Keys(listed))
	}
	t, err := modifying.Fit(modifierCost)
	if err != nil {
		return nil, err
	}
	m.Modifying = t.Store()
	return m, m.Prepare()
}

// minPairs is how many pairs of arguments it takes to do better than the rules.
const minPairs = 100

// addExamples also counts, for each role, how much more often the pairs that the
// rules would part go together than not.
func (s *Sentence) addExamples(events []graph.Event, grouping, modifying *logistic.Dataset, listed map[string]int) {
	type trigger struct {
		node int
		t    *schema.Type
	}
	var triggers []trigger
	groups := map[trigger][][]Arg{}
	for _, e := range events {
		label := s.Schema.Label(e.Type)
		if label == nil || label.Type == nil {
			continue
		}
		var args []Arg
		for _, link := range e.Links {
			if role := s.Schema.Role(link.Role); label.Type.Slot(role) != nil {
				args = append(args, Arg{Role: role, Node: link.Node})
			}
		}
		modifying.Add(s.modifierFeatures(e.Node, label.Type, args), func(m int) bool { return slices.Contains(e.Modifiers, s.Schema.Modifiers[m]) })
		key := trigger{e.Node, label.Type}
		if groups[key] == nil {
			triggers = append(triggers, key)
		}
		groups[key] = append(groups[key], args)
	}
	for _, key := range triggers {
		var args []Arg
		for _, a := range slices.Concat(groups[key]...) {
			if !slices.Contains(args, a) {
				args = append(args, a)
			}
		}
		for i, a := range args {
			for _, b := range args[:i] {
				if a.Role != b.Role || mayRepeat(key.t, a.Role) {
					together := slices.ContainsFunc(groups[key], func(g []Arg) bool { return slices.Contains(g, a) && slices.Contains(g, b) })
					grouping.Add(s.pairFeatures(key.node, key.t, a, b), func(int) bool { return together })
					if list := s.listOf(key.t, a.Role); !s.byRule(key.node, key.t, a, b) {
						if listed[list]--; together {
							listed[list] += 2
						}
					}
				}
			}
		}
	}
}
