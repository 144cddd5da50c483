package compose

import (
	"maps"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
)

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
