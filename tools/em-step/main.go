// Em-step is the E-step of EM: it proposes new training graphs.
package main

import (
	"errors"

	"github.com/evpipe/evpipe/lib/em"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type emStep struct {
	cli.Common
	cli.Files
	cli.Models
	Forced bool    `help:"Propose the best graph among those that encode the gold events, not the prediction."`
	Beta   uint    `default:"2" placeholder:"N" help:"With --forced, how many tokens a trigger may move within its annotated words (default: ${default})."`
	Bonus  float32 `placeholder:"X" help:"With --forced, add this to the score for each label and edge, to favour graphs that say an event in every way (default: 0)."`
}

func main() {
	cli.Main("em-step", "Propose the graph that the model prefers, where it differs from the current one.", &emStep{})
}

func (*emStep) Help() string {
	return `One iteration of informed EM is one more stretch of pipe. Without constrain it is plain EM.

    a2graph train/ | featurize | pa-train --passes 5 --checkpoint |
      em-step | constrain --alpha 0.3 --beta 2 --noc | pa-train --passes 1 -o em.model

The proposals of --forced need no constrain. It finds most before the model has memorised its graphs. With these flags it gives edges to all Equiv partners:

    a2graph train/ | featurize | pa-train --passes 1 --revised-weight 1 --checkpoint |
      em-step --forced --bonus 100 --beta 0 | pa-train --passes 19 -o em.model`
}

func (t *emStep) Validate() error {
	switch {
	case !(t.Bonus >= 0 && t.Bonus <= 1000):
		return errors.New("--bonus must be from 0 to 1000")
	case t.Bonus > 0 && !t.Forced:
		return errors.New("--bonus needs --forced")
	}
	return nil
}

func (t *emStep) Run(env *cli.Env) error {
	in, m, err := stage.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	step := em.Step{Schema: m.Schema, Model: &joint.Model{}, Forced: t.Forced, Beta: float64(t.Beta), Bonus: t.Bonus}
	if err := m.Load(step.Model); err != nil {
		return err
	}
	if step.Composer, err = m.Composer(); err != nil {
		return err
	}
	proposing, err := step.Stage()
	if err != nil {
		return m.Blame(err)
	}
	if err = env.Filter(in, proposing); err == nil {
		env.Logf("graphs proposed: %d", step.Proposed.Load())
	}
	return err
}
