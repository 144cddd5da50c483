package train

import (
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// Recipe is our most accurate training, from parsed documents with gold graphs.
// docs/training.md shows the pipe that equals it.
func (c *Corpus) Recipe(vectors *wordvec.Model, seed uint64, sieve bool) error {
	collectOften()
	joint := Joint{
		Passes: 6, Shuffles: 3, Folds: 4, Seed: &seed,
		Consistent: new(true), MaxLoss: new(true), MaxStep: new(float32(0.01)), MissCost: new(float32(2)),
	}
	for _, step := range []func() error{
		func() error {
			return c.FitFeatures(Features{Sieve: sieve, Options: lexicon.Options{MinReliability: 0.01, HeadClues: true}})
		},
		c.Featurize,
		func() error { return c.Joint(joint, false) },
		func() error { return c.Network(Network{Passes: 12, Folds: 4, Seed: seed}, vectors) },
		c.Rank,
		func() error {
			if len(c.Schema.Entities) == 0 {
				return nil
			}
			return c.Mentions(Mentions{}, vectors)
		},
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
