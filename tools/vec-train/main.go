// Command vec-train learns word vectors from unlabelled text.
package main

import (
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/wordvec"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

type tool struct {
	cli.Common
	cli.Files
	wordvec.Options
}

func (*tool) Help() string {
	return `It reads only the text of each document, and needs millions of words.

  ingest pubmed/ | vec-train -o words.model
  dep-train --words words.model -o syntax.model treebank.conllu`
}

func (t *tool) Run(env *cli.Env) error {
	in, err := env.Open(t.Files.Files)
	if err != nil {
		return err
	}
	var corpus wordvec.Corpus
	if err := env.Each(in, doc.Stage{}, func(d *doc.Document) error { corpus.Add(d); return nil }); err != nil {
		return err
	}
	words, err := wordvec.Train(&corpus, t.Options, env.Progress("passes", t.Passes))
	if err != nil {
		return err
	}
	env.Logf("%d words", len(words.Words.Keys()))
	var model stream.Model
	if err := model.Put(words); err != nil {
		return err
	}
	return env.Out.WriteModel(&model, 0)
}

func main() { cli.Main("vec-train", "Learn word vectors from unlabelled text.", &tool{}) }
