package joint

import "slices"

const (
	impossible = float32(-1e9)
	// rounds is how many levels of nesting a consistent solution looks down.
	rounds = 3
)

// solver finds the best solution of a problem.
//
// In Model 1 each token is solved alone, and exactly. A consistent solution
// (Model 2) also labels the target of every edge: an edge is charged what it
// costs to label a target that would rather be off, by max-product message
// passing, which is exact when events form a tree.
type solver struct {
	*problem
	scores
	solution

	values []float32    // by choice, its score less that charge
	best   []float32    // by option, its score with its best edges
	costs  [][3]float32 // by node and kind, the charge
	steps  []step

	support                     []float32 // by node
	listed                      []bool    // by node, whether its contests were added
	labelContests, edgeContests []contest
}

// step records, for one edge, how each set of needs was best met.
type step [1 << maxNeeds]struct {
	choice int32
	before uint8
}

func (s *solver) solve(consistent bool) {
	s.values, s.best = append(s.values[:0], s.scores.choices...), zeros(s.best, len(s.problem.options))
	s.costs = slices.Grow(s.costs[:0], len(s.Nodes))[:len(s.Nodes)]
	clear(s.costs)
	for round := 0; ; round++ {
		for o := range s.best {
			s.best[o] = s.fill(int32(o), false)
		}
		if !consistent || round == rounds-1 || !s.charge() {
			break
		}
	}
	s.reset(s.problem)
	for node := range s.Nodes {
		if o := s.bestOption(node, event|secondary); o != off && s.best[o] > 0 {
			s.take(node, o)
		}
	}
	for again := consistent; again; {
		again = s.labelTargets()
	}
}

// bestOption returns a node's best option of some kinds, or off if none is possible.
func (s *solver) bestOption(node int, k kinds) int32 {
	best, value := int32(off), impossible/2
	for o, end := s.optionsOf(node); o < end; o++ {
		if s.problem.options[o].kinds&k != 0 && s.best[o] > value {
			best, value = o, s.best[o]
		}
	}
	return best
}

func (s *solver) value(o int32) float32 {
	if o == off {
		return impossible
	}
	return s.best[o]
}

// charge updates the values of the choices, and reports whether any changed.
func (s *solver) charge() (changed bool) {
	for node := range s.Nodes {
		free := max(s.value(s.bestOption(node, event|secondary)), 0)
		for _, k := range [...]kinds{event, secondary} {
			s.costs[node][k] = s.value(s.bestOption(node, k)) - free
		}
	}
	for i := range s.values {
		c := &s.problem.choices[i]
		value := s.scores.choices[i] + s.costs[s.Edges[c.edge].To][c.target]
		changed, s.values[i] = changed || value != s.values[i], value
	}
	return changed
}

func (s *solver) take(node int, o int32) {
	s.solution.options[node] = o
	s.fill(o, true)
}

// labelTargets turns on the unlabelled targets of chosen edges, and reports whether there were any.
func (s *solver) labelTargets() (found bool) {
	for edge, i := range s.solution.choices {
		if to := s.Edges[edge].To; i != off && s.solution.options[to] == off {
			if o := s.bestOption(to, s.problem.choices[i].target); o != off {
				s.take(to, o)
				found = true
			}
		}
	}
	return found
}

// fill returns the score of an option with its best edges, which must meet its
// needs, by dynamic programming over the needs met so far. With keep it puts
// those edges in the solution.
func (s *solver) fill(at int32, keep bool) float32 {
	o, choices := &s.problem.options[at], s.problem.choices
	var best, next [1 << maxNeeds]float32
	for met := uint8(1); met <= o.needs; met++ {
		best[met] = impossible
	}
	s.steps = s.steps[:0]
	for i := o.first; i < o.end; best = next {
		next = best
		var taken *step
		if keep {
			s.steps = append(s.steps, step{})
			taken = &s.steps[len(s.steps)-1]
		}
		for edge := choices[i].edge; i < o.end && choices[i].edge == edge; i++ {
			for met := uint8(0); met <= o.needs; met++ {
				if value, now := best[met]+s.values[i], met|choices[i].satisfies; value > next[now] {
					if next[now] = value; keep {
						taken[now].choice, taken[now].before = i+1, met
					}
				}
			}
		}
	}
	met := o.needs
	for n := len(s.steps) - 1; n >= 0; n-- {
		if taken := s.steps[n][met]; taken.choice > 0 {
			s.solution.choices[choices[taken.choice-1].edge], met = taken.choice-1, taken.before
		}
	}
	return s.scores.options[at] + best[o.needs]
}
