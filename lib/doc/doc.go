// Package doc defines the document that every stage works on: a text, and the
// layers that stages add to it.
//
// Offsets count Unicode code points of the text and are half-open. A nil layer
// is absent; an empty one was looked for and holds nothing.
package doc

import "encoding/json"

// Document is one text with its layers. One goroutine uses it at a time.
type Document struct {
	ID        string
	Text      string
	Meta      *Meta
	Entities  []Entity
	Events    []Event  // always predictions; annotated events are in Gold
	Oracle    Source   // set when Events rest on gold graphs or gold triggers
	Capped    []string // the limits that cut the work on this document short
	Gold      *Gold
	Parser    string // what made Sentences; empty for a user's own parses
	Sentences []Sentence
	Graph     *Graph
	Features  *Features
	History   []Revision
	Proposal  []Proposal
	HeldOut   *Graph // predicted by a model that was trained without this document

	// Origin says where the document was read, as "file" or "file:line".
	Origin string
	// Untouched marks a text of a brat project in which nothing is annotated yet.
	Untouched bool
	// Raw holds the fields as they were read from a stream, the user's own
	// included, so that those which no stage changes pass through untouched.
	Raw []Field
	// Changed lists the layers whose Raw form is out of date.
	Changed Layer

	offsets *Offsets
}

// Field is one member of a JSON object, with its value still encoded.
type Field struct {
	Name  string
	Value []byte
}

// Meta is what the source says about a document.
type Meta struct {
	Title    string      `json:"title,omitempty"`
	Year     json.Number `json:"year,omitempty"`
	Journal  string      `json:"journal,omitempty"`
	PMID     string      `json:"pmid,omitempty"`
	PMCID    string      `json:"pmcid,omitempty"`
	DOI      string      `json:"doi,omitempty"`
	Sections []Section   `json:"sections,omitempty"`
}

// Section names a stretch of the text, such as "title" or "Results".
type Section struct {
	Name string `json:"name"`
	Range
}

// Offsets returns the index from code points to bytes of the text.
func (d *Document) Offsets() *Offsets {
	if d.offsets == nil || d.offsets.text != d.Text {
		d.offsets = NewOffsets(d.Text)
	}
	return d.offsets
}

// Slice returns the text between two offsets, which must lie within it.
func (d *Document) Slice(start, end int) string { return d.Offsets().Slice(start, end) }

// Span returns the span between two offsets, which must lie within the text.
func (d *Document) Span(start, end int) Span {
	return Span{Start: start, End: end, Text: d.Slice(start, end)}
}

// Cap records that a limit cut the work on the document short.
func (d *Document) Cap(limit string) {
	for _, known := range d.Capped {
		if known == limit {
			return
		}
	}
	d.Capped = append(d.Capped, limit)
	d.Changed |= CappedLayer
}
