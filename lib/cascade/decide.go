package cascade

import (
	"slices"

	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/schema"
)

// The log-odds above which a guess is chosen. F is best served by thresholds
// below even odds. A label that needs arguments has a lower one still, since
// its edges, which were scored knowing its odds, have the last word.
const (
	bareOdds  = -0.6
	labelOdds = -1.5
	edgeOdds  = -0.8
)

// insist conditions the edges on the labels' being right, and so having an edge
// in each role that they need.
func (st *state) insist(s *schema.Schema) {
	for _, label := range st.guessed.Labels {
		for _, roles := range s.Labels[label.As].Needs {
			var picks []*learn.Pick
			none := 1.0
			for i, pick := range st.guessed.Edges {
				if st.Edges[pick.At].From == label.At && slices.Contains(roles, schema.Role(pick.As)) {
					picks, none = append(picks, &st.guessed.Edges[i]), none*(1-learn.Sigmoid(float64(pick.Score)))
				}
			}
			for _, pick := range picks {
				pick.Score = float32(learn.Logit(learn.Sigmoid(float64(pick.Score)) / (1 - none)))
			}
		}
	}
}

// decide marks the guesses that are not chosen as runners-up, and drops those below a floor.
func (st *state) decide(s *schema.Schema, floor float32) learn.Graph {
	g := learn.Graph{Labels: slices.Clone(st.guessed.Labels), Edges: slices.Clone(st.guessed.Edges)}
	chosen := make([]bool, len(st.Nodes))
	for i := range g.Labels {
		pick := &g.Labels[i]
		label := s.Labels[pick.As]
		best, _ := st.best(s, pick.At, label.Type != nil)
		least := float32(labelOdds)
		if label.Type != nil && len(label.Needs) == 0 {
			least = bareOdds
		}
		partner := pick.Score > 0 && slices.Contains(label.Partners, s.Labels[best.As])
		pick.RunnerUp = pick.Score <= least || pick.As != best.As && !partner
		chosen[pick.At] = chosen[pick.At] || !pick.RunnerUp
	}
	for i := range g.Edges {
		pick := &g.Edges[i]
		edge := &st.Edges[pick.At]
		beaten := slices.ContainsFunc(g.Edges[max(i-len(s.Roles), 0):min(i+len(s.Roles), len(g.Edges))], func(other learn.Pick) bool {
			return other.At == pick.At && other.Score > pick.Score
		})
		pick.RunnerUp = beaten || pick.Score <= edgeOdds || !chosen[edge.From] || !chosen[edge.To] && !st.Nodes[edge.To].IsEntity()
	}
	unlikely := func(p learn.Pick) bool { return p.RunnerUp && p.Score <= floor }
	return learn.Graph{Labels: slices.DeleteFunc(g.Labels, unlikely), Edges: slices.DeleteFunc(g.Edges, unlikely)}
}
