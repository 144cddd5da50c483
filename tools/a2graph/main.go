// A2graph gives each sentence a graph of its entities and gold events.
package main

import (
	"errors"
	"sync/atomic"

	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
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
	return `It reads standoff or brat folders, or a stream, and parses documents that have no sentences. It needs no model; one lets it skip sentences that can hold no event.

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
	var projector graph.Projector
	projecting, err := stage.Project(m, &projector, true)
	if err != nil {
		return err
	}
	// A folder for training may hold texts that nobody has annotated yet. They
	// pass as they are: featurize leaves them out of training, and refuses to
	// extract from them.
	var bare, marked atomic.Bool
	if len(t.Models.Models) == 0 {
		projecting = projecting.Unless(func(d *doc.Document) bool {
			if d.Entities == nil && d.Gold == nil {
				bare.Store(true)
				return true
			}
			marked.Store(true)
			return false
		})
	}
	// In brat an empty .ann file is a text in which nothing is marked.
	unmarked := doc.Stage{Uses: doc.EntitiesLayer, Run: func(d *doc.Document) error {
		if d.Entities == nil && d.Raw == nil && standoff.Find(d.Origin).Ann != "" {
			d.Entities = []doc.Entity{}
		}
		return nil
	}}
	if err := env.Filter(in, doc.Chain(unmarked, projecting)); err != nil {
		return err
	}
	if bare.Load() && !marked.Load() {
		return errors.New(`no document has "entities": .a1 or .ann files give that layer, and ner-tag adds it`)
	}
	if projector.Losses.Events > 0 {
		env.Logf("%v", projector.Losses)
	}
	return nil
}
