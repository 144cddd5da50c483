package feature

import (
	"strings"

	"github.com/evpipe/evpipe/lib/tree"
)

// pair is a trigger and a possible argument.
type pair struct {
	from, to *token
	kind     atom // of the argument
	entity   atom // whether it is a given entity
	path     []int32
}

// addEdge describes the way from a token, where Paths must start, to another.
func (s *Sentence) addEdge(from, to int, kind atom, mention bool) {
	p := pair{&s.tokens[from], &s.tokens[to], kind, flag(mention), s.Paths.To(to)}
	s.add("length", atom(len(p.path)), p.entity)
	s.add("stem,kind", p.from.stem, kind)
	s.add("stem,name", p.from.stem, p.to.name)
	s.add("kinds", p.from.kind, kind, grade(p.from.reliability), grade(p.to.reliability))
	s.addWholePath(p)
	s.addWalks(p)
	s.addBetween(p)
	if len(p.path) > 0 {
		s.addRivalArcs(from, p)
	}
	if len(p.path) > 0 && mention {
		s.addAnaphora(from, to, p)
	}
}

// addRivalArcs sets the path's first arc against the trigger's others: a subject
// is a Cause beside an object, and a Theme without one.
func (s *Sentence) addRivalArcs(from int, p pair) {
	first := s.arcs[p.path[0]]
	s.neighbours(from, func(label atom, arc *tree.Arc, other *token) {
		if label != first && (arc.Up || leadsToArgument(arc.Dep)) {
			s.add("first,other arc", first, label, p.from.coarseTag, flag(other.entity), flag(other.reliability > 0.1))
		}
	})
}

func leadsToArgument(dep string) bool {
	return dep == "prep" || dep == "dobj" || dep == "nsubj" || dep == "nsubjpass" || dep == "nn" || dep == "hyphen"
}

// isTransparent reports whether an arc leads to a word that stands for much the
// same as the one that it leaves.
func isTransparent(arc *tree.Arc) bool {
	return !arc.Up && (arc.Dep == "nn" || arc.Dep == "dep" || arc.Dep == "appos" || arc.Dep == "conj" || arc.Dep == "hyphen")
}

func (s *Sentence) addWholePath(p pair) {
	var labels, core, lemmas, kinds atom
	var strongest float32
	entities := 0
	for i, a := range p.path {
		arc := &s.Tree.Arcs[a]
		labels = s.join(labels, s.arcs[a])
		if i == 0 || !isTransparent(arc) {
			core = s.join(core, s.arcs[a])
		}
		if via := &s.tokens[arc.From]; i > 0 {
			lemmas, kinds = s.join(lemmas, via.lemma), s.join(kinds, via.kind)
			strongest = max(strongest, via.reliability)
			entities += int(flag(via.entity))
		}
	}
	s.add("path", labels, p.entity)
	s.add("path,tags", labels, p.from.tag, p.to.coarseTag)
	s.add("stem,path", p.from.stem, labels, p.entity)
	s.add("kind,path,kind", p.from.kind, labels, p.kind)
	s.add("core", core, p.from.coarseTag)
	s.add("stem,core", p.from.stem, core)
	s.add("clue on path", grade(strongest), atom(entities), p.entity)
	if len(p.path) > 1 {
		s.add("path,lemmas", labels, lemmas)
		s.add("path,kinds", labels, kinds, p.entity)
		s.add("stem,lemmas", p.from.stem, lemmas)
	}
}

func (s *Sentence) addWalks(p pair) {
	if len(p.path) == 0 {
		return
	}
	first, last := s.arcs[p.path[0]], s.arcs[p.path[len(p.path)-1]]
	s.add("first arc", first, p.from.tag)
	s.add("stem,first arc", p.from.stem, first)
	s.add("last arc", last, p.kind)
	s.add("last arc,lemma", last, p.to.name)
	s.add("first,last arc", first, last, p.entity)
	for i, a := range p.path {
		arc, label := &s.Tree.Arcs[a], s.arcs[a]
		from, to := &s.tokens[arc.From], &s.tokens[arc.To]
		s.add("arc", label)
		s.add("vertex walk", from.lemma, label, to.lemma)
		s.add("vertex walk of tags", from.coarseTag, label, to.coarseTag)
		if i == 0 {
			continue
		}
		before := s.arcs[p.path[i-1]]
		s.add("arc 2-gram", before, label)
		s.add("edge walk", before, from.lemma, label)
		s.add("edge walk of kinds", before, from.kind, label)
		s.add("via", from.lemma, p.entity)
		s.add("via,arc", from.lemma, label)
		s.add("kind,via", p.from.kind, from.lemma)
		if i > 1 {
			s.add("arc 3-gram", s.arcs[p.path[i-2]], before, label)
			s.add("word 2-gram", s.tokens[s.Tree.Arcs[p.path[i-1]].From].lemma, from.lemma)
		}
	}
}

// addBetween describes the words between the two, which a wrong parse leaves intact.
func (s *Sentence) addBetween(p pair) {
	const short, far = 4, 20
	distance := p.to.unit - p.from.unit
	step := 1
	if distance < 0 {
		step = -1
	}
	var lemmas, tags atom
	var entities, verbs, marks int
	verb := s.atom("VB")
	for n := 1; n < min(step*distance, far); n++ {
		t := s.units[p.from.unit+step*n]
		entities, verbs, marks = entities+int(flag(t.entity)), verbs+int(flag(t.coarseTag == verb)), marks+int(flag(t.punctuation))
		if n <= short {
			lemmas, tags = s.join(lemmas, t.lemma), s.join(tags, t.coarseTag)
		}
	}
	side := atom(step)
	s.add("distance", bucket(distance), p.entity, p.from.coarseTag)
	s.add("between", side, p.entity, atom(min(entities, 3)), atom(min(verbs, 2)), atom(min(marks, 2)))
	s.add("stem,side,next", p.from.stem, side, s.near(p.from, step).lemma)
	s.add("inner ends", side, s.near(p.from, step).coarseTag, s.near(p.to, -step).lemma)
	if step*distance <= short+1 {
		s.add("words between", side, lemmas, p.entity)
		s.add("tags between", side, tags, p.from.tag, p.entity)
	}
}

// addAnaphora describes an entity as what a pronoun or "this protein" beside
// the trigger may stand for.
func (s *Sentence) addAnaphora(from, to int, p pair) {
	s.neighbours(from, func(label atom, arc *tree.Arc, other *token) {
		if anaphor := int(arc.To); !arc.Up && anaphor > to && s.isAnaphor(anaphor) {
			nearer, role := s.mentionsBetween(to, anaphor), s.atom(s.Dep[to])
			s.add("anaphor", other.lemma, label, atom(min(nearer, 3)))
			s.add("antecedent", other.tag, role, flag(nearer == 0), flag(to == s.Mentions[0].Token))
			s.add("antecedent's last arc", other.tag, s.arcs[p.path[len(p.path)-1]])
		}
	})
}

func (s *Sentence) isAnaphor(i int) bool {
	if strings.HasPrefix(s.Tag[i], "PRP") {
		return true
	}
	return i > 0 && s.Head[i-1] == i && (s.Lemma[i-1] == "this" || s.Lemma[i-1] == "these" || s.Lemma[i-1] == "both")
}
