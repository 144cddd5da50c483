package chart

import (
	"iter"
	"slices"
)

// Tree is a symbol over the positions from Start up to End. It shares no memory with the parser.
type Tree struct {
	Symbol     Symbol
	Start, End int
	LogP       float64 // the natural logarithm of its probability
	// Rule is the index of the rule that made the tree, and Token, in a leaf,
	// that of its token among those at Start. The other one is -1.
	Rule, Token int
	Children    []Tree // one for each symbol of the rule's body
}

// derivation is an edge with a choice of derivations, by rank, for its two ends.
type derivation struct{ edge, left, right int32 }

// ranking holds the derivations of one node: the best, in order, and those that may come next.
type ranking struct {
	found      []entry[derivation]
	candidates heap[derivation]
	exhausted  bool
}

// forest ranks derivations lazily, after Jiménez and Marzal, and Huang and
// Chiang: the next best of a node differs from an earlier one in taking the
// next best at one end of its edge.
type forest struct {
	nodes    []node
	edges    []edge
	rankings map[int32]*ranking // of the nodes whose best was not enough
}

func (p *Parser) trees(root int32) iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) {
		f := forest{p.nodes, p.edges, map[int32]*ranking{}}
		for rank := int32(0); root != none; rank++ {
			if _, exists := f.ranked(root, rank); !exists || !yield(new(f.tree(root, rank))) {
				return
			}
		}
	}
}

// ranked returns a derivation of a node, whose better ones have been asked for
// before. The missing end of an edge has one derivation, which is free.
func (f *forest) ranked(id, rank int32) (d entry[derivation], exists bool) {
	switch {
	case id == none:
		return d, rank == 0
	case rank == 0:
		return entry[derivation]{cost: f.nodes[id].cost, value: derivation{edge: f.nodes[id].best}}, true
	}
	r := f.rankingOf(id)
	if int(rank) == len(r.found) && !r.exhausted {
		last := r.found[rank-1].value
		f.propose(r, derivation{last.edge, last.left, last.right + 1})
		if last.right == 0 { // so that each pair of ranks is reached in one way only
			f.propose(r, derivation{last.edge, last.left + 1, 0})
		}
		if r.exhausted = len(r.candidates) == 0; !r.exhausted {
			r.found = append(r.found, r.candidates.pop())
		}
	}
	if int(rank) >= len(r.found) {
		return d, false
	}
	return r.found[rank], true
}

func (f *forest) rankingOf(id int32) *ranking {
	r := f.rankings[id]
	if r == nil {
		best, _ := f.ranked(id, 0)
		r = &ranking{found: []entry[derivation]{best}}
		f.rankings[id] = r
		for e := f.nodes[id].edge; e != none; e = f.edges[e].next {
			if e != best.value.edge {
				f.propose(r, derivation{edge: e})
			}
		}
	}
	return r
}

func (f *forest) propose(r *ranking, d derivation) {
	e := f.edges[d.edge]
	left, hasLeft := f.ranked(e.left, d.left)
	right, hasRight := f.ranked(e.right, d.right)
	if hasLeft && hasRight {
		r.candidates.push(entry[derivation]{cost: left.cost + right.cost + e.cost, value: d})
	}
}

// tree builds a derivation of a complete symbol.
func (f *forest) tree(id, rank int32) Tree {
	d, _ := f.ranked(id, rank)
	n, e := f.nodes[id], f.edges[d.value.edge]
	t := Tree{Symbol: Symbol(n.state), Start: int(n.start), End: int(n.end), LogP: -d.cost, Rule: none, Token: none}
	if e.left == none {
		t.Token = int(e.source)
		return t
	}
	t.Rule = int(e.source)
	children := make([]Tree, 0, 8) // on the stack
	for e.left != none {
		d, _ = f.ranked(e.left, d.value.left)
		e = f.edges[d.value.edge]
		children = append(children, f.tree(e.right, d.value.right))
	}
	t.Children = slices.Clone(children)
	slices.Reverse(t.Children)
	return t
}
