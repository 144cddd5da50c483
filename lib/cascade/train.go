package cascade

import (
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
)

// Trainer holds the settings of training.
type Trainer struct {
	Schema      *schema.Schema
	Fingerprint string
	Cost        float64 // liblinear's C
	Folds       int
	Workers     int
	// Fitted is called after each of the Fits, possibly from several goroutines.
	Fitted func()
}

// Fits is the number of classifiers that Train fits.
func (t *Trainer) Fits() int { return len(stages) * (t.Folds + 1) }

// Train fits each stage on what the earlier ones predict for documents that they
// have not seen, as they will at extraction. It returns those predictions too.
func (t *Trainer) Train(examples []*learn.Example) (*Model, []learn.Prediction, error) {
	states := make([]*state, len(examples))
	for i, e := range examples {
		states[i] = &state{Example: e}
	}
	folds := learn.Folds(examples, t.Folds)
	m := &Model{Fingerprint: t.Fingerprint, Cost: t.Cost}
	for _, stage := range stages {
		tables := make([]*linear.Table, t.Folds+1) // the last leaves out nothing
		err := learn.Parallel(len(tables), t.Workers, func(fold int) (err error) {
			rest, _ := learn.Split(states, folds, fold)
			tables[fold], err = t.fit(stage, rest)
			t.Fitted()
			return err
		})
		if err != nil {
			return nil, nil, err
		}
		m.Stages[stage] = tables[t.Folds].Store()
		w := newWorker(t.Schema)
		for i, st := range states {
			w.apply(stage, tables[folds[i]], st)
		}
	}
	predictions := make([]learn.Prediction, len(states))
	for i, st := range states {
		predictions[i] = learn.Prediction{Example: st.Example, Graph: st.decide(t.Schema, learn.HeldOutFloor)}
	}
	m.Calibration = learn.Calibrate(predictions, t.Schema)
	return m, predictions, nil
}

func (t *Trainer) fit(stage stage, states []*state) (*linear.Table, error) {
	w, data := newWorker(t.Schema), logistic.NewDataset(stage.classes(t.Schema))
	for _, st := range states {
		gold := st.Import(st.Current(), t.Schema)
		w.each(stage, st, func(at int) {
			data.AddAmong(w.features, w.classes, func(class int) bool { return learn.Has(*stage.picks(&gold), at, class) })
		})
	}
	return data.Fit(t.Cost)
}
