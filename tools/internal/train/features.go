package train

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

// Features holds the flags with which featurize fits a model.
type Features struct {
	NoMerge bool `help:"Give nested events on one trigger no merged label."`
	Sieve   bool `help:"Learn a cheap first pass, which drops the least likely sentences, triggers and edges. That makes extraction faster."`
	lexicon.Options
}

// PaperFeatures are the defaults of those flags.
var PaperFeatures = Features{Options: lexicon.Options{MinReliability: 0.01}}

// Validate is called by kong.
func (f *Features) Validate() error {
	if !(f.MinReliability >= 0 && f.MinReliability <= 1) {
		return errors.New("--min-reliability must be from 0 to 1")
	}
	return nil
}

// FitFeatures starts a model with what follows from the gold alone: the schema,
// the lexicons, and how composers group arguments and find modifiers.
func (c *Corpus) FitFeatures(flags Features) error {
	s, err := schema.Fit(c.Docs, !flags.NoMerge)
	if err != nil {
		return err
	}
	composer, err := compose.Fit(c.Docs, s)
	if err != nil {
		return err
	}
	c.Model = stage.Model{Model: &stream.Model{}, Schema: s, Fitted: true}
	set := feature.NewSet(c.Docs, s, lexicon.Fit(c.Docs, s, flags.Options))
	if flags.Sieve {
		if err := set.FitSieve(c.Docs, s); err != nil {
			return err
		}
	}
	composer.Fingerprint = set.Fingerprint
	c.warnOfValues()
	return c.Put(s, composer, set)
}

// warnOfValues names the events' attributes that have values, since a user who
// marks negation so would otherwise never learn why it is missed.
func (c *Corpus) warnOfValues() {
	counts := map[string]int{}
	for _, d := range c.Docs {
		for _, r := range d.Gold.Remarks {
			if r.Kind == doc.Attribute && slices.ContainsFunc(d.Gold.Events, func(e doc.Event) bool { return e.ID == r.Ref }) {
				counts[r.Type]++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		c.env.Warnf("the attribute %s of %d events is not learned, as it has values: only binary ones are", name, counts[name])
	}
}

// Featurize gives the documents their features.
func (c *Corpus) Featurize() error {
	_, featurizing, err := c.Model.Featurize(c.env)
	if err == nil {
		c.Docs, err = c.env.Collect(cli.Replay(nil, c.Docs), featurizing)
	}
	return err
}

// ReportCoverage writes how well a model's lexicons find the gold triggers of the input.
func ReportCoverage(env *cli.Env, in *cli.Input, m stage.Model) error {
	set := &feature.Set{}
	if err := m.Load(set); err != nil {
		return err
	}
	if err := set.Lexicon.Check(len(m.Schema.Labels)); err != nil {
		return m.Blame(err)
	}
	c, err := Collect(env, in, m, doc.Stage{Needs: compose.Needs})
	if err != nil {
		return err
	}
	n := set.Lexicon.Measure(c.Docs, m.Schema)
	_, err = fmt.Fprintf(env.Out, "coverage\t%.2f\nprecision\t%.2f\n",
		100*float64(n.Covered)/float64(max(n.Triggers, 1)), 100*float64(n.Right)/float64(max(n.Guesses, 1)))
	return err
}
