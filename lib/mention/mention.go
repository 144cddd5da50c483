// Package mention finds the mentions of entities in text, and names them.
//
// A bidirectional LSTM reads the pieces of a sentence, each as a word vector beside
// a sum of vectors for its spelling. Its scores define a conditional random field
// over sets of spans, whose marginals propose candidates. A logistic regression,
// the judge, then weighs each candidate against the rest of its document and the
// names that the model knows, and gives its probability.
package mention

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/memo"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// featureVersion changes whenever pieces, their spelling or the judge's evidence do.
const featureVersion = 2

// Model is the record of a mention tagger. Once prepared, it may be used by
// several goroutines at once.
type Model struct {
	Tokenizer int      `json:"tokenizer"` // segment.Version in training
	Features  int      `json:"features"`  // featureVersion in training
	Classes   []string `json:"classes"`

	Vocabulary *wordvec.Vocabulary `json:"vocabulary"`
	Names      names               `json:"names"`
	Words      neural.Table        `json:"words"`
	Spelling   neural.Table        `json:"spelling"`
	Encoders   []neural.Encoder    `json:"encoders"`
	Tags       neural.Layer        `json:"tags"`
	Judge      judge               `json:"judge"`

	inputs  memo.Table[[inputWidth]uint8]
	taggers sync.Pool
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "mentions", Version: 1, MadeBy: "ner-train"} }

// Prepare implements doc.Record.
func (m *Model) Prepare() error {
	if m.Tokenizer != segment.Version || m.Features != featureVersion {
		return fmt.Errorf("it was trained with tokenizer %d and features %d, and these are %d and %d: run ner-train again",
			m.Tokenizer, m.Features, segment.Version, featureVersion)
	}
	if m.Vocabulary == nil || len(m.Classes) == 0 || slices.Contains(m.Classes, "") || !slices.IsSorted(m.Names) {
		return errors.New("its words, names or classes are damaged")
	}
	in := inputWidth
	for i := range m.Encoders {
		if err := m.Encoders[i].Prepare(in); err != nil {
			return err
		}
		in = m.Encoders[i].Out()
	}
	return cmp.Or(
		m.Words.Check(len(m.Vocabulary.Keys()), wordvec.Width),
		m.Spelling.Check(spellingRows, spellingWidth),
		m.Tags.Prepare(in, neural.Width(tagsPerClass*len(m.Classes))),
	)
}

// Find returns the mentions in a document's text, in order and without ids. It
// does not look at the entities that the document has.
func (m *Model) Find(d *doc.Document) []doc.Entity {
	t := m.tagger()
	defer m.taggers.Put(t)
	found := choose(t.candidates(d), &m.Judge, minScore)
	entities := make([]doc.Entity, len(found))
	for i, c := range found {
		entities[i] = doc.Entity{Type: m.Classes[c.class], Span: d.Span(c.Start, c.End), Score: c.score}
	}
	return entities
}
