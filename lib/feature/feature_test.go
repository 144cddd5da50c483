package feature

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/schema"
)

const inhibits = "IL4/PROT/2/nsubj inhibits/VBZ/0/root expression/NN/2/dobj of/IN/3/prep CD23/PROT/4/pobj"

func extractor(t *testing.T) *Extractor {
	t.Helper()
	docs := doctest.Corpus()
	s, err := schema.Fit(docs, true)
	if err != nil {
		t.Fatal(err)
	}
	x, err := NewExtractor(s, NewSet(docs, s, lexicon.Fit(docs, s, lexicon.Options{})))
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func featurized(t *testing.T, x *Extractor, b doctest.Builder) *doc.Document {
	t.Helper()
	b.Graph = graph.Project(b.Document).Graph
	if err := x.Stage(false).Apply(b.Document); err != nil {
		t.Fatal(err)
	}
	return b.Document
}

// edgesOf names the candidate edges of the first sentence.
func edgesOf(t *testing.T, x *Extractor, d *doc.Document) []string {
	t.Helper()
	var c Candidates
	if err := c.Unpack(d.Features.Sentences[0], &d.Graph.Sentences[0], x.schema); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range c.Edges {
		got = append(got, d.Sentences[0].Lemma[c.Nodes[e.From].Token]+">"+d.Sentences[0].Lemma[c.Nodes[e.To].Token])
	}
	return got
}

func TestCandidatesAreWhatTheLexiconAndSchemaAllow(t *testing.T) {
	x := extractor(t)
	d := featurized(t, x, doctest.Parse(inhibits))
	got := edgesOf(t, x, d)
	if want := []string{"inhibits>il4", "inhibits>expression", "inhibits>cd23", "expression>cd23", "expression>il4"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestGoldDoesNotShapeFeatures(t *testing.T) {
	x := extractor(t)
	plain, annotated := doctest.Parse(inhibits), doctest.Parse(inhibits).Event("Binding", "of", "Theme:IL4")
	plain.Gold = nil
	if !reflect.DeepEqual(featurized(t, x, plain).Features, featurized(t, x, annotated).Features) {
		t.Error("the features differ")
	}
}

func TestExplainNamesFeatures(t *testing.T) {
	x := extractor(t)
	text, err := x.Explain(nil, featurized(t, x, doctest.Parse(inhibits)), "Expression")
	for _, want := range []string{`edge from "expression" to "CD23"`, "\tstem=express\n", "\tpath=> prep of|1\n", "\tto kind=@ Protein|0\n"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %q in %s (%v)", want, text, err)
		}
	}
}

func TestDamagedFeaturesNeverPanic(t *testing.T) {
	x := extractor(t)
	d := featurized(t, x, doctest.Parse(inhibits))
	rapid.Check(t, func(t *rapid.T) {
		packed := slices.Clone(d.Features.Sentences[0])
		packed[rapid.IntRange(0, len(packed)-1).Draw(t, "at")] = rapid.Uint32().Draw(t, "value")
		var c Candidates
		if c.Unpack(packed, &d.Graph.Sentences[0], x.schema) == nil && slices.ContainsFunc(c.Edges, func(e Edge) bool { return e.To >= len(c.Nodes) }) {
			t.Fatal("an edge leads nowhere")
		}
	})
}

func TestMentionsAreCountedBetweenTokensHoweverTheyAreStacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		token := rapid.IntRange(0, 6)
		after, before := token.Draw(t, "after"), token.Draw(t, "before")
		s, want := NewSentence(), 0
		for _, head := range slices.Sorted(slices.Values(rapid.SliceOf(token).Draw(t, "heads"))) {
			s.Mentions = append(s.Mentions, graph.Mention{Token: head})
			want += int(flag(after < head && head < before))
		}
		if got := s.mentionsBetween(after, before); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
