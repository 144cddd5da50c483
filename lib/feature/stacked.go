package feature

// Guess is a node as the earlier stages of a cascade see it.
type Guess struct {
	Part
	Class string // its entity class or likeliest label
	P     float32
	Args  []Guess // the likeliest first
}

// Stacked describes an edge by what is already guessed of its two ends: their
// classes and, for triggers, their arguments.
func (s *Sentence) Stacked(from, to Guess) []uint32 {
	return s.describe(func() {
		source, target := s.atom(from.Class), s.atom(to.Class)
		path, first := s.route(s.From(from.Token).To(to.Token))
		s.add("trigger odds", odds(from.P))
		s.add("target odds", odds(to.P))
		s.add("trigger class", source, grade(from.P))
		s.add("classes", source, target)
		s.add("class,path", source, path)
		s.add("class,first arc", source, first)
		s.add("stem,class", s.tokens[from.Token].stem, target)
		s.add("argument counts", atom(len(from.Args)), atom(len(to.Args)))
		for _, arg := range from.Args {
			role := s.atom(arg.Role)
			s.add("own argument", role, grade(arg.P), s.atom(arg.Class))
			s.addToken("own argument's", arg.Token, role)
			toArg, firstToArg := s.route(s.From(from.Token).To(arg.Token))
			s.add("own argument's first arc", role, flag(firstToArg == first), grade(arg.P))
			s.add("own argument's path", role, toArg, path)
			s.addSpan("own argument to target", arg.Token, to.Token, role)
			for _, other := range to.Args {
				s.add("shared argument", role, flag(arg.Token == other.Token), grade(arg.P), grade(other.P))
				s.addSpan("between arguments", arg.Token, other.Token, role)
			}
		}
		for _, arg := range to.Args {
			role := s.atom(arg.Role)
			s.add("target's argument", role, odds(arg.P))
			s.addToken("target's argument's", arg.Token, role)
			s.addSpan("to target's argument", from.Token, arg.Token, role)
		}
	})
}

func (s *Sentence) addToken(template string, i int, role atom) {
	t := &s.tokens[i]
	s.add(template, role, t.name)
	s.add(template, role, s.near(t, -1).lemma, t.kind, s.near(t, 1).lemma)
}

// addSpan gives the path from one token to another and, if they are close, the words between.
func (s *Sentence) addSpan(template string, from, to int, role atom) {
	s.across.From(&s.Tree, from, maxReach)
	path, _ := s.route(s.across.To(to))
	s.add(template, role, path)
	s.add(template, role, s.wordsBetween(from, to), bucket(s.tokens[to].unit-s.tokens[from].unit))
}
