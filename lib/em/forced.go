package em

import (
	"cmp"
	"slices"

	"github.com/evpipe/evpipe/lib/learn"
)

// climb searches for the best graph that encodes the same events as the current
// one. It makes, again and again, the single change that gains most and keeps
// the events: it moves or copies a trigger, or adds, removes or redirects an edge.
func (s *search) climb(g learn.Graph, score float32) learn.Graph {
	const maxChanges = 20
	e := &s.example
	s.encoder.load(e.Sentence)
	events := func(g *learn.Graph) []string {
		exported := e.Export(g, s.Schema, nil)
		return s.encoder.events(&exported)
	}
	want := events(&g)
	if !slices.Equal(want, s.encoder.events(original(e.Doc, e.Sentence))) {
		return g // some of the gold is beyond the candidates, so nothing among them encodes it
	}
	type neighbour struct {
		learn.Graph
		score float32
	}
	for range maxChanges {
		var better []neighbour
		s.neighbours(&g, func(next learn.Graph) {
			next.Sort()
			if s.scorer.Sum(&next) > score {
				if reached, total := s.scorer.Score(&next); total > score && reached.Equal(&next) {
					better = append(better, neighbour{next, total})
				}
			}
		})
		slices.SortStableFunc(better, func(a, b neighbour) int { return cmp.Compare(b.score, a.score) })
		i := slices.IndexFunc(better, func(n neighbour) bool { return slices.Equal(want, events(&n.Graph)) })
		if i < 0 {
			break
		}
		g, score = better[i].Graph, better[i].score
	}
	return g
}

func (s *search) neighbours(g *learn.Graph, visit func(learn.Graph)) {
	e := &s.example
	anchors := triggers(original(e.Doc, e.Sentence))
	for _, pick := range g.Labels {
		label := s.Schema.Labels[pick.As]
		for node, n := range e.Nodes {
			free := !slices.ContainsFunc(g.Labels, func(p learn.Pick) bool { return p.At == node })
			if !free || label.Type == nil || !slices.Contains(n.Labels, uint32(pick.As)) ||
				!(trigger{label.Name, n.Token}).near(anchors, s.Beta) {
				continue
			}
			if moved, ok := s.move(g, pick.At, node); ok {
				visit(moved)
				visit(union(g, &moved))
			}
		}
	}
	for i, pick := range g.Edges {
		without := learn.Graph{Labels: g.Labels, Edges: slices.Delete(slices.Clone(g.Edges), i, i+1)}
		visit(without)
		for _, edge := range s.equivalents(g, pick.At) {
			added := learn.Graph{Edges: []learn.Pick{{At: edge, As: pick.As}}}
			visit(union(&without, &added))
			visit(union(g, &added))
		}
	}
}

// move gives the labels and edges of one node to another, if it has those edges.
func (s *search) move(g *learn.Graph, from, to int) (learn.Graph, bool) {
	moved := learn.Graph{Labels: slices.Clone(g.Labels), Edges: slices.Clone(g.Edges)}
	rename := func(node int) int {
		if node == from {
			return to
		}
		return node
	}
	for i := range moved.Labels {
		moved.Labels[i].At = rename(moved.Labels[i].At)
	}
	for i := range moved.Edges {
		edge := s.example.Edges[moved.Edges[i].At]
		if moved.Edges[i].At = s.example.EdgeBetween(rename(edge.From), rename(edge.To)); moved.Edges[i].At < 0 {
			return moved, false
		}
	}
	return moved, true
}

// equivalents lists the unused edges from an edge's trigger that may say the
// same as it: to an Equiv partner, or to another trigger.
func (s *search) equivalents(g *learn.Graph, at int) (edges []int) {
	e := &s.example
	from, to := &e.Nodes[e.Edges[at].From], e.Edges[at].To
	for other := from.FirstEdge; other < from.EndEdge; other++ {
		target := e.Edges[other].To
		if e.Nodes[target].IsEntity() != e.Nodes[to].IsEntity() || slices.ContainsFunc(g.Edges, func(p learn.Pick) bool { return p.At == other }) {
			continue
		}
		labelled := slices.ContainsFunc(g.Labels, func(p learn.Pick) bool { return p.At == target })
		if labelled || e.Nodes[to].IsEntity() && s.encoder.entity(target) == s.encoder.entity(to) {
			edges = append(edges, other)
		}
	}
	return edges
}

func union(a, b *learn.Graph) learn.Graph {
	both := learn.Graph{Labels: slices.Concat(a.Labels, b.Labels), Edges: slices.Concat(a.Edges, b.Edges)}
	both.Sort()
	return learn.Graph{Labels: slices.Compact(both.Labels), Edges: slices.Compact(both.Edges)}
}
