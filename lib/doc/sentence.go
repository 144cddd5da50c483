package doc

import "strings"

// Root is the head of a token that depends on no other.
const Root = -1

// Sentence holds tokens, in text order, as parallel arrays.
type Sentence struct {
	Start []int    `json:"start"`
	End   []int    `json:"end"`
	Lemma []string `json:"lemma"`
	Tag   []string `json:"tag"`  // Penn Treebank
	Head  []int    `json:"head"` // the index of the governor, or Root
	Dep   []string `json:"dep"`  // basic Stanford Dependencies
}

// Len is the number of tokens, at least one.
func (s *Sentence) Len() int { return len(s.Start) }

// Range is the stretch of text from the first token to the last.
func (s *Sentence) Range() Range { return Range{s.Start[0], s.End[len(s.End)-1]} }

// PartialParse ends the Parser of a document whose sentences without entities were left out.
const PartialParse = " partial"

// ParsedBy returns what made the sentences, and whether it left some out.
func (d *Document) ParsedBy() (parser string, partial bool) {
	return strings.CutSuffix(d.Parser, PartialParse)
}
