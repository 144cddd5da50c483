// Decode predicts the graph of each sentence.
package main

import (
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type decode struct {
	cli.Common
	cli.Files
	cli.Models
	GoldTriggers bool `help:"Keep the labels of the gold graph, and predict only edges. The output says so."`
}

func main() {
	cli.Main("decode", "Predict each sentence's graph, with probabilities and runners-up.", &decode{})
}

func (*decode) Help() string {
	return `It runs a model from pa-train or lr-train, and drops the features and everything gold.

    a2graph devel/ | featurize -m ge.model | decode -m ge.model | graph2a2 -m ge.model`
}

func (t *decode) Run(env *cli.Env) error {
	in, m, err := stage.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	decoding, err := m.Decode(t.GoldTriggers)
	if err != nil {
		return err
	}
	return env.Filter(in, decoding)
}
