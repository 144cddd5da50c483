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

// contest is a label or an edge in a role, with the best scores of its token,
// when that is labelled, with it and without it.
type contest struct {
	learn.Pick
	node          int
	with, without float32
}

// margins returns the solution and its runners-up above a floor. The score of a
// label or an edge is its max-marginal: how much better the token's best
// labelling with it is than the best without.
func (s *solver) margins(floor float32, consistent bool) learn.Graph {
	// A token gains support from the edges that want it as their target, which
	// lowers the score of leaving it unlabelled.
	s.support, s.listed = zeros(s.support, len(s.Nodes)), append(s.listed[:0], make([]bool, len(s.Nodes))...)
	s.labelContests, s.edgeContests = s.labelContests[:0], s.edgeContests[:0]
	for round := range rounds {
		for node := range s.Nodes {
			best := s.value(s.bestOption(node, event|secondary))
			if !s.listed[node] && (best+s.support[node] > floor || s.solution.options[node] != off) {
				s.listed[node] = true
				s.addLabelContests(node)
				s.addEdgeContests(node, best, floor)
			}
		}
		if !consistent || round == rounds-1 || !s.raiseSupport() {
			break
		}
	}
	g := learn.Graph{Labels: s.picks(s.labelContests, floor), Edges: s.picks(s.edgeContests, floor)}
	g.Sort()
	return g
}

func (s *solver) margin(c *contest) float32 {
	return min(max(c.with-max(c.without, -s.support[c.node]), -sure), sure)
}

func (s *solver) picks(contests []contest, floor float32) (picks []learn.Pick) {
	for _, c := range contests {
		if c.Score = s.margin(&c); !c.RunnerUp || c.Score > floor {
			picks = append(picks, c.Pick)
		}
	}
	return picks
}

// raiseSupport reports whether the support of any edge's target has grown.
func (s *solver) raiseSupport() (raised bool) {
	for i := range s.edgeContests {
		to := s.Edges[s.edgeContests[i].At].To
		gain := s.margin(&s.edgeContests[i]) - max(s.costs[to][event], s.costs[to][secondary])
		if gain > s.support[to] && !s.Nodes[to].IsEntity() {
			s.support[to], raised = gain, true
		}
	}
	return raised
}

func (s *solver) addLabelContests(node int) {
	for _, id := range s.Nodes[node].Labels {
		chosen := slices.Contains(s.labelsAt(&s.solution, node), int16(id))
		c := contest{learn.Pick{At: node, As: int(id), RunnerUp: !chosen}, node, impossible, impossible}
		for o, end := s.optionsOf(node); o < end; o++ {
			if slices.Contains(s.problem.options[o].each(), int16(id)) {
				c.with = max(c.with, s.best[o])
			} else {
				c.without = max(c.without, s.best[o])
			}
		}
		s.labelContests = append(s.labelContests, c)
	}
}

// addEdgeContests passes over the edges that cannot come within floor of a node's best score.
func (s *solver) addEdgeContests(node int, best, floor float32) {
	first := len(s.edgeContests)
	for o, end := s.optionsOf(node); o < end; o++ {
		option, ceiling := &s.problem.options[o], s.scores.options[o]
		for _, value := range s.values[option.first:option.end] {
			ceiling += max(value, 0)
		}
		for i := option.first; i < option.end; i++ {
			c := &s.problem.choices[i]
			taken := s.solution.choices[c.edge]
			pick := learn.Pick{At: int(c.edge), As: int(c.role), RunnerUp: taken == off || s.problem.choices[taken].role != c.role}
			if pick.RunnerUp && min(s.best[o], ceiling+min(s.values[i], 0))-best <= floor ||
				slices.ContainsFunc(s.edgeContests[first:], func(known contest) bool { return known.Pick == pick }) {
				continue
			}
			with, without := s.pinned(node, c, pin)-pin, best
			if with > best-0.01 { // it is in the best labelling, so the best without it is another
				with, without = best, s.pinned(node, c, -pin)
			}
			s.edgeContests = append(s.edgeContests, contest{pick, node, with, without})
		}
	}
}

// pinned returns the best score of a node when an edge in a role is worth so much more.
func (s *solver) pinned(node int, like *choice, bonus float32) float32 {
	best := impossible
	for o, end := s.optionsOf(node); o < end; o++ {
		option, value := &s.problem.options[o], s.best[o]
		for i := option.first; i < option.end && value+max(bonus, 0) > best; i++ {
			if c := &s.problem.choices[i]; c.edge == like.edge && c.role == like.role {
				before := s.values[i]
				s.values[i] += bonus
				value = s.fill(o, false)
				s.values[i] = before
				break
			}
		}
		best = max(best, value)
	}
	return best
}
