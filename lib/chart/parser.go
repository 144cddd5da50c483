package chart

import (
	"errors"
	"iter"
	"math"
	"slices"
)

// Token is one of the symbols that a position of the input may be, with its weight.
type Token struct {
	Symbol Symbol
	P      float64
}

// ErrLimit says that a parse was given up because it needed more than Parser.Limit steps.
var ErrLimit = errors.New("the parse needs more steps than its limit allows")

// Parser holds the chart of one input at a time, and reuses its memory for the
// next, under any grammar. The zero value is ready for use by one goroutine.
type Parser struct {
	// Limit bounds the steps of a parse; 0 is no bound. A step predicts,
	// scans or completes one item, and keeps a few dozen bytes.
	Limit int

	grammar *Grammar
	steps   int
	nodes   []node
	edges   []edge
	waiters []waiter
	waiting []int32 // by position and symbol, the first waiter
	index   []int32 // by start and state, the node that ends at the current position; never cleared, so always verified
	agenda  heap[int32]

	position int32
	column   int32   // the first node that ends at the position
	viable   []bool  // the symbols that can begin at the position
	stack    []int32 // of symbols
}

// node is an item or a complete symbol over a stretch of the input. A cost is a
// negated logarithm of a probability.
type node struct {
	cost       float64
	state      int32
	start, end int32
	edge, best int32 // the first of the ways to derive it, and the cheapest
	done       bool
}

// edge is one way to derive a node. An item comes from the item before it, if
// any, and a symbol. A symbol comes from an item and a rule, or from a token.
type edge struct {
	cost        float64 // of the rule or token
	left, right int32
	source      int32 // the index of the rule or token
	next        int32
}

// waiter is an item that needs a symbol, or a prediction, which has no item.
type waiter struct {
	item, then int32 // the item's node, and the state that the symbol leads to
	next       int32
}

// Parse fills the chart, and returns the trees of the whole input in order of
// falling probability. Each is found only when it is asked for, and the
// sequence must not be used after the next Parse. It is empty if there is no
// tree or an error, and endless if a cycle of unit rules applies.
func (p *Parser) Parse(g *Grammar, input [][]Token) (iter.Seq[*Tree], error) {
	p.grammar, p.steps, p.position, p.column = g, 0, 0, 0
	p.nodes, p.edges, p.waiters, p.waiting, p.agenda = p.nodes[:0], p.edges[:0], p.waiters[:0], p.waiting[:0], p.agenda[:0]
	for _, tokens := range input {
		p.predict(tokens)
		p.scan(tokens)
		if p.complete(); p.overLimit() {
			return p.trees(none), ErrLimit
		}
		if int(p.column) == len(p.nodes) {
			break // no tree begins like this
		}
	}
	return p.trees(p.find(int32(g.start), 0)), nil
}

// Steps is the work that the last parse took, in the units of Limit.
func (p *Parser) Steps() int { return p.steps }

func (p *Parser) overLimit() bool { return p.Limit > 0 && p.steps > p.Limit }

func (p *Parser) waitersOf(position, symbol int32) *int32 {
	return &p.waiting[int(position)*p.grammar.symbols+int(symbol)]
}

// predict lets the items that end here wait for their next symbols, and opens
// the rules of those symbols. It looks ahead: nothing waits in vain for a
// symbol that cannot begin with one of the tokens.
func (p *Parser) predict(tokens []Token) {
	p.findViable(tokens)
	for range p.grammar.symbols {
		p.waiting = append(p.waiting, none)
	}
	if p.position == 0 {
		p.stack = append(p.stack, int32(p.grammar.start))
	}
	for item := p.column; int(item) < len(p.nodes); item++ {
		if state := p.nodes[item].state; !p.grammar.isSymbol(state) {
			p.wait(item, state)
		}
	}
	for i := 0; i < len(p.stack); i++ {
		p.wait(none, p.stack[i])
	}
}

// isWanted reports whether a symbol has been predicted at a position.
func (p *Parser) isWanted(position, symbol int32) bool {
	return *p.waitersOf(position, symbol) != none || position == 0 && symbol == int32(p.grammar.start)
}

