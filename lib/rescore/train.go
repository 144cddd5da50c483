package rescore

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
	"github.com/evpipe/evpipe/lib/wordvec"
)

const (
	batchSize = 16 // sentences
	topRate   = 0.005
	warmUp    = 0.03 // the share of training in which the rate rises; then it falls to 0
	// minCount is how often a feature must occur to get a row.
	minCount = 8
	// minOpinions is how many labels, and how many edges, it takes to fit the mix.
	minOpinions = 200
	// vocabularySize leaves out the rarer vectors, which are mostly of names.
	vocabularySize = 20000
)

// Trainer holds the settings of training.
type Trainer struct {
	Schema  *schema.Schema
	Vectors *wordvec.Model
	Passes  int
	Folds   int
	Seed    uint64
	Workers int
	// Passed is called after each pass of each network, possibly from several goroutines.
	Passed func()
}

// Train trains on documents with gold graphs and held-out predictions. It
// rescores each of those by a network that has not seen the document, and fits
// the mix to that. It returns nil if there is too little to judge the network by.
func (t *Trainer) Train(docs []*doc.Document) (*Model, error) {
	vectors := t.Vectors.Commonest(vocabularySize)
	lessons, err := lessonsOf(docs, t.Schema, &vocabulary{Vocabulary: vectors.Words})
	if err != nil {
		return nil, err
	}
	models := make([]*Model, 1+t.Folds) // the first leaves out nothing
	err = learn.Parallel(len(models), t.Workers, func(job int) (err error) {
		models[job], err = t.fit(vectors, slices.DeleteFunc(slices.Clone(lessons), func(l *lesson) bool { return 1+learn.Fold(l.doc, len(docs), t.Folds) == job }))
		return err
	})
	if err != nil {
		return nil, err
	}
	var opinions []opinion
	var labels, edges []logistic.Row
	for fold, m := range models[1:] {
		j := newJudge(m, t.Schema)
		for i, d := range docs {
			if learn.Fold(i, len(docs), t.Folds) != fold {
				continue
			}
			err := j.judge(d, d.HeldOut, func(o opinion) {
				if opinions = append(opinions, o); o.label != nil {
					labels = append(labels, o.row(d))
				} else {
					edges = append(edges, o.row(d))
				}
			})
			if err != nil {
				return nil, &doc.BadInput{Where: d.Origin, Err: err}
			}
		}
	}
	if min(len(labels), len(edges)) < minOpinions {
		return nil, nil
	}
	m := models[0]
	if err := errors.Join(m.Labels.fit(labels), m.Edges.fit(edges)); err != nil {
		return nil, err
	}
	for _, o := range opinions {
		m.mix(o)
	}
	for _, d := range docs {
		chooseAll(d.HeldOut)
		d.Changed |= doc.HeldOutLayer
	}
	return m, nil
}

func (t *Trainer) fit(vectors *wordvec.Model, lessons []*lesson) (*Model, error) {
	var words, questions counter
	for _, l := range lessons {
		for _, w := range l.words {
			words.add(w.features)
		}
		for _, q := range l.questions {
			questions.add(q.features)
		}
	}
	m := &Model{Features: feature.Version, Outputs: outputs(t.Schema), Vectors: vectors, WordKeys: words.frequent(), QuestionKeys: questions.frequent()}
	m.words, m.questions = linear.NewIndex(m.WordKeys), linear.NewIndex(m.QuestionKeys)
	random := rand.New(rand.NewPCG(t.Seed, 0))
	n := newNetwork(m, random)
	for pass := range t.Passes {
		for i, at := range random.Perm(len(lessons)) {
			if n.learn(lessons[at]); (i+1)%batchSize == 0 || i+1 == len(lessons) {
				done := (float32(pass) + float32(i)/float32(len(lessons))) / float32(t.Passes)
				n.step(topRate * min(done/warmUp, 1-done))
			}
		}
		t.Passed()
	}
	return n.freeze()
}

// counter counts features.
type counter struct {
	index  linear.Index
	counts []int
}

func (c *counter) add(features []uint32) {
	for _, f := range features {
		if i := c.index.Add(f); i < len(c.counts) {
			c.counts[i]++
		} else {
			c.counts = append(c.counts, 1)
		}
	}
}

func (c *counter) frequent() (keys doc.Packed) {
	for i, key := range c.index.Keys() {
		if c.counts[i] >= minCount {
			keys = append(keys, key)
		}
	}
	return keys
}
