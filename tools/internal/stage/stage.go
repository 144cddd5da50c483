// Package stage makes each step of extraction from a model. The filters and
// evpipe call these same functions.
package stage

import (
	"errors"
	"sync"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/cascade"
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/rescore"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Model is a model with its schema, which every stage needs.
type Model struct {
	*stream.Model
	Schema *schema.Schema
	// Fitted says that the lexicons were just fitted on the input.
	Fitted bool
}

// Load reads the schema of a model.
func Load(m *stream.Model) (Model, error) {
	s := &schema.Schema{}
	return Model{Model: m, Schema: s}, m.Load(s)
}

// Open opens the input of a filter, and its model: from the flags or else from
// the head of that input.
func Open(env *cli.Env, files cli.Files, models cli.Models) (*cli.Input, Model, error) {
	in, err := env.Open(files.Files)
	if err != nil {
		return nil, Model{}, err
	}
	m, err := OpenModel(env, models, in)
	return in, m, err
}

// OpenModel is Open for an input that is open already.
func OpenModel(env *cli.Env, models cli.Models, in *cli.Input) (Model, error) {
	records, err := env.Model(models.Models, in)
	if err != nil {
		return Model{}, err
	}
	return Load(records)
}

// Featurize returns the model's feature extractor, and the stage of featurize. That
// warns, once for each cause, of documents that the model was not made for.
func (m Model) Featurize(env *cli.Env) (*feature.Extractor, doc.Stage, error) {
	set := &feature.Set{}
	if err := m.Load(set); err != nil {
		return nil, doc.Stage{}, err
	}
	var warned sync.Map
	s := m.Schema // the stage must not keep the records alive
	isNew := func(cause string) bool { _, seen := warned.LoadOrStore(cause, nil); return !seen }
	warn := doc.Stage{Uses: doc.ParserLayer | doc.EntitiesLayer, Run: func(d *doc.Document) error {
		parser, _ := d.ParsedBy()
		if parser != "" && set.Parser != "" && parser != set.Parser && isNew(parser) {
			env.Warnf("%s: the model was trained on parses by %s, not %s: train it again for full accuracy", d.Origin, set.Parser, parser)
		}
		for _, e := range d.Entities {
			if !e.Secondary && s.Class(e.Type) == schema.Unknown && isNew(e.Type) {
				env.Warnf("%s: entities of class %q take part in no event of this model (ner-tag --map renames classes)", d.Origin, e.Type)
			}
		}
		return nil
	}}
	x, err := feature.NewExtractor(s, set)
	if err != nil {
		return nil, doc.Stage{}, m.Blame(err)
	}
	return x, doc.Chain(warn, x.Stage(m.Fitted)), nil
}

// learner is the record of either kind of trained model.
type learner interface {
	doc.Record
	Decoder(*schema.Schema) (*learn.Decoder, error)
}

// Decode is the stage of decode.
func (m Model) Decode(goldTriggers bool) (doc.Stage, error) {
	var record learner = &joint.Model{}
	if other := (&cascade.Model{}); m.Has(other) {
		if m.Has(record) {
			return doc.Stage{}, errors.New("the models hold weights from both pa-train and lr-train: give only one")
		}
		record = other
	}
	if err := m.Load(record); err != nil {
		return doc.Stage{}, err
	}
	decoder, err := record.Decoder(m.Schema)
	if err != nil {
		return doc.Stage{}, m.Blame(err)
	}
	rescoring, err := m.rescore()
	return doc.Chain(decoder.Stage(goldTriggers), rescoring), err
}

// rescore is the network's second opinion, if the model has one.
func (m Model) rescore() (doc.Stage, error) {
	network := &rescore.Model{}
	if !m.Has(network) {
		return doc.Stage{}, nil
	}
	if err := m.Load(network); err != nil {
		return doc.Stage{}, err
	}
	stage, err := network.Stage(m.Schema)
	if err != nil {
		return stage, m.Blame(err)
	}
	return stage, nil
}

// Composer returns what the model has learned about composing, or nil if it has not been trained yet.
func (m Model) Composer() (*compose.Model, error) {
	record := &compose.Model{}
	if !m.Has(record) {
		return nil, nil
	}
	return record, m.Load(record)
}
