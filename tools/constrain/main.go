// Constrain removes the proposals of EM that break a constraint.
package main

import (
	"errors"

	"github.com/evpipe/evpipe/lib/em"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type constrain struct {
	cli.Common
	cli.Files
	cli.Models
	Alpha      float64 `placeholder:"A" help:"Least gain in score, as a share of the current graph's (default: 0)."`
	Beta       float64 `default:"inf" placeholder:"N" help:"Most tokens between a trigger and an original one of its type (default: any)."`
	NOC        bool    `name:"noc" help:"Two original triggers of one type may not become one."`
	Anneal     float64 `default:"1" placeholder:"RATE" help:"Soften the constraints: with each pass, multiply alpha by this rate, such as 0.8, and divide beta by it."`
	AnnealFrom int     `default:"5" placeholder:"N" help:"The passes after which annealing starts (default: ${default})."`
	List       bool    `help:"Write no stream, but each accepted proposal for people: its sentence, and what goes and comes."`
}

func main() {
	cli.Main("constrain", "Keep only the proposals that encode the gold events and meet the constraints.", &constrain{})
}

func (*constrain) Help() string {
	return `It reports how many proposals each constraint was the first to reject.

    em-step checkpoint | constrain --alpha 0.3 --beta 2 --noc | pa-train --passes 1 --checkpoint`
}

func (t *constrain) Validate() error {
	if !(t.Alpha >= 0 && t.Beta >= 0 && t.Anneal > 0 && t.Anneal <= 1) {
		return errors.New("--alpha and --beta must be at least 0, and --anneal above 0 and at most 1")
	}
	return nil
}

func (t *constrain) Run(env *cli.Env) error {
	if t.List {
		env.NotAStream()
	}
	in, m, err := stage.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	constraints := em.Constraints{Alpha: t.Alpha, Beta: t.Beta, NonOverlap: t.NOC}
	if checkpoint := (&joint.Model{}); t.Anneal < 1 {
		if err := m.Load(checkpoint); err != nil {
			return err
		}
		constraints = constraints.Softened(t.Anneal, checkpoint.Passes-t.AnnealFrom)
	}
	composer, err := m.Composer()
	if err != nil {
		return err
	}
	judge := em.NewJudge(constraints, m.Schema, composer)
	if t.List {
		err = env.Render(in, judge.Stage(), em.Describe)
	} else {
		err = env.Filter(in, judge.Stage())
	}
	if err == nil {
		env.Logf("%v", judge.Tally)
	}
	return err
}
