package compose

import (
	"slices"

	"github.com/evpipe/evpipe/lib/schema"
)

// Composer gives the events of a sentence. Events that they take as arguments
// need not be listed.
type Composer func(*Sentence) []*Event

// Maker gives the events of one type on a node, from the arguments on offer.
type Maker func(node int, l Label, t *schema.Type, args []Arg) []*Event

// BottomUp calls a maker for each trigger, after those that it has edges to,
// and returns all the events. With runnersUp it does not pass over those.
func (s *Sentence) BottomUp(runnersUp bool, makeEvents Maker) []*Event {
	events := make([][]*Event, len(s.Nodes))
	for _, node := range s.Order {
		for _, l := range s.Nodes[node].Labels {
			if l.Type == nil || l.RunnerUp && !runnersUp {
				continue
			}
			args := s.Args(node, l, l.Type, events, runnersUp)
			var inner []*Event
			if l.Inner != nil {
				inner = makeEvents(node, l, l.Inner, s.Args(node, l, l.Inner, events, runnersUp))
				args = append(nest(node, l, inner), args...)
			}
			made := makeEvents(node, l, l.Type, args)
			if len(made) == 0 { // the inner events hold, though the outer lacks something
				made = inner
			}
			events[node] = append(events[node], made...)
		}
	}
	return slices.Concat(events...)
}

// Rules composes the chosen labels and edges: it drops what the schema forbids,
// and makes an event of each group of arguments. An event is as likely as its
// least likely part.
func Rules(s *Sentence) []*Event {
	return s.BottomUp(false, func(node int, l Label, t *schema.Type, args []Arg) (events []*Event) {
		for _, group := range s.Groups(node, t, args) {
			if Complete(t, group) {
				events = append(events, NewEvent(node, l, t, group))
			}
		}
		return events
	})
}

// NewEvent returns an event whose score is the probability of its least likely part.
func NewEvent(node int, l Label, t *schema.Type, args []Arg) *Event {
	e := &Event{Type: t, Node: node, Label: l, Args: args, Score: l.P}
	for _, a := range args {
		if e.Score = min(e.Score, a.P); a.Event != nil {
			e.Score = min(e.Score, a.Event.Score)
		}
	}
	return e
}

// Contains reports whether an event has all the arguments of another, and more.
func (e *Event) Contains(other *Event) bool {
	return len(e.Args) > len(other.Args) && !slices.ContainsFunc(other.Args, func(a Arg) bool { return !slices.Contains(e.Args, a) })
}
