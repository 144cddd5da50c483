package stage

import (
	"fmt"
	"strings"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/mention"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/tools/internal/cli"
)

// Mentions holds the flags of ner-tag. Its zero value is their default.
type Mentions struct {
	Map  []string `placeholder:"FROM=TO" help:"Treat given entities of class FROM as the model's class TO. It may repeat."`
	Dict string   `placeholder:"FILE" help:"Attach identifiers from this table of names, such as HGNC's."`
}

// Stage is the stage of ner-tag.
func (f Mentions) Stage(env *cli.Env, m *stream.Model) (doc.Stage, error) {
	tagger, s := &mention.Model{}, &schema.Schema{}
	a := mention.Annotator{Renames: map[string]string{}, Load: func() (*mention.Model, error) {
		if err := m.Load(tagger); err != nil {
			return nil, fmt.Errorf("cannot look for entities: %w", err)
		}
		return tagger, nil
	}}
	for _, pair := range f.Map {
		from, to, _ := strings.Cut(pair, "=")
		if from, to = strings.TrimSpace(from), strings.TrimSpace(to); from == "" || to == "" {
			return doc.Stage{}, cli.Usagef("--map takes FROM=TO, such as Gene=Protein, not %q", pair)
		}
		a.Renames[from] = to
	}
	var err error
	if m.Has(s) {
		err = m.Load(s)
	} else if !m.Has(tagger) {
		err = m.Load(tagger) // which says what is missing
	}
	if err != nil {
		return doc.Stage{}, err
	}
	if m.Has(s) && len(s.Entities) == 0 && !m.Has(tagger) {
		return doc.Stage{Uses: doc.EntitiesLayer, Run: findNone}, nil
	}
	a.Classes = s.Entities
	if a.Dictionary, err = Dictionary(env, f.Dict); err != nil {
		return doc.Stage{}, err
	}
	return a.Stage()
}

// findNone serves a model whose events take no entities.
func findNone(d *doc.Document) error {
	if d.Entities == nil {
		d.Entities, d.Changed = []doc.Entity{}, d.Changed|doc.EntitiesLayer
	}
	return nil
}

// Dictionary reads a table of names, or returns nil if the path is empty.
func Dictionary(env *cli.Env, path string) (*mention.Dictionary, error) {
	if path == "" {
		return nil, nil
	}
	if err := env.Protect(path); err != nil {
		return nil, err
	}
	f, err := cli.OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return mention.ReadDictionary(f, f.Name)
}
