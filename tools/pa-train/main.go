// Pa-train trains the joint model by the averaged passive-aggressive algorithm.
package main

import (
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type paTrain struct {
	cli.Common
	cli.Files
	cli.Models
	train.Joint
	Checkpoint bool `help:"Write all that resuming needs: the raw weights, and the documents after them."`
}

func main() {
	cli.Main("pa-train", "Train the joint model of triggers and arguments.", &paTrain{})
}

func (*paTrain) Help() string {
	return `If the input is a checkpoint, training goes on from it, with its settings, and adopts the proposals that em-step and constrain have left.

    a2graph train/ | featurize | pa-train --passes 20 -o ge.model`
}

func (t *paTrain) Run(env *cli.Env) error {
	corpus, err := train.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	if err := corpus.Joint(t.Joint, t.Checkpoint); err != nil {
		return err
	}
	return corpus.Write(t.Checkpoint)
}
