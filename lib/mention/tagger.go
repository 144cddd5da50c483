package mention

import (
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

const (
	cacheSize = 1 << 15 // pieces
	// minCandidate is the least probability in the lattice of a span that is judged.
	minCandidate = 0.005
)

// tagger holds the buffers and the cache with which one goroutine runs a model.
type tagger struct {
	*Model
	cutter
	lattice
	hearing

	cached map[string]int32 // a row of inputs
	inputs [][inputWidth]uint8
	rows   []int32

	in, out vec.Matrix[uint8]
	scratch neural.Scratch
	scores  neural.Matrix
}

func (m *Model) tagger() *tagger {
	if t, ok := m.taggers.Get().(*tagger); ok {
		return t
	}
	return &tagger{Model: m, cached: map[string]int32{}}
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

// input is what the network sees of a piece. It is valid until the next call.
func (t *tagger) input(word string) []uint8 {
	word = word[:min(len(word), maxLength)]
	if row, ok := t.cached[word]; ok {
		return t.inputs[row][:]
	}
	if len(t.inputs) == cacheSize {
		clear(t.cached)
		t.inputs = t.inputs[:0]
	}
	var x [inputWidth]float32
	if row := t.Vocabulary.Row(word); row != wordvec.Unknown {
		t.Words.Add(x[:wordvec.Width], []int32{row})
	}
	t.rows = appendSpelling(t.rows[:0], word, t.Names)
	t.Spelling.Add(x[wordvec.Width:], t.rows)
	for i := range x {
		x[i] = vec.Squash(x[i])
	}
	row := len(t.inputs)
	t.cached[strings.Clone(word)], t.inputs = int32(row), append(t.inputs, [inputWidth]uint8{})
	neural.Signed.Encode(t.inputs[row][:], x[:])
	return t.inputs[row][:]
}
