package rescore

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// leastChosen is the probability from which a label or an edge is chosen. With
// calibrated probabilities, F is best served well below even odds.
const leastChosen = 0.35

// chooseAll marks anew what is chosen and what is a runner-up.
func chooseAll(g *doc.Graph) {
	for i := range g.Sentences {
		choose(&g.Sentences[i])
	}
}

func choose(g *doc.SentenceGraph) {
	chosen := make([]bool, len(g.Nodes))
	for i, n := range g.Nodes {
		chosen[i] = n.Entity != ""
		for k := range n.Labels {
			l := &n.Labels[k]
			beaten := slices.ContainsFunc(n.Labels, func(other doc.Label) bool { return other.P > l.P })
			l.RunnerUp = l.P < leastChosen || beaten && l.P < 0.5
			chosen[i] = chosen[i] || !l.RunnerUp
		}
	}
	for i := range g.Edges {
		e := &g.Edges[i]
		beats := func(other doc.Edge) bool { return other.From == e.From && other.To == e.To && other.P > e.P }
		e.RunnerUp = e.P < leastChosen || !chosen[e.From] || !chosen[e.To] || slices.ContainsFunc(g.Edges, beats)
	}
}

// hasAChance reports whether a node has a label that a second opinion might get chosen.
func hasAChance(n doc.Node) bool {
	const least = 0.25
	return slices.ContainsFunc(n.Labels, func(l doc.Label) bool { return l.P >= least })
}
