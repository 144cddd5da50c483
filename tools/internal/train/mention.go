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
	Related    []string `placeholder:"PATH" sep:"none" help:"A corpus that was annotated by other rules, to learn from as well. It may repeat."`
	Unlabelled []string `placeholder:"PATH" sep:"none" help:"Text without annotation, whose names the tagger should learn. It may repeat."`
	Dict       string   `placeholder:"FILE" help:"A table of names, such as HGNC's, for the tagger to know."`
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
	} else {
		in.ReportRepeats()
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
	data := mention.Data{Words: words}
	if data.Docs, err = withEntities(c.env, c.Docs); err != nil {
		return err
	}
	for _, path := range flags.Related {
		docs, err := readRelated(c.env, path)
		if err != nil {
			return err
		}
		data.Related = append(data.Related, docs)
	}
	if len(flags.Unlabelled) > 0 {
		text, err := OpenMentions(c.env, cli.Files{Files: flags.Unlabelled}, cli.Models{})
		if err != nil {
			return err
		}
		data.Unlabelled = text.Docs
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

// withEntities leaves out the documents whose entities were never annotated.
func withEntities(env *cli.Env, all []*doc.Document) ([]*doc.Document, error) {
	docs := slices.DeleteFunc(slices.Clone(all), func(d *doc.Document) bool { return d.Entities == nil })
	if len(docs) == 0 {
		return nil, errors.New(`no document has entities to learn from: training needs .a1 or .ann files, or "entities"`)
	}
	if len(docs) < len(all) {
		env.Warnf("documents left out, as their entities were never annotated: %d of %d", len(all)-len(docs), len(all))
	}
	return docs, nil
}

func readRelated(env *cli.Env, path string) ([]*doc.Document, error) {
	related, err := OpenMentions(env, cli.Files{Files: []string{path}}, cli.Models{})
	if err != nil {
		return nil, err
	}
	docs, err := withEntities(env, related.Docs)
	if err != nil {
		return nil, cli.Blame(path, err)
	}
	return docs, nil
}
