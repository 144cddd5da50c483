// Package train runs the steps of training on a corpus in memory. The trainers
// call one each, and evpipe train calls them in a row.
package train

import (
	"errors"
	"runtime/debug"
	"slices"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

// Corpus is annotated documents, and the model that is being trained on them.
type Corpus struct {
	stage.Model
	Docs []*doc.Document
	env  *cli.Env
}

// Collect applies a stage to the input and keeps the annotated documents.
func Collect(env *cli.Env, in *cli.Input, m stage.Model, first doc.Stage) (*Corpus, error) {
	cli.PrepareHeap()
	unannotated := func(d *doc.Document) bool { return d.Gold == nil }
	first.Uses |= doc.GoldLayer
	if in.Head == nil { // or else the first tool of the training has done so
		in.ReportRepeats()
	}
	docs, err := env.Collect(in, first.Unless(unannotated))
	if err != nil {
		return nil, err
	}
	all := len(docs)
	docs = slices.DeleteFunc(docs, unannotated)
	if len(docs) == 0 {
		return nil, errors.New("the input has no annotated documents: training needs .a2 or .ann files, or a gold layer")
	}
	if len(docs) < all {
		env.Warnf("documents left out, as they were never annotated: %d of %d", all-len(docs), all)
	}
	return &Corpus{m, docs, env}, nil
}

// collectOften is for when most of the memory will be features and weights. They
// hold no pointers, so collecting costs little.
func collectOften() { debug.SetGCPercent(50) }

// Open reads the featurized input of a trainer.
func Open(env *cli.Env, files cli.Files, models cli.Models) (*Corpus, error) {
	in, m, err := stage.Open(env, files, models)
	if err != nil {
		return nil, err
	}
	collectOften()
	return Collect(env, in, m, doc.Stage{Needs: compose.Needs | doc.FeaturesLayer, Uses: doc.TrainingLayers})
}

// Write writes the model and, for a checkpoint, the documents after it.
func (c *Corpus) Write(checkpoint bool) error {
	if checkpoint {
		c.env.Out.CompressFile()
		return c.env.Filter(cli.Replay(c.Model.Model, c.Docs), doc.Stage{})
	}
	return c.env.Out.WriteModel(c.Model.Model, 0)
}

// examples returns the sentences to learn from, and the fingerprint of their features.
func (c *Corpus) examples() ([]*learn.Example, string, error) {
	set := &feature.Set{}
	if err := c.Load(set); err != nil {
		return nil, "", err
	}
	examples, err := learn.Examples(c.Docs, c.Schema, set.Fingerprint)
	return examples, set.Fingerprint, err
}

// nameComposer records which composer suits the model.
func (c *Corpus) nameComposer(name string) error {
	m := &compose.Model{}
	if err := c.Load(m); err != nil {
		return err
	}
	m.Composer = name
	return c.Put(m)
}
