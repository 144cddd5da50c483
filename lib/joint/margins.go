package joint

import (
	"slices"

	"github.com/evpipe/evpipe/lib/learn"
)

const (
	// pin outweighs any real score, and leaves it enough precision.
	pin = 1024
	// sure is the largest margin, as of something that has no alternative.
	sure = 20
)

// margins returns the solution and its runners-up above a floor. The score of a
// label or an edge is its max-marginal: how much better the token's best
// labelling with it is than the best without.
func (s *solver) margins(floor float32, consistent bool) learn.Graph {
	// A token gains support from the edges that want it as their target.
	support := make([]float32, len(s.Nodes))
	var g learn.Graph
	for round := range rounds {
		g.Labels, g.Edges = g.Labels[:0], g.Edges[:0]
		for node := range s.Nodes {
			s.addMargins(&g, node, -support[node], floor)
		}
		if !consistent || round == rounds-1 || !s.support(&g, support) {
			break
		}
	}
	g.Sort()
	return g
}

// support raises the support of the edges' targets, and reports whether it did.
func (s *solver) support(g *learn.Graph, support []float32) (raised bool) {
	for _, pick := range g.Edges {
		to := s.Edges[pick.At].To
		if gain := pick.Score - max(s.costs[to][event], s.costs[to][secondary]); gain > support[to] && !s.Nodes[to].IsEntity() {
			support[to], raised = gain, true
		}
	}
	return raised
}

// addMargins adds the labels and edges of a node, whose score when off is unlabelled.
func (s *solver) addMargins(g *learn.Graph, node int, unlabelled, floor float32) {
	top := max(s.value(s.bestOption(node, event|secondary)), unlabelled)
	first, end := s.optionsOf(node)
	labels := len(g.Labels)
	for _, id := range s.Nodes[node].Labels {
		with, without := impossible, unlabelled
		for o := first; o < end; o++ {
			if slices.Contains(s.problem.options[o].each(), int16(id)) {
				with = max(with, s.best[o])
			} else {
				without = max(without, s.best[o])
			}
		}
		if chosen := slices.Contains(s.labelsAt(&s.solution, node), int16(id)); chosen || with-without > floor {
			g.Labels = append(g.Labels, learn.Pick{At: node, As: int(id), Score: clamp(with - without), RunnerUp: !chosen})
		}
	}
	if len(g.Labels) == labels {
		return
	}
	edges := len(g.Edges)
	for o := first; o < end; o++ {
		option := &s.problem.options[o]
		ceiling := s.scores.options[o] - top
		for _, value := range s.values[option.first:option.end] {
			ceiling += max(value, 0)
		}
		for i := option.first; i < option.end; i++ {
			c := &s.problem.choices[i]
			taken := s.solution.choices[c.edge]
			chosen := taken != off && s.problem.choices[taken].role == c.role
			if !chosen && (s.best[o]-top <= floor || ceiling+min(s.values[i], 0) <= floor) ||
				slices.ContainsFunc(g.Edges[edges:], func(p learn.Pick) bool { return p.At == int(c.edge) && p.As == int(c.role) }) {
				continue
			}
			if margin := s.pinned(node, c, pin) - pin - max(s.pinned(node, c, -pin), unlabelled); chosen || margin > floor {
				g.Edges = append(g.Edges, learn.Pick{At: int(c.edge), As: int(c.role), Score: clamp(margin), RunnerUp: !chosen})
			}
		}
	}
}

func clamp(margin float32) float32 { return min(max(margin, -sure), sure) }

// pinned returns the best score of a node when an edge in a role is worth so much more.
func (s *solver) pinned(node int, like *choice, bonus float32) float32 {
	best := impossible
	for o, end := s.optionsOf(node); o < end; o++ {
		option, value := &s.problem.options[o], s.best[o]
		for i := option.first; i < option.end; i++ {
			if c := &s.problem.choices[i]; c.edge == like.edge && c.role == like.role {
				before := s.values[i]
				s.values[i] += bonus
				value = s.fill(o, false)
				s.values[i] = before
			}
		}
		best = max(best, value)
	}
	return best
}
