package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// Unit is what a file's offsets count. It gives the width of a character.
type Unit func(rune) int

// Units lists the readings of offsets, likeliest first: characters, bytes, and
// the UTF-16 of Java and JavaScript.
var Units = []Unit{func(rune) int { return 1 }, utf8.RuneLen, utf16.RuneLen}

// Ruler converts the offsets within one text from a unit to code points.
type Ruler struct {
	starts []int32 // of each code point, in the unit; nil where the two agree
	Length int     // of the text, in the unit
}

// NewRuler measures a text.
func NewRuler(text string, unit Unit) Ruler {
	points := utf8.RuneCountInString(text)
	if points == len(text) || unit(unicode.MaxRune) == 1 {
		return Ruler{Length: points}
	}
	r := Ruler{starts: make([]int32, 0, points+1)}
	for _, c := range text {
		r.starts = append(r.starts, int32(r.Length))
		r.Length += unit(c)
	}
	r.starts = append(r.starts, int32(r.Length))
	return r
}

// Point converts an offset. It returns -1 for one outside the text or inside a character.
func (r Ruler) Point(offset int) int {
	if offset < 0 || offset > r.Length {
		return -1
	}
	if r.starts == nil {
		return offset
	}
	if point, found := slices.BinarySearch(r.starts, int32(offset)); found {
		return point
	}
	return -1
}

// Span makes a span of one or more stretches of a document.
func Span(d *doc.Document, parts []doc.Range) (span doc.Span, err error) {
	slices.SortFunc(parts, func(a, b doc.Range) int { return cmp.Compare(a.Start, b.Start) })
	for i, p := range parts {
		if i == 0 {
			span.Start = p.Start
		}
		span.End = max(span.End, p.End)
	}
	if len(parts) > 1 {
		span.Fragments = parts
	}
	span.Text, err = d.SpanText(span)
	return span, err
}

// Reading is a document with its annotations' spans, under one unit.
type Reading struct {
	Document *doc.Document
	Spans    []doc.Span
	// Misfit is the first annotation that the reading cannot place, if Err is set.
	Misfit int
	Err    error
	fit    int
}

// Add places the next annotation, which claims to say something.
func (r *Reading) Add(parts []doc.Range, claim string) {
	span, err := Span(r.Document, parts)
	fit := 0
	if err != nil {
		err = fmt.Errorf("the offsets of %.60q mark no stretch of the text, in characters or in bytes", claim)
	} else if fit = agreement(span.Text, claim); fit == 0 {
		err = fmt.Errorf("the offsets of %.60q fit neither in characters nor in bytes: they mark %.60q", claim, span.Text)
	}
	if err != nil && r.Err == nil {
		r.Misfit, r.Err = len(r.Spans), err
	}
	r.fit += fit
	r.Spans = append(r.Spans, span)
}

// Settle returns the reading in which the annotations' own text agrees best
// with the document's.
func Settle(read func(Unit) *Reading) *Reading {
	var best *Reading
	for _, unit := range Units {
		if r := read(unit); best == nil || r.fit > best.fit {
			best = r
		}
		if best.fit == exact*len(best.Spans) {
			break
		}
	}
	return best
}

// How well a claim agrees with the text.
const (
	respelled = 1 + iota
	repunctuated
	exact
)

// agreement allows for exports that respell what is not ASCII ("TNF-a" or
// "TNF-alpha" for "TNF-α") and that mark gaps ("breast [...] cancers").
func agreement(text, claim string) int {
	if text == claim || claim == "" {
		return exact
	}
	a, b := skeleton(text), skeleton(claim)
	switch {
	case a == b:
		return repunctuated
	case respells(a, b) || respells(b, a):
		return respelled
	}
	return 0
}

// skeleton keeps a text's ASCII letters and digits, with "*" for any character beyond ASCII.
func skeleton(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c > unicode.MaxASCII:
			return '*'
		case unicode.IsLetter(c) || unicode.IsDigit(c):
			return unicode.ToLower(c)
		}
		return -1
	}, text)
}

// respells reports whether s is the pattern with something, or nothing, for each "*".
func respells(pattern, s string) bool {
	parts := strings.Split(pattern, "*")
	s, ok := strings.CutPrefix(s, parts[0])
	if !ok || len(parts) == 1 {
		return false
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, s, ok = strings.Cut(s, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(s, parts[len(parts)-1])
}
