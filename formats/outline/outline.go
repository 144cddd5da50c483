// Package outline writes results for a terminal: each sentence that has events,
// with the events nested under it.
package outline

import (
	"fmt"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
)

// Style is the escape codes of a terminal. The zero Style writes plain text.
type Style struct{ heading, event, entity, warning, faint, reset string }

// Colour is the style of a terminal that shows colours.
var Colour = Style{"\x1b[1m", "\x1b[36m", "\x1b[32m", "\x1b[31m", "\x1b[2m", "\x1b[0m"}

// maxRepeated is how many arguments an event may have for it to be spelled out
// again under a second event, so that the outline stays in proportion.
const maxRepeated = 8

type writer struct {
	Style
	*view.View
	buf   []byte
	shown map[*doc.Event]bool
}

// Append appends a document.
func (s Style) Append(buf []byte, d *doc.Document) ([]byte, error) {
	w := writer{Style: s, View: view.Of(d), buf: buf, shown: map[*doc.Event]bool{}}
	w.write(s.heading, "", "# "+d.ID)
	if link := w.Link(); link != "" {
		w.write(s.faint, "  ", link)
	}
	if len(w.Events) == 0 {
		w.write(s.faint, "  ", "(no events)")
	}
	containers := w.Containers()
	for i, sentence := range w.EventSentences() {
		w.write("", "\n\n"[:1+min(i, 1)], d.Slice(sentence.Start, sentence.End))
		for _, e := range sentence.Events {
			if containers[e.ID] == nil {
				w.buf = append(w.buf, "\n  "...)
				w.writeEvent(e, 2)
			}
		}
	}
	return append(w.buf, "\n\n"...), nil
}

// write appends a lead as it is, and then the user's text in a style.
func (w *writer) write(style, lead, text string) {
	w.buf = append(append(append(w.buf, lead...), style...), view.OneLine(text)...)
	if style != "" {
		w.buf = append(w.buf, w.reset...)
	}
}

func (w *writer) writeEvent(e *doc.Event, depth int) {
	w.write(w.event, "", e.Type)
	w.write("", " ", `"`+e.Trigger.Text+`"`)
	for _, m := range e.Modifiers {
		w.write(w.warning, " ", "["+m+"]")
	}
	if e.Score > 0 {
		w.write(w.faint, " ", fmt.Sprintf("%.2f", e.Score))
	}
	if w.shown[e] && !w.isSmall(e) {
		w.write(w.faint, " ", "(as above)")
		return
	}
	w.shown[e] = true
	for _, a := range e.Args {
		w.write("", "\n"+strings.Repeat("  ", depth), view.Role(a)+":")
		if inner := w.Event(a.Ref); inner != nil {
			w.buf = append(w.buf, ' ')
			w.writeEvent(inner, depth+1)
			continue
		}
		entity := w.Entity(a.Ref)
		w.write(w.entity, " ", entity.Text)
		w.write(w.faint, " ", "("+strings.Join(append([]string{entity.Type}, entity.Refs...), ", ")+")")
	}
}

// isSmall counts an event's arguments at every depth, as far as it must.
func (w *writer) isSmall(e *doc.Event) bool {
	count := 0
	for todo := []*doc.Event{e}; len(todo) > 0; todo = todo[1:] {
		if count += len(todo[0].Args); count > maxRepeated {
			return false
		}
		for _, a := range todo[0].Args {
			if inner := w.Event(a.Ref); inner != nil {
				todo = append(todo, inner)
			}
		}
	}
	return true
}
