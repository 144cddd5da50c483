package earley

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/chart"
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/schema"
)

// backOffWeight is the share of a frame's probability that it lends to the same
// roles with any fillers, in any order.
const backOffWeight = 0.1

// The symbols of every grammar.
const (
	root chart.Symbol = iota
	event
	gap
	other
)

// grammar derives one event of a complex type from a sentence. Its rules are the
// training frames, with the arguments on either side of the trigger. Each part of
// a frame absorbs the symbols after it that are outside the event, for free:
//
//	ROOT  -> Event | Gap Event
//	Event -> [Cause:Protein] [Trigger] [Theme:Gene_expression]
//	[X]   -> X | [X] Other
type grammar struct {
	*chart.Grammar
	schema    *schema.Schema
	rules     []chart.Rule
	names     []string
	trigger   chart.Symbol
	terminals map[filled]chart.Symbol
}

func newGrammar(s *schema.Schema, t *schema.Type, backOff bool) (g *grammar, err error) {
	g = &grammar{schema: s, names: []string{"ROOT", t.Name, "Gap", "Other"}, terminals: map[filled]chart.Symbol{}}
	g.add(1, root, event)
	g.add(1, root, gap, event)
	g.add(1, gap, other)
	g.add(1, gap, gap, other)
	g.trigger = g.newTerminal("Trigger")
	for _, frame := range t.Frames {
		args, p := fill(s, frame.Args), float64(frame.Count)/float64(t.Count)
		g.addFrame(p, args, frame.Before)
		if backOff && len(args) > 0 {
			g.addBackOff(backOffWeight*p, rolesOnly(args))
		}
	}
	g.Grammar, err = chart.NewGrammar(root, g.rules)
	return g, err
}

// add adds a rule, or adds to its weight.
func (g *grammar) add(p float64, head chart.Symbol, body ...chart.Symbol) {
	if i := slices.IndexFunc(g.rules, func(r chart.Rule) bool { return r.Head == head && slices.Equal(r.Body, body) }); i >= 0 {
		g.rules[i].P = min(g.rules[i].P+p, 1)
	} else {
		g.rules = append(g.rules, chart.Rule{Head: head, Body: body, P: p})
	}
}

// newTerminal adds a terminal, and after it the symbol that absorbs what follows it.
func (g *grammar) newTerminal(name string) chart.Symbol {
	terminal := chart.Symbol(len(g.names))
	g.names = append(g.names, name, "["+name+"]")
	g.add(1, absorbing(terminal), terminal)
	g.add(1, absorbing(terminal), absorbing(terminal), other)
	return terminal
}

func absorbing(terminal chart.Symbol) chart.Symbol { return terminal + 1 }

func (g *grammar) addFrame(p float64, args []filled, before int) {
	var body []chart.Symbol
	for _, arg := range args {
		if _, known := g.terminals[arg]; !known {
			class := "*"
			if arg.class != anyClass {
				class = g.schema.Classes[arg.class]
			}
			g.terminals[arg] = g.newTerminal(g.schema.Roles[arg.role] + ":" + class)
		}
		body = append(body, absorbing(g.terminals[arg]))
	}
	g.add(p, event, slices.Insert(body, before, absorbing(g.trigger))...)
}

// addBackOff shares a probability among the orders of some roles and their
// trigger. The rotations of a list and of its reverse are all orders of up to three.
func (g *grammar) addBackOff(p float64, roles []filled) {
	n := len(roles)
	for range 2 {
		for first := range n {
			for before := range n + 1 {
				g.addFrame(p/float64(2*n*(n+1)), slices.Concat(roles[first:], roles[:first]), before)
			}
		}
		slices.Reverse(roles)
	}
}

// tokens gives what an argument may be in the input: itself, with the
// probability of its edge, or a symbol outside the event.
func (g *grammar) tokens(a compose.Arg, p float64) []chart.Token {
	tokens := []chart.Token{{Symbol: other, P: 1}}
	for _, class := range []schema.Class{a.Class, anyClass} {
		if terminal, ok := g.terminals[filled{a.Role, class}]; ok {
			tokens = append(tokens, chart.Token{Symbol: terminal, P: p})
		}
	}
	return tokens
}

// positions returns where in the input the parts of a tree's event stand.
func positions(t *chart.Tree) (at []int) {
	for _, part := range t.Children[len(t.Children)-1].Children {
		at = append(at, part.Start)
	}
	return at
}

// appendFrames appends the rules that were learned, for people.
func (g *grammar) appendFrames(buf []byte) []byte {
	for _, rule := range g.rules {
		if rule.Head == event {
			names := make([]string, len(rule.Body))
			for i, symbol := range rule.Body {
				names[i] = g.names[symbol]
			}
			buf = fmt.Appendf(buf, "%.5f\t%s -> %s\n", rule.P, g.names[event], strings.Join(names, " "))
		}
	}
	return buf
}
