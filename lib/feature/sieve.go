package feature

import (
	"cmp"
	"errors"
	"slices"

	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/tree"
)

// Sieve is a cheap first pass. A sentence that fails it is never parsed, and a
// candidate that fails it is never described in full.
type Sieve struct {
	Sentences *Mesh `json:"sentences,omitempty"`
	Triggers  *Mesh `json:"triggers,omitempty"`
	Edges     *Mesh `json:"edges,omitempty"`
}

// Mesh is a logistic regression on a few features. A nil one lets everything pass.
type Mesh struct {
	Weights *linear.Stored `json:"weights"`
	// Bar is the log-odds that it takes to pass.
	Bar float32 `json:"bar"`

	table *linear.Table
}

func (s *Sieve) prepare() error {
	return cmp.Or(s.Sentences.prepare(), s.Triggers.prepare(), s.Edges.prepare())
}

func (m *Mesh) prepare() (err error) {
	if m == nil {
		return nil
	}
	if m.Weights == nil {
		return errors.New("its sieve has no weights")
	}
	m.table, err = m.Weights.Table()
	return err
}

// margin is by how much the features that a function adds pass a mesh. It forgets them again.
func (w *worker) margin(m *Mesh, add func()) float32 {
	first := len(w.hashes)
	add()
	odds := m.table.First(w.hashes[first:], &w.rows)
	w.hashes = w.hashes[:first]
	return odds - m.Bar
}

// siftTrigger reports whether a clue word passes, and notes how well.
func (w *worker) siftTrigger(i int) bool {
	if w.set.Sieve.Triggers == nil {
		return true
	}
	margin := w.margin(w.set.Sieve.Triggers, func() { w.glanceAtTrigger(i) })
	w.tokens[i].promise = uint8(min(max(margin, 0), 20))
	return margin >= 0
}

// siftEdge reports whether the edge between two nodes passes. Paths must start at its source.
func (w *worker) siftEdge(from, to int) bool {
	return w.set.Sieve.Edges == nil || w.margin(w.set.Sieve.Edges, func() { w.glanceAtEdge(from, to) }) >= 0
}

func (s *Sentence) glanceAtTrigger(i int) {
	const near = 3 // arcs
	t := &s.tokens[i]
	s.add("bias")
	s.add("word", t.form)
	s.add("stem,tag", t.stem, t.coarseTag)
	s.add("kind", t.kind, grade(t.reliability), flag(t.clues[0].Seen > 2))
	s.add("word reliability", odds(t.clues[0].Word))
	s.add("reliability", odds(t.reliability), grade(t.reliability))
	s.add("-1,0", s.near(t, -1).lemma, t.stem)
	s.add("0,+1", t.stem, s.near(t, 1).lemma)
	s.neighbours(i, func(label atom, _ *tree.Arc, other *token) {
		s.add("arc,kind", label, other.kind)
		s.add("stem,arc", t.stem, label)
	})
	s.Paths.Search(&s.Tree, i, near)
	at := slices.IndexFunc(s.Paths.Reached, func(to int32) bool { return s.tokens[to].entity })
	if at < 0 {
		s.add("no entity near", t.kind)
		return
	}
	path := s.Paths.To(int(s.Paths.Reached[at]))
	all, first := s.route(path)
	s.add("entity path", all)
	s.add("kind,entity path", t.kind, first, atom(len(path)))
	s.add("entity distance", atom(len(path)), flag(s.tokens[s.Tree.Arcs[path[0]].To].reliability > 0.1))
}

func (w *worker) glanceAtEdge(from, to int) {
	source, target, entity := &w.tokens[w.nodes[from].Token], &w.tokens[w.nodes[to].Token], flag(w.nodes[to].IsEntity())
	path := w.Paths.To(w.nodes[to].Token)
	all, first := w.route(path)
	var strongest, entities, ups atom
	for i, a := range path {
		arc := &w.Tree.Arcs[a]
		if ups = ups<<1 | flag(arc.Up); i > 0 {
			via := &w.tokens[arc.From]
			strongest, entities = max(strongest, atom(via.promise)), entities+flag(via.entity)
			w.add("edge walk", w.arcs[path[i-1]], w.arcs[a])
		}
	}
	w.add("turns", atom(len(path)), ups, entity)
	w.add("path", all, entity)
	w.add("stem,first arc", source.stem, first)
	w.add("kinds", source.kind, w.kind(to), atom(min(len(path), 2)))
	w.add("on path", strongest, entities, entity)
	w.add("source promise", atom(source.promise))
	w.add("target promise", atom(target.promise))
	w.add("distance", bucket(target.unit-source.unit), entity)
}
