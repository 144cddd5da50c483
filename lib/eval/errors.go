package eval

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// ErrorKind says on which side an item found no match.
type ErrorKind string

// The kinds of error.
const (
	Miss       ErrorKind = "miss"
	FalseAlarm ErrorKind = "false alarm"
)

// Error is an event or a modification that matched nothing.
type Error struct {
	Document string    `json:"document"`
	Kind     ErrorKind `json:"kind"`
	Cause    Cause     `json:"cause"`
	Type     string    `json:"type"`
	ID       string    `json:"id"`    // of the event
	Start    int       `json:"start"` // of its trigger
	Event    string    `json:"event"` // in words
	Sentence string    `json:"sentence"`
}

// Errors lists the misses and false alarms of each document in text order.
func (s *Scorer) Errors(runs ...Run) []Error {
	errors := []Error{}
	for _, c := range slices.Concat(runs...) {
		m, text := newMatcher(s.Rules, s.Mode), sentencesOf(c.document)
		gold, answers := indexOf(c.goldSide.eventItems()), indexOf(c.answered.eventItems())
		found := slices.Concat(
			(&diagnosis{m, Miss, gold, answers, text, map[place][]arg{}}).errors(c.document, c.gold),
			(&diagnosis{m, FalseAlarm, answers, gold, text, map[place][]arg{}}).errors(c.document, c.answers))
		slices.SortStableFunc(found, func(a, b Error) int { return a.Start - b.Start })
		errors = append(errors, found...)
	}
	return errors
}

func (d *diagnosis) errors(document *doc.Document, items []*item) (errors []Error) {
	for _, it := range items {
		if it.matched {
			continue
		}
		e := it.event
		words := describe(e, describedDepth)
		if it.modification {
			words = it.typ + " of " + words
		}
		errors = append(errors, Error{document.ID, d.kind, d.cause(it), it.typ, e.id, e.span.Start, words, d.sentences.around(e.span)})
	}
	return errors
}

// describedDepth keeps a description short however often events share their parts.
const describedDepth = 3

// describe writes, for example: Binding "binds" (Theme "IL-2", Theme "CD25").
func describe(n *node, depth int) string {
	if n.event == nil {
		return fmt.Sprintf("%q", n.span.Text)
	}
	words := fmt.Sprintf("%s %q", n.typ, n.span.Text)
	if len(n.args) == 0 || depth == 0 {
		return words
	}
	var args []string
	for _, a := range argsOf(n) {
		args = append(args, a.role+" "+describe(a.filler, depth-1))
	}
	return words + " (" + strings.Join(args, ", ") + ")"
}

// sentences divides a text.
type sentences struct {
	text   *doc.Offsets
	ranges []doc.Range
}

func sentencesOf(d *doc.Document) sentences {
	plain := &doc.Document{Text: d.Text, Meta: d.Meta, Entities: d.Entities} // the segmenter may mark its document
	s := sentences{text: plain.Offsets()}
	for sentence := range new(segment.Segmenter).Sentences(plain) {
		s.ranges = append(s.ranges, sentence.Range())
	}
	return s
}

// at returns the index of the sentence in which a span starts.
func (s sentences) at(span doc.Span) int {
	return sort.Search(len(s.ranges), func(i int) bool { return s.ranges[i].End > span.Start })
}

// quotedReach is the most characters that are quoted on each side of a trigger.
const quotedReach = 500

// around returns, on one line, the sentence in which a span starts.
func (s sentences) around(span doc.Span) string {
	i := s.at(span)
	if i == len(s.ranges) {
		return span.Text
	}
	start, end := max(s.ranges[i].Start, span.Start-quotedReach), min(s.ranges[i].End, span.End+quotedReach)
	return strings.Join(strings.Fields(s.text.Slice(min(start, end), end)), " ")
}
