package syntax

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// Data is what a model learns from.
type Data struct {
	// Treebanks may differ in their conventions. The model follows those of the first.
	Treebanks [][]Tree
	Words     *wordvec.Model // optional
	// Teachers are larger models, which the new one learns to imitate on Text.
	Teachers []*Model
	Text     [][]string // sentences of folded words
}

// AddText adds the sentences of a document to Text, but for scraps and long lists.
func (data *Data) AddText(d *doc.Document) {
	const shortest, longest = 4, 80
	for s := range new(segment.Segmenter).Sentences(d) {
		if len(s.Words) < shortest || len(s.Words) > longest {
			continue
		}
		words := make([]string, len(s.Words))
		for i, w := range s.Words {
			words[i] = w.Text
		}
		data.Text = append(data.Text, words)
	}
}

// Options are the settings of training.
type Options struct {
	Layers  []int   `default:"64,64" help:"Units of each LSTM layer, in each direction: multiples of 64."`
	Hidden  int     `default:"128" help:"Units of the parser's hidden layer: a multiple of 64."`
	Passes  int     `default:"20" help:"Passes over the treebanks."`
	Taught  int     `default:"100000" help:"Sentences of --text in each pass."`
	Rate    float32 `default:"0.006" help:"The highest learning rate."`
	Decay   float32 `default:"0.05" help:"Weight decay."`
	Dropout float32 `default:"0.15" help:"The share of units dropped on a sentence from a treebank."`
	Seed    uint64  `default:"1" help:"Seed of the random numbers."`
}

// Validate checks the options.
func (o Options) Validate() error {
	const maxUnits = 2048
	for _, units := range append([]int{o.Hidden}, o.Layers...) {
		if units <= 0 || units > maxUnits || units%vec.Block != 0 {
			return fmt.Errorf("--layers and --hidden take multiples of %d up to %d, not %d", vec.Block, maxUnits, units)
		}
	}
	if o.Passes < 1 || o.Taught < 0 || !(o.Rate > 0 && o.Rate < 1 && o.Decay >= 0 && o.Decay < 1 && o.Dropout >= 0 && o.Dropout < 1) {
		return errors.New("--passes and --rate must be above 0, nothing may be negative, and --rate, --decay and --dropout must be below 1")
	}
	return nil
}

const (
	batchSize = 32   // sentences
	warmUp    = 0.02 // the share of training in which the rate rises; then it falls to 0
)

// lesson is a sentence to learn from: annotated, or else for the teachers to explain.
type lesson struct {
	words    []string
	treebank int
	*annotation
}

type trainer struct {
	*network
	model       *Model
	counts      []int
	teachers    teachers
	gold, plain *neural.Dropout
	shown       []input
}

// Train returns a prepared model. The same data and options give the same one.
func Train(data Data, o Options, passDone func()) (*Model, error) {
	m, counts, err := newModel(data)
	if err = errors.Join(err, o.Validate()); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(o.Seed, 0))
	t := &trainer{
		network: newNetwork(m, priors(m.Vocabulary, data.Words), o, random), model: m, counts: counts,
		gold: neural.NewDropout(o.Dropout, random), plain: neural.NewDropout(0, random),
	}
	for _, teacher := range data.Teachers {
		t.teachers.parsers = append(t.teachers.parsers, teacher.parser())
	}
	annotated, text, read := m.lessons(data.Treebanks), random.Perm(len(data.Text)), 0
	for pass := range o.Passes {
		lessons := slices.Clone(annotated)
		for i := 0; i < min(o.Taught, len(text)) && len(data.Teachers) > 0; i, read = i+1, read+1 {
			lessons = append(lessons, lesson{words: data.Text[text[read%len(text)]]})
		}
		random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		for i, l := range lessons {
			t.study(l)
			if (i+1)%batchSize == 0 || i+1 == len(lessons) {
				done := (float32(pass) + float32(i)/float32(len(lessons))) / float32(o.Passes)
				t.update(o.Rate*min(done/warmUp, 1-done), o.Decay)
			}
		}
		passDone()
	}
	t.freeze(m)
	stored, err := json.Marshal(m)
	if err != nil {
		return nil, fmt.Errorf("training diverged, so lower --rate: %w", err)
	}
	m.Fingerprint = fmt.Sprintf("%.6x", sha256.Sum256(stored))
	return m, m.Prepare()
}

func (m *Model) lessons(treebanks [][]Tree) (lessons []lesson) {
	certain := make([]float32, 2*len(m.Labels))
	certain[len(m.Labels)] = 1
	for treebank, trees := range treebanks {
		for _, tree := range trees {
			lessons = append(lessons, lesson{tree.Words, treebank, m.annotate(tree, certain)})
		}
	}
	return lessons
}

func (t *trainer) study(l lesson) {
	t.show(l)
	if l.annotation != nil {
		t.dropout = t.gold
		t.learn(t.shown, l.annotation)
		return
	}
	for _, teacher := range t.teachers.parsers {
		teacher.encode(l.words)
	}
	t.dropout = t.plain // there is too much text to learn by heart
	t.learn(t.shown, &t.teachers)
}

// show makes the inputs of a lesson. Now and then it sets a sentence in capitals,
// as titles are, and withholds a word, a rare one above all, as new text will.
func (t *trainer) show(l lesson) {
	style := t.random.IntN(100)
	t.shown = t.shown[:0]
	for _, word := range l.words {
		if style == 0 {
			word = strings.ToUpper(word)
		} else if style == 1 && len(word) > 3 {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		in := input{spelling: spelling(word, l.treebank)}
		if row := t.model.Vocabulary.Row(word); row != wordvec.Unknown {
			in.prior = []int32{row}
			in.own = in.prior
			if chance := t.random.Float32(); l.annotation != nil && chance < 0.04 {
				in.prior, in.own = nil, nil
			} else if l.annotation != nil && chance < 1/(1+float32(t.counts[row])) {
				in.own = nil
			}
		}
		t.shown = append(t.shown, in)
	}
}
