package feature

import "github.com/evpipe/evpipe/lib/tree"

// These features are for a neural network, which combines them for itself. So
// they are few and frequent.

// Unit returns the position of a token among the units: the tokens, but only the
// head of each entity. It reports false for a token that is no unit.
func (s *Sentence) Unit(token int) (int, bool) {
	t := &s.tokens[token]
	return t.unit - padding, s.units[t.unit] == t
}

// InEntity reports whether a token lies within a given entity.
func (s *Sentence) InEntity(token int) bool { return s.tokens[token].entity }

// Spelled describes a token on its own. The first two features name the word,
// or the class of an entity.
func (s *Sentence) Spelled(token int) []uint32 {
	return s.describe(func() {
		t := &s.tokens[token]
		s.add("word", t.form)
		s.add("stem", t.stem)
		if !t.entity {
			s.add("suffix", t.suffix)
			s.add("shape", t.shape)
		}
		s.add("tag", t.tag)
		s.add("relation", s.symbol(s.Dep[token]))
		s.add("head at", bucket(max(s.Head[token], 0)-token))
	})
}

// Named describes the name of the entity that a token lies within.
func (s *Sentence) Named(token int) []uint32 {
	return s.describe(func() {
		name := s.Lemma[token]
		s.add("name", s.tokens[token].name)
		s.add("name end", s.atom(name[max(len(name)-3, 0):]))
		s.add("name start", s.atom(name[:min(len(name), 2)]))
	})
}

// Placed describes a token by its arcs, and visits the tokens at their ends.
func (s *Sentence) Placed(at int, neighbour func(token int, up bool)) []uint32 {
	return s.describe(func() {
		s.add("placed stem", s.tokens[at].stem)
		s.neighbours(at, func(label atom, arc *tree.Arc, other *token) {
			s.add("placed arc", label)
			s.add("placed arc,lemma", label, other.lemma)
			neighbour(int(arc.To), arc.Up)
		})
	})
}

// Routed describes the way from a trigger to an argument, and visits the tokens on it.
func (s *Sentence) Routed(from, to int, class string, via func(token int)) []uint32 {
	return s.describe(func() {
		source, target, path := &s.tokens[from], &s.tokens[to], s.From(from).To(to)
		all, first := s.route(path)
		s.add("class", s.atom(class))
		s.add("length", atom(len(path)))
		s.add("path", all)
		s.add("first arc", first)
		s.add("stem,first arc", source.stem, first)
		s.add("tag,first arc", source.tag, first)
		s.add("distance", bucket(target.unit-source.unit))
		s.add("between", s.wordsBetween(from, to), flag(to < from))
		for i, a := range path {
			s.add("arc", s.arcs[a])
			if i == len(path)-1 {
				s.add("last arc", s.arcs[a])
			}
			if i > 0 {
				s.add("arc 2-gram", s.arcs[path[i-1]], s.arcs[a])
				s.add("via", s.tokens[s.Tree.Arcs[a].From].stem)
				via(int(s.Tree.Arcs[a].From))
			}
		}
	})
}
