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
	input, states          layer
	projected, dProjected  neural.Matrix
	active, gate, dActive  neural.Matrix
	answers                neural.Matrix
	wordRows, questionRows [][]int32
}

// layer has a row for each word.
type layer struct{ values, slopes, gradient neural.Matrix }

func newNetwork(m *Model, random *rand.Rand) *network {
	n := &network{model: m, random: random, dropout: neural.NewDropout(dropout, random)}
	n.words = neural.NewEmbedding(m.words.Len(), inputWidth, 0.03, random)
	n.questions = neural.NewEmbedding(m.questions.Len(), hiddenUnits, 0.03, random)
	n.encoder = neural.NewRecurrent(inputWidth, units, random)
	n.parts = neural.NewDense(2*units, parts*hiddenUnits, random)
	n.output = neural.NewDense(hiddenUnits, neural.Width(m.Outputs), random)
	return n
}

func multiply(x, factors []float32) {
	for i, factor := range factors[:len(x)] {
		x[i] *= factor
	}
}

// learn adds the gradient of a sentence.
func (n *network) learn(l *lesson) {
	n.embed(l.words)
	n.states.set(n.encoder.Forward(n.input.values), n.dropout)
	n.projected.Resize(len(l.words), parts*hiddenUnits)
	n.dProjected.Reset(len(l.words), parts*hiddenUnits)
	n.parts.Forward(n.projected, n.states.values)
	n.answer(l.questions)
	n.parts.Backward(n.states.gradient, n.states.values, n.dProjected)
	multiply(n.states.gradient.Data, n.states.slopes.Data)
	n.encoder.Backward(n.input.gradient, n.input.values, n.states.gradient)
	multiply(n.input.gradient.Data, n.input.slopes.Data)
	for i := range l.words {
		n.words.Backward(n.wordRows[i], n.input.gradient.Row(i))
	}
}

func (n *network) embed(words []word) {
	const names = 2 // the first features of a word
	n.wordRows = slices.Grow(n.wordRows[:0], len(words))[:len(words)]
	x := &n.input.values
	x.Reset(len(words), inputWidth)
	for i, w := range words {
		if n.random.Float32() < forgetting {
			w.features = w.features[names:]
		}
		n.wordRows[i] = n.model.words.AppendRows(n.wordRows[i][:0], w.features)
		w.addVector(x.Row(i), n.model.Vectors)
		n.words.Add(x.Row(i), n.wordRows[i])
	}
	n.input.set(*x, n.dropout)
}

// set makes the layer x, clipped as its bytes will be and with some units dropped.
func (l *layer) set(x neural.Matrix, dropout *neural.Dropout) {
	l.values.Resize(x.Rows, x.Cols)
	l.slopes.Resize(x.Rows, x.Cols)
	l.gradient.Reset(x.Rows, x.Cols)
	for i := range x.Rows {
		values, slopes := l.values.Row(i), l.slopes.Row(i)
		copy(slopes, dropout.Mask(x.Cols))
		for j, value := range x.Row(i) {
			if values[j] = value * slopes[j]; value > 1 {
				values[j], slopes[j] = slopes[j], 0
			} else if value < -1 {
				values[j], slopes[j] = -slopes[j], 0
			}
		}
	}
}

// answer answers the questions, and takes the gradient of their logistic loss back to the words.
func (n *network) answer(questions []answered) {
	n.questionRows = slices.Grow(n.questionRows[:0], len(questions))[:len(questions)]
	n.active.Reset(len(questions), hiddenUnits)
	n.dActive.Reset(len(questions), hiddenUnits)
	n.gate.Resize(len(questions), hiddenUnits)
	top := neural.Rectified.Max()
	for i, q := range questions {
		rows := n.model.questions.AppendRows(n.questionRows[i][:0], q.features)
		n.questionRows[i] = slices.DeleteFunc(rows, func(int32) bool { return n.random.Float32() < forgetting })
		active, gate := n.active.Row(i), n.gate.Row(i)
		vec.AddRows(active, n.projected.Data, q.states)
		n.questions.Add(active, n.questionRows[i])
		copy(gate, n.dropout.Mask(hiddenUnits))
		for j, x := range active {
			if active[j] = x * gate[j]; x <= 0 {
				active[j], gate[j] = 0, 0
			} else if x >= top {
				active[j], gate[j] = top*gate[j], 0
			}
		}
	}
	n.answers.Resize(len(questions), neural.Width(n.model.Outputs))
	n.output.Forward(n.answers, n.active)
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
	n.output.Backward(n.dActive, n.active, n.answers)
	multiply(n.dActive.Data, n.gate.Data)
	for i, q := range questions {
		n.questions.Backward(n.questionRows[i], n.dActive.Row(i))
		for _, state := range q.states {
			vec.Axpy(n.dProjected.Data[int(state)*hiddenUnits:][:hiddenUnits], 1, n.dActive.Row(i))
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
