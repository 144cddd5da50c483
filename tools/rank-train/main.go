// Rank-train trains the ranker of whole events.
package main

import (
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type rankTrain struct {
	cli.Common
	cli.Files
	cli.Models
	Checkpoint bool `help:"Write the documents after the model."`
}

func main() {
	cli.Main("rank-train", "Train the ranker with which graph2a2 scores whole events, in place of its rules.", &rankTrain{})
}

func (*rankTrain) Help() string {
	return `It needs a learner's held-out predictions.

    a2graph train/ | featurize | pa-train --folds 4 --checkpoint | rank-train -o ge.model`
}

func (t *rankTrain) Run(env *cli.Env) error {
	corpus, err := train.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	if err := corpus.Rank(); err != nil {
		return err
	}
	return corpus.Write(t.Checkpoint)
}
