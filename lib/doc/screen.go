package doc

import (
	"cmp"
	"slices"
	"strings"
)

// Screen tells, before parsing, the sentences in which a model may find events.
type Screen struct {
	// Name follows the Parser of a document that lacks the other sentences.
	Name string
	// Passes is given the tokens of a sentence, and the Names that start in it.
	Passes func(d *Document, tokens, names []Range) bool
}

// NeedsEntity is the name of the screen that passes all sentences with an entity.
const NeedsEntity = "partial"

// ParsedBy returns what made the sentences, and the name of any screen that they passed.
func (d *Document) ParsedBy() (parser, screen string) {
	if at := strings.Index(d.Parser, " "+NeedsEntity); at >= 0 {
		return d.Parser[:at], d.Parser[at+1:]
	}
	return d.Parser, ""
}

// Names are the stretches of text that given entities cover, in order.
type Names []Range

// Names lists those of the document.
func (d *Document) Names() Names {
	names := make(Names, 0, len(d.Entities))
	for i := range d.Entities {
		switch e := &d.Entities[i]; {
		case e.Secondary:
		case len(e.Fragments) > 0:
			names = append(names, e.Fragments...)
		default:
			names = append(names, Range{e.Start, e.End})
		}
	}
	slices.SortFunc(names, func(a, b Range) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return names
}

// TakeBefore removes and returns the names that start before an offset.
func (n *Names) TakeBefore(offset int) []Range {
	count := 0
	for count < len(*n) && (*n)[count].Start < offset {
		count++
	}
	taken := (*n)[:count]
	*n = (*n)[count:]
	return taken
}
