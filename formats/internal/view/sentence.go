package view

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// Sentence is a sentence, or as many as an annotation reaches across, with the
// events that are triggered in it, in the order of their triggers.
type Sentence struct {
	doc.Range
	Events []*doc.Event
}

var segmenters = sync.Pool{New: func() any { return new(segment.Segmenter) }}

// Sentences cuts the whole text into sentences.
func (v *View) Sentences() []Sentence {
	starts := v.sentenceStarts()
	sentences := make([]Sentence, len(starts))
	for i, start := range starts {
		sentences[i].Range = doc.Range{Start: start, End: v.Offsets().Len()}
		if i > 0 {
			sentences[i-1].End = start
		}
	}
	for i := range v.Events {
		s := &sentences[sort.SearchInts(starts, v.Events[i].Trigger.Start+1)-1]
		s.Events = append(s.Events, &v.Events[i])
	}
	for _, s := range sentences {
		slices.SortStableFunc(s.Events, func(a, b *doc.Event) int { return cmp.Compare(a.Trigger.Start, b.Trigger.Start) })
	}
	return sentences
}

// EventSentences are the sentences that have events.
func (v *View) EventSentences() []Sentence {
	if len(v.Events) == 0 {
		return nil
	}
	return slices.DeleteFunc(v.Sentences(), func(s Sentence) bool { return s.Events == nil })
}

func (v *View) sentenceStarts() []int {
	segmenter := segmenters.Get().(*segment.Segmenter)
	defer segmenters.Put(segmenter)
	starts, joined, reach := []int{0}, v.reaches(), 0
	first := true
	for s := range segmenter.Sentences(v.Document) {
		start := s.Range().Start
		for ; len(joined) > 0 && joined[0].Start < start; joined = joined[1:] {
			reach = max(reach, joined[0].End)
		}
		if !first && reach <= start {
			starts = append(starts, start)
		}
		first = false
	}
	return starts
}

// reaches lists, by start, the stretches that must not be cut.
func (v *View) reaches() []doc.Range {
	all := make([]doc.Range, 0, len(v.Entities)+len(v.Events))
	for _, e := range v.Entities {
		all = append(all, doc.Range{Start: e.Start, End: e.End})
	}
	for _, e := range v.Events {
		r := doc.Range{Start: e.Trigger.Start, End: e.Trigger.End}
		for _, a := range e.Args {
			span := v.SpanOf(a)
			r = doc.Range{Start: min(r.Start, span.Start), End: max(r.End, span.End)}
		}
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b doc.Range) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

// maxContext bounds the quotation on either side of a trigger, so that a table
// stays in proportion to its text and a cell within a spreadsheet's limit.
const maxContext = 1000

// Quote is the text of an event's sentence as one line.
func (v *View) Quote(s Sentence, e *doc.Event) string {
	start, end := max(s.Start, e.Trigger.Start-maxContext), min(s.End, e.Trigger.Start+maxContext)
	quote := OneLine(v.Slice(start, end))
	if start > s.Start {
		quote = "…" + quote
	}
	if end < s.End {
		quote += "…"
	}
	return quote
}

// OneLine turns each stretch of white space and control characters into one
// space, so that text can break neither a table nor a terminal.
func OneLine(text string) string {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, isBreak) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || isBreak(c) }), " ")
}

func isBreak(c rune) bool { return c < ' ' || 0x7f <= c && c <= 0x9f || c == '\u2028' || c == '\u2029' }
