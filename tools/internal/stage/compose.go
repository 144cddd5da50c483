package stage

import (
	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/earley"
	"github.com/evpipe/evpipe/lib/rank"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Composing holds the flags of both composers. Its zero value is their default.
type Composing struct {
	RuleGroups  bool `help:"Group arguments by the rules alone, not as the model has learned to."`
	NoModifiers bool `help:"Add no Negation, Speculation or other modifiers."`
	Keep        bool `help:"Keep the sentences and the graph in the output."`
}

// Compose is the stage of a composer.
func (m Model) Compose(composer compose.Composer, flags Composing) (doc.Stage, error) {
	learned, err := m.Composer()
	if learned != nil && flags.RuleGroups {
		learned.GroupByRules()
	}
	if learned != nil && flags.NoModifiers {
		learned.OmitModifiers()
	}
	return compose.Stage(m.Schema, learned, composer, flags.Keep), err
}

// Ranked returns the composer of graph2a2: the model's ranker, or else the rules.
func (m Model) Ranked() (compose.Composer, error) {
	if ranker := (&rank.Model{}); m.Has(ranker) {
		return ranker.Compose, m.Load(ranker)
	}
	return compose.Rules, nil
}

// Preferred returns the composer that the model names, with its default settings.
func (m Model) Preferred() (compose.Composer, error) {
	learned, err := m.Composer()
	if err != nil {
		return nil, err
	}
	if learned == nil || learned.Composer != "earley" {
		return m.Ranked()
	}
	c, err := earley.New(m.Schema, earley.Defaults)
	return c.Compose, err
}

// Answers is the flag that says where a composer writes.
type Answers struct {
	Dir string `placeholder:"OUT" help:"Write an .a2 file for each document into this folder, in place of a stream."`
}

// Write runs a composer's stage. What it writes is a result, so no model heads it.
func (a Answers) Write(env *cli.Env, files cli.Files, in *cli.Input, composing doc.Stage) error {
	if in.Head = nil; a.Dir == "" {
		return env.Filter(in, composing)
	}
	dir, err := env.OpenDir(a.Dir, files.Files)
	if err != nil {
		return err
	}
	return dir.Render(in, composing, func(d *doc.Document) ([]cli.Part, error) {
		return []cli.Part{{Ext: ".a2", Content: standoff.AppendA2(nil, d)}}, nil
	})
}
