// Package graph projects annotated events onto the tokens of each sentence, by
// the head-token method: a trigger or an entity becomes one node, at the token
// on which the rest of its words depend.
package graph

import (
	"fmt"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// Place is a token of a document.
type Place struct{ Sentence, Token int }

// Tokens returns the range of a sentence's tokens that overlap a stretch of text.
func Tokens(s *doc.Sentence, start, end int) (first, last int) {
	first = sort.SearchInts(s.End, start+1)
	return first, max(first, sort.SearchInts(s.Start, end))
}

// SentenceAt returns the first sentence that a span overlaps, if there is one.
func SentenceAt(d *doc.Document, span doc.Span) (int, bool) {
	i := sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].Range().End > span.Start })
	return i, i < len(d.Sentences) && d.Sentences[i].Start[0] < span.End
}

// Head returns the head token of a span, if it has any tokens.
func Head(d *doc.Document, span doc.Span) (Place, bool) {
	sentence, ok := SentenceAt(d, span)
	if !ok {
		return Place{}, false
	}
	s := &d.Sentences[sentence]
	first, last := Tokens(s, span.Start, span.End)
	if last-first == 1 {
		return Place{sentence, first}, true
	}
	head, least := -1, 0
	for t := first; t < last; t++ {
		if cost := headCost(d, s, t); covers(span, s, t) && (head < 0 || cost <= least) {
			head, least = t, cost
		}
	}
	return Place{sentence, head}, head >= 0
}

// headCost is the depth of a token, raised for those that carry no meaning alone.
func headCost(d *doc.Document, s *doc.Sentence, t int) int {
	const deep = 50
	depth := 0
	for above := s.Head[t]; above != doc.Root && depth < deep; above = s.Head[above] {
		depth++
	}
	if r, _ := utf8.DecodeRuneInString(d.Slice(s.Start[t], s.End[t])); !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		return depth + 2*deep
	}
	switch s.Tag[t] {
	case "IN", "TO", "DT", "CC":
		return depth + deep
	}
	return depth
}

func covers(span doc.Span, s *doc.Sentence, t int) bool {
	for _, f := range span.Fragments {
		if f.Start < s.End[t] && s.Start[t] < f.End {
			return true
		}
	}
	return len(span.Fragments) == 0
}

// Mention is a given entity within its sentence.
type Mention struct {
	*doc.Entity
	Token int // its head
}

// holds reports whether a token lies wholly within the mention.
func (m Mention) holds(s *doc.Sentence, t int) bool {
	return m.Start <= s.Start[t] && s.End[t] <= m.End && covers(m.Span, s, t)
}

// Mentions lists the given entities of each sentence, in the order of their nodes.
func Mentions(d *doc.Document) [][]Mention {
	mentions := make([][]Mention, len(d.Sentences))
	for i := range d.Entities {
		e := &d.Entities[i]
		if head, ok := Head(d, e.Span); ok && !e.Secondary {
			mentions[head.Sentence] = append(mentions[head.Sentence], Mention{e, head.Token})
		}
	}
	for _, m := range mentions {
		slices.SortStableFunc(m, func(a, b Mention) int { return a.Token - b.Token })
	}
	return mentions
}

// Inside tells for each token which mention it lies wholly within, or -1. Of
// nested mentions it is the one that the token heads, or else the last. The
// result reuses buf.
func Inside(buf []int, s *doc.Sentence, mentions []Mention) []int {
	buf = buf[:0]
	for range s.Len() {
		buf = append(buf, -1)
	}
	for i, m := range mentions {
		for t, last := Tokens(s, m.Start, m.End); t < last; t++ {
			if m.holds(s, t) && (buf[t] < 0 || mentions[buf[t]].Token != t) {
				buf[t] = i
			}
		}
	}
	return buf
}

// MentionsOf is Mentions for a document that has a graph, which it checks them against.
func MentionsOf(d *doc.Document, g *doc.Graph) ([][]Mention, error) {
	mentions := Mentions(d)
	for i, list := range mentions {
		nodes := g.Sentences[i].Nodes
		entities := sort.Search(len(nodes), func(n int) bool { return nodes[n].Entity == "" })
		if !slices.EqualFunc(list, nodes[:entities], func(m Mention, n doc.Node) bool { return m.ID == n.Entity && m.Token == n.Token }) {
			return nil, fmt.Errorf("document %q: the entities have changed since the graph was made: run a2graph again", d.ID)
		}
	}
	return mentions, nil
}
