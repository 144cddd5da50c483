package wordvec

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/vec"
)

// Corpus gathers sentences. Its zero value is empty.
type Corpus struct {
	segmenter segment.Segmenter
	ids       map[string]int32
	keys      []string
	counts    []int
	text      []int32
}

// boundary is the key of the word that stands between sentences.
const boundary = "</s>"

// Add adds the tokens of a document.
func (c *Corpus) Add(d *doc.Document) {
	for sentence := range c.segmenter.Sentences(d) {
		for _, token := range sentence.Tokens {
			c.add(token.Text)
		}
		c.add(boundary)
	}
}

func (c *Corpus) add(word string) {
	if c.ids == nil {
		c.ids = map[string]int32{}
	}
	key := AppendKey(make([]byte, 0, 64), word)
	id, known := c.ids[string(key)]
	if !known {
		id = int32(len(c.keys))
		c.keys, c.counts = append(c.keys, string(key)), append(c.counts, 0)
		c.ids[c.keys[id]] = id
	}
	c.counts[id]++
	c.text = append(c.text, id)
}

// Options are the settings of training.
type Options struct {
	Words  int    `default:"40000" help:"Keep at most so many words, the most frequent."`
	Passes int    `default:"3" help:"Passes over the text."`
	Seed   uint64 `default:"1" help:"Seed of the random numbers."`
}

const (
	minCount   = 3
	negatives  = 3
	firstRate  = 0.04
	commonness = 2e-4 // words with a greater share of the text are thinned out
)

// Train learns vectors by skip-gram with negative sampling. Each of the four
// nearest positions has its own output vectors, which makes the result tell of
// syntax; a fifth set, for a word further off, makes it tell of topic too.
func Train(c *Corpus, o Options, passDone func()) (*Model, error) {
	keys, counts, text := c.frequent(o.Words)
	if len(keys) < 2 {
		return nil, errors.New("there is too little text: hardly a word occurs three times")
	}
	random := rand.New(rand.NewPCG(o.Seed, 0))
	s := newSkipGram(counts, random)
	for pass := range o.Passes {
		for i, word := range text {
			if word == Unknown || random.Float64() > math.Sqrt(commonness*float64(len(text))/float64(counts[word])) {
				continue
			}
			rate := firstRate * (1 - (float32(pass)+float32(i)/float32(len(text)))/float32(o.Passes))
			far := (3 + random.IntN(4)) * (2*random.IntN(2) - 1)
			for position, offset := range [positions]int{-2, -1, 1, 2, far} {
				if j := i + offset; j >= 0 && j < len(text) && text[j] != Unknown {
					s.learn(word, position, text[j], rate)
				}
			}
		}
		passDone()
	}
	return newModel(keys, s.words), nil
}

// frequent renumbers the text by the n most frequent keys.
func (c *Corpus) frequent(n int) (keys []string, counts []int, text []int32) {
	var order []int
	for id, count := range c.counts {
		if count >= minCount {
			order = append(order, id)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.counts[b], c.counts[a]) })
	rows := slices.Repeat([]int32{Unknown}, len(c.keys))
	for row, id := range order[:min(max(n, 0), len(order))] {
		rows[id], keys, counts = int32(row), append(keys, c.keys[id]), append(counts, c.counts[id])
	}
	text = make([]int32, len(c.text))
	for i, id := range c.text {
		text[i] = rows[id]
	}
	return keys, counts, text
}

const positions = 5

type skipGram struct {
	words, contexts vec.Matrix[float32]
	noise           []int32 // words, each as often as it should be drawn, shuffled
	drawn           int
}

func newSkipGram(counts []int, random *rand.Rand) *skipGram {
	s := &skipGram{words: vec.NewMatrix[float32](len(counts), Width), contexts: vec.NewMatrix[float32](positions*len(counts), Width)}
	for i := range s.words.Data {
		s.words.Data[i] = (random.Float32() - 0.5) / 8
	}
	for word, count := range counts {
		for range int(math.Pow(float64(count), 0.75)) {
			s.noise = append(s.noise, int32(word))
		}
	}
	random.Shuffle(len(s.noise), func(i, j int) { s.noise[i], s.noise[j] = s.noise[j], s.noise[i] })
	return s
}

func (s *skipGram) learn(word int32, position int, context int32, rate float32) {
	var contexts [1 + negatives][]float32
	var scores [len(contexts)]float32
	var change [Width]float32
	w := s.words.Row(int(word))
	for i := range contexts {
		contexts[i] = s.contexts.Row(position*s.words.Rows + int(context))
		scores[i] = vec.Dot(w, contexts[i])
		s.drawn = (s.drawn + 1) % len(s.noise)
		context = s.noise[s.drawn]
	}
	for i, c := range contexts {
		step := -1 / (1 + float32(math.Exp(float64(-scores[i]))))
		if i == 0 {
			step++
		}
		vec.Axpy(change[:], rate*step, c)
		vec.Axpy(c, rate*step, w)
	}
	vec.Axpy(w, 1, change[:])
}
