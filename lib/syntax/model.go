// Package syntax tags, lemmatises and parses biomedical English.
//
// A word is a vector for its key beside a sum of vectors for its spelling. Layers
// of bidirectional LSTMs put each word in context. The tagger reads all of those
// layers, and a greedy arc-hybrid parser reads the last. The treebanks keep
// hyphenated words whole, so the network sees them whole, and rules then spread
// its tree over the finer tokens of package segment.
package syntax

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

// Model is the record of a tagger, lemmatiser and parser. Once prepared, it may
// be used by several goroutines at once.
type Model struct {
	Tokenizer   int      `json:"tokenizer"` // segment.Version in training
	Fingerprint string   `json:"fingerprint"`
	Tags        []string `json:"tags"`
	Labels      []string `json:"labels"`
	Lemmas      Lemmas   `json:"lemmas"`

	Vocabulary *wordvec.Vocabulary `json:"vocabulary"`
	// UsualTags has for each word 1 plus the index of its commonest tag, or 0.
	UsualTags []byte `json:"usual_tags"`

	Words    neural.Table     `json:"words"`
	Spelling neural.Table     `json:"spelling"`
	Encoders []neural.Encoder `json:"encoders"`
	Tagger   neural.Layer     `json:"tagger"`
	// The hidden layer of the parser is a sum: Slots gives what each word adds in
	// each slot, and Structure what the tree so far adds. Actions reads it.
	Slots     neural.Layer `json:"slots"`
	Structure neural.Table `json:"structure"`
	Actions   neural.Layer `json:"actions"`

	entries memo.Table[entry]
	lemmas  memo.Table[string]
	parsers sync.Pool
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "syntax", Version: 1, MadeBy: "dep-train"} }

// Name identifies the tokenizer and the model, for a document's parser field.
func (m *Model) Name() string { return fmt.Sprintf("t%d-%s", m.Tokenizer, m.Fingerprint) }

func (m *Model) hidden() int { return m.Slots.Out() / slots }

// Prepare implements doc.Record.
func (m *Model) Prepare() error {
	if m.Tokenizer != segment.Version {
		return fmt.Errorf("it was trained with tokenizer %d, and this is %d: run dep-train again", m.Tokenizer, segment.Version)
	}
	if m.Vocabulary == nil || len(m.UsualTags) != len(m.Vocabulary.Keys()) || len(m.Labels) == 0 || len(m.Tags) == 0 ||
		slices.ContainsFunc(m.UsualTags, func(tag byte) bool { return int(tag) > len(m.Tags) }) {
		return errors.New("its words, tags and labels do not fit together")
	}
	in, all := inputWidth, inputWidth
	for i := range m.Encoders {
		if err := m.Encoders[i].Prepare(in); err != nil {
			return err
		}
		in = m.Encoders[i].Out()
		all += in
	}
	return cmp.Or(
		m.Words.Check(len(m.UsualTags), wordvec.Width),
		m.Spelling.Check(spellingRows, spellingWidth),
		m.Tagger.Prepare(all, neural.Width(len(m.Tags))),
		m.Slots.Prepare(in, slots*m.hidden()),
		m.Structure.Check(structureRows(len(m.Labels)), m.hidden()),
		m.Actions.Prepare(m.hidden(), actionWidth(len(m.Labels))),
	)
}

// Parse gives the lemmas, tags, heads and labels of words that are already cut.
// It leaves the offsets out.
func (m *Model) Parse(words []string) *doc.Sentence {
	p := m.parser()
	defer m.parsers.Put(p)
	folded := make([]string, len(words))
	for i, word := range words {
		folded[i] = segment.Fold(word)
	}
	p.parse(folded)
	s := newSentence(len(words))
	for i, word := range folded {
		s.Tag[i], s.Lemma[i] = m.Tags[p.tags[i]], m.lemma(word, m.Tags[p.tags[i]])
		s.Head[i], s.Dep[i] = p.arc(i)
	}
	s.Start, s.End = nil, nil
	return &s
}

func newSentence(n int) doc.Sentence {
	numbers, names := make([]int, 3*n), make([]string, 3*n)
	return doc.Sentence{
		Start: numbers[:n:n], End: numbers[n : 2*n : 2*n], Head: numbers[2*n:],
		Lemma: names[:n:n], Tag: names[n : 2*n : 2*n], Dep: names[2*n:],
	}
}

// usualTag is the commonest tag of a word in the treebank, or "".
func (m *Model) usualTag(row int32) string {
	if row == wordvec.Unknown || m.UsualTags[row] == 0 {
		return ""
	}
	return m.Tags[m.UsualTags[row]-1]
}
