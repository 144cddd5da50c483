package tree

import "slices"

// Paths holds the shortest paths from one token. It may be reused.
type Paths struct {
	// Reached lists the tokens that were found, nearest first, from the start on.
	Reached []int32

	tree   *Tree
	length []int32 // one more than the path's; 0 for a token that was not reached
	last   []int32 // the arc by which a token was reached
	path   []int32
}

// Reset forgets the paths.
func (p *Paths) Reset() {
	for _, token := range p.Reached {
		p.length[token] = 0
	}
	p.Reached = p.Reached[:0]
}

// From is Search, unless the paths have started at that token since the last Reset.
func (p *Paths) From(t *Tree, token, maxLength int) {
	if len(p.Reached) == 0 || int(p.Reached[0]) != token {
		p.Search(t, token, maxLength)
	}
}

// Search finds the paths of at most maxLength arcs from a token, in one traversal.
func (p *Paths) Search(t *Tree, from, maxLength int) {
	p.Reset()
	if missing := len(t.first) - len(p.length); missing > 0 {
		p.length = append(p.length, make([]int32, missing)...)
		p.last = append(p.last, make([]int32, missing)...)
	}
	p.tree = t
	length, last, queue, n := p.length, p.last, slices.Grow(p.Reached, len(t.first))[:len(t.first)], 1
	queue[0], length[from] = int32(from), 1
	for i := 0; i < n && int(length[queue[i]]) <= maxLength; i++ {
		token := queue[i]
		farther := length[token] + 1
		// Whether a token is new cannot be foreseen, so this is written to need no branch.
		for a := t.first[token]; a < t.first[token+1]; a++ {
			to := t.Arcs[a].To
			known := length[to]
			isNew := (known - 1) >> 31 // all ones, or 0
			length[to], last[to] = known|farther&isNew, last[to]&^isNew|a&isNew
			queue[n], n = to, n-int(isNew)
		}
	}
	p.Reached = queue[:n]
}

// Length is the number of arcs on the path to a token, or None if it was not reached.
func (p *Paths) Length(token int) int { return int(p.length[token]) - 1 }

// To returns the indices of the arcs on the path to a token, valid until the
// next call. It is empty for the start and for a token that was not reached.
func (p *Paths) To(token int) []int32 {
	n := max(p.Length(token), 0)
	p.path = slices.Grow(p.path[:0], n)[:n]
	for i := n - 1; i >= 0; i-- {
		p.path[i] = p.last[token]
		token = int(p.tree.Arcs[p.last[token]].From)
	}
	return p.path
}
