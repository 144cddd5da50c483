package main

import (
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/wordvec"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/source"
	"github.com/evpipe/evpipe/tools/internal/stage"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type training struct {
	cli.Files
	source.Source
	Sieve bool   `help:"Make the model faster, for a little accuracy: it passes over what is very unlikely."`
	Seed  uint64 `default:"1" placeholder:"N" help:"Seed of the random numbers (default: ${default})."`
}

func (*training) Help() string {
	return `It learns the entity classes, event types, roles and modifiers from the annotations, with our most accurate recipe.

    evpipe train my-brat-project/ -o my.model`
}

func (t *training) run(env *cli.Env) error {
	if env.Out.IsTerminal() {
		return cli.Usagef("say where the model goes, with -o FILE")
	}
	in, err := env.OpenWith(t.Opener(env), t.Files.Files)
	if err != nil {
		return err
	}
	words, err := openModel(env, "words")
	if err != nil {
		return err
	}
	vectors := &wordvec.Model{}
	if err := words.Load(vectors); err != nil {
		return err
	}
	projecting, err := stage.Project(&stream.Model{}, &graph.Projector{}, nil)
	if err != nil {
		return err
	}
	corpus, err := train.Collect(env, in, stage.Model{}, projecting)
	if err != nil {
		return err
	}
	if err := corpus.Recipe(vectors, t.Seed, t.Sieve); err != nil {
		return err
	}
	return corpus.Write(false)
}
