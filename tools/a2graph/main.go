// A2graph gives each sentence a graph of its entities and gold events.
package main

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/syntax"
	"github.com/evpipe/evpipe/tools/internal/cli"
	"github.com/evpipe/evpipe/tools/internal/stage"
)

type a2graph struct {
	cli.Common
	cli.Files
	cli.Models
}

func main() {
	cli.Main("a2graph", "Give each sentence a graph of its entities and any gold events.", &a2graph{})
}

func (*a2graph) Help() string {
	return `It reads standoff or brat folders, or a stream, and parses documents that have no sentences. It needs no model; one lets it skip sentences in which it would find no event.

    a2graph train/ | featurize | pa-train -o ge.model`
}

func (t *a2graph) Run(env *cli.Env) error {
	in, err := env.OpenWith(cli.OpenCorpus, t.Files.Files)
	if err != nil {
		return err
	}
	m, err := env.Model(t.Models.Models, in)
	if err != nil {
		return err
	}
	if parser := (&syntax.Model{}); len(t.Models.Models) > 0 && !m.Has(parser) && !m.Has(&schema.Schema{}) {
		return m.Load(parser) // which says what is missing
	}
	screen, err := stage.Screen(env, m)
	if err != nil {
		return err
	}
	var projector graph.Projector
	projecting, err := stage.Project(m, &projector, screen)
	if err != nil {
		return err
	}
	// A folder for training may hold texts that nobody has annotated yet. They
	// pass as they are: featurize leaves them out of training, and refuses to
	// extract from them. In brat, though, such a text may just have no entities.
	var bare, projected atomic.Bool
	passesOver := func(d *doc.Document) bool {
		if d.Untouched {
			d.Entities = []doc.Entity{}
		}
		if d.Entities == nil && d.Gold == nil && len(t.Models.Models) == 0 {
			bare.Store(true)
			return true
		}
		projected.Store(true)
		return false
	}
	if slices.ContainsFunc(t.Files.Files, cli.IsStandoff) {
		in.ReportRepeats()
	}
	if err := env.Filter(in, projecting.Unless(passesOver)); err != nil {
		return err
	}
	if bare.Load() && !projected.Load() {
		return errors.New(`no document has "entities": .a1 or .ann files give that layer, and ner-tag adds it`)
	}
	if projector.Losses.Events > 0 {
		env.Logf("%v", projector.Losses)
	}
	return nil
}
