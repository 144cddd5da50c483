package syntax

import (
	"fmt"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// Tree is an annotated sentence with its folded words.
type Tree struct {
	Words []string
	doc.Sentence
}

// Trees returns the sentences of a document.
func Trees(d *doc.Document) ([]Tree, error) {
	if d.Sentences == nil {
		return nil, fmt.Errorf("document %q has no heads, and a treebank needs them", d.ID)
	}
	trees := make([]Tree, len(d.Sentences))
	for n, s := range d.Sentences {
		trees[n].Sentence = s
		trees[n].Lemma = make([]string, s.Len())
		for i := range s.Len() {
			trees[n].Words = append(trees[n].Words, segment.Fold(d.Slice(s.Start[i], s.End[i])))
			trees[n].Lemma[i] = strings.ToLower(segment.Fold(s.Lemma[i]))
		}
	}
	return trees, nil
}

// Accuracy counts agreement with a treebank. Tags and lemmas count on every word;
// heads and labels on those that the treebank does not label as punctuation.
type Accuracy struct{ Words, Tags, Lemmas, Arcs, Heads, Labelled int }

// Add parses the words of a tree and counts the result.
func (a *Accuracy) Add(m *Model, gold Tree) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	got := m.Parse(gold.Words)
	a.Words += len(gold.Words)
	for i := range gold.Words {
		arc := gold.Dep[i] != "punct"
		count(&a.Tags, got.Tag[i] == gold.Tag[i])
		count(&a.Lemmas, got.Lemma[i] == gold.Lemma[i])
		count(&a.Arcs, arc)
		count(&a.Heads, arc && got.Head[i] == gold.Head[i])
		count(&a.Labelled, arc && got.Head[i] == gold.Head[i] && got.Dep[i] == gold.Dep[i])
	}
}

func (a Accuracy) String() string {
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	return fmt.Sprintf("words %d  tags %.2f  lemmas %.2f  UAS %.2f  LAS %.2f",
		a.Words, percent(a.Tags, a.Words), percent(a.Lemmas, a.Words), percent(a.Heads, a.Arcs), percent(a.Labelled, a.Arcs))
}
