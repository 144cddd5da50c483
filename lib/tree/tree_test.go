package tree

import (
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/internal/doctest"
)

func TestShortestPathsAreCollapsed(t *testing.T) {
	for _, test := range []struct{ name, sentence, from, to, want string }{
		{"preposition", "expression/NN/0/root of/IN/1/prep A/NN/2/pobj", "expression", "a", ">prep_of"},
		{"conjunct", "expression/NN/0/root of/IN/1/prep A/NN/2/pobj and/CC/3/cc B/NN/3/conj", "expression", "b", ">prep_of"},
		{"apposition", "A/NN/3/nsubj B/NN/1/appos binds/VBZ/0/root", "binds", "b", ">nsubj"},
		{"relative clause", "A/NN/0/root which/WDT/3/nsubj binds/VBZ/1/rcmod", "binds", "a", ">nsubj"},
		{"shared subject", "A/NN/2/nsubj moves/VBZ/0/root and/CC/2/cc binds/VBZ/2/conj", "binds", "a", ">nsubj"},
		{"control", "A/NN/2/nsubj fails/VBZ/0/root to/TO/4/aux bind/VB/2/xcomp", "bind", "a", ">nsubj"},
		{"up and down", "A/NN/2/nsubj blocks/VBZ/0/root binding/NN/2/dobj", "binding", "a", "<dobj >nsubj"},
		{"too far", "A/NN/0/root B/NN/1/dep C/NN/2/dep D/NN/3/dep", "a", "d", ""},
	} {
		s := &doctest.Parse(test.sentence).Sentences[0]
		var tree Tree
		var paths Paths
		tree.Build(s)
		paths.Search(&tree, slices.Index(s.Lemma, test.from), 2)
		var labels []string
		for _, a := range paths.To(slices.Index(s.Lemma, test.to)) {
			arc := tree.Arcs[a]
			label := map[bool]string{true: "<", false: ">"}[arc.Up] + arc.Dep
			if arc.Prep != None {
				label += "_" + s.Lemma[arc.Prep]
			}
			labels = append(labels, label)
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
