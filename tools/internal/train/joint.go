package train

import (
	"cmp"
	"errors"

	"github.com/evpipe/evpipe/lib/cascade"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/em"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/lib/learn"
)

// Joint holds the flags of pa-train. Those that are nil take their values from
// the checkpoint, or else from the paper.
type Joint struct {
	Passes        int      `default:"20" placeholder:"N" help:"Passes over the sentences, on top of a checkpoint's (default: ${default})."`
	Seed          *uint64  `placeholder:"N" help:"Seed of the order of the sentences (default: 1)."`
	SingleLabel   *bool    `help:"Allow a token only one label."`
	Consistent    *bool    `help:"Model 2: the target of an edge must be an entity or have a label."`
	MaxLoss       *bool    `help:"Update against the graph whose score and loss add up to most, not against the prediction."`
	MaxStep       *float32 `placeholder:"X" help:"Bound the size of an update, as in PA-I (default: no bound)."`
	MissCost      *float32 `placeholder:"X" help:"Loss of a missed label or edge, where a false one costs 1 (default: 3.8)."`
	RevisedWeight *float32 `placeholder:"X" help:"Factor on the loss of a sentence whose graph EM has replaced (default: 10)."`
	Shuffles      int      `default:"1" placeholder:"N" help:"Average the weights of so many runs. The result cannot be resumed."`
	Folds         int      `placeholder:"K" help:"Give each document held-out predictions by K-fold cross-validation, for nn-train and rank-train. The result cannot be resumed."`
}

// Validate is called by kong.
func (f *Joint) Validate() error {
	switch positive := func(x *float32) bool { return x == nil || *x > 0 && *x < 1e6 }; {
	case f.Passes < 0 || f.Shuffles < 1:
		return errors.New("--passes must be at least 0, and --shuffles at least 1")
	case f.Folds < 0 || f.Folds == 1 || f.Folds > maxFolds:
		return errFolds
	case !positive(f.MissCost) || !positive(f.RevisedWeight) || !positive(f.MaxStep):
		return errors.New("--miss-cost, --revised-weight and --max-step must be above 0")
	}
	return nil
}

func (f *Joint) over(o joint.Options) joint.Options {
	return joint.Options{
		Seed: *cmp.Or(f.Seed, &o.Seed), SingleLabel: *cmp.Or(f.SingleLabel, &o.SingleLabel), Consistent: *cmp.Or(f.Consistent, &o.Consistent),
		MaxLoss: *cmp.Or(f.MaxLoss, &o.MaxLoss), MaxStep: *cmp.Or(f.MaxStep, &o.MaxStep),
		MissCost: *cmp.Or(f.MissCost, &o.MissCost), RevisedWeight: *cmp.Or(f.RevisedWeight, &o.RevisedWeight),
	}
}

// Joint adopts any proposals and trains the joint model, from the checkpoint if
// the model is one. It leaves a checkpoint if that is wanted and possible.
func (c *Corpus) Joint(flags Joint, checkpoint bool) error {
	for _, d := range c.Docs {
		em.Adopt(d)
		d.Drop(doc.HeldOutLayer)
	}
	if moved, rewired := em.Updates(c.Docs); moved+rewired > 0 {
		c.env.Logf("graphs updated so far: %d (moved triggers: %d, changed edges: %d)", moved+rewired, moved, rewired)
	}
	t, err := c.jointTrainer(flags)
	if err != nil {
		return err
	}
	var m *joint.Model
	if plan := (joint.Plan{Passes: flags.Passes, Shuffles: flags.Shuffles, Folds: flags.Folds}); checkpoint && plan.Shuffles == 1 && plan.Folds == 0 {
		t.Passed = c.env.Progress("passes", flags.Passes)
		m = t.Checkpoint(flags.Passes)
	} else {
		var heldOut []learn.Prediction
		t.Passed = c.env.Progress("passes", t.PassesIn(plan))
		if m, heldOut = t.Finish(plan); plan.Folds > 0 {
			learn.SetHeldOut(c.Docs, heldOut, c.Schema, &m.Calibration)
		}
	}
	c.Remove(&cascade.Model{})
	c.forgetStack()
	return errors.Join(c.Put(m), c.nameComposer("graph2a2"))
}

func (c *Corpus) jointTrainer(flags Joint) (*joint.Trainer, error) {
	examples, fingerprint, err := c.examples()
	if err != nil {
		return nil, err
	}
	before := &joint.Model{Options: joint.Defaults}
	resuming := c.Has(before)
	if resuming {
		if err := c.Load(before); err != nil {
			return nil, err
		}
	} else if flags.Passes == 0 {
		return nil, errors.New("--passes 0 only finishes a checkpoint, and the input is none")
	}
	t := joint.NewTrainer(examples, c.Schema, fingerprint, flags.over(before.Options))
	if t.Workers = c.env.Jobs; resuming {
		if err := t.Resume(before); err != nil {
			return nil, c.Blame(err)
		}
	}
	return t, nil
}
