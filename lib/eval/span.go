package eval

import (
	"slices"
	"strings"
	"unicode"

	"github.com/evpipe/evpipe/lib/doc"
)

// widener finds the range around a gold span in which an approximate answer may lie.
type widener struct {
	rules    Rules
	text     []rune
	occupied []bool // by any annotated span
}

func newWidener(rules Rules, text string, nodes []*node) *widener {
	w := &widener{rules: rules, text: []rune(text)}
	w.occupied = make([]bool, len(w.text))
	for _, n := range nodes {
		if n.span.Fragments == nil {
			w.occupy(n.span.Start, n.span.End)
		}
		for _, f := range n.span.Fragments {
			w.occupy(f.Start, f.End)
		}
	}
	return w
}

func (w *widener) occupy(start, end int) {
	for i := start; i < end; i++ {
		w.occupied[i] = true
	}
}

func (w *widener) widen(s doc.Span) doc.Range {
	return doc.Range{Start: s.Start - w.reach(s.Start-1, -1), End: s.End + w.reach(s.End, +1)}
}

// reach counts the characters that a span gains, from the adjacent one outwards.
func (w *widener) reach(adjacent, step int) int {
	inText := func(i int) bool { return 0 <= i && i < len(w.text) }
	if !inText(adjacent) || w.rules != GE && w.occupied[adjacent] {
		return 0
	}
	n := 1
	for i := adjacent + step; inText(i) && !w.occupied[i] && !w.stops(w.text[i]); i += step {
		n++
	}
	return n
}

func (w *widener) stops(r rune) bool {
	return strings.ContainsRune(` .!?,"'`, r) || w.rules != GE && unicode.IsSpace(r)
}

// place is a type at a stretch of the text, as a map key.
type place struct {
	typ        string
	start, end int
}

func placeOf(typ string, s doc.Span) place { return place{typ, s.Start, s.End} }

func sameSpan(a, b doc.Span) bool {
	return a.Start == b.Start && a.End == b.End && slices.Equal(a.Fragments, b.Fragments)
}

// nearby finds the items whose triggers may match a span without looking at all
// of them, so that a whole book costs no more than its pages.
type nearby map[int][]*item

const nearbyWidth = 32

func (n nearby) add(it *item) {
	for cell := it.event.wide.Start / nearbyWidth; cell <= it.event.wide.End/nearbyWidth; cell++ {
		n[cell] = append(n[cell], it)
	}
}

// at returns the items whose widened triggers may hold the start of a span.
func (n nearby) at(s doc.Span) []*item { return n[s.Start/nearbyWidth] }

// within returns, some more than once, the items whose triggers may touch a range.
func (n nearby) within(r doc.Range) (items []*item) {
	for cell := r.Start / nearbyWidth; cell <= r.End/nearbyWidth; cell++ {
		items = append(items, n[cell]...)
	}
	return items
}

func indexOf(items []*item) nearby {
	n := nearby{}
	for _, it := range items {
		n.add(it)
	}
	return n
}
