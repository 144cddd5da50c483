package schema

import (
	"fmt"
	"slices"
)

// Annotation is noisy, so a property must hold for a share of a type's events.
const (
	requiredShare = 0.97 // of events have a role that is required
	bareShare     = 0.03 // of events have no arguments, in a type that needs none
	repeatShare   = 0.02 // of events repeat a role that repeats
	// A role that was seen with this many event types takes any.
	typesForAny = 4
)

// Type is an event type. All that is known of it follows from its frames.
type Type struct {
	Name   string  `json:"name"`
	Frames []Frame `json:"frames"`
	// Follows maps a role to the one whose number it bears, as Site2 does Theme2's.
	Follows map[string]string `json:"follows,omitempty"`
	// Neighbours counts, by class, the nodes in the sentences of its triggers,
	// and Linked, by role and class, those that were arguments.
	Neighbours map[string]int            `json:"neighbours"`
	Linked     map[string]map[string]int `json:"linked"`

	Class   Class   `json:"-"`
	Count   int     `json:"-"`
	Slots   []*Slot `json:"-"`
	Bare    bool    `json:"-"` // it needs no argument
	Complex bool    `json:"-"` // it takes events as arguments

	slots []*Slot // by role
}

// Frame is a pattern of arguments in text order, with the number of events that had it.
type Frame struct {
	Args   []Arg `json:"args"`
	Before int   `json:"before"` // how many of Args precede the trigger
	Count  int   `json:"count"`
}

// Arg is a role with the class of its filler.
type Arg struct {
	Role   string `json:"role"`
	Filler string `json:"filler"`
}

// Slot is a role as one type uses it.
type Slot struct {
	Role     Role
	Required bool
	Repeats  bool
	Follows  Role // or Unknown

	takes []bool // by class
}

// Takes reports whether a class can fill the slot, which may be nil.
func (s *Slot) Takes(c Class) bool { return s != nil && c != Unknown && s.takes[c] }

// Slot returns the type's use of a role, or nil.
func (t *Type) Slot(r Role) *Slot {
	if r == Unknown {
		return nil
	}
	return t.slots[r]
}

func (t *Type) prepare(s *Schema) error {
	t.Class, t.Count, t.Slots, t.slots = s.Class(t.Name), 0, nil, make([]*Slot, len(s.Roles))
	having, repeating, bare := make([]int, len(s.Roles)), make([]int, len(s.Roles)), 0
	for _, f := range t.Frames {
		if f.Count < 1 || f.Before < 0 || f.Before > len(f.Args) {
			return fmt.Errorf("a frame has count %d, and %d of %d arguments before its trigger", f.Count, f.Before, len(f.Args))
		}
		t.Count += f.Count
		if len(f.Args) == 0 {
			bare += f.Count
		}
		uses := make([]int, len(s.Roles))
		for _, arg := range f.Args {
			role, filler := s.Role(arg.Role), s.Class(arg.Filler)
			if filler == Unknown {
				return fmt.Errorf("the class %q is not declared", arg.Filler)
			}
			if t.slots[role] == nil {
				t.slots[role] = &Slot{Role: role, Follows: s.Role(t.Follows[arg.Role]), takes: make([]bool, len(s.Classes))}
			}
			t.slots[role].takes[filler] = true
			switch uses[role]++; uses[role] {
			case 1:
				having[role] += f.Count
			case 2:
				repeating[role] += f.Count
			}
		}
	}
	share := func(n int) float64 { return float64(n) / float64(t.Count) }
	t.Bare = share(bare) >= bareShare
	for role, slot := range t.slots {
		if slot != nil {
			slot.Required, slot.Repeats = share(having[role]) >= requiredShare && !t.Bare, share(repeating[role]) >= repeatShare
			t.Complex = slot.generalise(s) || t.Complex
			t.Slots = append(t.Slots, slot)
		}
	}
	// The commonest role comes first: it is the one that an event is about.
	slices.SortStableFunc(t.Slots, func(a, b *Slot) int { return having[b.Role] - having[a.Role] })
	return nil
}

// generalise opens the slot to all event types if it takes several, and reports
// whether it takes any.
func (s *Slot) generalise(schema *Schema) bool {
	seen := 0
	for _, t := range schema.Types {
		if s.takes[schema.Class(t.Name)] {
			seen++
		}
	}
	if seen >= typesForAny {
		for _, t := range schema.Types {
			s.takes[schema.Class(t.Name)] = true
		}
	}
	return seen > 0
}
