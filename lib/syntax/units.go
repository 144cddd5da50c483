package syntax

import (
	"slices"
	"sort"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// unit is a run of tokens that the network sees as one word: a hyphenated word,
// or all the words that an entity touches.
type unit struct{ first, end, head int }

// unattached is the head of a token that has none yet.
const unattached = -2

// splitter groups the tokens of a sentence into units, and makes the arcs within
// those. It leaves empty the labels that depend on tags.
type splitter struct {
	segmenter segment.Segmenter

	tokens    []segment.Token
	out       *doc.Sentence
	named     []bool // whether a token is in an entity
	tied      []bool // whether it is in one with the token before it
	units     []unit
	unitWords []string
	spare     []int
}

func (s *splitter) group(sentence *segment.Sentence, entities []doc.Range, out *doc.Sentence) {
	n := len(sentence.Tokens)
	s.tokens, s.out, s.units, s.unitWords = sentence.Tokens, out, s.units[:0], s.unitWords[:0]
	s.named, s.tied = append(s.named[:0], make([]bool, n)...), append(s.tied[:0], make([]bool, n+1)...)
	for t := range out.Head {
		out.Head[t] = unattached
	}
	slices.SortStableFunc(entities, func(a, b doc.Range) int { return (a.End - a.Start) - (b.End - b.Start) })
	for _, e := range entities {
		s.joinEntity(s.tokenAt(e.Start), s.tokenAt(e.End))
	}
	words, from := sentence.Words, 0
	for w, word := range words {
		if s.tied[word.End] {
			continue
		}
		u := unit{words[from].First, word.End, words[from].First}
		if u.end-u.first > 1 {
			u.head = s.joinCompound(s.loose(u.first, u.end))
		}
		for words[from].End <= u.head {
			from++
		}
		s.units, s.unitWords, from = append(s.units, u), append(s.unitWords, words[from].Text), w+1
	}
}

func (s *splitter) tokenAt(offset int) int {
	return sort.Search(len(s.tokens), func(t int) bool { return s.tokens[t].Start >= offset })
}

// loose lists the tokens of a range that have no head yet.
func (s *splitter) loose(first, end int) []int {
	s.spare = s.spare[:0]
	for t := first; t < end; t++ {
		if s.out.Head[t] == unattached {
			s.spare = append(s.spare, t)
		}
	}
	return s.spare
}

func (s *splitter) text(t int) string { return s.tokens[t].Text }

func (s *splitter) attach(t, head int, label string) { s.out.Head[t], s.out.Dep[t] = head, label }

func (s *splitter) attachAll(tokens []int, head int) int {
	for _, t := range tokens {
		if t != head && s.out.Head[t] == unattached {
			s.attach(t, head, "")
		}
	}
	return head
}

// joinEntity hangs a name on its last full word before any preposition or
// bracket: "receptor" in "IL-2 receptor alpha", "inhibitor" in "inhibitor of apoptosis".
func (s *splitter) joinEntity(first, end int) {
	for t := first; t < end; t++ {
		s.named[t], s.tied[t] = true, s.tied[t] || t > first
	}
	tokens := s.loose(first, end)
	if len(tokens) < 2 {
		return
	}
	head, full := tokens[0], false
	for i, t := range tokens {
		text := s.text(t)
		if full && i+1 < len(tokens) && slices.Contains([]string{"of", "in", "for", "with", "to", "("}, text) {
			break
		}
		if !isPunctuation(text) && (!segment.IsIndex(text) || !full) {
			head, full = t, !segment.IsIndex(text)
		}
	}
	s.attachAll(tokens, head)
}

// joinCompound joins the parts of a word and returns their head. A slash binds
// more tightly than a hyphen ("CD3/CD28-induced"), except between two whole
// compounds ("anti-CD3/anti-CD28", "Fas-induced/p53-dependent").
func (s *splitter) joinCompound(tokens []int) int {
	betweenCompounds := func(i int) bool {
		return s.isSlash(tokens[i]) && i > 2 && i+1 < len(tokens) &&
			(s.isPredicate(tokens[i-1]) && i+2 < len(tokens) || s.text(tokens[i+1]) == s.text(tokens[0]))
	}
	return s.join(tokens, betweenCompounds, s.joinHyphenated, s.conjoin)
}

func (s *splitter) joinHyphenated(tokens []int) int {
	return s.join(tokens, func(i int) bool { return s.text(tokens[i]) == "-" }, s.joinSlashed, s.modify)
}

func (s *splitter) joinSlashed(tokens []int) int {
	return s.join(tokens, func(i int) bool { return s.isSlash(tokens[i]) }, s.joinPieces, s.conjoin)
}

// joinPieces joins what only the edges of entities have parted, as in "CD4+".
func (s *splitter) joinPieces(tokens []int) int {
	head := tokens[0]
	for _, t := range tokens {
		if s.named[t] || !s.named[head] && !isPunctuation(s.text(t)) {
			head = t
		}
	}
	return s.attachAll(tokens, head)
}

// join cuts tokens at separators, joins each group with inner, and links the
// groups' heads from left to right.
func (s *splitter) join(tokens []int, separates func(i int) bool, inner func([]int) int, link func(a, b int) int) int {
	head, from := unattached, 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && !separates(i) {
			continue
		}
		if i > from && head == unattached {
			head = inner(tokens[from:i])
		} else if i > from {
			head = link(head, inner(tokens[from:i]))
		}
		from = i + 1
	}
	if head == unattached {
		head = tokens[0]
	}
	return s.attachAll(tokens, head)
}

func (s *splitter) conjoin(a, b int) int {
	s.attach(b, a, "conj")
	return a
}

func (s *splitter) modify(a, b int) int {
	switch {
	case s.isPredicate(b):
		s.attach(a, b, "hyphen")
	case isNumber(s.text(b)) && !s.named[b]: // Ser-133
		s.attach(b, a, "")
		return a
	default:
		s.attach(a, b, "")
	}
	return b
}

func (s *splitter) isSlash(t int) bool { return s.text(t) == "/" || s.text(t) == ":" }

func (s *splitter) isPredicate(t int) bool {
	return !s.named[t] && segment.IsPredicate(strings.ToLower(s.text(t)))
}
