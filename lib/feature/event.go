package feature

import "github.com/evpipe/evpipe/lib/tree"

// Part is an argument of an event, at its head token.
type Part struct {
	Role  string
	Token int
}

// Together describes two arguments of one trigger, to tell whether they belong
// to one event. rule is what the rules say.
func (s *Sentence) Together(trigger int, eventType string, a, b Part, rule bool) []uint32 {
	if b.Role < a.Role || b.Role == a.Role && b.Token < a.Token {
		a, b = b, a
	}
	return s.describe(func() {
		t, roles := &s.tokens[trigger], s.join(s.atom(a.Role), s.atom(b.Role))
		paths := s.From(trigger)
		toA, firstA := s.route(paths.To(a.Token))
		toB, firstB := s.route(paths.To(b.Token))
		lengthA, lengthB := paths.Length(a.Token), paths.Length(b.Token)
		s.across.From(&s.Tree, a.Token, maxReach)
		across, _ := s.route(s.across.To(b.Token))
		viaTrigger := flag(s.across.Length(b.Token) == lengthA+lengthB)
		from, to := &s.tokens[min(a.Token, b.Token)], &s.tokens[max(a.Token, b.Token)]
		between := s.wordsBetween(a.Token, b.Token)
		sides := s.join(flag(a.Token < trigger), flag(b.Token < trigger))
		s.add("rule", flag(rule))
		s.add("rule,roles", flag(rule), roles)
		s.add("rule,roles,type", flag(rule), roles, s.atom(eventType))
		s.add("rule,roles,stem", flag(rule), roles, t.stem)
		s.add("first arcs", roles, firstA, firstB)
		s.add("first arcs,stem", roles, firstA, firstB, t.stem)
		s.add("paths", roles, toA, toB)
		s.add("same path", roles, flag(toA == toB), s.atom(eventType))
		s.add("across", roles, across)
		s.add("across length", roles, atom(s.across.Length(b.Token)), viaTrigger)
		s.add("between", roles, between, bucket(to.unit-from.unit))
		s.add("between,stem", roles, between, t.stem)
		s.add("sides", roles, sides, viaTrigger)
		s.add("classes", roles, from.kind, to.kind, s.atom(eventType))
		s.add("same name", roles, flag(from.name == to.name))
		s.add("around", roles, s.near(from, -1).lemma, s.near(to, 1).lemma)
		s.addRivals(trigger, a, b, roles)
	})
}

// addRivals tells whether another entity stands nearer to one part than the other part does.
// The paths across must start at a.
func (s *Sentence) addRivals(trigger int, a, b Part, roles atom) {
	between, nearer := s.mentionsBetween(min(a.Token, b.Token), max(a.Token, b.Token)), 0
	for _, reached := range s.across.Reached[1:] {
		if nearer >= 2 || s.across.Length(int(reached)) >= s.across.Length(b.Token) {
			break
		}
		nearer += s.mentionsBetween(int(reached)-1, int(reached)+1)
	}
	s.add("entities between", roles, atom(min(between, 3)), flag(a.Token < trigger != (b.Token < trigger)))
	s.add("entities nearer", roles, atom(min(nearer, 2)))
}

// Modified describes an event, to tell whether it is negated, speculated or the like.
func (s *Sentence) Modified(trigger int, eventType string, parts []Part) []uint32 {
	return s.describe(func() {
		t := &s.tokens[trigger]
		s.add("bias")
		s.add("type", s.atom(eventType))
		s.add("word", t.form)
		s.add("stem", t.stem)
		s.add("prefix", t.prefix)
		s.add("tag", t.tag)
		for offset := -padding; offset <= 2; offset++ {
			if offset != 0 {
				s.add("at", atom(offset), s.near(t, offset).lemma)
				s.add("window", flag(offset < 0), s.near(t, offset).stem)
			}
		}
		for u := max(t.unit-20, padding); u < t.unit; u++ {
			if other := s.units[u]; !other.entity && !other.punctuation {
				s.add("earlier", other.stem)
			}
		}
		s.addSurroundings(trigger)
		for _, part := range parts {
			s.addPart(trigger, part)
		}
	})
}

// addSurroundings gives the words that govern a trigger, and what modifies them:
// "failed to", "did not", "examined whether".
func (s *Sentence) addSurroundings(trigger int) {
	s.neighbours(trigger, func(label atom, _ *tree.Arc, other *token) {
		s.add("arc,lemma", label, other.lemma)
		s.add("stem,arc,lemma", s.tokens[trigger].stem, label, other.lemma)
	})
	paths := s.From(trigger)
	for _, to := range paths.Reached[1:min(len(paths.Reached), 60)] {
		path, other := paths.To(int(to)), &s.tokens[to]
		if len(path) > 3 || other.entity || other.punctuation {
			continue
		}
		all, first := s.route(path)
		up := flag(s.Tree.Arcs[path[0]].Up)
		s.add("near", atom(len(path)), up, other.stem)
		if len(path) == 2 {
			s.add("path,stem", all, other.stem)
		}
		if s.isNegator(int(to)) {
			s.add("negator", all)
			s.add("negator,first arc", first, atom(len(path)))
			s.add("negator of", atom(len(path)), s.tokens[s.Tree.Arcs[path[len(path)-1]].From].stem)
		}
	}
}

func (s *Sentence) isNegator(i int) bool {
	switch s.Lemma[i] {
	case "not", "no", "n't", "never", "neither", "nor", "without", "none":
		return true
	}
	return false
}

// addPart gives what stands with an argument: "but not X", "no X".
func (s *Sentence) addPart(trigger int, part Part) {
	role, t := s.atom(part.Role), &s.tokens[part.Token]
	for offset := -padding; offset < 0; offset++ {
		if u := t.unit + offset; part.Token < trigger || u > s.tokens[trigger].unit {
			s.add("before part", s.units[u].lemma)
		}
	}
	s.add("two before part", s.near(t, -2).lemma, s.near(t, -1).lemma)
	for _, a := range s.From(trigger).To(part.Token) {
		s.add("arc to part", role, s.arcs[a])
		s.neighbours(int(s.Tree.Arcs[a].To), func(label atom, arc *tree.Arc, other *token) {
			if !arc.Up && s.isNegator(int(arc.To)) {
				s.add("negated part", label, other.lemma)
			}
		})
	}
}
