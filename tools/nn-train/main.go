// Nn-train trains a neural second opinion on a learner's graphs.
package main

import (
	"github.com/evpipe/evpipe/lib/wordvec"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type nnTrain struct {
	cli.Common
	cli.Files
	cli.Models
	train.Network
	Words      string `required:"" placeholder:"FILE" help:"Word vectors, from vec-train or from 'evpipe models words'."`
	Checkpoint bool   `help:"Write the documents after the model, with their held-out predictions rescored."`
}

func main() {
	cli.Main("nn-train", "Train a small neural network that gives decode a second opinion.", &nnTrain{})
}

func (*nnTrain) Help() string {
	return `It needs a learner's held-out predictions.

    evpipe models words > words.model
    a2graph train/ | featurize | pa-train --folds 4 --checkpoint | nn-train --words words.model -o ge.model`
}

func (t *nnTrain) Run(env *cli.Env) error {
	words, err := env.Model([]string{t.Words}, nil)
	if err != nil {
		return err
	}
	vectors := &wordvec.Model{}
	if err := words.Load(vectors); err != nil {
		return err
	}
	corpus, err := train.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	if err := corpus.Network(t.Network, vectors); err != nil {
		return err
	}
	return corpus.Write(t.Checkpoint)
}
