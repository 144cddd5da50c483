// Lr-train trains the cascade of logistic regressions.
package main

import (
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type lrTrain struct {
	cli.Common
	cli.Files
	cli.Models
	train.Cascade
	Checkpoint bool `help:"Write the documents after the model, with their held-out predictions."`
}

func main() {
	cli.Main("lr-train", "Train the cascade: triggers, their edges to entities, and edges between events.", &lrTrain{})
}

func (*lrTrain) Help() string {
	return `Each stage is an L2-regularised logistic regression, trained on held-out predictions of the stages before it.

    a2graph train/ | featurize | lr-train -o cg.model`
}

func (t *lrTrain) Run(env *cli.Env) error {
	corpus, err := train.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	if err := corpus.Cascade(t.Cascade); err != nil {
		return err
	}
	return corpus.Write(t.Checkpoint)
}
