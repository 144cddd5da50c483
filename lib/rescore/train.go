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
	// The names of entities are used if they lower the loss on so many folds by this share.
	trialFolds, leastGain = 2, 0.005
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
	// Names tell much in some corpora, as "H3K9" does. In others they are only learned
	// by heart. So the first folds are tried without them and with them.
	var tried [2][trialFolds]*Model
	fitWithout := func(fold int, names bool) (*Model, error) {
		return t.fit(vectors, slices.DeleteFunc(slices.Clone(lessons), func(l *lesson) bool { return learn.Fold(l.doc, len(docs), t.Folds) == fold }), names)
	}
	if err := learn.Parallel(2*trialFolds, t.Workers, func(job int) (err error) {
		tried[job%2][job/2], err = fitWithout(job/2, job%2 == 1)
		return err
	}); err != nil {
		return nil, err
	}
	without, withoutErr := t.hear(docs, tried[0][:])
	with, withErr := t.hear(docs, tried[1][:])
	if err := errors.Join(withoutErr, withErr); err != nil {
		return nil, err
	}
	names, models := with.loss < (1-leastGain)*without.loss, tried[0][:]
	if names {
		models = tried[1][:]
	}
	models = append(models, make([]*Model, t.Folds+1-trialFolds)...) // the last leaves out nothing
	if err := learn.Parallel(len(models)-trialFolds, t.Workers, func(job int) (err error) {
		fold := len(models) - 1 - job
		models[fold], err = fitWithout(fold, names)
		return err
	}); err != nil {
		return nil, err
	}
	h, err := t.hear(docs, models[:t.Folds])
	if err != nil || min(len(h.labelRows), len(h.edgeRows)) < minOpinions {
		return nil, err
	}
	m := models[t.Folds]
	m.Labels, m.Edges = h.labels, h.edges
	for _, o := range h.opinions {
		m.mix(o)
	}
	for _, d := range docs {
		chooseAll(d.HeldOut)
		d.Changed |= doc.HeldOutLayer
	}
	return m, nil
}

// hearing is the opinions on held-out graphs, with the mixes that suit them best.
type hearing struct {
	opinions            []opinion
	labelRows, edgeRows []logistic.Row
	labels, edges       Mix
	loss                float64
}

// hear has each fold's network judge the documents that it has not seen.
func (t *Trainer) hear(docs []*doc.Document, byFold []*Model) (h hearing, err error) {
	for fold, m := range byFold {
		j := newJudge(m, t.Schema)
		for i, d := range docs {
			if learn.Fold(i, len(docs), t.Folds) != fold {
				continue
			}
			if err := j.judge(d, d.HeldOut, func(o opinion) {
				if h.opinions = append(h.opinions, o); o.label != nil {
					h.labelRows = append(h.labelRows, o.row(d))
				} else {
					h.edgeRows = append(h.edgeRows, o.row(d))
				}
			}); err != nil {
				return h, &doc.BadInput{Where: d.Origin, Err: err}
			}
		}
	}
	err = errors.Join(h.labels.fit(h.labelRows), h.edges.fit(h.edgeRows))
	h.loss = h.labels.loss(h.labelRows) + h.edges.loss(h.edgeRows)
	return h, err
}

// PassesIn is the number of passes that all the networks will take.
func (t *Trainer) PassesIn() int { return (1 + t.Folds + trialFolds) * t.Passes }

func (t *Trainer) fit(vectors *wordvec.Model, lessons []*lesson, names bool) (*Model, error) {
	var words, questions counter
	for _, l := range lessons {
		for _, w := range l.words {
			if words.add(w.features); names {
				words.add(w.name)
			}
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
