package mention

import (
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// minCandidate is the least probability in the lattice of a span that is judged.
const minCandidate = 0.005

// tagger holds the buffers with which one goroutine runs a model.
type tagger struct {
	*Model
	cutter
	lattice
	hearing

	in, out vec.Matrix[uint8]
	scratch neural.Scratch
	scores  neural.Matrix
}

func (m *Model) tagger() *tagger {
	if t, ok := m.taggers.Get().(*tagger); ok {
		return t
	}
	return &tagger{Model: m}
}

// candidates returns the likely spans of a document with the evidence on each.
// The next call overwrites them.
func (t *tagger) candidates(d *doc.Document) []candidate {
	t.open()
	for pieces := range t.sentences(d) {
		t.fill(t.score(pieces), len(t.Classes))
		first := len(t.heard)
		t.likely(minCandidate, func(s span, p float64) { t.hear(pieces, s, p) })
		t.pairAbbreviations(pieces, t.heard[first:])
	}
	return t.close(t.Names)
}

func (t *tagger) score(pieces []piece) neural.Matrix {
	t.in.Resize(len(pieces), inputWidth)
	for i := range pieces {
		copy(t.in.Row(i), t.input(pieces[i].Text))
	}
	for i := range t.Encoders {
		t.out.Resize(len(pieces), t.Encoders[i].Out())
		t.Encoders[i].Encode(t.out, t.in, &t.scratch)
		t.in, t.out = t.out, t.in
	}
	t.scores.Resize(len(pieces), t.Tags.Out())
	t.Tags.Apply(t.scores, t.in)
	return t.scores
}

// input is what the network sees of a piece.
func (m *Model) input(word string) []uint8 {
	return m.inputs.Get(word[:min(len(word), maxLength)], func(input *[inputWidth]uint8, word string) {
		var x [inputWidth]float32
		if row := m.Vocabulary.Row(word); row != wordvec.Unknown {
			m.Words.Add(x[:wordvec.Width], []int32{row})
		}
		m.Spelling.Add(x[wordvec.Width:], appendSpelling(make([]int32, 0, 16), word, m.Names))
		vec.SquashAll(x[:], x[:])
		neural.Signed.Encode(input[:], x[:])
	})[:]
}
