package stage

import (
	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/builtin"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/syntax"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Project is the stage of a2graph. It parses, with the model's parser or else the
// built-in one, the sentences that pass a screen, which may be nil.
func Project(m *stream.Model, projector *graph.Projector, screen *doc.Screen) (doc.Stage, error) {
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
	return doc.Chain(doc.Stage{Needs: doc.EntitiesLayer}, parser.Stage(screen), projector.Stage()), nil
}

// Screen returns the screen of a model of events. It is nil for any other model,
// and for one that needs every sentence.
func Screen(env *cli.Env, records *stream.Model) (*doc.Screen, error) {
	if !records.Has(&feature.Set{}) {
		return nil, nil
	}
	m, err := Load(records)
	if err != nil {
		return nil, err
	}
	extractor, _, err := m.Featurize(env)
	if err != nil {
		return nil, err
	}
	return extractor.Screen(), nil
}
