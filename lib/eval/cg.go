package eval

import (
	"fmt"
	"slices"
)

// normaliseCG joins each Site to its Theme and drops the numbers, so that the
// fillers of a role pair in any order. PC pairs two roles in text order.
func normaliseCG(n *node, rules Rules) []arg {
	var args []arg
	for _, a := range n.args {
		if a.role == theme && n.typ == "Pathway" && rules == CG {
			a.role = "Participant"
		}
		if a.role != site {
			args = append(args, a)
		}
	}
	for _, a := range n.args {
		if a.role != site {
			continue
		}
		if i := slices.IndexFunc(args, func(t arg) bool { return t.role == theme && t.number == a.number && t.site == nil }); i >= 0 {
			args[i].site = a.filler
		} else {
			args = append(args, a)
		}
	}
	slices.SortStableFunc(args, func(a, b arg) int { return a.filler.span.Start - b.filler.span.Start })
	for i, a := range args {
		args[i].number = 0
		if rules == PC && (a.role == "Participant" || a.role == "Product") {
			for _, earlier := range args[:i] {
				if earlier.role == a.role {
					args[i].number++
				}
			}
		}
	}
	return args
}

// withoutDuplicatesCG removes the answers that strictly match an earlier one.
func withoutDuplicatesCG(rules Rules, answers []*item) []*item {
	strict, earlier := newMatcher(rules, Strict), nearby{}
	return slices.DeleteFunc(answers, func(a *item) bool {
		duplicate := slices.ContainsFunc(earlier.at(a.event.span), func(e *item) bool { return strict.items(a, e) })
		earlier.add(a)
		return duplicate
	})
}

// quotaCG admits as many answers for a set of gold items as it has members.
type quotaCG map[string]int

func (q quotaCG) admits(gold []*item) bool {
	var set []byte
	for _, g := range gold {
		set = fmt.Appendf(set, "%p", g)
	}
	q[string(set)]++
	return q[string(set)] <= len(gold)
}
