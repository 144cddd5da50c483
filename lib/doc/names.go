package doc

import (
	"cmp"
	"slices"
)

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
