// A2graph gives each sentence a graph of its entities and gold events.
package main

import (
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type a2graph struct {
	cli.Common
	cli.Files
	cli.Models
}

func main() {
	cli.Main("a2graph", "Give each sentence a graph of its entities and any gold events.", &a2graph{})
}

func (*a2graph) Help() string {
	return `It reads standoff or brat folders, or a stream, and parses documents that have no sentences. It needs no model; one lets it skip sentences that can hold no event.

    a2graph train/ | featurize | pa-train -o ge.model`
}

func (t *a2graph) Run(env *cli.Env) error {
	in, err := env.OpenWith(cli.OpenCorpus, t.Files.Files)
	if err != nil {
		return err
	}
	m, err := env.Model(t.Models.Models, in)
	if err != nil {
		return err
	}
	var projector graph.Projector
	projecting, err := stage.Project(m, &projector)
	if err != nil {
		return err
	}
	if err = env.Filter(in, projecting); err == nil && projector.Losses.Events > 0 {
		env.Logf("%v", projector.Losses)
	}
	return err
}
