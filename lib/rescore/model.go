// Package rescore is a second opinion on a predicted graph. A small neural
// network reads the sentence, with word vectors and a bidirectional LSTM, and
// judges each label and edge that the learner has listed. The two opinions are
// then mixed, since they err in different places.
package rescore

import (
	"errors"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// inputWidth holds a word's vector and as much again.
const inputWidth = 2 * wordvec.Width

// Model is the record of a trained network.
type Model struct {
	Features int `json:"features"` // the version of the feature set
	// Outputs are the labels and then the roles of the schema.
	Outputs int            `json:"outputs"`
	Vectors *wordvec.Model `json:"vectors"`
	// WordKeys and QuestionKeys are the features that have a row in Words and Questions.
	WordKeys     doc.Packed     `json:"word_keys"`
	QuestionKeys doc.Packed     `json:"question_keys"`
	Words        neural.Table   `json:"words"`
	Questions    neural.Table   `json:"questions"`
	Encoder      neural.Encoder `json:"encoder"`
	Parts        neural.Layer   `json:"parts"`
	Output       neural.Layer   `json:"output"`
	Labels       Mix            `json:"labels"`
	Edges        Mix            `json:"edges"`

	words, questions linear.Index
	vocabulary       *vocabulary
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "network", Version: 1, MadeBy: "nn-train"} }

// Prepare implements doc.Record.
func (m *Model) Prepare() error {
	if err := feature.CheckVersion(m.Features); err != nil {
		return err
	}
	if m.Vectors == nil {
		return errors.New("it has no word vectors")
	}
	m.words, m.questions = linear.NewIndex(m.WordKeys), linear.NewIndex(m.QuestionKeys)
	m.vocabulary = &vocabulary{Vocabulary: m.Vectors.Words}
	hidden := neural.Width(m.hidden())
	return errors.Join(m.Vectors.Prepare(), m.Encoder.Prepare(inputWidth),
		m.Words.Check(m.words.Len(), inputWidth), m.Questions.Check(m.questions.Len(), hidden),
		m.Parts.Prepare(m.Encoder.Out(), parts*hidden), m.Output.Prepare(hidden, neural.Width(m.Outputs)))
}

func (m *Model) hidden() int { return m.Parts.Out() / parts }

func outputs(s *schema.Schema) int { return len(s.Labels) + len(s.Roles) }

func roleOutput(s *schema.Schema, role schema.Role) int { return len(s.Labels) + int(role) }
