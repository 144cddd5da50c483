package joint

import (
	"math/rand/v2"
	"slices"

	"github.com/evpipe/evpipe/lib/linear"
)

// lesson is a sentence with the solution that training should reach.
type lesson struct {
	problem
	target solution
	weight float32
}

// run is the state of one run of the passive-aggressive algorithm.
type run struct {
	nodes, edges  *linear.Averaged
	passes, steps int

	solver solver
	delta  weights
}

func newRun(l *layout) *run {
	return &run{nodes: linear.NewAveraged(l.nodeWidth), edges: linear.NewAveraged(l.edgeWidth)}
}

func (r *run) mean() weights { return weights{r.nodes.Mean(r.steps), r.edges.Mean(r.steps)} }

// pass visits every lesson once, in an order that depends only on the seed, the
// shuffle and the number of the pass.
func (r *run) pass(lessons []*lesson, l *layout, o Options, shuffle int) {
	r.passes++
	r.delta = l.newWeights()
	random := rand.New(rand.NewPCG(o.Seed, uint64(shuffle)<<32|uint64(r.passes)))
	for _, i := range random.Perm(len(lessons)) {
		r.learn(lessons[i], l, o)
		r.steps++
	}
}

// learn makes the smallest change by which the target outscores the prediction by its loss.
func (r *run) learn(le *lesson, l *layout, o Options) {
	s := &r.solver
	s.problem = &le.problem
	s.compute(s.problem, l, weights{r.nodes.Table, r.edges.Table})
	if o.MaxLoss {
		le.addLoss(&s.scores, o.MissCost, 1)
	}
	s.solve(o.Consistent)
	if o.MaxLoss {
		le.addLoss(&s.scores, o.MissCost, -1)
	}
	loss := o.MissCost*le.lacking(&le.target, &s.solution) + le.lacking(&s.solution, &le.target)
	if loss == 0 {
		return
	}
	r.delta.nodes.Reset()
	r.delta.edges.Reset()
	r.delta.addDifference(s.problem, l, &le.target, &s.solution, 1)
	r.delta.addDifference(s.problem, l, &s.solution, &le.target, -1)
	shortfall := le.weight*loss + s.total(&s.solution) - s.total(&le.target)
	if norm := r.delta.nodes.SquaredNorm() + r.delta.edges.SquaredNorm(); norm > 0 && shortfall > 0 {
		step := shortfall / norm
		if o.MaxStep > 0 {
			step = min(step, le.weight*o.MaxStep)
		}
		r.nodes.Update(r.delta.nodes, step, r.steps)
		r.edges.Update(r.delta.edges, step, r.steps)
	}
}

// addLoss adds to each score, times a sign, what choosing it adds to the loss.
func (le *lesson) addLoss(s *scores, missCost, sign float32) {
	cost := func(right bool) float32 {
		if right {
			return -sign * missCost
		}
		return sign
	}
	for node := range le.Nodes {
		for o, end := le.optionsOf(node); o < end; o++ {
			for _, label := range le.options[o].each() {
				s.options[o] += cost(slices.Contains(le.labelsAt(&le.target, node), label))
			}
		}
	}
	for i, c := range le.choices {
		target := le.target.choices[c.edge]
		s.choices[i] += cost(target != off && le.choices[target].role == c.role)
	}
}

// lacking counts the labels and edges that one solution has and another lacks.
func (p *problem) lacking(has, lacks *solution) (n float32) {
	for node := range has.options {
		for _, label := range p.labelsAt(has, node) {
			if !slices.Contains(p.labelsAt(lacks, node), label) {
				n++
			}
		}
	}
	for edge, c := range has.choices {
		if other := lacks.choices[edge]; c != off && (other == off || p.choices[other].role != p.choices[c].role) {
			n++
		}
	}
	return n
}
