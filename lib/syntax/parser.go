package syntax

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// parser runs the network of a model, on one sentence at a time.
type parser struct {
	*Model

	layers    vec.Matrix[uint8] // for each word, the input and each encoder's output
	scratch   neural.Scratch
	tagScores neural.Matrix
	table     []float32 // what state.features indexes
	sum       []float32
	active    []uint8
	actions   []float32

	tags   []int
	ranges []doc.Range
	state
	splitter
}

// entry holds what follows from a word alone.
type entry struct {
	input [inputWidth]uint8
	row   int32
}

func (m *Model) parser() *parser {
	if p, ok := m.parsers.Get().(*parser); ok {
		return p
	}
	p := &parser{
		Model: m, table: make([]float32, len(m.Structure.Weights)), sum: make([]float32, m.hidden()),
		active: make([]uint8, m.hidden()), actions: make([]float32, m.Actions.Out()),
	}
	m.Structure.Add(p.table, []int32{0})
	return p
}

func (m *Model) lookUp(word string) *entry {
	return m.entries.Get(word, func(e *entry, word string) {
		var input [inputWidth]float32
		if e.row = m.Vocabulary.Row(word); e.row != wordvec.Unknown {
			m.Words.Add(input[:wordvec.Width], []int32{e.row})
		}
		rows := spelling(word, 0)
		m.Spelling.Add(input[wordvec.Width:], rows[:])
		vec.SquashAll(input[:], input[:])
		neural.Signed.Encode(e.input[:], input[:])
	})
}

func (m *Model) lemma(word, tag string) string {
	if m.Lemmas[tag] == nil {
		return strings.ToLower(word)
	}
	return *m.lemmas.GetAs(word, xxh3.HashString(tag), func(lemma *string, word string) { *lemma = strings.Clone(m.Lemmas.Lemma(word, tag)) })
}

// encode scores the tags of folded words, and fills the table for the parser.
func (p *parser) encode(words []string) {
	n, width := len(words), inputWidth
	for i := range p.Encoders {
		width += p.Encoders[i].Out()
	}
	p.layers.Resize(n, width)
	for i, word := range words {
		copy(p.layers.Row(i), p.lookUp(word).input[:])
	}
	below, first := p.layers.Columns(0, inputWidth), inputWidth
	for i := range p.Encoders {
		above := p.layers.Columns(first, p.Encoders[i].Out())
		p.Encoders[i].Encode(above, below, &p.scratch)
		below, first = above, first+above.Cols
	}
	p.tagScores.Resize(n, p.Tagger.Out())
	p.Tagger.Apply(p.tagScores, p.layers)
	p.Slots.Apply(growTable(&p.table, len(p.Structure.Weights), n, p.Slots.Out()), below)
}

// growTable makes room for the words' rows after the fixed part of a table, and returns them.
func growTable(table *[]float32, fixed, words, width int) neural.Matrix {
	if missing := fixed + words*width - len(*table); missing > 0 {
		*table = append(*table, make([]float32, missing)...)
	}
	return neural.Matrix{Data: (*table)[fixed:], Rows: words, Cols: width, Stride: width}
}

// score scores the actions in a state of the sentence just encoded.
func (p *parser) score(s *state) []float32 {
	var rows [slots + structureCount]int32
	s.features(len(p.Labels), &rows)
	clear(p.sum)
	vec.AddRows(p.sum, p.table, rows[:])
	neural.Rectified.Encode(p.active, p.sum)
	p.Actions.ApplyRow(p.actions, p.active)
	return p.actions
}

// parse tags and parses folded words.
func (p *parser) parse(words []string) {
	if len(words) == 0 {
		return
	}
	p.encode(words)
	p.tags = p.tags[:0]
	for i := range words {
		p.tags = append(p.tags, vec.ArgMax(p.tagScores.Row(i)[:len(p.Tags)]))
	}
	for p.reset(len(words)); !p.done(); {
		m, label := shift, 0
		if len(p.stack) > 0 {
			actions := p.score(&p.state)
			if m = p.best(actions); m != shift {
				label = vec.ArgMax(labelScores(actions, m, len(p.Labels)))
			}
		}
		p.apply(m, label)
	}
}

// arc gives the head and label of word i of the sentence just parsed.
func (p *parser) arc(i int) (head int, label string) {
	head, label = p.nodes[i].head, p.Labels[p.nodes[i].label]
	if head == p.root() {
		return doc.Root, "root"
	}
	if label == "root" {
		label = "dep"
	}
	return head, label
}
