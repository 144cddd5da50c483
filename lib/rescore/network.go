package rescore

import (
	"math/rand/v2"
	"slices"

	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
)

const (
	units       = 64 // of the LSTM, in each direction
	hiddenUnits = 128
	dropout     = 0.25
	// forgetting is how often a word's name, or a feature of a question, is
	// withheld, so that the network leans on vectors and context.
	forgetting = 0.3
	decay      = 0.3
	// prior is added to every output, so that training starts from "no".
	prior = -4
)

// network is the form of a model that learns.
type network struct {
	model   *Model
	random  *rand.Rand
	dropout *neural.Dropout

	words, questions *neural.Embedding
	encoder          *neural.Recurrent
	parts, output    *neural.Dense

	// What the way back through a sentence needs from the way forward.
	input, states, active  neural.Thinned
	projected, dProjected  neural.Matrix
	answers                neural.Matrix
	wordRows, questionRows [][]int32
}

func newNetwork(m *Model, random *rand.Rand) *network {
	n := &network{model: m, random: random, dropout: neural.NewDropout(dropout, random)}
	n.words = neural.NewEmbedding(m.words.Len(), inputWidth, 0.03, random)
	n.questions = neural.NewEmbedding(m.questions.Len(), hiddenUnits, 0.03, random)
	n.encoder = neural.NewRecurrent(inputWidth, units, random)
	n.parts = neural.NewDense(2*units, parts*hiddenUnits, random)
	n.output = neural.NewDense(hiddenUnits, neural.Width(m.Outputs), random)
	return n
}

// learn adds the gradient of a sentence.
func (n *network) learn(l *lesson) {
	x := n.input.Forward(n.embed(l.words), neural.Signed, n.dropout)
	states := n.states.Forward(n.encoder.Forward(x), neural.Signed, n.dropout)
	n.projected.Resize(len(l.words), parts*hiddenUnits)
	n.dProjected.Reset(len(l.words), parts*hiddenUnits)
	n.parts.Forward(n.projected, states)
	n.answer(l.questions)
	n.parts.Backward(n.states.Gradient, states, n.dProjected)
	n.encoder.Backward(n.input.Gradient, x, n.states.Backward())
	dx := n.input.Backward()
	for i := range l.words {
		n.words.Backward(n.wordRows[i], dx.Row(i))
	}
}

func (n *network) embed(words []word) neural.Matrix {
	const names = 2 // the first features of a word
	n.wordRows = slices.Grow(n.wordRows[:0], len(words))[:len(words)]
	x := &n.input.Values
	x.Reset(len(words), inputWidth)
	for i, w := range words {
		if n.random.Float32() < forgetting {
			w.features = w.features[names:]
		}
		n.wordRows[i] = w.rows(n.wordRows[i], n.model)
		w.addVector(x.Row(i), n.model.Vectors)
		n.words.Add(x.Row(i), n.wordRows[i])
	}
	return *x
}

// answer answers the questions, and takes the gradient of their logistic loss back to the words.
func (n *network) answer(questions []answered) {
	n.questionRows = slices.Grow(n.questionRows[:0], len(questions))[:len(questions)]
	sums := &n.active.Values
	sums.Reset(len(questions), hiddenUnits)
	for i, q := range questions {
		rows := n.model.questions.AppendRows(n.questionRows[i][:0], q.features)
		n.questionRows[i] = slices.DeleteFunc(rows, func(int32) bool { return n.random.Float32() < forgetting })
		vec.AddRows(sums.Row(i), n.projected.Data, q.states)
		n.questions.Add(sums.Row(i), n.questionRows[i])
	}
	n.answers.Resize(len(questions), neural.Width(n.model.Outputs))
	n.output.Forward(n.answers, n.active.Forward(*sums, neural.Rectified, n.dropout))
	for i, q := range questions {
		row := n.answers.Row(i)
		for j := q.first; j < q.end; j++ {
			row[j] = logistic.Probability(row[j] + prior)
		}
		clear(row[:q.first])
		clear(row[q.end:])
		for _, truth := range q.truths {
			row[truth]--
		}
	}
	n.output.Backward(n.active.Gradient, n.active.Values, n.answers)
	dSums := n.active.Backward()
	for i, q := range questions {
		n.questions.Backward(n.questionRows[i], dSums.Row(i))
		for _, state := range q.states {
			vec.Axpy(n.dProjected.Data[int(state)*hiddenUnits:][:hiddenUnits], 1, dSums.Row(i))
		}
	}
}

func (n *network) step(rate float32) {
	adam := neural.Adam(rate, decay)
	n.words.Step(adam)
	n.questions.Step(adam)
	n.encoder.Step(adam)
	n.parts.Step(adam)
	n.output.Step(adam)
}

func (n *network) freeze() (*Model, error) {
	m := n.model
	m.Words, m.Questions = n.words.Freeze(0), n.questions.Freeze(0)
	m.Encoder = n.encoder.Freeze()
	m.Parts, m.Output = n.parts.Freeze(neural.Signed), n.output.Freeze(neural.Rectified)
	return m, m.Prepare()
}
