package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

// walk parses with moves drawn from those that choose accepts, and returns the heads.
func walk(words int, random *rand.Rand, choose func(*state, move) bool) []int {
	var s state
	for s.reset(words); !s.done(); {
		if m := move(random.IntN(moves)); s.allows(m) && choose(&s, m) {
			s.apply(m, 0)
		}
	}
	heads := make([]int, words)
	for i := range heads {
		heads[i] = s.nodes[i].head
	}
	return heads
}

func TestMovesWithoutCostRebuildAnyProjectiveTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words, random := rapid.IntRange(1, 30).Draw(t, "words"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		gold := walk(words, random, func(*state, move) bool { return true })
		for i, head := range walk(words, random, func(s *state, m move) bool { return s.costs(gold)[m] == 0 }) {
			if head != gold[i] {
				t.Fatalf("word %d of %v got the head %d", i, gold, head)
			}
		}
	})
}

func TestLemmaRulesGeneraliseAndExceptionsDoNot(t *testing.T) {
	words := strings.Fields("cells genes sites levels kinases assays bodies studies mice")
	lemmas := learnLemmas([]Tree{{words, doc.Sentence{
		Lemma: strings.Fields("cell gene site level kinase assay body study mouse"),
		Tag:   strings.Fields(strings.Repeat("NNS ", len(words))),
	}}})
	for word, want := range map[string]string{
		"Ligands": "ligand", "antibodies": "antibody", "mice": "mouse", "nude-mice": "nude-mouse", "slice": "slice", "s": "s",
	} {
		if got := lemmas.Lemma(word, "NNS"); got != want {
			t.Errorf("the lemma of %q is %q, want %q", word, got, want)
		}
	}
}
