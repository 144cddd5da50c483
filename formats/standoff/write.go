package standoff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/evpipe/evpipe/lib/doc"
)

// AppendA1 appends the document's .a1 file: its entities that are not Secondary.
func AppendA1(buf []byte, d *doc.Document) []byte {
	given, _ := render(d, "M")
	return append(buf, given...)
}

// AppendA2 appends the document's .a2 file: its Events with their Secondary
// entities or, where it has no Events, its Gold.
func AppendA2(buf []byte, d *doc.Document) []byte {
	_, answers := render(d, "M")
	return append(buf, answers...)
}

// AppendAnn appends the document's .ann file, which holds both of the above.
func AppendAnn(buf []byte, d *doc.Document) []byte {
	given, answers := render(d, "A")
	return append(append(buf, given...), answers...)
}

// render writes both files, so that their ids agree. The ids of new modifiers
// start with the given letter.
func render(d *doc.Document, modifierLetter string) (given, answers []byte) {
	content := contentOf(d)
	w := &writer{ids: newIDs(d.Entities, content), spans: map[string]string{}, normalised: map[[2]string]bool{}}
	entities := slices.Concat(d.Entities, content.Entities)
	for _, e := range entities {
		w.noteNormalised(e.Remarks)
	}
	w.noteNormalised(content.Remarks)
	var later []doc.Entity
	for i, e := range entities {
		if e.Secondary || i >= len(d.Entities) {
			later = append(later, e)
		} else {
			w.entity(e)
		}
	}
	given, w.buf = w.buf, nil
	for _, e := range later {
		w.entity(e)
	}
	w.events(content.Events, modifierLetter)
	w.relations(content)
	w.remarks(content.Remarks)
	return given, w.buf
}

// contentOf gives predictions the shape of gold, or else returns the gold.
func contentOf(d *doc.Document) *doc.Gold {
	if d.Events == nil && d.Gold != nil {
		return d.Gold
	}
	events := slices.Clone(d.Events)
	for i := range events {
		events[i].Args = events[i].NumberedArgs()
	}
	return &doc.Gold{Events: events}
}

type writer struct {
	buf        []byte
	ids        *ids
	spans      map[string]string  // the type and offsets of each T line so far, by id
	normalised map[[2]string]bool // the entities and identifiers that a remark joins
}

func (w *writer) printf(format string, args ...any) { w.buf = fmt.Appendf(w.buf, format, args...) }

func (w *writer) noteNormalised(remarks []doc.Remark) {
	for _, r := range remarks {
		if r.Kind == doc.Normalisation {
			w.normalised[[2]string{r.Ref, r.Value}] = true
		}
	}
}

func (w *writer) span(id, place, text string) {
	w.spans[id] = place
	w.printf("%s\t%s\t%s\n", id, place, oneLine(text))
}

// placeOf is the middle field of a T line.
func placeOf(typ string, s doc.Span) string {
	if len(s.Fragments) == 0 {
		return fmt.Sprintf("%s %d %d", oneWord(typ), s.Start, s.End)
	}
	parts := make([]string, len(s.Fragments))
	for i, f := range s.Fragments {
		parts[i] = fmt.Sprintf("%d %d", f.Start, f.End)
	}
	return oneWord(typ) + " " + strings.Join(parts, ";")
}

func (w *writer) entity(e doc.Entity) {
	id := w.ids.of(e.ID)
	w.span(id, placeOf(e.Type, e.Span), e.Text)
	w.remarks(e.Remarks)
	for _, ref := range e.Refs {
		if ref != "" && !w.normalised[[2]string{e.ID, ref}] {
			if !strings.Contains(ref, ":") {
				ref = "ID:" + ref // brat refuses a key without a database
			}
			w.printf("%s\tReference %s %s\t%s\n", w.ids.fresh("N"), id, oneWord(ref), oneLine(e.Text))
		}
	}
}

// triggers writes the T lines of the events and returns each one's id. A
// trigger keeps its own if it can; the others get one per type and span.
func (w *writer) triggers(events []doc.Event) []string {
	ids, byPlace := make([]string, len(events)), map[string]string{}
	for i, e := range events {
		id, place := e.Trigger.ID, placeOf(e.Type, e.Trigger.Span)
		if other, written := w.spans[id]; !isID(id, "T") || written && other != place {
			if id = byPlace[place]; id == "" {
				id = w.ids.fresh("T")
			}
		}
		if _, written := w.spans[id]; !written {
			w.span(id, place, e.Trigger.Text)
		}
		ids[i], byPlace[place] = id, id
	}
	return ids
}

func (w *writer) events(events []doc.Event, modifierLetter string) {
	for i, trigger := range w.triggers(events) {
		w.printf("%s\t%s:%s", w.ids.of(events[i].ID), oneWord(events[i].Type), trigger)
		w.args(events[i].Args)
	}
	for _, e := range events {
		for i, modifier := range e.Modifiers {
			id := ""
			if len(e.ModifierIDs) == len(e.Modifiers) {
				id = e.ModifierIDs[i]
			}
			w.printf("%s\t%s %s\n", w.ids.claim(id, modifierLetter+"AM"), oneWord(modifier), w.ids.of(e.ID))
		}
	}
}

// args ends a line.
func (w *writer) args(args []doc.Arg) {
	for _, a := range args {
		role := oneWord(a.Role)
		if a.N > 0 {
			role += strconv.Itoa(a.N)
		}
		if role != "" {
			role += ":"
		}
		w.printf(" %s%s", role, w.ids.of(a.Ref))
	}
	w.printf("\n")
}

func (w *writer) relations(gold *doc.Gold) {
	for _, r := range gold.Relations {
		id := "*"
		if len(r.Args) > 0 && r.Args[0].Role != "" {
			id = w.ids.claim(w.ids.of(r.ID), "R")
		}
		w.printf("%s\t%s", id, oneWord(r.Type))
		w.args(r.Args)
	}
	for _, members := range gold.Equivs {
		w.printf("*\t%s", equiv)
		for _, id := range members {
			w.printf(" %s", w.ids.of(id))
		}
		w.printf("\n")
	}
}

var remarkLetters = map[doc.RemarkKind]string{doc.Attribute: "AM", doc.Normalisation: "N", doc.Note: "#"}

func (w *writer) remarks(remarks []doc.Remark) {
	for _, r := range remarks {
		letters, known := remarkLetters[r.Kind]
		if !known {
			letters = remarkLetters[doc.Note]
		}
		w.printf("%s\t%s %s", w.ids.claim(r.ID, letters), oneWord(r.Type), w.ids.of(r.Ref))
		if r.Value != "" {
			w.printf(" %s", oneLine(r.Value))
		}
		if r.Kind != doc.Attribute {
			w.printf("\t%s", oneLine(r.Text))
		}
		w.printf("\n")
	}
}

var lineBreaks = strings.NewReplacer("\n", " ", "\r", " ")

func oneLine(text string) string { return lineBreaks.Replace(text) }

func oneWord(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, name)
}
