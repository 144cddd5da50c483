package train

import (
	"errors"
	"fmt"

	"github.com/evpipe/evpipe/lib/cascade"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/lib/learn"
)

const maxFolds = 100

var errFolds = fmt.Errorf("--folds must be from 2 to %d", maxFolds)

// Cascade holds the flags of lr-train.
type Cascade struct {
	Cost  float64 `short:"C" default:"0.5" placeholder:"C" help:"Weight of the loss against the L2 penalty, as in liblinear (default: ${default})."`
	Folds int     `default:"4" placeholder:"K" help:"Folds of the held-out predictions that later stages train on (default: ${default})."`
}

// Validate is called by kong.
func (f *Cascade) Validate() error {
	if !(f.Cost > 0 && f.Cost < 1e6) {
		return errors.New("--cost must be above 0")
	}
	if f.Folds < 2 || f.Folds > maxFolds {
		return errFolds
	}
	return nil
}

// Cascade trains the cascade, and gives each document its held-out predictions.
func (c *Corpus) Cascade(flags Cascade) error {
	examples, fingerprint, err := c.examples()
	if err != nil {
		return err
	}
	t := cascade.Trainer{Schema: c.Schema, Fingerprint: fingerprint, Cost: flags.Cost, Folds: flags.Folds, Workers: c.env.Jobs}
	t.Fitted = c.env.Progress("classifiers", t.Fits())
	m, heldOut, err := t.Train(examples)
	if err != nil {
		return err
	}
	learn.SetHeldOut(c.Docs, heldOut, c.Schema, &m.Calibration)
	c.Remove(&joint.Model{})
	c.forgetStack()
	return errors.Join(c.Put(m), c.nameComposer("earley"))
}
