package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxSize is the greatest size, in bytes once decompressed, of a document's text
// and of the record or file that it is read from, unless that is a stream.
const MaxSize = 64 << 20

// ErrTooLarge is the error for a document past MaxSize.
var ErrTooLarge = fmt.Errorf("the document is larger than the limit of %d MB", MaxSize>>20)

// MaxNesting is the greatest depth of events within events.
const MaxNesting = 100

// NestingError names an event that is part of a cycle or lies too deep.
type NestingError struct{ ID string }

func (n NestingError) Error() string {
	return fmt.Sprintf("event %q contains itself, or is nested more than %d deep", n.ID, MaxNesting)
}

// Check verifies the layers that are set, so that stages can trust every
// offset, index and reference in them.
func (d *Document) Check() error {
	if err := d.checkAnnotations(d.Entities, d.Events); err != nil {
		return err
	}
	if d.Gold != nil {
		if err := d.checkAnnotations(slices.Concat(d.Entities, d.Gold.Entities), d.Gold.Events); err != nil {
			return fmt.Errorf("gold: %w", err)
		}
	}
	if d.Meta != nil {
		for _, s := range d.Meta.Sections {
			if !d.Offsets().Holds(s.Start, s.End) {
				return fmt.Errorf("section %q at %d-%d is outside the text", s.Name, s.Start, s.End)
			}
		}
	}
	return d.checkInnerLayers()
}

// SpanText returns what the text says at a span, whatever the span claims.
func (d *Document) SpanText(s Span) (string, error) {
	o := d.Offsets()
	if !o.Holds(s.Start, s.End) || s.Start == s.End {
		return "", fmt.Errorf("offsets %d-%d are no stretch of the text, which has %d characters", s.Start, s.End, o.Len())
	}
	if len(s.Fragments) == 0 {
		return o.Slice(s.Start, s.End), nil
	}
	parts := make([]string, len(s.Fragments))
	for i, f := range s.Fragments {
		if f.Start < s.Start || f.End < f.Start || f.End > s.End {
			return "", fmt.Errorf("fragment %d-%d is outside its span %d-%d", f.Start, f.End, s.Start, s.End)
		}
		parts[i] = o.Slice(f.Start, f.End)
	}
	return strings.Join(parts, " "), nil
}

// checkSpan also fills in a text that was left out.
func (d *Document) checkSpan(s *Span) error {
	text, err := d.SpanText(*s)
	if err != nil {
		return err
	}
	if s.Text != "" && s.Text != text {
		return fmt.Errorf("the text at %d-%d is %q, not %q (offsets count Unicode code points)", s.Start, s.End, text, s.Text)
	}
	s.Text = text
	return nil
}

func (d *Document) checkAnnotations(entities []Entity, events []Event) error {
	known := make(map[string]*Event, len(entities)+len(events)) // nil for an entity
	declare := func(id, typ string, span *Span, event *Event) error {
		if _, taken := known[id]; taken {
			return errors.New("its id is used twice")
		}
		if id == "" || typ == "" {
			return errors.New(`it needs an "id" and a "type"`)
		}
		known[id] = event
		return d.checkSpan(span)
	}
	for i := range entities {
		e := &entities[i]
		if err := declare(e.ID, e.Type, &e.Span, nil); err != nil {
			return fmt.Errorf("entity %q: %w", e.ID, err)
		}
	}
	for i := range events {
		e := &events[i]
		if err := declare(e.ID, e.Type, &e.Trigger.Span, e); err != nil {
			return fmt.Errorf("event %q: %w", e.ID, err)
		}
	}
	return checkReferences(events, known)
}

func checkReferences(events []Event, known map[string]*Event) error {
	depths := make(map[*Event]int, len(events))
	var visit func(e *Event, above int) error
	visit = func(e *Event, above int) error {
		if above+depths[e] > MaxNesting {
			return NestingError{e.ID}
		}
		if depths[e] > 0 {
			return nil
		}
		depth := 1
		for _, a := range e.Args {
			inner, ok := known[a.Ref]
			if !ok || a.Role == "" {
				return fmt.Errorf("event %q: argument %q refers to %q, but needs a role and an id that exists", e.ID, a.Role, a.Ref)
			}
			if inner != nil {
				if err := visit(inner, above+1); err != nil {
					return err
				}
				depth = max(depth, depths[inner]+1)
			}
		}
		depths[e] = depth
		return nil
	}
	for i := range events {
		if err := visit(&events[i], 0); err != nil {
			return err
		}
	}
	return nil
}
