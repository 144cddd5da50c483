package train

import (
	"errors"
	"slices"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/mention"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/wordvec"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

// Mentions holds the flags of ner-train. Its zero value is their default.
type Mentions struct {
	mention.Options
	Dict string `placeholder:"FILE" help:"A table of names, such as HGNC's, for the tagger to know."`
}

// OpenMentions reads the input of ner-train, which needs no events. The model has
// the records of the input's head, and over them those of the flags.
func OpenMentions(env *cli.Env, files cli.Files, models cli.Models) (*Corpus, error) {
	in, err := env.OpenWith(cli.OpenCorpus, files.Files)
	if err != nil {
		return nil, err
	}
	named, err := env.Model(models.Models, in)
	if err != nil {
		return nil, err
	}
	m := &stream.Model{}
	if in.Head != nil {
		m.Merge(in.Head)
	}
	m.Merge(named)
	docs, err := env.Collect(in, doc.Stage{Uses: segment.Layers})
	return &Corpus{Model: stage.Model{Model: m}, Docs: docs, env: env}, err
}

// Words returns the model's word vectors, or nil if it has none.
func (c *Corpus) Words() (*wordvec.Model, error) {
	words := &wordvec.Model{}
	if !c.Has(words) {
		return nil, nil
	}
	return words, c.Load(words)
}

// Mentions trains the mention tagger on the documents that have entities. The
// word vectors may be nil; the tagger's record holds what it needs of them.
func (c *Corpus) Mentions(flags Mentions, words *wordvec.Model) (err error) {
	data := mention.Data{Words: words, Docs: slices.DeleteFunc(slices.Clone(c.Docs), func(d *doc.Document) bool { return d.Entities == nil })}
	if len(data.Docs) == 0 {
		return errors.New(`no document has entities to learn from: training needs .a1 or .ann files, or "entities"`)
	}
	if all := len(c.Docs); len(data.Docs) < all {
		c.env.Warnf("documents left out, as their entities were never annotated: %d of %d", all-len(data.Docs), all)
	}
	if data.Dictionary, err = stage.Dictionary(c.env, flags.Dict); err != nil {
		return err
	}
	m, heldOut, err := mention.Train(data, flags.Options, c.env.Jobs, c.env.Progress("%", mention.Steps))
	if err != nil {
		return err
	}
	if heldOut.Given > 0 {
		c.env.Logf("mention F of a brief trial, on %d held-out mentions: %.1f", heldOut.Given, heldOut.F())
	}
	return c.Put(m)
}
