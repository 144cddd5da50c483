package mention

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// Data is what a model learns from.
type Data struct {
	Docs []*doc.Document // of which only the given entities count
	// Related are corpora that were annotated by other rules. The network is told
	// which one a sentence is from, and so learns from all but follows Docs.
	Related [][]*doc.Document
	// Unlabelled is text whose names the model should know. Only the text is read.
	Unlabelled []*doc.Document
	Words      *wordvec.Model // optional
	Dictionary *Dictionary    // optional
}

// Options are the settings of training. The zero value is the default.
type Options struct {
	Passes int    `placeholder:"N" help:"Passes over the sentences (default: from 40 for a small corpus to 6 for a large one)."`
	Layers []int  `placeholder:"N" help:"Units of each LSTM layer, in each direction: multiples of 64 (default: 64)."`
	Seed   uint64 `placeholder:"N" help:"Seed of the random numbers (default: 0)."`
}

// Validate checks the options.
func (o Options) Validate() error {
	const maxUnits = 1024
	for _, units := range o.Layers {
		if units <= 0 || units > maxUnits || units%vec.Block != 0 {
			return fmt.Errorf("--layers takes multiples of %d up to %d, not %d", vec.Block, maxUnits, units)
		}
	}
	if o.Passes < 0 {
		return errors.New("--passes must be at least 0")
	}
	return nil
}

// Tally counts mentions, which are right if their span and class are.
type Tally struct{ Given, Found, Right int }

// F is the harmonic mean of precision and recall, in per cent.
func (t Tally) F() float64 { return 200 * float64(t.Right) / float64(max(t.Given+t.Found, 1)) }

// Steps is how often Train reports progress.
const Steps = 100

// Train returns a prepared model, the same one for the same data and options.
//
// The judge must learn from a network's mistakes on new text. So a second network
// is trained briefly without a fifth of the documents, and the tally is its result on those.
func Train(data Data, o Options, workers int, stepDone func()) (*Model, Tally, error) {
	c, err := newCorpus(data)
	if err = errors.Join(err, o.Validate()); err != nil {
		return nil, Tally{}, err
	}
	if len(o.Layers) == 0 {
		o.Layers = []int{vec.Block}
	}
	if len(data.Unlabelled) > 0 {
		return c.trainWithTeacher(data, o, workers, stepDone)
	}
	rest, heldOut := holdOut(data.Docs)
	if len(heldOut) == 0 {
		m, err := c.train(data.Docs, nil, o, 1, stepDone)
		return m, Tally{}, err
	}
	var m, probe *Model
	jobs := []func() error{
		func() (err error) { m, err = c.train(data.Docs, nil, o, 1, stepDone); return err },
		func() (err error) { probe, err = c.probe(rest, heldOut, o, 2); return err },
	}
	if err := learn.Parallel(len(jobs), workers, func(i int) error { return jobs[i]() }); err != nil {
		return nil, Tally{}, err
	}
	m.Judge = probe.Judge
	return m, probe.measure(heldOut), nil
}

// trainWithTeacher trains the second network first, and in full, to label the unlabelled text.
func (c *corpus) trainWithTeacher(data Data, o Options, workers int, stepDone func()) (*Model, Tally, error) {
	rest, heldOut := holdOut(data.Docs)
	teacher, err := c.probe(rest, heldOut, o, 1)
	if err != nil {
		return nil, Tally{}, err
	}
	distant, err := c.distantLessons(teacher, data.Unlabelled, workers, rand.New(rand.NewPCG(o.Seed, 1)))
	if err != nil {
		return nil, Tally{}, err
	}
	m, err := c.train(data.Docs, distant, o, 1, stepDone)
	if err != nil {
		return nil, Tally{}, err
	}
	m.Judge = teacher.Judge
	return m, teacher.measure(heldOut), nil
}

// probe trains a network on some documents, and its judge on others.
func (c *corpus) probe(docs, heldOut []*doc.Document, o Options, haste int) (*Model, error) {
	m, err := c.train(docs, nil, o, haste, func() {})
	if err == nil {
		m.Judge = fitJudge(m.verdicts(heldOut))
	}
	return m, err
}

// holdOut sets every fifth run of documents aside, unless they are few. Runs keep
// the sections of a paper together.
func holdOut(docs []*doc.Document) (rest, heldOut []*doc.Document) {
	const folds, runs, fewest = 5, 40, 20
	if len(docs) < fewest {
		return docs, nil
	}
	fold := make([]int, len(docs))
	for i := range fold {
		fold[i] = learn.FoldInRuns(i, len(docs), folds, runs)
	}
	return learn.Split(docs, fold, 1)
}

const (
	batchSize = 16 // sentences, or fewer in a small corpus
	topRate   = 0.009
	warmUp    = 0.02 // the share of training in which the rate rises; then it falls to 0
	mixed     = 0.85 // the share in which a distant lesson follows each of the others
)

// train makes a model with the trusting judge, in the passes divided by haste.
func (c *corpus) train(docs []*doc.Document, distant []lesson, o Options, haste int, stepDone func()) (*Model, error) {
	lessons := c.lessons(docs)
	random := rand.New(rand.NewPCG(o.Seed, 0))
	n := newNetwork(c, o.Layers, random)
	names := c.newSwapper(lessons, random)
	total := len(lessons) * max(o.passes(lessons)/haste, 1)
	batch := min(1+len(lessons)/200, batchSize)
	for i := range total {
		if i%len(lessons) == 0 {
			shuffle(lessons, random)
		}
		n.learn(names.swap(lessons[i%len(lessons)]))
		done := float32(i) / float32(total)
		if len(distant) > 0 && done < mixed {
			n.learn(distant[i%len(distant)])
		}
		if (i+1)%batch == 0 {
			n.update(topRate * min(done/warmUp, 1-done))
		}
		for range (i+1)*Steps/total - i*Steps/total {
			stepDone()
		}
	}
	m := c.newModel(lessons)
	n.freeze(m)
	return m, m.Prepare()
}

func shuffle(lessons []lesson, random *rand.Rand) {
	random.Shuffle(len(lessons), func(a, b int) { lessons[a], lessons[b] = lessons[b], lessons[a] })
}

// passes gives a small corpus more of them, up to about the same time in all.
func (o Options) passes(lessons []lesson) int {
	const effort, fewest, most = 3_500_000, 6, 40 // pieces; passes
	if o.Passes > 0 {
		return o.Passes
	}
	pieces := 1
	for _, l := range lessons {
		pieces += len(l.words)
	}
	return min(max(effort/pieces, fewest), most)
}

// mark is a mention, as far as being right goes.
type mark struct {
	doc.Range
	class string
}

func marks(entities []doc.Entity) map[mark]bool {
	set := map[mark]bool{}
	for _, e := range entities {
		set[mark{doc.Range{Start: e.Start, End: e.End}, e.Type}] = true
	}
	return set
}

func (m *Model) verdicts(docs []*doc.Document) (verdicts []verdict) {
	t := m.tagger()
	defer m.taggers.Put(t)
	for _, d := range docs {
		right := marks(given(d))
		for _, c := range t.candidates(d) {
			verdicts = append(verdicts, verdict{c, right[mark{c.Range, m.Classes[c.class]}]})
		}
	}
	return verdicts
}

func (m *Model) measure(docs []*doc.Document) (t Tally) {
	for _, d := range docs {
		right := marks(given(d))
		t.Given += len(right)
		for found := range marks(m.Find(d)) {
			if t.Found++; right[found] {
				t.Right++
			}
		}
	}
	return t
}
