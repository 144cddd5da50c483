package feature

import "github.com/evpipe/evpipe/lib/tree"

// addOwn describes a token as a possible trigger. Paths must start at it.
func (s *Sentence) addOwn(i int) {
	t := &s.tokens[i]
	s.addLexical(t)
	s.addLinear(t)
	s.addSyntactic(i)
	s.addNearestEntities(t)
}

func (s *Sentence) addLexical(t *token) {
	s.add("bias")
	s.add("word", t.form)
	s.add("lemma", t.lemma)
	s.add("stem", t.stem)
	s.add("tag", t.tag)
	s.add("lemma,tag", t.lemma, t.tag)
	s.add("suffix", t.suffix)
	s.add("shape", t.shape)
	for _, clue := range t.clues[:min(len(t.clues), 4)] {
		label := s.labels[clue.Label]
		s.add("word reliability", label, grade(clue.Word))
		s.add("stem reliability", label, grade(clue.Stem), flag(clue.Seen > 2))
		s.addValue(clue.Reliability(), "reliability", label)
	}
}

func (s *Sentence) addLinear(t *token) {
	l1, l2, r1, r2 := s.near(t, -1), s.near(t, -2), s.near(t, 1), s.near(t, 2)
	s.add("-1", l1.form)
	s.add("+1", r1.form)
	s.add("-1,0", l1.form, t.stem)
	s.add("0,+1", t.stem, r1.form)
	s.add("-2,-1,0", l2.lemma, l1.lemma, t.stem)
	s.add("-1,0,+1", l1.lemma, t.stem, r1.lemma)
	s.add("0,+1,+2", t.stem, r1.lemma, r2.lemma)
	s.add("-3..0", s.near(t, -3).lemma, l2.lemma, l1.lemma, t.stem)
	s.add("0..+3", t.stem, r1.lemma, r2.lemma, s.near(t, 3).lemma)
	s.add("tags -1,0,+1", l1.tag, t.tag, r1.tag)
	s.add("-1 kind,0", l1.kind, t.stem)
	s.add("0,+1 kind", t.stem, r1.kind)
	for offset := -3; offset <= 3; offset++ {
		if other := s.near(t, offset); offset != 0 && other != &s.nothing && !other.punctuation {
			s.add("window", other.lemma)
			s.addValue(other.reliability, "clue at", bucket(offset))
		}
	}
	for _, step := range [...]int{-1, 1} {
		distance := 0
		for u := t.unit + step; s.units[u] != &s.nothing && distance == 0 && step*(u-t.unit) <= 21; u += step {
			if s.units[u].entity {
				distance = u - t.unit
			}
		}
		s.add("entity at", atom(step), bucket(distance))
	}
	s.add("entities", bucket(len(s.Mentions)))
}

func (s *Sentence) addSyntactic(i int) {
	t := &s.tokens[i]
	s.neighbours(i, func(label atom, _ *tree.Arc, other *token) {
		s.add("arc", label)
		s.add("arc,lemma,tag", label, other.lemma, other.coarseTag)
		s.add("stem,arc", t.stem, label)
		s.add("stem,arc,lemma", t.stem, label, other.lemma)
		s.add("stem,arc,kind", t.stem, label, other.kind)
		s.add("kind,arc,kind", t.kind, label, other.kind)
	})
}

// addNearestEntities gives the words on the way to the closest entities, which
// tell "expression of X mRNA" from "expression of X".
func (s *Sentence) addNearestEntities(t *token) {
	found := 0
	for _, to := range s.Paths.Reached {
		entity := &s.tokens[to]
		if !entity.entity || s.Mentions[s.inside[to]].Token != int(to) {
			continue
		}
		path := s.Paths.To(int(to))
		if found++; found > 2 || len(path) > 3 {
			break
		}
		labels := atom(0)
		for _, a := range path {
			labels = s.join(labels, s.arcs[a])
			if via := s.Tree.Arcs[a].To; via != to {
				s.add("toward entity", s.tokens[via].lemma)
				s.add("stem,toward entity", t.stem, s.tokens[via].lemma)
			}
		}
		s.add("entity path", labels)
		s.add("stem,entity path", t.stem, labels)
		s.add("stem,entity class", t.stem, entity.kind)
		s.add("after entity", s.near(entity, 1).lemma)
	}
	if found == 0 {
		s.add("no entity near")
	}
}

// addAsSource describes a token as the start of any edge.
func (s *Sentence) addAsSource(i int) {
	t := &s.tokens[i]
	s.add("from stem", t.stem)
	s.add("from kind", t.kind, grade(t.reliability))
	s.neighbours(i, func(label atom, _ *tree.Arc, other *token) {
		s.add("from arc", label)
		s.add("from arc,lemma", label, other.lemma)
	})
}

// addAsTarget describes a token, or the mention that it heads, as the end of any edge.
func (s *Sentence) addAsTarget(i int, kind atom, mention bool) {
	t := &s.tokens[i]
	s.add("to kind", kind, grade(t.reliability))
	s.add("to name", t.name)
	s.add("to -1", flag(mention), s.near(t, -1).lemma)
	s.add("to +1", flag(mention), s.near(t, 1).lemma)
	s.neighbours(i, func(label atom, _ *tree.Arc, other *token) {
		s.add("to arc", flag(mention), label)
		s.add("to arc,lemma", flag(mention), label, other.lemma)
		if other.entity && !mention {
			s.add("to stem,entity arc", t.stem, label)
		}
	})
}

// addTyping describes an argument as evidence for its trigger's label.
func (s *Sentence) addTyping(i int, kind atom) {
	t := &s.tokens[i]
	s.add("argument kind", kind)
	s.add("argument name", t.name)
	s.add("argument +1", flag(t.entity), s.near(t, 1).lemma)
}
