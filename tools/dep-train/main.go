// Command dep-train trains a tagger, lemmatiser and parser on treebanks.
package main

import (
	"fmt"
	"slices"

	"github.com/evpipe/evpipe/formats/conllu"
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/syntax"
	"github.com/evpipe/evpipe/lib/wordvec"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

type tool struct {
	cli.Common
	cli.Files
	Words    string   `placeholder:"FILE" help:"Word vectors from vec-train."`
	Teachers []string `name:"teacher" placeholder:"FILE" sep:"none" and:"teaching" help:"A larger model of the same treebanks, to imitate on --text. May repeat."`
	Text     []string `placeholder:"FILE" sep:"none" and:"teaching" help:"A stream of unlabelled documents. May repeat."`
	syntax.Options
}

func (*tool) Help() string {
	return `Each file is a treebank in CoNLL-U. Where their conventions differ, the model follows the first.

  cat treebank/*.conllu | dep-train -o syntax.model
  ingest paper.txt | dep-parse -m syntax.model`
}

func (t *tool) Run(env *cli.Env) error {
	data, err := t.load(env)
	if err != nil {
		return err
	}
	trained, err := syntax.Train(data, t.Options, env.Progress("passes", t.Passes))
	if err != nil {
		return err
	}
	env.Logf("%s: %d words, %d tags, %d labels", trained.Name(), len(trained.UsualTags), len(trained.Tags), len(trained.Labels))
	var model stream.Model
	if err := model.Put(trained); err != nil {
		return err
	}
	return env.Out.WriteModel(&model, 0)
}

func (t *tool) load(env *cli.Env) (data syntax.Data, err error) {
	treebanks := slices.Collect(slices.Chunk(t.Files.Files, 1))
	if len(treebanks) == 0 {
		treebanks = [][]string{nil} // stdin
	}
	for _, path := range treebanks {
		trees, err := readTreebank(env, path)
		if err != nil {
			return data, err
		}
		data.Treebanks = append(data.Treebanks, trees)
	}
	if t.Words != "" {
		data.Words = &wordvec.Model{}
		if err := loadRecord(env, t.Words, data.Words); err != nil {
			return data, err
		}
	}
	for i, path := range t.Teachers {
		data.Teachers = append(data.Teachers, &syntax.Model{})
		if err := loadRecord(env, path, data.Teachers[i]); err != nil {
			return data, err
		}
	}
	if len(t.Text) == 0 {
		return data, nil
	}
	in, err := env.Open(t.Text)
	if err != nil {
		return data, err
	}
	err = env.Each(in, doc.Stage{}, func(d *doc.Document) error { data.AddText(d); return nil })
	return data, err
}

func readTreebank(env *cli.Env, paths []string) (trees []syntax.Tree, err error) {
	in, err := env.OpenWith(cli.OpenAs(conllu.Read), paths)
	if err != nil {
		return nil, err
	}
	err = cli.Map(env, in, doc.Stage{}, syntax.Trees, func(more []syntax.Tree) error { trees = append(trees, more...); return nil })
	if err == nil && len(trees) == 0 {
		err = fmt.Errorf("%s: the treebank has no sentences", append(paths, cli.Stdin)[0])
	}
	return trees, err
}

func loadRecord(env *cli.Env, path string, record doc.Record) error {
	model, err := env.Model([]string{path}, nil)
	if err != nil {
		return err
	}
	return model.Load(record)
}

func main() { cli.Main("dep-train", "Train a tagger, lemmatiser and parser on treebanks.", &tool{}) }
