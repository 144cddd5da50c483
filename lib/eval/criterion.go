// Package eval scores predicted events against annotated ones, count for count
// as the evaluators of the BioNLP shared tasks do, and explains the errors.
//
// Like the stages, it trusts that documents have passed their Check.
package eval

import (
	"fmt"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Rules names the shared task whose evaluator is followed.
type Rules string

// The rules.
const (
	GE Rules = "ge" // GENIA, 2009 and 2011
	CG Rules = "cg" // Cancer Genetics, 2013; they serve any schema
	PC Rules = "pc" // Pathway Curation, 2013
)

// Mode says what is scored, and how strictly.
type Mode string

// The modes. Only the GE rules have Task2 and Task3.
const (
	Primary Mode = "primary" // approximate spans; of a nested event only the Themes count
	Strict  Mode = "strict"  // exact spans; all of a nested event counts
	Task2   Mode = "task2"   // as Primary, with Sites and locations
	Task3   Mode = "task3"   // as Primary, for the modifications alone
)

// Criterion says when an answer is right.
type Criterion struct {
	Rules Rules
	Mode  Mode
	// PredictedEntities is for answers that found the given entities for
	// themselves. One stands for the given entity of its type and span, if any.
	PredictedEntities bool
}

// PrimaryFor returns the headline criterion of the task that the documents'
// gold belongs to.
func PrimaryFor(docs []*doc.Document) Criterion {
	s := schemaOf(docs)
	rules := CG
	switch {
	case s.within(GE) && !s.brat:
		rules = GE
	case s.events["Conversion"], s.within(PC) && slices.ContainsFunc(pathwayTypes, func(t string) bool { return s.events[t] }):
		rules = PC
	}
	return Criterion{Rules: rules, Mode: Primary}
}

// Check fails if the rules do not have the mode.
func (c Criterion) Check() error {
	if c.Rules != GE && (c.Mode == Task2 || c.Mode == Task3) {
		return fmt.Errorf("only the ge rules have the mode %s: the %s rules score all arguments and modifications in every mode", c.Mode, c.Rules)
	}
	return nil
}

// schema is what the gold of a whole corpus contains.
type schema struct {
	events, complex, modifications, given map[string]bool // sets of types
	brat                                  bool
}

func schemaOf(docs []*doc.Document) schema {
	s := schema{events: map[string]bool{}, complex: map[string]bool{}, modifications: map[string]bool{}, given: map[string]bool{}}
	for _, d := range docs {
		if d.Gold == nil {
			continue
		}
		s.brat = s.brat || d.Gold.Brat
		for _, e := range d.Entities {
			s.given[e.Type] = s.given[e.Type] || !e.Secondary
		}
		isEvent := make(map[string]bool, len(d.Gold.Events))
		for _, e := range d.Gold.Events {
			isEvent[e.ID] = true
		}
		for _, e := range d.Gold.Events {
			s.events[e.Type] = true
			if slices.ContainsFunc(e.Args, func(a doc.Arg) bool { return isEvent[a.Ref] }) {
				s.complex[e.Type] = true
			}
			for _, m := range e.Modifiers {
				s.modifications[m] = true
			}
		}
	}
	return s
}

// within reports whether the task has all of the schema's event types.
func (s schema) within(task Rules) bool {
	for t := range s.events {
		if !slices.Contains(tasks[task].types, t) {
			return false
		}
	}
	return true
}
