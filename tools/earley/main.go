// Earley composes events from graphs with a probabilistic Earley parser.
package main

import (
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	composer "github.com/evpipe/evpipe/lib/earley"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type earley struct {
	cli.Common
	cli.Files
	cli.Models
	stage.Answers
	stage.Composing
	composer.Options
	Grammar bool `help:"Write the model's grammar, and nothing else."`
	Trees   uint `placeholder:"K" help:"Write no stream, but each sentence with the K best trees of each trigger."`
}

func main() {
	cli.Main("earley", "Compose events from graphs, with a probabilistic Earley parser.", &earley{})
}

func (*earley) Help() string {
	return `Its grammar is learned from the training events, and is part of every model's schema.

    a2graph devel/ | featurize -m cg.model | decode -m cg.model | earley -m cg.model | score --gold devel/`
}

func (t *earley) Run(env *cli.Env) error {
	if t.Dir != "" || t.Grammar || t.Trees > 0 {
		env.NotAStream()
	}
	in, m, err := t.open(env)
	if err != nil {
		return err
	}
	c, err := composer.New(m.Schema, t.Options)
	if err != nil {
		return m.Blame(err)
	}
	switch {
	case t.Grammar:
		_, err := env.Out.Write(c.AppendGrammar(nil))
		return err
	case t.Trees > 0:
		return t.showTrees(env, in, m, c)
	}
	composing, err := m.Compose(c.Compose, t.Composing)
	if err != nil {
		return err
	}
	return t.Write(env, t.Files, in, composing)
}

// open does not wait for input when a model is all that is needed.
func (t *earley) open(env *cli.Env) (*cli.Input, stage.Model, error) {
	if t.Grammar && len(t.Models.Models) > 0 {
		m, err := stage.OpenModel(env, t.Models, nil)
		return nil, m, err
	}
	return stage.Open(env, t.Files, t.Models)
}

func (t *earley) showTrees(env *cli.Env, in *cli.Input, m stage.Model, c *composer.Composer) error {
	learned, err := m.Composer()
	if err != nil {
		return err
	}
	return env.Render(in, doc.Stage{Needs: compose.Needs}, func(buf []byte, d *doc.Document) ([]byte, error) {
		s := compose.NewSentence(m.Schema, learned)
		err := s.Each(d, d.Graph, func() { buf = c.AppendTrees(buf, s, int(min(t.Trees, compose.MaxEvents))) })
		return buf, err
	})
}
