package learn

import (
	"cmp"
	"slices"
)

// Graph is a choice among the candidates of a sentence.
type Graph struct {
	Labels []Pick // in the order of their nodes
	Edges  []Pick // in the order of their edges
}

// Pick gives a candidate node a label, or a candidate edge a role.
type Pick struct {
	At       int
	As       int
	Score    float32 // the log-odds that it is right, before calibration
	RunnerUp bool
}

// Has reports whether the picks give a candidate this label or role.
func Has(picks []Pick, at, as int) bool {
	_, found := slices.BinarySearchFunc(picks, Pick{At: at, As: as}, comparePicks)
	return found
}

func comparePicks(a, b Pick) int { return cmp.Or(a.At-b.At, a.As-b.As) }

// Sort puts the picks in order.
func (g *Graph) Sort() {
	slices.SortFunc(g.Labels, comparePicks)
	slices.SortFunc(g.Edges, comparePicks)
}

// Equal reports whether two graphs make the same choices.
func (g *Graph) Equal(other *Graph) bool {
	same := func(a, b Pick) bool { return comparePicks(a, b) == 0 }
	return slices.EqualFunc(g.Labels, other.Labels, same) && slices.EqualFunc(g.Edges, other.Edges, same)
}
