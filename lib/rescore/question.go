package rescore

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/memo"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// A word's state is projected once for each part that it can play in a question.
const (
	asTrigger = iota
	asGovernor
	asDependent
	asSource
	asTarget
	asVia
	parts
)

// word is a unit of a sentence, as the network reads it.
type word struct {
	vector   int32 // its row of the word vectors, or wordvec.Unknown
	features []uint32
	name     []uint32 // the features of an entity's name
}

// addVector adds the word's vector to the first half of its input, scaled to lie mostly within ±1.
func (w word) addVector(input []float32, vectors *wordvec.Model) {
	vectors.Add(input, w.vector, 0.4)
}

// rows lists the word's rows in a model's table, in the memory of buf.
func (w word) rows(buf []int32, m *Model) []int32 {
	return m.words.AppendRows(m.words.AppendRows(buf[:0], w.features), w.name)
}

// question asks what label a token has, or what role an edge has.
type question struct {
	states   []int32 // each a unit times parts, plus its part
	features []uint32
}

// vocabulary finds the vectors of words as the text spells them.
type vocabulary struct {
	*wordvec.Vocabulary
	rows memo.Table[int32]
}

func (v *vocabulary) row(text string) int32 {
	return *v.rows.Get(text, func(row *int32, text string) { *row = v.Row(segment.Fold(text)) })
}

// reader turns a sentence into words and questions.
type reader struct {
	*feature.Sentence
	vocabulary *vocabulary
	words      []word
	states     []int32
	features   []uint32
}

func (r *reader) load(d *doc.Document, sentence int, mentions []graph.Mention) {
	r.Load(d, sentence, mentions)
	r.words, r.states, r.features = r.words[:0], r.states[:0], r.features[:0]
	for token := range r.Len() {
		if _, isUnit := r.Unit(token); isUnit {
			w := word{vector: wordvec.Unknown, features: r.keep(r.Spelled(token))}
			if r.InEntity(token) {
				w.name = r.keep(r.Named(token))
			} else {
				w.vector = r.vocabulary.row(d.Slice(r.Start[token], r.End[token]))
			}
			r.words = append(r.words, w)
		}
	}
}

// keep copies features to memory that lasts as long as the sentence.
func (r *reader) keep(features []uint32) []uint32 {
	r.features = append(r.features, features...)
	return slices.Clip(r.features[len(r.features)-len(features):])
}

func (r *reader) cite(token, part int) {
	unit, _ := r.Unit(token)
	r.states = append(r.states, int32(min(unit, len(r.words)-1)*parts+part))
}

func (r *reader) askLabel(token int) question {
	first := len(r.states)
	r.cite(token, asTrigger)
	features := r.Placed(token, func(other int, up bool) {
		if up {
			r.cite(other, asGovernor)
		} else {
			r.cite(other, asDependent)
		}
	})
	return question{slices.Clip(r.states[first:]), r.keep(features)}
}

// askEdge asks about the edge between two nodes of a graph.
func (r *reader) askEdge(g *doc.SentenceGraph, from, to int) question {
	first, class := len(r.states), ""
	if g.Nodes[to].Entity != "" {
		class = r.Mentions[to].Type
	}
	r.cite(g.Nodes[from].Token, asSource)
	r.cite(g.Nodes[to].Token, asTarget)
	features := r.Routed(g.Nodes[from].Token, g.Nodes[to].Token, class, func(via int) { r.cite(via, asVia) })
	return question{slices.Clip(r.states[first:]), r.keep(features)}
}
