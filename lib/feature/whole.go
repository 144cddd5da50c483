package feature

import "github.com/evpipe/evpipe/lib/tree"

// Evidence is a named number about a whole event, such as the log-odds of its weakest edge.
type Evidence struct {
	Name string
	Odds float32
}

// WholePart is an argument of a whole event.
type WholePart struct {
	Part
	Class string
}

// Whole describes a composed event, to tell whether all of it is right. Group
// names the types that it behaves like.
func (s *Sentence) Whole(trigger int, eventType string, group int, parts []WholePart, evidence []Evidence) []uint32 {
	return s.describe(func() {
		t, typ := &s.tokens[trigger], s.atom(eventType)
		for _, e := range evidence {
			s.addNumber(s.atom(e.Name), atom(group), e.Odds)
		}
		var roles, classes, firsts atom
		for _, part := range parts {
			role, class := s.atom(part.Role), s.atom(part.Class)
			_, first := s.route(s.From(trigger).To(part.Token))
			roles, classes, firsts = s.join(roles, role), s.join(classes, class), s.join(firsts, first)
			s.add("type,role,class", typ, role, class)
			s.add("role,length", atom(group), role, atom(s.From(trigger).Length(part.Token)))
		}
		s.add("group", atom(group))
		s.add("type", typ)
		s.add("type,roles", typ, roles)
		s.add("type,pattern", typ, roles, classes)
		s.add("stem,roles", t.stem, roles)
		s.add("tag,roles", atom(group), t.tag, roles)
		s.add("roles,first arcs", atom(group), roles, firsts)
		s.neighbours(trigger, func(label atom, _ *tree.Arc, _ *token) { s.add("roles,arc", atom(group), roles, label) })
	})
}

// addNumber adds a feature for each half step from zero to a number, so that
// the weights can draw any curve, and a straight one most easily.
func (s *Sentence) addNumber(name, group atom, x float32) {
	const step, limit = 0.5, 10
	sign := atom(1)
	if x < 0 {
		sign, x = ^atom(0), -x
	}
	s.add("has", name, group)
	for i := range atom(min(x/step+0.5, limit)) {
		s.add("step", name, sign*(i+1))
		if i%2 == 0 {
			s.add("group's step", name, group, sign*(i+1))
		}
	}
}
