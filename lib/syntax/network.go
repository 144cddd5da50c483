package syntax

import (
	"math/rand/v2"

	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// network is the form of a model's weights that learns.
type network struct {
	tags, labels, hidden int
	random               *rand.Rand
	dropout              *neural.Dropout

	priors                     neural.Matrix // the fixed part of each word's vector
	words, spelling, structure *neural.Embedding
	encoders                   []*neural.Recurrent
	widths                     []int // of the input, and of each encoder's output
	tagger, slots, actions     *neural.Dense

	// What the way back through a sentence needs from the way forward.
	inputs, layers, dLayers neural.Matrix
	thinnings               []neural.Thinning // for each layer
	tagScores               neural.Matrix
	slotted, dSlotted       neural.Matrix
	steps                   []step
	active, dActive, scores neural.Matrix
	state
}

// input is a word as the network is shown it.
type input struct {
	prior, own []int32 // its row for each part of its vector, unless that is withheld
	spelling   [9]int32
}

// step is a decision of the parser.
type step struct {
	rows [slots + structureCount]int32
	mask []float32
}

func newNetwork(m *Model, priors neural.Matrix, o Options, random *rand.Rand) *network {
	n := &network{tags: len(m.Tags), labels: len(m.Labels), hidden: o.Hidden, random: random, priors: priors, widths: []int{inputWidth}}
	n.words = neural.NewEmbedding(priors.Rows, wordvec.Width, 0, random)
	n.spelling = neural.NewEmbedding(spellingRows, spellingWidth, 0.02, random)
	n.structure = neural.NewEmbedding(structureRows(n.labels), o.Hidden, 0.05, random)
	in, all := inputWidth, inputWidth
	for _, units := range o.Layers {
		n.encoders = append(n.encoders, neural.NewRecurrent(in, units, random))
		in, all, n.widths = 2*units, all+2*units, append(n.widths, 2*units)
	}
	n.thinnings = make([]neural.Thinning, len(n.widths))
	n.tagger = neural.NewDense(all, neural.Width(n.tags), random)
	n.slots = neural.NewDense(in, slots*o.Hidden, random)
	n.actions = neural.NewDense(o.Hidden, actionWidth(n.labels), random)
	return n
}

// layer is the columns of the input, which is layer 0, or of an encoder's output.
func (n *network) layer(m neural.Matrix, l int) neural.Matrix {
	first := 0
	for _, width := range n.widths[:l] {
		first += width
	}
	return m.Columns(first, n.widths[l])
}

// learn adds the gradient of a sentence.
func (n *network) learn(words []input, t tutor) {
	n.encode(words)
	n.tagScores.Resize(len(words), neural.Width(n.tags))
	n.tagger.Forward(n.tagScores, n.layers)
	for i := range words {
		scores := n.tagScores.Row(i)
		neural.Softmax(scores[:n.tags])
		t.correctTag(i, scores[:n.tags])
		clear(scores[n.tags:])
	}
	n.tagger.Backward(n.dLayers, n.layers, n.tagScores)

	top := len(n.encoders)
	n.slotted.Resize(len(words), slots*n.hidden)
	n.slots.Forward(n.slotted, n.layer(n.layers, top))
	n.parse(len(words), t)
	n.parseBack()
	n.slots.Backward(n.layer(n.dLayers, top), n.layer(n.layers, top), n.dSlotted)
	n.encodeBack(words)
}

func (n *network) encode(words []input) {
	all := 0
	for _, width := range n.widths {
		all += width
	}
	n.inputs.Reset(len(words), inputWidth)
	n.dLayers.Reset(len(words), all)
	n.layers.Resize(len(words), all)
	for i := range words {
		x := n.inputs.Row(i)
		vec.AddRows(x[:wordvec.Width], n.priors.Data, words[i].prior)
		n.words.Add(x[:wordvec.Width], words[i].own)
		n.spelling.Add(x[wordvec.Width:], words[i].spelling[:])
		vec.SquashAll(n.layers.Row(i)[:inputWidth], x)
	}
	out := n.layer(n.layers, 0)
	for l := range n.widths {
		kept := n.layer(n.layers, l)
		n.thinnings[l].Forward(kept, out, neural.Signed, n.dropout)
		if l < len(n.encoders) {
			out = n.encoders[l].Forward(kept)
		}
	}
}

func (n *network) encodeBack(words []input) {
	for l := len(n.encoders); l >= 0; l-- {
		if d := n.thinnings[l].Backward(n.layer(n.dLayers, l)); l > 0 {
			n.encoders[l-1].Backward(n.layer(n.dLayers, l-1), n.layer(n.layers, l-1), d)
		}
	}
	for i := range words {
		d := n.dLayers.Row(i)[:inputWidth]
		neural.SquashBack(d, n.inputs.Row(i))
		n.words.Backward(words[i].own, d[:wordvec.Width])
		n.spelling.Backward(words[i].spelling[:], d[wordvec.Width:])
	}
}

// exploration is how often the parser follows its own choice, right or wrong, and
// so learns to make the best of its mistakes.
const exploration = 0.8

// parse walks through a sentence and leaves the gradient of each step in n.scores.
func (n *network) parse(words int, t tutor) {
	n.steps = n.steps[:0]
	n.active.Reset(2*words, n.hidden)
	n.scores.Resize(2*words, actionWidth(n.labels))
	for n.reset(words); !n.done(); {
		if len(n.stack) == 0 {
			n.apply(shift, 0)
			continue
		}
		i, s := len(n.steps), step{mask: n.dropout.Mask(n.hidden)}
		n.features(n.labels, &s.rows)
		n.steps = append(n.steps, s)
		active, scores := n.active.Row(i), n.scores.Row(i)
		n.eachFeature(&s, n.slotted, func(row []float32) { vec.Axpy(active, 1, row) }, func(rows []int32) { n.structure.Add(active, rows) })
		top := neural.Rectified.Max()
		for j, x := range active {
			active[j] = min(max(x, 0), top) * s.mask[j]
		}
		n.actions.Forward(n.scores.Slice(i, 1), n.active.Slice(i, 1))

		own := n.best(scores)
		labels := [moves]int{left: vec.ArgMax(labelScores(scores, left, n.labels)), right: vec.ArgMax(labelScores(scores, right, n.labels))}
		m := correctActions(t, &n.state, scores, n.labels)
		if n.random.Float32() < exploration {
			m = own
		}
		n.apply(m, labels[m])
	}
}

// eachFeature visits the rows of slotted, and then those of the structure table, that a step adds up.
func (n *network) eachFeature(s *step, slotted neural.Matrix, word func([]float32), structure func([]int32)) {
	for slot, row := range s.rows[:slots] {
		if i := int(row) - structureRows(n.labels); i >= 0 {
			word(slotted.Data[i*n.hidden:][:n.hidden])
		} else {
			structure(s.rows[slot : slot+1])
		}
	}
	structure(s.rows[slots:])
}

func (n *network) parseBack() {
	n.dActive.Reset(len(n.steps), n.hidden)
	n.dSlotted.Reset(n.slotted.Rows, n.slotted.Cols)
	n.actions.Backward(n.dActive, n.active.Slice(0, len(n.steps)), n.scores.Slice(0, len(n.steps)))
	for i := range n.steps {
		s, d := &n.steps[i], n.dActive.Row(i)
		for j, x := range n.active.Row(i) {
			d[j] *= s.mask[j] * min(x*1e9, 1) // no gradient passes a unit that was off
		}
		n.eachFeature(s, n.dSlotted, func(row []float32) { vec.Axpy(row, 1, d) }, func(rows []int32) { n.structure.Backward(rows, d) })
	}
}

func (n *network) update(rate, decay float32) {
	const sparseBoost = 3 // since most rows are seldom updated
	dense := neural.Adam(rate, decay)
	for _, e := range n.encoders {
		e.Step(dense)
	}
	for _, d := range []*neural.Dense{n.tagger, n.slots, n.actions} {
		d.Step(dense)
	}
	n.structure.Step(dense)
	n.words.Step(neural.Adam(sparseBoost*rate, decay))
	n.spelling.Step(neural.Adam(sparseBoost*rate, decay))
}

// freeze moves the weights into a model, which ends training.
func (n *network) freeze(m *Model) {
	for row := range n.priors.Rows {
		vec.Axpy(n.words.Row(row), 1, n.priors.Row(row))
	}
	m.Words, m.Spelling, m.Structure = n.words.Freeze(1.0/16), n.spelling.Freeze(1.0/32), n.structure.Freeze(0)
	for _, e := range n.encoders {
		m.Encoders = append(m.Encoders, e.Freeze())
	}
	m.Tagger, m.Slots, m.Actions = n.tagger.Freeze(neural.Signed), n.slots.Freeze(neural.Signed), n.actions.Freeze(neural.Rectified)
}
