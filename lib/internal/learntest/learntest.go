// Package learntest gives the tests of learners a small featurized corpus.
package learntest

import (
	"errors"
	"slices"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/schema"
)

// Set is doctest's corpus, ready to be learned.
type Set struct {
	Docs        []*doc.Document
	Schema      *schema.Schema
	Fingerprint string
	Examples    []*learn.Example
}

// New featurizes the corpus.
func New(t *testing.T) Set {
	t.Helper()
	docs := slices.Concat(doctest.Corpus(), doctest.Corpus())
	s, err := schema.Fit(docs, true)
	if err != nil {
		t.Fatal(err)
	}
	features := feature.NewSet(docs, s, lexicon.Fit(docs, s, lexicon.Options{}))
	x, err := feature.NewExtractor(s, features)
	for _, d := range docs {
		err = errors.Join(err, doc.Chain(new(graph.Projector).Stage(), x.Stage(false)).Apply(d))
	}
	examples, examplesErr := learn.Examples(docs, s, features.Fingerprint)
	if err = errors.Join(err, examplesErr); err != nil {
		t.Fatal(err)
	}
	return Set{docs, s, features.Fingerprint, examples}
}

// CheckLearned fails unless a decoder predicts every gold graph, and leaves no gold behind.
func (s Set) CheckLearned(t *testing.T, decoder *learn.Decoder) {
	t.Helper()
	for _, e := range s.Examples {
		want, d := e.Import(e.Current(), s.Schema), *e.Doc
		if err := decoder.Stage(false).Apply(&d); err != nil || d.Gold != nil || d.Features != nil {
			t.Fatalf("got %+v, %v", d, err)
		}
		if got := e.Import(&d.Graph.Sentences[0], s.Schema); !got.Equal(&want) {
			t.Errorf("%s: got %+v", d.Text, d.Graph.Sentences[0])
		}
	}
}
