package mention

import (
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
)

// Annotator makes a document's entities fit for a model of events.
type Annotator struct {
	// Load returns the tagger. It is called once, in the background, and only a
	// document that needs the tagger waits for it, or fails with it.
	Load func() (*Model, error)
	// Classes are those of the events' model. If there are none, the tagger's count.
	Classes []string
	// Renames maps classes of the input to the model's, before any default does.
	Renames    map[string]string
	Dictionary *Dictionary // optional
}

// annotation is an Annotator at work.
type annotation struct {
	model      func() (*Model, error)
	classes    func() (*classMap, error)
	dictionary *Dictionary
}

// Stage maps the classes of given entities, finds mentions unless some of those
// are of the model's classes, and attaches identifiers.
func (a Annotator) Stage() (doc.Stage, error) {
	run := annotation{model: sync.OnceValues(a.Load), dictionary: a.Dictionary}
	run.classes = sync.OnceValues(func() (*classMap, error) {
		own := a.Classes
		if len(own) == 0 {
			m, err := run.model()
			if err != nil {
				return nil, err
			}
			own = m.Classes
		}
		classes := newClassMap(own)
		return classes, classes.rename(a.Renames)
	})
	go func() { _, _ = run.model() }()
	if len(a.Renames) > 0 { // a mistake in them is no document's fault
		if _, err := run.classes(); err != nil {
			return doc.Stage{}, err
		}
	}
	return doc.Stage{Uses: segment.Layers | doc.EventsLayer | doc.GoldLayer, Run: run.annotate}, nil
}

func (a annotation) annotate(d *doc.Document) error {
	isGiven := func(e doc.Entity) bool { return !e.Secondary }
	if d.Entities != nil && !slices.ContainsFunc(d.Entities, isGiven) {
		return nil
	}
	classes, err := a.classes()
	if err != nil {
		return err
	}
	if !mapClasses(d, classes) {
		if err := a.tag(d, classes); err != nil {
			return err
		}
	}
	if a.dictionary != nil {
		a.identify(d, classes)
	}
	return nil
}

// mapClasses reports whether any given entity is of one of the model's classes.
func mapClasses(d *doc.Document, classes *classMap) (used bool) {
	for i := range d.Entities {
		if e := &d.Entities[i]; !e.Secondary {
			class, ok := classes.of(e.Type)
			if used = used || ok; class != e.Type {
				e.Type, d.Changed = class, d.Changed|doc.EntitiesLayer
			}
		}
	}
	return used
}

func (a annotation) tag(d *doc.Document, classes *classMap) error {
	m, err := a.model()
	if err != nil {
		return err
	}
	found := m.Find(d)
	for i := range found {
		found[i].Type, _ = classes.of(found[i].Type) // the tagger may come from another corpus
	}
	number(d, found)
	if d.Changed |= doc.EntitiesLayer; d.Entities == nil {
		d.Entities = found
	} else {
		d.Entities = append(d.Entities, found...)
	}
	return nil
}

// identify gives identifiers to the entities that have none. An entry without a
// class is a gene, or anything if the model has no genes.
func (a annotation) identify(d *doc.Document, classes *classMap) {
	for i := range d.Entities {
		e := &d.Entities[i]
		if e.Secondary || len(e.Refs) > 0 {
			continue
		}
		entry, found := a.dictionary.lookUp(e.Text)
		if !found {
			continue
		}
		if class, known := classes.of(entry.classOrGene()); plain(class) == plain(e.Type) || !known && entry.class == "" {
			e.Refs, d.Changed = slices.Clone(entry.refs), d.Changed|doc.EntitiesLayer
		}
	}
}
