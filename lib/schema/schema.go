// Package schema learns from annotated documents what events look like: which
// roles each type takes and with what fillers, which are required and which
// repeat. Learners and composers know event types through it alone.
package schema

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Class numbers the name of an entity class or an event type: what can fill a role.
type Class int32

// Role numbers the name of a role.
type Role int32

// Unknown is the number of a name that the training data did not have.
const Unknown = -1

// Schema is a model's record of its training data's events.
type Schema struct {
	// Entities are the classes that come with the text.
	Entities []string `json:"entities"`
	// Secondary are the classes that are predicted with the events, such as Sites.
	Secondary []string `json:"secondary,omitempty"`
	Types     []*Type  `json:"types"`
	Merges    []Merge  `json:"merges,omitempty"`
	// Pairs are the labels that share tokens.
	Pairs     [][2]string `json:"pairs,omitempty"`
	Modifiers []string    `json:"modifiers,omitempty"`

	// Labels are what a token can be: each type, secondary class and merge.
	Labels  []*Label `json:"-"`
	Classes []string `json:"-"`
	Roles   []string `json:"-"`

	classes map[string]Class
	labels  map[string]*Label
}

// Merge is two nested events on one trigger, as in "overexpressed".
type Merge struct {
	Outer string `json:"outer"`
	Role  string `json:"role"`
	Inner string `json:"inner"`
}

// Name is the name of the merged label.
func (m Merge) Name() string { return m.Outer + ">" + m.Inner }

// Kind implements doc.Record.
func (*Schema) Kind() doc.Kind { return doc.Kind{Name: "schema", Version: 1, MadeBy: "featurize"} }

// Prepare implements doc.Record.
func (s *Schema) Prepare() error {
	if slices.Contains(s.Types, nil) {
		return errors.New("a type is null")
	}
	s.Classes, s.Roles, s.classes = nil, nil, map[string]Class{}
	names := slices.Concat(s.Entities, s.Secondary)
	for _, t := range s.Types {
		names = append(names, t.Name)
		for _, f := range t.Frames {
			for _, arg := range f.Args {
				s.Roles = append(s.Roles, arg.Role)
			}
		}
	}
	for _, name := range names {
		if _, known := s.classes[name]; !known {
			s.classes[name] = Class(len(s.Classes))
			s.Classes = append(s.Classes, name)
		}
	}
	slices.Sort(s.Roles)
	s.Roles = slices.Compact(s.Roles)
	if max(len(s.Classes)+len(s.Merges), len(s.Roles)) > math.MaxInt16 {
		return fmt.Errorf("there are more than %d types, classes or roles", math.MaxInt16)
	}
	for _, t := range s.Types {
		if err := t.prepare(s); err != nil {
			return fmt.Errorf("type %s: %w", t.Name, err)
		}
	}
	return s.prepareLabels()
}

// Class returns the number of an entity class or event type, or Unknown.
func (s *Schema) Class(name string) Class {
	if c, ok := s.classes[name]; ok {
		return c
	}
	return Unknown
}

// Role returns the number of a role, or Unknown.
func (s *Schema) Role(name string) Role { return Role(slices.Index(s.Roles, name)) }

// Label returns the label of a name, or nil.
func (s *Schema) Label(name string) *Label { return s.labels[name] }

// NeedsEntity reports whether every event rests on a given entity, so that a
// sentence without one can be passed over.
func (s *Schema) NeedsEntity() bool {
	for _, t := range s.Types {
		if t.Bare {
			return false
		}
		onlySecondary := func(slot *Slot) bool {
			return slices.ContainsFunc(s.Secondary, func(name string) bool { return slot.Takes(s.Class(name)) })
		}
		anchored := slices.ContainsFunc(t.Slots, func(slot *Slot) bool { return slot.Required && !onlySecondary(slot) })
		if !anchored && slices.ContainsFunc(t.Slots, onlySecondary) {
			return false
		}
	}
	return true
}
