package stage

import (
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/builtin"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/syntax"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Project is the stage of a2graph. It parses with the model's parser or else the
// built-in one. With skip, and a schema whose events all rest on an entity, it
// passes over the sentences that have none.
func Project(m *stream.Model, projector *graph.Projector, skip bool) (doc.Stage, error) {
	needEntity := false
	if s := (&schema.Schema{}); skip && m.Has(s) {
		if err := m.Load(s); err != nil {
			return doc.Stage{}, err
		}
		needEntity = s.NeedsEntity()
	}
	parser := &syntax.Model{}
	if !m.Has(parser) {
		var err error
		if m, err = cli.EmbeddedModel("the built-in parser", builtin.Syntax); err != nil {
			return doc.Stage{}, err
		}
	}
	if err := m.Load(parser); err != nil {
		return doc.Stage{}, err
	}
	return doc.Chain(doc.Stage{Needs: doc.EntitiesLayer}, parser.Stage(needEntity), projector.Stage()), nil
}
