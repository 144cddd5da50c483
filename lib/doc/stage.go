package doc

import "fmt"

// Stage is one step of the toolchain: a function on a document, with the layers
// that it touches. The zero Stage does nothing.
type Stage struct {
	Needs  Layer // read, and an error when absent
	Uses   Layer // read when present
	Writes Layer // set by Run; one that it sets only at times it adds to Changed itself
	Drops  Layer // removed after Run
	// Run may be called on several documents at once.
	Run func(*Document) error

	steps []Stage // of a chain
}

// Reads is the set of layers that must be decoded for the stage.
func (s Stage) Reads() Layer { return s.Needs | s.Uses | CappedLayer }

// Apply runs the stage on a document.
func (s Stage) Apply(d *Document) error {
	errs := []error{nil}
	s.ApplyAll([]*Document{d}, errs)
	return errs[0]
}

// ApplyAll runs the stage on each document whose error is nil, and sets that. Each
// step of a chain takes all the documents in turn, while its model is in the cache.
func (s Stage) ApplyAll(docs []*Document, errs []error) {
	each := func(do func(*Document) error) {
		for i, d := range docs {
			if errs[i] == nil {
				errs[i] = do(d)
			}
		}
	}
	each(s.checkNeeds)
	for _, step := range s.steps {
		step.ApplyAll(docs, errs)
	}
	each(s.run)
}

func (s Stage) checkNeeds(d *Document) error {
	for _, l := range Layers {
		if s.Needs&l.Layer != 0 && !l.IsSet(d) {
			return fmt.Errorf("document %q has no %q: %s adds that layer", d.ID, l.Name, l.AddedBy)
		}
	}
	return nil
}

func (s Stage) run(d *Document) error {
	if s.Run != nil {
		if err := s.Run(d); err != nil {
			return err
		}
	}
	d.Changed |= s.Writes
	d.Drop(s.Drops)
	return nil
}

// Unless returns a stage that passes over the documents for which skip holds.
func (s Stage) Unless(skip func(*Document) bool) Stage {
	return Stage{Uses: s.Reads(), Run: func(d *Document) error {
		if skip(d) {
			return nil
		}
		return s.Apply(d)
	}}
}

// Chain joins stages into one that gives what the pipe of their tools gives.
func Chain(stages ...Stage) Stage {
	chain := Stage{steps: stages}
	for _, s := range stages {
		chain.Uses |= s.Reads()
	}
	return chain
}
