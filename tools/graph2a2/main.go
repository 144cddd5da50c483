// Graph2a2 composes events from graphs by rules.
package main

import (
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type graph2a2 struct {
	cli.Common
	cli.Files
	cli.Models
	stage.Answers
	stage.Composing
	NoRanker bool `help:"Compose by the rules even if the model has a ranker."`
}

func main() { cli.Main("graph2a2", "Compose events from graphs, by rules.", &graph2a2{}) }

func (*graph2a2) Help() string {
	return `It breaks cycles, drops what the schema forbids, and makes an event of each group of arguments that go together. With a model from rank-train it scores every likely event whole instead.

    a2graph devel/ | featurize -m ge.model | decode -m ge.model | graph2a2 -m ge.model | score --gold devel/`
}

func (t *graph2a2) Run(env *cli.Env) error {
	if t.Dir != "" {
		env.NotAStream()
	}
	in, m, err := stage.Open(env, t.Files, t.Models)
	if err != nil {
		return err
	}
	composer := compose.Rules
	if !t.NoRanker {
		if composer, err = m.Ranked(); err != nil {
			return err
		}
	}
	composing, err := m.Compose(composer, t.Composing)
	if err != nil {
		return err
	}
	return t.Write(env, t.Files, in, composing)
}
