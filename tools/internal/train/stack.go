package train

import (
	"errors"
	"fmt"

	"github.com/evpipe/evpipe/lib/rank"
	"github.com/evpipe/evpipe/lib/rescore"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// Network holds the flags of nn-train.
type Network struct {
	Passes int    `default:"12" placeholder:"N" help:"Passes over the sentences (default: ${default})."`
	Folds  int    `default:"4" placeholder:"K" help:"Folds of the cross-validation that the two opinions are mixed by (default: ${default})."`
	Seed   uint64 `default:"1" placeholder:"N" help:"Seed of the random numbers (default: ${default})."`
}

// Validate is called by kong.
func (f *Network) Validate() error {
	if f.Passes < 1 {
		return errors.New("--passes must be at least 1")
	}
	if f.Folds < 2 || f.Folds > maxFolds {
		return errFolds
	}
	return nil
}

// Network trains the second opinion, and applies it to the held-out predictions.
func (c *Corpus) Network(flags Network, vectors *wordvec.Model) error {
	if err := c.needHeldOut(); err != nil {
		return err
	}
	if c.Has(&rescore.Model{}) {
		return errors.New("the input has been through nn-train already")
	}
	t := rescore.Trainer{Schema: c.Schema, Vectors: vectors, Passes: flags.Passes, Folds: flags.Folds, Seed: flags.Seed, Workers: c.env.Jobs}
	t.Passed = c.env.Progress("passes", t.PassesIn())
	m, err := t.Train(c.Docs)
	if err != nil {
		return err
	}
	if m == nil {
		c.env.Logf("too few events to judge a second opinion by: the learner will decide alone")
		return nil
	}
	c.env.Logf("weight of the network against the learner: %.2f to %.2f on labels, %.2f to %.2f on edges",
		m.Labels.Network, m.Labels.Learner, m.Edges.Network, m.Edges.Learner)
	c.forgetStack()
	return c.Put(m)
}

// Rank trains the ranker on the held-out predictions.
func (c *Corpus) Rank() error {
	composer, err := c.Composer()
	if err = errors.Join(err, c.needHeldOut()); err != nil {
		return err
	}
	m, err := rank.Train(c.Docs, c.Schema, composer)
	if err != nil {
		return err
	}
	if m == nil {
		c.env.Logf("too few events to learn a ranker from: rules will compose them")
		return nil
	}
	return errors.Join(c.Put(m), c.nameComposer("graph2a2"))
}

// forgetStack removes what was fitted to the predictions of earlier weights.
func (c *Corpus) forgetStack() { c.Remove(&rescore.Model{}, &rank.Model{}) }

func (c *Corpus) needHeldOut() error {
	for _, d := range c.Docs {
		if d.HeldOut == nil {
			return fmt.Errorf(`%s: document %q has no "held_out": pa-train --folds 4 --checkpoint adds that layer, and so does lr-train --checkpoint`, d.Origin, d.ID)
		}
	}
	return nil
}
