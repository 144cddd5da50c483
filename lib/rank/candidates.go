package rank

import (
	"cmp"
	"slices"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/schema"
)

const (
	// leastPart is the least probability of any part of a candidate.
	leastPart = 0.08
	// leastSecondary is the probability from which a secondary entity, such as a Site, is kept.
	leastSecondary = 0.35
	// maxPaired bounds the fillers of a role that are tried in pairs.
	maxPaired = 12
)

// combinations lists the sets of arguments that an event may have. Secondary
// entities are not varied: the likely ones join every set that they go with.
func combinations(s *compose.Sentence, node int, t *schema.Type, args []compose.Arg) (sets [][]compose.Arg) {
	var core, secondary []compose.Arg
	for _, a := range args {
		switch {
		case a.P < leastPart || a.Event != nil && a.Event.Score < leastPart/2:
		case !s.IsSecondary(a) || t.Slot(a.Role) == t.Slots[0]:
			core = append(core, a)
		case a.P >= leastSecondary:
			secondary = append(secondary, a)
		}
	}
	for _, set := range coreSets(s, node, t, core) {
		if len(secondary) == 0 {
			if compose.Complete(t, set) {
				sets = append(sets, set)
			}
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(secondary), func(a compose.Arg) bool {
			return len(set) > 0 && !slices.ContainsFunc(set, func(b compose.Arg) bool { return b.Role == set[0].Role && s.Together(node, t, b, a) > 0 })
		})
		for _, group := range s.Groups(node, t, fitting) {
			if whole := slices.Concat(set, group); compose.Complete(t, whole) {
				sets = append(sets, whole)
			}
		}
	}
	return sets
}

// coreSets multiplies out the ways to fill each slot.
func coreSets(s *compose.Sentence, node int, t *schema.Type, args []compose.Arg) [][]compose.Arg {
	sets := [][]compose.Arg{nil}
	var fillers []compose.Arg
	for _, slot := range t.Slots {
		fillers = slices.DeleteFunc(append(fillers[:0], args...), func(a compose.Arg) bool { return a.Role != slot.Role })
		if len(fillers) == 0 {
			continue
		}
		var longer [][]compose.Arg
		if !slot.Required {
			longer = slices.Clone(sets)
		}
		for _, filling := range fillings(s, node, t, slot, fillers) {
			for _, set := range sets {
				clash := slices.ContainsFunc(set, func(a compose.Arg) bool {
					return slices.ContainsFunc(filling, func(b compose.Arg) bool { return a.Node == b.Node })
				})
				if len(longer) == compose.MaxEvents {
					s.Cap()
				} else if !clash {
					longer = append(longer, slices.Concat(set, filling))
				}
			}
		}
		sets = longer
	}
	return sets
}

// fillings lists the ways to fill one slot, the likeliest first: one filler and,
// if the role repeats, a pair or a larger group of likely ones.
func fillings(s *compose.Sentence, node int, t *schema.Type, slot *schema.Slot, fillers []compose.Arg) (ways [][]compose.Arg) {
	slices.SortStableFunc(fillers, func(a, b compose.Arg) int { return cmp.Compare(b.P, a.P) })
	for i, a := range fillers {
		ways = append(ways, []compose.Arg{a})
		for _, b := range fillers[:i] {
			if slot.Repeats && i < maxPaired && s.Together(node, t, b, a) > compose.Never/3 {
				ways = append(ways, []compose.Arg{b, a})
			}
		}
	}
	if likely := slices.DeleteFunc(fillers, func(a compose.Arg) bool { return a.RunnerUp }); slot.Repeats && len(likely) > 2 {
		for _, group := range s.Groups(node, t, likely) {
			if len(group) > 2 || len(group) == 2 && slices.Index(likely, group[1]) >= maxPaired {
				ways = append(ways, group)
			}
		}
	}
	return ways
}
