// Package lexicon holds the clue words of each label: every word that occurs in
// its triggers, with how reliably it does so.
package lexicon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/evpipe/evpipe/lib/segment"
)

// Lexicon has an entry for each clue word and, apart, for each stem.
type Lexicon struct {
	// HeadsOnly says that only the head of a trigger counts, not all its words.
	HeadsOnly bool             `json:"heads_only,omitempty"`
	Words     map[string]Entry `json:"words"`
	Stems     map[string]Entry `json:"stems"`
}

// Entry counts the occurrences of a word: in all, and in each label's triggers.
type Entry struct {
	Total  int     `json:"total"`
	Counts []Count `json:"counts"`
}

// Count is the number of a word's occurrences in one label's triggers.
type Count struct {
	Label int `json:"label"`
	N     int `json:"n"`
}

// Clue is a label that a word may have.
type Clue struct {
	Label int
	// Word and Stem are reliabilities: the share of occurrences in the label's triggers.
	Word, Stem float32
	// Seen is the number of those occurrences of the stem.
	Seen int
}

// Reliability is the better of the two.
func (c Clue) Reliability() float32 { return max(c.Word, c.Stem) }

// Check verifies a lexicon that was read, for a schema of so many labels.
func (l *Lexicon) Check(labels int) error {
	for _, entries := range []map[string]Entry{l.Words, l.Stems} {
		for word, e := range entries {
			for _, c := range e.Counts {
				if c.Label < 0 || c.Label >= labels || c.N < 1 || c.N > e.Total {
					return fmt.Errorf("the entry %q does not fit the schema", word)
				}
			}
		}
	}
	return nil
}

// Normal is the form in which words are looked up.
func Normal(word string) string { return strings.ToLower(segment.Fold(word)) }

// Stem is the Porter stem of a normal word. In a symbol numbers all become 0, so that
// "ser727" is known from "ser133".
func Stem(word string) string {
	if !strings.ContainsAny(word, "0123456789") {
		return english.Stem(word, true)
	}
	var b strings.Builder
	inNumber := false
	for _, r := range word {
		digit := '0' <= r && r <= '9'
		if !digit {
			b.WriteRune(r)
		} else if !inNumber {
			b.WriteByte('0')
		}
		inNumber = digit
	}
	return b.String()
}

// forms lists a normal word and its fragments between hyphens.
func forms(word string) []string {
	list := []string{word}
	for fragment := range strings.SplitSeq(word, "-") {
		if fragment != "" && !slices.Contains(list, fragment) {
			list = append(list, fragment)
		}
	}
	return list
}

// Clues returns the labels that a normal word with this stem may have, the most reliable first.
func (l *Lexicon) Clues(word, stem string) []Clue {
	var clues []Clue
	clue := func(label int) *Clue {
		i := slices.IndexFunc(clues, func(c Clue) bool { return c.Label == label })
		if i < 0 {
			i, clues = len(clues), append(clues, Clue{Label: label})
		}
		return &clues[i]
	}
	for _, form := range forms(word) {
		if form != word {
			stem = Stem(form)
		}
		words, stems := l.Words[form], l.Stems[stem]
		for _, count := range words.Counts {
			c := clue(count.Label)
			c.Word = max(c.Word, float32(count.N)/float32(words.Total))
		}
		for _, count := range stems.Counts {
			c := clue(count.Label)
			c.Stem, c.Seen = max(c.Stem, float32(count.N)/float32(stems.Total)), max(c.Seen, count.N)
		}
	}
	slices.SortStableFunc(clues, func(a, b Clue) int { return int(1e6 * (b.Reliability() - a.Reliability())) })
	return clues
}
