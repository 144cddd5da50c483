package mention

import (
	"math/rand/v2"

	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

const (
	dropout = 0.25
	decay   = 0.03
	// sparseRate slows the embeddings, which would otherwise learn the training names by heart.
	sparseRate = 0.15
)

// network is the form of a model's weights that learns.
type network struct {
	*corpus
	lattice
	random  *rand.Rand
	dropout *neural.Dropout

	words, spelling *neural.Embedding // words holds what training adds to the priors
	sources         *neural.Embedding // what a related corpus adds to the spelling; no model holds it
	encoders        []*neural.Recurrent
	tags            *neural.Dense

	// What the way back through a sentence needs from the way forward.
	shown          []word
	source         []int32 // its row of sources, if any
	inputs, scores neural.Matrix
	layers         []neural.Thinned // the input, and each encoder's output
}

func newNetwork(c *corpus, layers []int, random *rand.Rand) *network {
	n := &network{corpus: c, random: random, dropout: neural.NewDropout(dropout, random), layers: make([]neural.Thinned, 1+len(layers))}
	n.words = neural.NewEmbedding(c.priors.Rows, wordvec.Width, 0, random)
	n.spelling = neural.NewEmbedding(spellingRows, spellingWidth, 0, random)
	n.sources = neural.NewEmbedding(len(c.related), spellingWidth, 0.3, random)
	in := inputWidth
	for _, units := range layers {
		n.encoders, in = append(n.encoders, neural.NewRecurrent(in, units, random)), 2*units
	}
	n.tags = neural.NewDense(in, neural.Width(tagsPerClass*len(c.classNames)), random)
	return n
}

// learn adds the gradient of a sentence.
func (n *network) learn(l lesson) {
	x := n.layers[0].Forward(n.embed(l), neural.Signed, n.dropout)
	for i, e := range n.encoders {
		x = n.layers[i+1].Forward(e.Forward(x), neural.Signed, n.dropout)
	}
	n.scores.Resize(x.Rows, neural.Width(tagsPerClass*len(n.classNames)))
	n.tags.Forward(n.scores, x)
	n.fill(n.scores, len(n.classNames))
	n.gradient(n.scores, l.spans)
	for k, belief := range l.beliefs { // a guess counts only in part
		for s, i := l.spans[k], l.spans[k].first; i < s.end; i++ {
			n.scores.Row(i)[s.tag(i)] += 1 - belief
		}
	}

	n.tags.Backward(n.layers[len(n.encoders)].Gradient, x, n.scores)
	for i := len(n.encoders) - 1; i >= 0; i-- {
		n.encoders[i].Backward(n.layers[i].Gradient, n.layers[i].Values, n.layers[i+1].Backward())
	}
	dx := n.layers[0].Backward()
	for i, w := range n.shown {
		d := dx.Row(i)
		neural.SquashBack(d, n.inputs.Row(i))
		n.words.Backward(w.own, d[:wordvec.Width])
		n.spelling.Backward(w.spelling, d[wordvec.Width:])
		n.sources.Backward(n.source, d[wordvec.Width:])
	}
}

// embed returns the input for a sentence.
func (n *network) embed(l lesson) neural.Matrix {
	if n.shown, n.source = n.shown[:0], n.source[:0]; l.source > 0 {
		n.source = append(n.source, int32(l.source-1))
	}
	n.inputs.Reset(len(l.words), inputWidth)
	squashed := &n.layers[0].Values
	squashed.Resize(len(l.words), inputWidth)
	for i, w := range l.words {
		shown, x := n.disguise(*w), n.inputs.Row(i)
		vec.AddRows(x[:wordvec.Width], n.priors.Data, shown.prior)
		n.words.Add(x[:wordvec.Width], shown.own)
		n.spelling.Add(x[wordvec.Width:], shown.spelling)
		n.sources.Add(x[wordvec.Width:], n.source)
		vec.SquashAll(squashed.Row(i), x)
		n.shown = append(n.shown, shown)
	}
	return *squashed
}

// disguise now and then makes a word look as new ones do, a rare word above all:
// without what was learned about it alone, or even without a vector.
func (n *network) disguise(w word) word {
	chance := n.random.Float32()
	if chance < 0.1+2/(2+float32(w.count)) {
		w.own, w.spelling = nil, w.spelling[1:]
	}
	if chance < 0.06 {
		w.prior = nil
	}
	return w
}

func (n *network) update(rate float32) {
	dense, sparse := neural.Adam(rate, decay), neural.Adam(sparseRate*rate, decay)
	for _, e := range n.encoders {
		e.Step(dense)
	}
	n.tags.Step(dense)
	n.sources.Step(dense)
	n.words.Step(sparse)
	n.spelling.Step(sparse)
}

// freeze moves the weights into a model, which ends training.
func (n *network) freeze(m *Model) {
	for row := range n.priors.Rows {
		vec.Axpy(n.words.Row(row), 1, n.priors.Row(row))
	}
	m.Words, m.Spelling, m.Tags = n.words.Freeze(1.0/8), n.spelling.Freeze(1.0/32), n.tags.Freeze(neural.Signed)
	for _, e := range n.encoders {
		m.Encoders = append(m.Encoders, e.Freeze())
	}
}
