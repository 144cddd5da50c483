package doc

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
