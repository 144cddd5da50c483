// Package cascade is the pipeline of logistic regressions of Tran and others:
// triggers first, then their edges to entities, then their edges to other
// triggers. Each stage sees what the earlier ones predicted.
package cascade

import (
	"errors"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/schema"
)

// Model is the record of a trained cascade.
type Model struct {
	Fingerprint string            `json:"fingerprint"`
	Cost        float64           `json:"cost"`
	Calibration learn.Calibration `json:"calibration"`
	// Stages have a column for each label (the first) or role (the others).
	Stages [len(stages)]*linear.Stored `json:"stages"`
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "cascade", Version: 1, MadeBy: "lr-train"} }

// Prepare implements doc.Record. The weights are checked when they are unpacked.
func (*Model) Prepare() error { return nil }

// Decoder readies the model for prediction.
func (m *Model) Decoder(s *schema.Schema) (*learn.Decoder, error) {
	var tables [len(stages)]*linear.Table
	for i, stage := range stages {
		var err error
		if tables[i], err = m.Stages[i].Table(); err != nil {
			return nil, err
		}
		if tables[i].Width() != linear.Width(stage.classes(s)) {
			return nil, errors.New("the model's weights belong to another schema")
		}
	}
	return &learn.Decoder{
		Schema: s, Fingerprint: m.Fingerprint, Calibration: m.Calibration, Needs: doc.EntitiesLayer | doc.SentencesLayer,
		NewPredictor: func() learn.Predictor { return &predictor{newWorker(s), tables} },
	}, nil
}

type predictor struct {
	*worker
	tables [len(stages)]*linear.Table
}

// Predict implements learn.Predictor.
func (p *predictor) Predict(e *learn.Example, floor float32, given *learn.Graph) learn.Graph {
	st := state{Example: e}
	for i, stage := range stages {
		if i == 0 && given != nil {
			for _, pick := range given.Labels {
				st.guessed.Labels = append(st.guessed.Labels, learn.Pick{At: pick.At, As: pick.As, Score: certain})
			}
		} else {
			p.apply(stage, p.tables[i], &st)
		}
	}
	if given != nil {
		st.insist(p.schema)
	}
	return st.decide(p.schema, floor)
}
