package rank

import (
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/eval"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
)

const (
	cost = 0.3
	// rounds is above one because the evidence on an event includes its inner
	// events' scores, which only an earlier round can give.
	rounds = 2
	// It takes so many candidates, and so many right ones, to do better than the rules.
	minExamples, minRight = 500, 100
)

// Train learns from documents with gold events and held-out predictions. It
// returns nil if they give too little to learn from.
func Train(docs []*doc.Document, sch *schema.Schema, composer *compose.Model) (*Model, error) {
	m, s, criterion := &Model{}, compose.NewSentence(sch, composer), eval.PrimaryFor(docs)
	for range rounds {
		data := dataset{shapes: map[string]int32{}}
		for _, d := range docs {
			if err := data.add(m, s, *d, criterion); err != nil {
				return nil, &doc.BadInput{Where: d.Origin, Err: err}
			}
		}
		if len(data.rows) < minExamples || data.right < minRight {
			return nil, nil
		}
		var err error
		if m, err = data.fit(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// dataset numbers the shapes after the other features.
type dataset struct {
	rows   []logistic.Row
	right  int
	shapes map[string]int32
}

// add writes all the candidates into a copy of a document, to have them scored.
func (data *dataset) add(m *Model, s *compose.Sentence, d doc.Document, criterion eval.Criterion) error {
	rows := map[*compose.Event]logistic.Row{}
	events, err := s.Compose(&d, d.HeldOut, func(s *compose.Sentence) []*compose.Event {
		return m.candidates(s, func(e *compose.Event, x features) { rows[e] = data.row(s, e, x) })
	})
	for i, right := range criterion.Correct(&d) {
		row := rows[events[i]]
		if right {
			row.Positive, data.right = 1, data.right+1
		}
		data.rows = append(data.rows, row)
	}
	return err
}

func (data *dataset) row(s *compose.Sentence, e *compose.Event, x features) (row logistic.Row) {
	for feature, value := range x {
		if value != 0 {
			row.Values = append(row.Values, logistic.Value{Feature: int32(feature), X: value})
		}
	}
	eachShape(s, e, func(shape []byte) {
		if _, known := data.shapes[string(shape)]; !known {
			data.shapes[string(shape)] = int32(len(x) + len(data.shapes))
		}
		row.Features = append(row.Features, data.shapes[string(shape)])
	})
	return row
}

func (data *dataset) fit() (*Model, error) {
	fitted, err := logistic.Train(logistic.Problem{Rows: data.rows, Features: len(features{}) + len(data.shapes), Classes: 1}, logistic.Options{C: cost})
	if err != nil {
		return nil, err
	}
	m := &Model{Biases: map[string]float32{}}
	for feature := range len(features{}) {
		m.Weights = append(m.Weights, fitted.Weights.Row(feature)[0])
	}
	for shape, feature := range data.shapes {
		m.Biases[shape] = fitted.Weights.Row(int(feature))[0]
	}
	return m, nil
}
