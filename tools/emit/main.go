// Emit writes a stream in a format for people or for other programs.
package main

import (
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/sink"
)

type emit struct {
	sink.Sink
	cli.Common
	cli.Files
}

func (*emit) Help() string {
	return `For people it writes text (sentences with their events), tsv (a row per event),
network (edges for Cytoscape) and html (one page, with arcs and search). Where a
document has no predicted events it writes the gold, so it also converts corpora.

    ... | graph2a2 -m m | emit --to tsv --min-score 0.5
    ... | graph2a2 -m m | emit --gold devel/ -o errors.html
    ingest train/ | emit --to brat --dir project/`
}

func (t *emit) Run(env *cli.Env) error {
	if _, err := t.Prepare(env); err != nil {
		return err
	}
	in, err := env.Open(t.Files.Files)
	if err != nil {
		return err
	}
	return t.Write(env, in, doc.Stage{})
}

func main() {
	cli.Main("emit", "Write a stream in a format for people or for other programs.", &emit{})
}
