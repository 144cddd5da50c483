// Package chart is a probabilistic Earley parser: it gives the trees of an
// input under a weighted context-free grammar, the most probable first.
//
// Rules may be left-recursive and unit rules may form cycles; only empty rules
// are refused. The probability of a tree is the product of the weights of its
// rules and tokens, which need not sum to one.
package chart

import (
	"fmt"
	"math"
	"slices"
)

// Symbol is a terminal or a nonterminal. Symbols index tables, so they should
// count up from 0. Nothing tells the two kinds apart: any symbol that the
// input offers is scanned, and any that has rules is predicted.
type Symbol int

// Rule says that Head can consist of Body, with weight P.
type Rule struct {
	Head Symbol
	Body []Symbol
	P    float64
}

// none is the index of nothing, which also ends a linked list.
const none = -1

// Grammar is never changed once built, so many goroutines may parse with it.
//
// The bodies of a symbol's rules form a trie, and an Earley item is a state of
// that trie: one item stands for all the rules that begin alike.
type Grammar struct {
	start   Symbol
	symbols int
	states  []state // the first are the roots, one for each symbol
	endings []ending
	// opening holds, for each symbol, the first of the states just below a root that it leads to.
	opening []int32
}

// state is a dot in the rules of one symbol.
type state struct {
	head, before   int32 // the rules' symbol, and the one before the dot
	child, sibling int32
	nextOpening    int32
	ending         int32 // a rule that ends here
}

// ending holds what is known of a rule once its whole body has been found.
type ending struct {
	cost float64
	next int32 // another rule with the same head and body
}

// NewGrammar builds a grammar, in time near linear in the size of its rules. It
// keeps no reference to them. A rule of weight 0 is in no tree.
func NewGrammar(start Symbol, rules []Rule) (*Grammar, error) {
	if start < 0 {
		return nil, fmt.Errorf("the start symbol, %d, is negative", start)
	}
	last, size := start, 0
	for i, r := range rules {
		if fault := r.fault(); fault != "" {
			return nil, fmt.Errorf("rule %d, %d -> %v with weight %g: %s", i, r.Head, r.Body, r.P, fault)
		}
		last, size = max(last, r.Head, slices.Max(r.Body)), size+len(r.Body)
	}
	g := &Grammar{start: start, symbols: int(last) + 1, endings: make([]ending, len(rules))}
	g.states, g.opening = make([]state, g.symbols, g.symbols+size), slices.Repeat([]int32{none}, g.symbols)
	for s := range g.states {
		g.states[s] = state{int32(s), none, none, none, none, none}
	}
	for i, r := range rules {
		if r.P == 0 {
			continue
		}
		dot := int32(r.Head)
		for _, s := range r.Body {
			dot = g.extend(dot, int32(s))
		}
		g.endings[i], g.states[dot].ending = ending{-math.Log(r.P), g.states[dot].ending}, int32(i)
	}
	return g, nil
}

func (r Rule) fault() string {
	switch {
	case len(r.Body) == 0:
		return "its body is empty"
	case min(r.Head, slices.Min(r.Body)) < 0:
		return "a symbol is negative"
	case !(r.P >= 0) || math.IsInf(r.P, 1):
		return "a weight must be a finite number, and not negative"
	case len(r.Body) == 1 && r.P > 1:
		return "a unit rule above 1 could make a cycle ever more probable"
	}
	return ""
}

// extend returns the state that a symbol leads to, which it adds if need be.
func (g *Grammar) extend(from, symbol int32) int32 {
	for c := g.states[from].child; c != none; c = g.states[c].sibling {
		if g.states[c].before == symbol {
			return c
		}
	}
	added := int32(len(g.states))
	s := state{head: g.states[from].head, before: symbol, child: none, sibling: g.states[from].child, nextOpening: none, ending: none}
	if g.isSymbol(from) {
		s.nextOpening, g.opening[symbol] = g.opening[symbol], added
	}
	g.states[from].child, g.states = added, append(g.states, s)
	return added
}

// isSymbol reports whether a state is a root. In a chart, a root's number
// stands for its symbol when that is complete.
func (g *Grammar) isSymbol(state int32) bool { return int(state) < g.symbols }
