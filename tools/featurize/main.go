// Featurize adds candidate triggers and edges, with their features.
package main

import (
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
	"github.com/evpipe/evpipe/tools/internal/train"
)

type featurize struct {
	cli.Common
	cli.Files
	cli.Models
	train.Features
	Explain  string `placeholder:"WORD" xor:"report" help:"Write no stream, but the features by name of each candidate trigger with this spelling, and of its edges."`
	Coverage bool   `xor:"report" help:"Write no stream, but the share of gold triggers that the lexicons cover, and their precision."`
}

func main() {
	cli.Main("featurize", "Add candidate triggers and edges, with their features.", &featurize{})
}

func (*featurize) Help() string {
	return `Without a model, it first learns the schema, the merged labels and the clue lexicons from its input, and writes them at the head of its output.

    a2graph train/ | featurize | pa-train -o ge.model
    a2graph devel/ | featurize -m ge.model | decode -m ge.model`
}

func (f *featurize) Run(env *cli.Env) error {
	if f.Explain != "" || f.Coverage {
		env.NotAStream()
	}
	in, m, err := f.open(env)
	if err != nil {
		return err
	}
	if f.Coverage {
		return train.ReportCoverage(env, in, m)
	}
	x, featurizing, err := m.Featurize(env)
	if err != nil {
		return err
	}
	if f.Explain != "" {
		return env.Render(in, doc.Stage{Needs: compose.Needs}, func(buf []byte, d *doc.Document) ([]byte, error) {
			return x.Explain(buf, d, f.Explain)
		})
	}
	return env.Filter(in, featurizing)
}

// open returns the input with the model that was given or, without one, fitted to it.
func (f *featurize) open(env *cli.Env) (*cli.Input, stage.Model, error) {
	in, err := env.Open(f.Files.Files)
	if err != nil {
		return nil, stage.Model{}, err
	}
	if in.Head != nil || len(f.Models.Models) > 0 {
		if f.Features != train.PaperFeatures {
			return nil, stage.Model{}, cli.Usagef("--no-merge, --sieve, --min-reliability and --head-clues shape a new model, and one is given")
		}
		m, err := stage.OpenModel(env, f.Models, in)
		return in, m, err
	}
	corpus, err := train.Collect(env, in, stage.Model{}, doc.Stage{Needs: compose.Needs, Uses: doc.ParserLayer})
	if err == nil {
		err = corpus.FitFeatures(f.Features)
	}
	if err != nil {
		return nil, stage.Model{}, err
	}
	return cli.Replay(corpus.Model.Model, corpus.Docs), corpus.Model, nil
}
