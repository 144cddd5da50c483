package main

import (
	"cmp"
	"sync"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/sink"
	"github.com/evpipe/evpipe/tools/internal/source"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type extract struct {
	cli.Files
	Models []string `name:"model" short:"m" default:"ge" sep:"none" predictor:"model" placeholder:"ge|cg|FILE" help:"A built-in model or a file (default: ${default}). Repeat it to combine records; later ones win."`
	source.Source
	stage.Mentions
	sink.Sink
}

func (*extract) Help() string {
	return `It reads text, CSV, PubMed XML, MEDLINE, PMC JATS, PubTator, BioC, PubAnnotation, brat, standoff, CoNLL-U or JSON lines, and finds the entities where none are given.

    evpipe -m cg --to html -o events.html pubmed26n0001.xml.gz`
}

func (x *extract) run(env *cli.Env) error {
	inner, err := x.Prepare(env)
	if err != nil {
		return err
	}
	in, err := env.OpenWith(x.Opener(env), x.Files.Files)
	if err != nil {
		return err
	}
	in.Head = nil
	records := &stream.Model{}
	for _, name := range x.Models {
		m, err := openModel(env, name)
		if err != nil {
			return err
		}
		records.Merge(m)
	}
	extracting, err := x.chain(env, records, inner != 0)
	if err != nil {
		return err
	}
	return x.Write(env, in, extracting)
}

// chain is ner-tag | a2graph | featurize | decode | the model's composer. With
// keepInner it parses every sentence, and keeps the parses.
func (x *extract) chain(env *cli.Env, records *stream.Model, keepInner bool) (doc.Stage, error) {
	m, err := stage.Load(records)
	if err != nil {
		return doc.Stage{}, err
	}
	extractor, featurizing, err := m.Featurize(env)
	if err != nil {
		return doc.Stage{}, err
	}
	screen := extractor.Screen()
	if keepInner {
		screen = nil
	}
	makers := []func() (doc.Stage, error){
		func() (doc.Stage, error) { return x.Stage(env, records) },
		func() (doc.Stage, error) { return stage.Project(records, &graph.Projector{}, screen) },
		func() (doc.Stage, error) { return featurizing, nil },
		func() (doc.Stage, error) { return m.Decode(false) },
		func() (doc.Stage, error) {
			composer, err := m.Preferred()
			if err != nil {
				return doc.Stage{}, err
			}
			return m.Compose(composer, stage.Composing{Keep: keepInner})
		},
	}
	stages, errs := make([]doc.Stage, len(makers)), make([]error, len(makers))
	var loading sync.WaitGroup
	for i, load := range makers {
		loading.Go(func() { stages[i], errs[i] = load() })
	}
	loading.Wait()
	return doc.Chain(stages...), cmp.Or(errs...)
}
