package schema

import (
	"fmt"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Label is what a token can be: a trigger of one type, a trigger of two nested
// events, or the head of a secondary entity.
type Label struct {
	ID    int
	Name  string
	Class Class // what it offers as a filler
	Type  *Type // nil for a secondary entity; the outer type of a merge
	Inner *Type // the inner type of a merge, which fills the role Link
	Link  Role
	// Group is shared by labels whose arguments behave alike, so that learners
	// can pool their evidence.
	Group Group
	// Roles are those of the edges that may leave its token.
	Roles []Role
	// Needs are the sets of roles of which it must have an edge each.
	Needs [][]Role
	// Partners are the labels with which it may share a token.
	Partners []*Label
}

// Group is a kind of label.
type Group int

// The groups.
const (
	Plain     Group = iota // takes entities, one for each role
	Plural                 // repeats its commonest role
	Nesting                // takes events
	Secondary              // is no event
	Groups                 // their number
)

// Owner returns the type to which an edge from the label belongs, or nil if it
// takes no such edge.
func (l *Label) Owner(r Role, filler Class) *Type {
	switch {
	case l.Inner != nil && l.Inner.Slot(r).Takes(filler):
		return l.Inner
	case l.Type != nil && l.Type.Slot(r).Takes(filler) && (l.Inner == nil || r != l.Link):
		return l.Type
	}
	return nil
}

func (s *Schema) prepareLabels() error {
	s.Labels, s.labels = nil, map[string]*Label{}
	add := func(l *Label) {
		if s.labels[l.Name] == nil {
			l.ID, s.labels[l.Name] = len(s.Labels), l
			s.Labels = append(s.Labels, l)
			l.gather(l.Inner, Unknown)
			l.gather(l.Type, l.Link)
		}
	}
	for _, t := range s.Types {
		add(&Label{Name: t.Name, Class: t.Class, Type: t, Link: Unknown, Group: groupOf(t)})
	}
	for _, name := range s.Secondary {
		add(&Label{Name: s.secondaryLabel(name), Class: s.Class(name), Link: Unknown, Group: Secondary})
	}
	for _, m := range s.Merges {
		outer, inner, link := s.labels[m.Outer], s.labels[m.Inner], s.Role(m.Role)
		if outer == nil || inner == nil || outer.Type == nil || inner.Type == nil || outer.Type.Slot(link) == nil {
			return fmt.Errorf("the merge %s names a type or role that is not declared", m.Name())
		}
		add(&Label{Name: m.Name(), Class: outer.Class, Type: outer.Type, Inner: inner.Type, Link: link, Group: inner.Group})
	}
	for _, pair := range s.Pairs {
		a, b := s.labels[pair[0]], s.labels[pair[1]]
		if a == nil || b == nil {
			return fmt.Errorf("the pair %v names a label that is not declared", pair)
		}
		a.Partners, b.Partners = append(a.Partners, b), append(b.Partners, a)
	}
	return nil
}

// secondaryLabel names the label of a secondary class, which may share its name with an event type.
func (s *Schema) secondaryLabel(class string) string {
	if slices.ContainsFunc(s.Types, func(t *Type) bool { return t.Name == class }) {
		return class + " (entity)"
	}
	return class
}

func groupOf(t *Type) Group {
	switch {
	case t.Complex:
		return Nesting
	case len(t.Slots) > 0 && t.Slots[0].Repeats:
		return Plural
	}
	return Plain
}

// gather adds the roles and needs of a type, but for one that is already filled.
func (l *Label) gather(t *Type, filled Role) {
	if t == nil {
		return
	}
	var roles []Role
	required := filled != Unknown || t.Bare
	for _, slot := range t.Slots {
		if slot.Role == filled {
			continue
		}
		roles = append(roles, slot.Role)
		if !slices.Contains(l.Roles, slot.Role) {
			l.Roles = append(l.Roles, slot.Role)
		}
		if slot.Required {
			l.Needs, required = append(l.Needs, []Role{slot.Role}), true
		}
	}
	if !required {
		l.Needs = append(l.Needs, roles)
	}
}

// MergeLabels rewrites a gold graph in the schema's labels, so that nested events
// on one token have one. It removes the loops that they made, and any others.
func (s *Schema) MergeLabels(g *doc.SentenceGraph) {
	for _, node := range g.Nodes {
		for i, l := range node.Labels {
			if l.Secondary {
				node.Labels[i].Type = s.secondaryLabel(l.Type)
			}
		}
	}
	g.Edges = slices.DeleteFunc(g.Edges, func(e doc.Edge) bool {
		if e.From != e.To {
			return false
		}
		node := &g.Nodes[e.From]
		for _, m := range s.Merges {
			outer := slices.IndexFunc(node.Labels, func(l doc.Label) bool { return l.Type == m.Outer })
			isInner := func(l doc.Label) bool { return l.Type == m.Inner }
			if m.Role == e.Role && outer >= 0 && slices.ContainsFunc(node.Labels, isInner) {
				node.Labels[outer].Type = m.Name()
				node.Labels = slices.DeleteFunc(node.Labels, isInner)
				break
			}
		}
		return true
	})
}
