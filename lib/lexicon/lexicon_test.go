package lexicon

import (
	"slices"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/schema"
)

func TestClues(t *testing.T) {
	docs := []*doc.Document{
		doctest.Parse("Fos/PROT/2/nsubj strongly/RB/3/advmod up-regulated/VBN/0/root").Event("Up", "strongly up-regulated", "Theme:Fos").Document,
		doctest.Parse("Jun/PROT/3/nsubj strongly/RB/3/advmod glows/VBZ/0/root").Document,
	}
	s, err := schema.Fit(docs, true)
	if err != nil {
		t.Fatal(err)
	}
	l := Fit(docs, s, Options{MinReliability: 0.01})
	for word, want := range map[string][]Clue{
		"strongly":     {{Word: 0.5, Stem: 0.5, Seen: 1}}, // every token of a trigger counts
		"co-regulated": {{Word: 1, Stem: 1, Seen: 1}},     // by a fragment
		"regulation":   {{Stem: 1, Seen: 1}},              // by its stem
		"glows":        nil,
	} {
		if got := l.Clues(word, Stem(word)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", word, got, want)
		}
	}
	if got := Fit(docs, s, Options{MinReliability: 0.6}).Clues("strongly", "strong"); got != nil {
		t.Errorf("below the cut: got %v", got)
	}
	if got := Fit(docs, s, Options{HeadClues: true}).Clues("strongly", "strong"); got != nil {
		t.Errorf("heads only: got %v", got)
	}
	if own, other := l.Without(docs[0], s).Clues("strongly", "strong"), l.Without(docs[1], s).Clues("strongly", "strong"); own != nil || other[0].Word != 1 {
		t.Errorf("leaving a document out: got %v and %v", own, other)
	}
	if got, want := l.Measure(docs, s), (Coverage{Triggers: 1, Covered: 1, Guesses: 3, Right: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNumbersShareAStem(t *testing.T) {
	if a, b := Stem(Normal("Ser727")), Stem(Normal("SER1")); a != b {
		t.Errorf("got %q and %q", a, b)
	}
}
