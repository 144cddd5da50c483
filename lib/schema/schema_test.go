package schema

import (
	"slices"
	"testing"

	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
)

func TestTheSchemaFollowsFromTheData(t *testing.T) {
	s, err := Fit(doctest.Corpus(), true)
	if err != nil {
		t.Fatal(err)
	}
	slot := func(typ, role string) *Slot { return s.Label(typ).Type.Slot(s.Role(role)) }
	for claim, holds := range map[string]bool{
		"a Theme is required":         slot("Regulation", "Theme").Required,
		"a Cause is not":              !slot("Regulation", "Cause").Required,
		"Binding repeats its Theme":   slot("Binding", "Theme").Repeats && s.Label("Binding").Group == Plural,
		"others do not":               !slot("Gene_expression", "Theme").Repeats,
		"Binding has no Cause":        slot("Binding", "Cause") == nil,
		"a Site follows its Theme":    slot("Binding", "Site").Follows == s.Role("Theme"),
		"Sites are predicted":         slices.Equal(s.Secondary, []string{"Entity"}),
		"only Regulation nests":       s.Label("Regulation").Type.Complex && !s.Label("Binding").Type.Complex,
		"overexpression is one label": slices.Equal(s.Merges, []Merge{{"Regulation", "Theme", "Gene_expression"}}),
		"two labels share a token":    slices.Contains(s.Label("Transcription").Partners, s.Label("Gene_expression")),
		"events need an entity":       s.NeedsEntity(),
	} {
		if !holds {
			t.Errorf("not learned: %s", claim)
		}
	}
}

func TestATypeMayNeedNoArgument(t *testing.T) {
	s, err := Fit(append(doctest.Corpus(), doctest.Parse("apoptosis/NN/0/root").Event("Cell_death", "apoptosis").Document), true)
	if err != nil || !s.Label("Cell_death").Type.Bare || len(s.Label("Cell_death").Needs) != 0 || s.NeedsEntity() {
		t.Errorf("got %+v, %v", s.Label("Cell_death"), err)
	}
}

func TestMergingLabelsRemovesTheLoop(t *testing.T) {
	docs := doctest.Corpus()
	for merge, want := range map[bool]string{true: "Regulation>Gene_expression", false: "Gene_expression"} {
		s, _ := Fit(docs, merge)
		g := graph.Project(docs[2]).Graph.Sentences[0]
		if s.MergeLabels(&g); len(g.Edges) != 1 || g.Nodes[1].Labels[0].Type != want {
			t.Errorf("merge %v: got %+v", merge, g)
		}
	}
}

func TestACorpusWithoutEventsIsRefused(t *testing.T) {
	if _, err := Fit(doctest.Corpus()[6:7], true); err == nil {
		t.Error("got no error")
	}
}
