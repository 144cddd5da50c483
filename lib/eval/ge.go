package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// secondaryRoles count in GE's task 2 only.
var secondaryRoles = []string{site, "CSite", "AtLoc", "ToLoc"}

// normaliseGE numbers the arguments so that they pair as the GE evaluator's do,
// which compares sorted lists position by position.
func normaliseGE(n *node, mode Mode) []arg {
	args := n.args
	if n.typ == "Binding" {
		args = orderBinding(n)
	}
	if mode != Task2 {
		args = slices.DeleteFunc(args, func(a arg) bool { return slices.Contains(secondaryRoles, a.role) })
	}
	themes := 0
	for i := range args {
		if args[i].role == theme {
			themes++
			args[i].number = themes
		}
	}
	slices.SortStableFunc(args, func(a, b arg) int { return cmp.Or(cmp.Compare(a.role, b.role), a.number-b.number) })
	return args
}

// orderBinding sorts the Themes by the numbers in their ids, and gives each
// Site its Theme's position. Of a role that is written twice, the first stays.
func orderBinding(n *node) []arg {
	var args []arg
	written := map[arg]bool{}
	for i, a := range n.args {
		if name := (arg{role: a.role, number: n.event.Args[i].N}); !written[name] {
			written[name], args = true, append(args, a)
		}
	}
	slices.SortStableFunc(args, func(a, b arg) int {
		return cmp.Or(cmp.Compare(idNumber(a.filler), idNumber(b.filler)), a.filler.span.Start-b.filler.span.Start)
	})
	positions, themes := map[int]int{}, 0
	for _, a := range args {
		if a.role == theme {
			themes++
			positions[a.number] = themes
		}
	}
	for i, a := range args {
		if position, ok := positions[a.number]; ok && a.role == site {
			args[i].number = position
		}
	}
	return args
}

func idNumber(n *node) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(n.id, "T"))
	return number
}

// mergeDuplicatesGE keeps the first of the items that have the same type,
// trigger id and arguments, once equivalent entities and duplicate nested
// events are taken as one.
func mergeDuplicatesGE(items []*item) []*item {
	classes, byKey := map[*node]int{}, map[string]int{}
	var classOf func(n *node) int
	classOf = func(n *node) int {
		if n.event == nil && n.group[0].given {
			n = n.group[0]
		}
		if class, known := classes[n]; known {
			return class
		}
		class := len(classes)
		classes[n] = class
		if n.event != nil {
			key := fmt.Appendf(nil, "%s %s %d %d %v", n.typ, n.event.Trigger.ID, n.span.Start, n.span.End, n.span.Fragments)
			for _, a := range n.args {
				key = fmt.Appendf(key, " %s%d:%d", a.role, a.number, classOf(a.filler))
			}
			if first, duplicate := byKey[string(key)]; duplicate {
				classes[n] = first
			} else {
				byKey[string(key)] = class
			}
		}
		return classes[n]
	}
	type identity struct {
		kind
		class int
	}
	return firstOfEach(items, func(it *item) identity { return identity{it.kind, classOf(it.event)} })
}

// firstOfEach removes the items whose key an earlier one has.
func firstOfEach[Key comparable](items []*item, keyOf func(*item) Key) []*item {
	seen := make(map[Key]bool, len(items))
	return slices.DeleteFunc(items, func(it *item) bool {
		key := keyOf(it)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// withoutSurplusGE discards the matching answers beyond the gold that they match.
func withoutSurplusGE(c Count) Count {
	surplus := max(c.AnswerMatched-c.GoldMatched, 0)
	c.Answer, c.AnswerMatched = c.Answer-surplus, c.AnswerMatched-surplus
	return c
}
