// Ner-tag adds entities to documents that have none of the model's classes.
package main

import (
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type nerTag struct {
	cli.Common
	cli.Files
	cli.Models
	stage.Mentions
}

func main() {
	cli.Main("ner-tag", "Find the mentions of entities, where none were given.", &nerTag{})
}

func (*nerTag) Help() string {
	return `Given entities are kept, and their classes mapped to the model's. If none of them is of such a class, the model's own are found beside them. "entities": [] stays empty.

    ingest pubmed.xml.gz | ner-tag -m ge.model --dict hgnc.tsv | a2graph -m ge.model`
}

func (t *nerTag) Run(env *cli.Env) error {
	in, err := env.Open(t.Files.Files)
	if err != nil {
		return err
	}
	m, err := env.Model(t.Models.Models, in)
	if err != nil {
		return err
	}
	tagging, err := t.Stage(env, m)
	if err != nil {
		return err
	}
	return env.Filter(in, tagging)
}
