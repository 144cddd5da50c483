package earley

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/schema"
)

// anyClass stands for every filler, in the patterns of the back-off.
const anyClass schema.Class = -1

// filled is a role with the class of its filler.
type filled struct {
	role  schema.Role
	class schema.Class
}

func fill(s *schema.Schema, args []schema.Arg) []filled {
	list := make([]filled, len(args))
	for i, a := range args {
		list[i] = filled{s.Role(a.Role), s.Class(a.Filler)}
	}
	return list
}

func rolesOnly(list []filled) []filled {
	list = slices.Clone(list)
	for i := range list {
		list[i].class = anyClass
	}
	return list
}

// unordered is the same for all orders of a list.
func unordered(list []filled) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(list), func(a, b filled) int {
		return cmp.Or(cmp.Compare(a.role, b.role), cmp.Compare(a.class, b.class))
	}))
}

// patterns holds what training says about the arguments of one type.
type patterns struct {
	events  float64
	seen    map[string]float64 // by pattern, with fillers and without
	fillers map[filled]float64 // by role and class; under anyClass, by role alone
	priors  map[filled]float64
}

func newPatterns(s *schema.Schema, t *schema.Type) *patterns {
	p := &patterns{float64(t.Count), map[string]float64{}, map[filled]float64{}, map[filled]float64{}}
	for _, frame := range t.Frames {
		args := fill(s, frame.Args)
		if p.seen[unordered(args)] += float64(frame.Count); len(args) > 0 {
			p.seen[unordered(rolesOnly(args))] += float64(frame.Count)
		}
		for _, arg := range slices.Concat(args, rolesOnly(args)) {
			p.fillers[arg] += float64(frame.Count)
		}
	}
	for role, classes := range t.Linked {
		for class, linked := range classes {
			p.priors[filled{s.Role(role), s.Class(class)}] = min(float64(linked)/float64(max(t.Neighbours[class], 1)), 1)
		}
	}
	return p
}

// prior is the share of a class's nodes, in the sentences of the type's
// triggers, that filled a role.
func (p *patterns) prior(a compose.Arg) float64 { return p.priors[filled{a.Role, a.Class}] }

// probability is P(arguments | type). The back-off gives a pattern that was never
// seen the probability of its roles times that of each filler, each counted as
// seen half a time more.
func (p *patterns) probability(args []compose.Arg, backOff bool) float64 {
	list := make([]filled, len(args))
	for i, a := range args {
		list[i] = filled{a.Role, a.Class}
	}
	if seen := p.seen[unordered(list)]; seen > 0 || !backOff {
		return seen / p.events
	}
	probability := (p.seen[unordered(rolesOnly(list))] + 0.5) / (p.events + 1)
	for _, arg := range list {
		probability *= (p.fillers[arg] + 0.5) / (p.fillers[filled{arg.role, anyClass}] + 1)
	}
	return min(probability, 1/p.events)
}
