// Package rank composes events by scoring them whole. It tries every likely
// combination of a trigger's arguments, runners-up included, and a logistic
// regression gives each the probability that all of it is right.
package rank

import (
	"cmp"
	"errors"
	"slices"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/vec"
)

// threshold is the probability from which an event is kept. With calibrated
// scores F is highest near half its own value.
const threshold = 0.33

// leastPartner is the probability that both labels of a pair need, to share a token.
const leastPartner = 0.3

// Model is the record of a trained ranker.
type Model struct {
	Weights []float32 `json:"weights"`
	// Biases has one for each shape of event that training saw.
	Biases map[string]float32 `json:"biases"`
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "ranker", Version: 1, MadeBy: "rank-train"} }

// Prepare implements doc.Record.
func (m *Model) Prepare() error {
	if len(m.Weights) != len(features{}) {
		return errors.New("it has the wrong number of weights")
	}
	return nil
}

// Compose implements compose.Composer.
func (m *Model) Compose(s *compose.Sentence) []*compose.Event {
	byNode := make([][]*compose.Event, len(s.Nodes))
	for _, e := range m.candidates(s, func(*compose.Event, features) {}) {
		byNode[e.Node] = append(byNode[e.Node], e)
	}
	var kept []*compose.Event
	for _, node := range s.Order {
		byNode[node] = winners(contradict, slices.DeleteFunc(byNode[node], func(e *compose.Event) bool {
			return slices.ContainsFunc(e.Args, func(a compose.Arg) bool {
				return a.Event != nil && a.Node != node && !slices.Contains(byNode[a.Node], a.Event)
			})
		}))
		for _, e := range byNode[node] {
			if e.Score >= threshold {
				kept = append(kept, e)
			}
		}
	}
	return kept
}

// winners returns the events of a trigger that no better one rivals, the best first.
func winners(rivals func(a, b *compose.Event) bool, events []*compose.Event) (kept []*compose.Event) {
	slices.SortStableFunc(events, byScore)
	for _, e := range events {
		if !slices.ContainsFunc(kept, func(other *compose.Event) bool { return rivals(e, other) }) {
			kept = append(kept, e)
		}
	}
	return kept
}

func byScore(a, b *compose.Event) int { return cmp.Compare(b.Score, a.Score) }

// nested reports whether of two events of one type, one has all the arguments of the other.
func nested(a, b *compose.Event) bool {
	return a.Contains(b) || b.Contains(a) || slices.Equal(a.Args, b.Args)
}

// contradict reports whether two events of one trigger are readings of which at
// most one is right: they are nested, or give one subject labels that do not go together.
func contradict(a, b *compose.Event) bool {
	if a.Type == b.Type && nested(a, b) {
		return true
	}
	x, y := a.Label, b.Label
	together := x.Label == y.Label || x.Type == y.Inner || x.Inner == y.Type ||
		slices.Contains(x.Partners, y.Label) && min(x.P, y.P) >= leastPartner
	return !together && subject(a) == subject(b)
}

// subject is the node that an event is about, beyond its own trigger, or -1.
func subject(e *compose.Event) int {
	switch {
	case len(e.Args) == 0:
		return -1
	case e.Args[0].Node == e.Node:
		return subject(e.Args[0].Event)
	}
	return e.Args[0].Node
}

// candidates scores the possible events of a sentence, and shows each with its
// features to an observer. Without weights, an event keeps the probability of
// its weakest part.
func (m *Model) candidates(s *compose.Sentence, observe func(*compose.Event, features)) (all []*compose.Event) {
	s.BottomUp(true, func(node int, l compose.Label, t *schema.Type, args []compose.Arg) []*compose.Event {
		if l.P < leastPart {
			return nil
		}
		var events []*compose.Event
		for _, set := range combinations(s, node, t, args) {
			e := compose.NewEvent(node, l, t, set)
			v := weigh(s, e, args)
			x := v.features()
			if observe(e, x); m.Weights != nil {
				e.Score = logistic.Probability(m.bias(s, e) + vec.Dot(m.Weights, x[:]))
			}
			events = append(events, e)
		}
		doubtMentions(s, events)
		all = append(all, events...)
		return representatives(winners(nested, events))
	})
	return all
}

func (m *Model) bias(s *compose.Sentence, e *compose.Event) (sum float32) {
	eachShape(s, e, func(shape []byte) { sum += m.Biases[string(shape)] })
	return sum
}

// representatives returns the events that others may take as arguments: of those
// with the same main arguments, only the first.
func representatives(events []*compose.Event) (best []*compose.Event) {
	main := func(e *compose.Event) []compose.Arg {
		return slices.DeleteFunc(slices.Clone(e.Args), func(a compose.Arg) bool { return !isMain(e, a) })
	}
	if len(events) < 2 {
		return events
	}
	var mains [][]compose.Arg
	for _, e := range events {
		if args := main(e); !slices.ContainsFunc(mains, func(other []compose.Arg) bool { return slices.Equal(args, other) }) {
			best, mains = append(best, e), append(mains, args)
		}
	}
	return best
}
