package compose

import (
	"slices"

	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/tree"
)

// MaxEvents bounds the events of one trigger, since lists of arguments multiply.
const MaxEvents = 500

// Cap records that MaxEvents cut a trigger's events short.
func (s *Sentence) Cap() { s.Doc.Cap("events of one trigger") }

// Groups divides the arguments of a trigger among events: each group is a
// largest set of arguments that all go together. Two Themes and a Cause so give
// two events, with one Theme each.
func (s *Sentence) Groups(node int, t *schema.Type, args []Arg) [][]Arg {
	if len(args) <= 1 {
		return [][]Arg{args}
	}
	if len(args) > MaxEvents {
		s.Cap()
		args = args[:MaxEvents]
	}
	c := cliques{linked: make([][]bool, len(args))}
	var all []int
	for i := range args {
		c.linked[i], all = make([]bool, len(args)), append(all, i)
		for j := range i {
			c.linked[i][j] = s.Together(node, t, args[j], args[i]) > 0
			c.linked[j][i] = c.linked[i][j]
		}
	}
	if !c.extend(nil, all, nil) {
		s.Cap()
	}
	slices.SortFunc(c.found, slices.Compare)
	groups := make([][]Arg, len(c.found))
	for g, clique := range c.found {
		for _, i := range clique {
			groups[g] = append(groups[g], args[i])
		}
	}
	return groups
}

// Never and always are the log-odds of what the rules forbid and allow.
const (
	Never  = -10
	always = 10
)

// pair is two arguments of a trigger.
type pair struct {
	trigger, a, b       int32
	class, roleA, roleB int32
}

// Together gives the log-odds that two arguments of a trigger belong to one event.
func (s *Sentence) Together(node int, t *schema.Type, a, b Arg) float32 {
	switch {
	case Rivals(t, a, b):
		return Never
	case s.model != nil && s.model.grouping != nil:
		key := pair{int32(node), int32(a.Node), int32(b.Node), int32(t.Class), int32(a.Role), int32(b.Role)}
		odds, known := s.together[key]
		if !known {
			odds = s.score(s.model.grouping, s.pairFeatures(node, t, a, b))[0]
			s.together[key] = odds
		}
		return odds
	case s.byRule(node, t, a, b), s.model != nil && slices.Contains(s.model.Lists, s.listOf(t, a.Role)):
		return always
	}
	return Never
}

// Rivals reports whether no event of a type can have both arguments.
func Rivals(t *schema.Type, a, b Arg) bool {
	return a.Node == b.Node || a.Role == b.Role && !mayRepeat(t, a.Role)
}

// LeastTogether is the least that Together gives for any two of the arguments.
func (s *Sentence) LeastTogether(node int, t *schema.Type, args []Arg) float32 {
	least := float32(always)
	for i, a := range args {
		for _, b := range args[:i] {
			least = min(least, s.Together(node, t, b, a))
		}
	}
	return least
}

// listOf names a role of a type, for Model.Lists.
func (s *Sentence) listOf(t *schema.Type, role schema.Role) string {
	return t.Name + " " + s.Schema.Roles[role]
}

func mayRepeat(t *schema.Type, role schema.Role) bool {
	slot := t.Slot(role)
	return slot.Repeats || t.Slot(slot.Follows) != nil && t.Slot(slot.Follows).Repeats
}

func (s *Sentence) part(a Arg) feature.Part {
	return feature.Part{Role: s.Schema.Roles[a.Role], Token: s.Nodes[a.Node].Token}
}

func (s *Sentence) pairFeatures(node int, t *schema.Type, a, b Arg) []uint32 {
	return s.Sentence.Together(s.Nodes[node].Token, t.Name, s.part(a), s.part(b), s.byRule(node, t, a, b))
}

// byRule says that different roles always go together. Two fillers of one role
// do if their paths leave the trigger differently ("X binds to Y"), or if they
// are a pair ("between X and Y", "X-Y interaction"), but not as items of a list.
func (s *Sentence) byRule(node int, t *schema.Type, a, b Arg) bool {
	if a.Role != b.Role {
		return true
	}
	if !t.Slot(a.Role).Repeats {
		return false
	}
	from, to := min(s.Nodes[a.Node].Token, s.Nodes[b.Node].Token), max(s.Nodes[a.Node].Token, s.Nodes[b.Node].Token)
	if s.joined(from, to) {
		return true
	}
	first, second := s.firstArc(node, from), s.firstArc(node, to)
	if first.Dep != second.Dep || first.Up != second.Up || s.preposition(first) != s.preposition(second) {
		return true
	}
	return s.preposition(first) == "between"
}

// joined reports whether two tokens are parts of one word, around one separator.
func (s *Sentence) joined(from, to int) bool {
	return to == from+2 && s.End[from] == s.Start[from+1] && s.End[from+1] == s.Start[to]
}

func (s *Sentence) firstArc(node, token int) tree.Arc {
	if path := s.From(s.Nodes[node].Token).To(token); len(path) > 0 {
		return s.Tree.Arcs[path[0]]
	}
	return tree.Arc{Prep: tree.None}
}

func (s *Sentence) preposition(arc tree.Arc) string {
	if arc.Prep == tree.None {
		return ""
	}
	return s.Lemma[arc.Prep]
}
