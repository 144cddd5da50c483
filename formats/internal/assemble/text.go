// Package assemble builds a document from the parts that other formats give:
// passages, annotations with offsets in some unit, and database identifiers.
package assemble

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// The names of the sections that most documents have.
const (
	Title    = "title"
	Abstract = "abstract"
)

// Text joins passages, and keeps track of their sections.
type Text struct {
	Sections []doc.Section
	text     strings.Builder
	length   int // in code points
}

// Add appends a paragraph. A new section starts on a new line, and a further
// paragraph of the same section after a blank one.
func (t *Text) Add(section, paragraph string) {
	switch {
	case paragraph == "":
	case t.length == 0:
		t.Place(section, "", paragraph, false)
	case t.Sections[len(t.Sections)-1].Name == section:
		t.Place(section, "\n\n", paragraph, true)
	default:
		t.Place(section, "\n", paragraph, false)
	}
}

// Place appends a gap and then text, which begins a section unless it continues
// the last. It returns where the text starts.
func (t *Text) Place(section, gap, text string, continues bool) int {
	t.text.WriteString(gap)
	t.text.WriteString(text)
	start := t.length + len(gap)
	t.length = start + utf8.RuneCountInString(text)
	if continues {
		t.Sections[len(t.Sections)-1].End = t.length
	} else {
		t.Sections = append(t.Sections, doc.Section{Name: section, Range: doc.Range{Start: start, End: t.length}})
	}
	return start
}

// Document returns a document of the text so far.
func (t *Text) Document(id string, meta doc.Meta) *doc.Document {
	meta.Sections = t.Sections
	return &doc.Document{ID: id, Text: t.text.String(), Meta: &meta}
}

var year = regexp.MustCompile(`[12]\d{3}`)

// Year finds the first year in a date such as "1998 Dec-1999 Jan".
func Year(date string) json.Number { return json.Number(year.FindString(date)) }

// IsNumber reports whether s is all digits, and not empty.
func IsNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// PMCID gives an identifier of PubMed Central its prefix.
func PMCID(id string) string {
	if IsNumber(id) {
		return "PMC" + id
	}
	return id
}
