package mention

import (
	"math/rand/v2"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
)

// guess is a teacher's candidate in unlabelled text.
type guess struct {
	reading
	span
	start int
	name  hash
	p     float64
}

// reading is a name, just as it is spelled, taken for one class.
type reading struct {
	text string
	as   int
}

// mean gathers probabilities.
type mean struct{ sum, count float64 }

func (m mean) with(p float64) mean { return mean{m.sum + p, m.count + 1} }
func (m mean) value() float64      { return m.sum / m.count }

// guesses returns the mentions of a document, and the doubtful ones too.
func (m *Model) guesses(d *doc.Document) (guesses []guess) {
	const floor = 0.08
	t := m.tagger()
	defer m.taggers.Put(t)
	for _, c := range choose(t.candidates(d), &m.Judge, floor) {
		guesses = append(guesses, guess{reading{d.Span(c.Start, c.End).Text, c.class}, c.span, c.Start, c.name, float64(c.score)})
	}
	return guesses
}

// consensus averages the probability of each reading over the documents that have it.
func consensus(guesses [][]guess) map[reading]mean {
	all := map[reading]mean{}
	for _, ofDocument := range guesses {
		here := map[reading]mean{}
		for _, g := range ofDocument {
			here[g.reading] = here[g.reading].with(g.p)
		}
		for r, m := range here {
			all[r] = all[r].with(m.value())
		}
	}
	return all
}

// belief is how far a guess is taught as a mention. A network gains little from
// its own opinions, so these are revised by what no sentence shows: the consensus
// of all documents, and the dictionary.
func (c *corpus) belief(g guess, consensus mean) float32 {
	const (
		forListed = 2.5 // log-odds
		forAll    = 0.8 // a teacher misses more new names than it invents
		sharpness = 1.5
	)
	share := 0.5 * consensus.count / (consensus.count + 1)
	odds := (1-share)*learn.Logit(g.p) + share*learn.Logit(consensus.value()) + forAll
	if c.vouchesFor(g) {
		odds += forListed
	}
	return float32(learn.Sigmoid(sharpness * odds))
}

// vouchesFor reports whether the dictionary has a guess in its class, and hardly
// by chance, as it has "ER" and "impact".
func (c *corpus) vouchesFor(g guess) bool {
	isPlainWord := g.end-g.first == 1 && g.text == strings.ToLower(g.text)
	if len(g.text) <= 2 || isPlainWord || !knows(c.listed, g.name) {
		return false
	}
	e, _ := c.dictionary.lookUp(g.text) // an ambiguous name is taken for a gene
	return c.classOf(e) == g.class
}

// distantLessons has a teacher label documents. It returns, shuffled, a few
// sentences for every name, so that rare names are taught as well as common ones.
func (c *corpus) distantLessons(teacher *Model, docs []*doc.Document, workers int, random *rand.Rand) ([]lesson, error) {
	const (
		enough    = 6    // lessons with one name
		longest   = 80   // pieces; more make a table or a list
		forName   = 0.5  // the chance that a name with too few is given a sentence, which spreads them over documents
		forNoName = 0.02 // and that any sentence is taken
	)
	guesses := make([][]guess, len(docs))
	if err := learn.Parallel(len(docs), workers, func(i int) error { guesses[i] = teacher.guesses(docs[i]); return nil }); err != nil {
		return nil, err
	}
	var lessons []lesson
	var cut cutter
	agreed, taught, words := consensus(guesses), map[hash]int{}, map[string]*word{}
	for _, i := range random.Perm(len(docs)) {
		rest := guesses[i]
		for pieces := range cut.sentences(docs[i]) {
			n, wanted := 0, random.Float32() < forNoName
			for ; n < len(rest) && rest[n].start < pieces[len(pieces)-1].End; n++ {
				wanted = wanted || taught[rest[n].name] < enough && random.Float32() < forName
			}
			if wanted && len(pieces) <= longest {
				l := lesson{words: c.intern(pieces, words)}
				for _, g := range rest[:n] {
					l.spans, l.beliefs = append(l.spans, g.span), append(l.beliefs, c.belief(g, agreed[g.reading]))
					taught[g.name]++
				}
				lessons = append(lessons, l)
			}
			rest = rest[n:]
		}
	}
	shuffle(lessons, random)
	return lessons, nil
}
