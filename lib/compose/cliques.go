package compose

import (
	"slices"
)

// cliques finds the maximal cliques of a graph, by Bron and Kerbosch's method with a pivot.
type cliques struct {
	linked [][]bool
	found  [][]int
	calls  int
}

// extend reports false if it had to stop early.
func (c *cliques) extend(clique, open, closed []int) bool {
	if c.calls++; len(c.found) == MaxEvents || c.calls > 100*MaxEvents {
		return false
	}
	if len(open) == 0 {
		if len(closed) == 0 {
			c.found = append(c.found, slices.Sorted(slices.Values(clique)))
		}
		return true
	}
	for _, v := range c.apart(open[0], open) {
		if !c.extend(append(clique, v), c.beside(v, open), c.beside(v, closed)) {
			return false
		}
		open, closed = slices.DeleteFunc(open, func(u int) bool { return u == v }), append(closed, v)
	}
	return true
}

func (c *cliques) beside(v int, among []int) []int {
	return slices.DeleteFunc(slices.Clone(among), func(u int) bool { return !c.linked[v][u] })
}

func (c *cliques) apart(v int, among []int) []int {
	return slices.DeleteFunc(slices.Clone(among), func(u int) bool { return c.linked[v][u] })
}
