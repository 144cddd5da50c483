package joint

import "github.com/evpipe/evpipe/lib/learn"

// Scorer applies trained weights to one sentence at a time.
type Scorer struct {
	layout  *layout
	weights weights
	options Options
	problem problem
	solver  solver
}

// Load scores the candidates of a sentence.
func (s *Scorer) Load(e *learn.Example) {
	s.problem.build(e, s.layout.schema, s.options.SingleLabel)
	s.solver.problem = &s.problem
	s.solver.compute(&s.problem, s.layout, s.weights)
}

// Best returns the best graph of the sentence that was loaded.
func (s *Scorer) Best() learn.Graph {
	s.solver.solve(s.options.Consistent)
	return s.problem.graph(&s.solver.solution)
}

// Score returns the part of a graph that the model can express, and its score.
func (s *Scorer) Score(g *learn.Graph) (learn.Graph, float32) {
	reached := s.problem.reach(g)
	return s.problem.graph(&reached), s.solver.total(&reached)
}

// Predict implements learn.Predictor.
func (s *Scorer) Predict(e *learn.Example, floor float32, given *learn.Graph) learn.Graph {
	s.Load(e)
	if given != nil {
		for node := range e.Nodes {
			wanted := s.problem.widest(node, given)
			for o, end := s.problem.optionsOf(node); o < end; o++ {
				if s.solver.scores.options[o] = impossible; o == wanted {
					s.solver.scores.options[o] = pin / 4
				}
			}
		}
	}
	consistent := s.options.Consistent || given != nil
	s.solver.solve(consistent)
	return s.solver.margins(floor, consistent)
}

// Sum is the score of a graph as it stands, whether or not its labels have what they need.
func (s *Scorer) Sum(g *learn.Graph) (total float32) {
	for i, pick := range g.Labels {
		o := s.problem.widest(pick.At, g)
		if o == off || i > 0 && g.Labels[i-1].At == pick.At {
			continue
		}
		total += s.solver.scores.options[o]
		for c := s.problem.options[o].first; c < s.problem.options[o].end; c++ {
			if choice := &s.problem.choices[c]; learn.Has(g.Edges, int(choice.edge), int(choice.role)) {
				total += s.solver.scores.choices[c]
			}
		}
	}
	return total
}