func (p *Parser) wait(item, state int32) {
	states := p.grammar.states
	for then := states[state].child; then != none; then = states[then].sibling {
		if symbol := states[then].before; p.viable[symbol] {
			if !p.isWanted(p.position, symbol) {
				p.stack = append(p.stack, symbol)
			}
			first := p.waitersOf(p.position, symbol)
			p.waiters = append(p.waiters, waiter{item, then, *first})
			*first = int32(len(p.waiters) - 1)
			p.steps++
		}
	}
}

// findViable marks the tokens' symbols and all that have those as left corners.
// It leaves the stack empty.
func (p *Parser) findViable(tokens []Token) {
	g := p.grammar
	p.viable, p.stack = append(p.viable[:0], make([]bool, g.symbols)...), p.stack[:0]
	mark := func(symbol int32) {
		if !p.viable[symbol] {
			p.viable[symbol], p.stack = true, append(p.stack, symbol)
		}
	}
	for _, t := range tokens {
		if g.admits(t) {
			mark(int32(t.Symbol))
		}
	}
	for i := 0; i < len(p.stack); i++ {
		for s := g.opening[p.stack[i]]; s != none; s = g.states[s].nextOpening {
			mark(g.states[s].head)
		}
	}
	p.stack = p.stack[:0]
}

func (g *Grammar) admits(t Token) bool { return t.P > 0 && 0 <= t.Symbol && int(t.Symbol) < g.symbols }

// scan moves past a position, with a complete symbol for each token that is wanted.
func (p *Parser) scan(tokens []Token) {
	p.column = int32(len(p.nodes))
	if size := int(p.position+1) * len(p.grammar.states); size > len(p.index) {
		p.index = slices.Grow(p.index, size-len(p.index))[:size]
	}
	start := p.position
	p.position++
	for i, t := range tokens {
		if p.grammar.admits(t) && p.isWanted(start, int32(t.Symbol)) {
			cost := -math.Log(t.P)
			p.derive(int32(t.Symbol), start, cost, edge{cost: cost, left: none, right: none, source: int32(i)})
		}
	}
}

// complete finishes all that ends at the position. The agenda's order makes a
// node's cost final when its turn comes: short stretches go before long ones,
// and over one stretch, where only unit rules lead on, cheap before dear.
func (p *Parser) complete() {
	g := p.grammar
	for len(p.agenda) > 0 && !p.overLimit() {
		id := p.agenda.pop().value
		n := p.nodes[id]
		if n.done {
			continue
		}
		p.nodes[id].done = true
		if !g.isSymbol(n.state) {
			for rule := g.states[n.state].ending; rule != none; rule = g.endings[rule].next {
				cost := g.endings[rule].cost
				p.derive(g.states[n.state].head, n.start, n.cost+cost, edge{cost: cost, left: id, right: none, source: rule})
			}
			continue
		}
		for w := *p.waitersOf(n.start, n.state); w != none; w = p.waiters[w].next {
			item, start, cost := p.waiters[w].item, n.start, n.cost
			if item != none {
				start, cost = p.nodes[item].start, p.nodes[item].cost+cost
			}
			p.derive(p.waiters[w].then, start, cost, edge{left: item, right: id})
		}
	}
}

// find returns the node that ends at the position, or none.
func (p *Parser) find(state, start int32) int32 {
	if int(p.column) == len(p.nodes) {
		return none
	}
	id := p.index[int(start)*len(p.grammar.states)+int(state)]
	if id < p.column || int(id) >= len(p.nodes) || p.nodes[id].state != state || p.nodes[id].start != start {
		return none
	}
	return id
}

// derive adds a way to derive the node that ends at the position, at a total cost.
func (p *Parser) derive(state, start int32, cost float64, e edge) {
	g, id := p.grammar, p.find(state, start)
	isNew := id == none
	if isNew {
		id = int32(len(p.nodes))
		p.index[int(start)*len(g.states)+int(state)] = id
		p.nodes = append(p.nodes, node{state: state, start: start, end: p.position, edge: none})
	}
	n := &p.nodes[id]
	e.next, n.edge = n.edge, int32(len(p.edges))
	p.edges = append(p.edges, e)
	p.steps++
	if !isNew && (n.done || cost >= n.cost) {
		return
	}
	n.cost, n.best = cost, n.edge
	if g.isSymbol(state) {
		p.agenda.push(entry[int32]{cost, 2 * start, id})
	} else if isNew && g.states[state].ending != none {
		p.agenda.push(entry[int32]{0, 2*start + 1, id})
	}
}
