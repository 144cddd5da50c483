package joint

import (
	"errors"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/schema"
)

const (
	// A final model drops the features whose weights are all below leastWeight,
	// and rounds the rest to weightStep.
	leastWeight = 1.0 / 64
	weightStep  = 1.0 / 1024
	// calibrationFolds is the share of the documents, as one in so many, that
	// is held out to calibrate a model when there is no cross-validation.
	calibrationFolds = 4
	leastTrial       = 5 // passes
)

// Trainer trains models on one set of sentences.
type Trainer struct {
	// Workers is how many runs may go on at once.
	Workers int
	// Passed is called after each pass of each run, possibly from several goroutines.
	Passed func()

	fingerprint string
	options     Options
	layout      *layout
	examples    []*learn.Example
	lessons     []*lesson
	run         *run
}

// NewTrainer readies the examples, to be learned with their current graphs.
func NewTrainer(examples []*learn.Example, s *schema.Schema, fingerprint string, o Options) *Trainer {
	t := &Trainer{Passed: func() {}, fingerprint: fingerprint, options: o, layout: newLayout(s), examples: examples}
	t.run = newRun(t.layout)
	for _, e := range examples {
		le, current := &lesson{weight: 1}, e.Import(e.Current(), s)
		le.build(e, s, o.SingleLabel)
		le.target = le.reach(&current)
		if slices.ContainsFunc(e.Doc.History, func(r doc.Revision) bool { return r.Sentence == e.Sentence }) {
			le.weight = o.RevisedWeight
		}
		t.lessons = append(t.lessons, le)
	}
	return t
}

// Resume makes training go on from a checkpoint.
func (t *Trainer) Resume(m *Model) (err error) {
	if !m.IsCheckpoint() {
		return errors.New("a final model cannot be resumed: train with --checkpoint to get one that can")
	}
	if m.Fingerprint != t.fingerprint {
		return errors.New("the checkpoint was trained on other features")
	}
	t.run, err = m.resume(t.layout)
	return err
}

func (t *Trainer) train(r *run, lessons []*lesson, passes, shuffle int) *run {
	for range passes {
		r.pass(lessons, t.layout, t.options, shuffle)
		t.Passed()
	}
	return r
}

func (t *Trainer) record(c learn.Calibration) *Model {
	return &Model{Fingerprint: t.fingerprint, Options: t.options, Passes: t.run.passes, Steps: t.run.steps, Calibration: c}
}

// Checkpoint takes more passes, and returns all that is needed to take yet more.
func (t *Trainer) Checkpoint(passes int) *Model {
	t.train(t.run, t.lessons, passes, 0)
	m := t.record(learn.Uncalibrated)
	m.Nodes, m.NodeSums = t.run.nodes.Store()
	m.Edges, m.EdgeSums = t.run.edges.Store()
	return m
}

// Plan says how a final model is made.
type Plan struct {
	Passes int // more than were taken so far
	// Shuffles is the number of runs, in different orders, whose weights are averaged.
	Shuffles int
	// Folds, if not 0, asks for a held-out prediction for every sentence.
	Folds int
}

// PassesIn is the number of passes that all the runs of a plan will take.
func (t *Trainer) PassesIn(plan Plan) int {
	_, runs, passes := t.trials(plan)
	return plan.Shuffles*(t.run.passes+plan.Passes+runs*passes) - t.run.passes
}

// trials gives the folds of a plan, how many are held out in turn, and the passes
// taken without each. To calibrate, one short run is enough: later passes hardly
// move the scores of new sentences.
func (t *Trainer) trials(plan Plan) (folds, runs, passes int) {
	if passes = t.run.passes + plan.Passes; plan.Folds == 0 {
		return calibrationFolds, 1, min(passes, max(leastTrial, passes/3))
	}
	return plan.Folds, plan.Folds, passes
}

// Finish takes the last passes and returns a final model, with the held-out
// predictions that it was calibrated on.
func (t *Trainer) Finish(plan Plan) (*Model, []learn.Prediction) {
	folds, heldOut, passes := t.trials(plan)
	fold := learn.Folds(t.examples, folds)
	var final weights
	predictions := make([][]learn.Prediction, heldOut)
	_ = learn.Parallel(1+heldOut, t.Workers, func(job int) error { // which cannot fail
		if job == 0 {
			final = t.ensemble(t.train(t.run, t.lessons, plan.Passes, 0), t.lessons, plan.Shuffles)
			return nil
		}
		rest, unseen := learn.Split(t.lessons, fold, job-1)
		first := t.train(newRun(t.layout), rest, passes, 0)
		scorer := Scorer{layout: t.layout, weights: t.ensemble(first, rest, plan.Shuffles), options: t.options}
		for _, le := range unseen {
			predictions[job-1] = append(predictions[job-1], learn.Prediction{Example: le.Example, Graph: scorer.Predict(le.Example, learn.HeldOutFloor, nil)})
		}
		return nil
	})
	all := slices.Concat(predictions...)
	m := t.record(learn.Calibrate(all, t.layout.schema))
	m.Nodes, m.Edges = final.nodes.Store(), final.edges.Store()
	return m, all
}

// ensemble averages a finished run with others of its length, and prunes the result.
func (t *Trainer) ensemble(first *run, lessons []*lesson, shuffles int) weights {
	total := first.mean()
	total.nodes.Scale(1 / float32(shuffles))
	total.edges.Scale(1 / float32(shuffles))
	for shuffle := 1; shuffle < shuffles; shuffle++ {
		mean := t.train(newRun(t.layout), lessons, first.passes, shuffle).mean()
		total.nodes.AddScaled(mean.nodes, 1/float32(shuffles))
		total.edges.AddScaled(mean.edges, 1/float32(shuffles))
	}
	return weights{pruned(total.nodes), pruned(total.edges)}
}

// pruned spares a small table, in which even the weak features are needed.
func pruned(t *linear.Table) *linear.Table {
	const small = 30000
	if t.Len() < small {
		return t.Pruned(weightStep, weightStep)
	}
	return t.Pruned(leastWeight, weightStep)
}
