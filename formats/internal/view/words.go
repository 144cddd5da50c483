package view

import (
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// maxDescription bounds a description, in bytes, however often events share their parts.
const maxDescription = 4000

// Arguments words an event's arguments, those of inner events in brackets:
// "Cause=IL-4; Theme=Gene_expression(Theme=CD23)". It also returns the entities
// that it names.
func (v *View) Arguments(e *doc.Event) (string, []*doc.Entity) {
	d := description{view: v}
	d.arguments(e)
	return OneLine(d.String()), d.entities
}

type description struct {
	strings.Builder
	view     *View
	entities []*doc.Entity
}

func (d *description) arguments(e *doc.Event) {
	for i, a := range e.Args {
		if i > 0 {
			d.WriteString("; ")
		}
		if d.Len() > maxDescription {
			d.WriteString("…")
			return
		}
		d.WriteString(Role(a) + "=")
		if inner := d.view.Event(a.Ref); inner != nil {
			for _, m := range inner.Modifiers {
				d.WriteString("[" + m + "] ")
			}
			d.WriteString(inner.Type + "(")
			d.arguments(inner)
			d.WriteString(")")
		} else {
			d.entities = append(d.entities, d.view.Entity(a.Ref))
			d.WriteString(d.view.Entity(a.Ref).Text)
		}
	}
}

// AppendRow appends a row of a table with tabs. A cell that a spreadsheet would
// run as a formula gets an apostrophe before it, and one with quotation marks
// is quoted.
func AppendRow(buf []byte, cells ...string) []byte {
	for i, cell := range cells {
		if cell = OneLine(cell); cell != "" && strings.IndexByte("=+-@", cell[0]) >= 0 {
			cell = "'" + cell
		}
		if strings.Contains(cell, `"`) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		if i > 0 {
			buf = append(buf, '\t')
		}
		buf = append(buf, cell...)
	}
	return append(buf, '\n')
}
