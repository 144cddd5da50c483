package mention

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/segment"
	"github.com/evpipe/evpipe/lib/vec"
	"github.com/evpipe/evpipe/lib/wordvec"
)

const (
	maxClasses = 256
	priorScale = 0.7 // keeps most of a word vector where vec.Squash is steep
)

// corpus is training data as networks read it. Several may do so at once.
type corpus struct {
	classNames []string
	classes    *classMap
	related    [][]*doc.Document
	dictionary *Dictionary // optional
	listed     names
	vocabulary *wordvec.Vocabulary
	priors     neural.Matrix // the fixed part of each word's vector
}

// word is a piece as the network is shown it.
type word struct {
	prior, own []int32 // its row for each part of its vector, unless that is withheld
	text       string
	spelling   []int32
	count      int
}

// lesson is a sentence with its mentions.
type lesson struct {
	words   []*word
	spans   []span
	beliefs []float32 // in the spans, if they are guesses
	names   []hash    // of the spans, as their classes
	source  int       // 0, or the number of a related corpus
}

// given lists the entities that came with a document, by their starts, longest first.
func given(d *doc.Document) []doc.Entity {
	entities := slices.DeleteFunc(slices.Clone(d.Entities), func(e doc.Entity) bool { return e.Secondary })
	slices.SortStableFunc(entities, func(a, b doc.Entity) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	return entities
}

func newCorpus(data Data) (*corpus, error) {
	classes, counts := map[string]bool{}, map[string]int{}
	var cut cutter
	for _, d := range data.Docs {
		for _, e := range given(d) {
			classes[e.Type] = true
		}
	}
	for _, d := range slices.Concat(data.Docs, slices.Concat(data.Related...)) {
		for pieces := range cut.sentences(d) {
			for _, p := range pieces {
				counts[wordvec.Key(p.Text)]++
			}
		}
	}
	if len(classes) == 0 {
		return nil, errors.New("the documents have no entities to learn from")
	}
	if len(classes) > maxClasses {
		return nil, fmt.Errorf("the entities have %d classes, and at most %d can be learned", len(classes), maxClasses)
	}
	c := &corpus{classNames: slices.Sorted(maps.Keys(classes)), related: data.Related, dictionary: data.Dictionary}
	c.classes = newClassMap(c.classNames)
	if data.Dictionary != nil {
		for name := range data.Dictionary.byName {
			c.listed = append(c.listed, uint32(nameOf(piece{Text: name})))
		}
		for symbol := range data.Dictionary.bySymbol {
			c.listed = append(c.listed, uint32(nameOf(piece{Text: symbol}).as(asSymbol)))
		}
		slices.Sort(c.listed)
	}
	c.setWords(counts, data.Words)
	return c, nil
}

// setWords makes the vocabulary: the words with vectors, and any others that recur in training.
func (c *corpus) setWords(counts map[string]int, vectors *wordvec.Model) {
	var keys []string
	if vectors != nil {
		keys = slices.Clone(vectors.Words.Keys())
	}
	withVectors := len(keys)
	for _, key := range keys {
		delete(counts, key)
	}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > 1 {
			keys = append(keys, key)
		}
	}
	c.vocabulary, c.priors = wordvec.NewVocabulary(keys), vec.NewMatrix[float32](len(keys), wordvec.Width)
	for row := range withVectors {
		vector := vectors.Vector(int32(row))
		vec.Axpy(c.priors.Row(row), priorScale, vector[:])
	}
}

// lessons cuts documents and the related corpora into sentences.
func (c *corpus) lessons(docs []*doc.Document) (lessons []lesson) {
	words := map[string]*word{}
	var cut cutter
	for source, docs := range append([][]*doc.Document{docs}, c.related...) {
		for _, d := range docs {
			entities := given(d)
			for pieces := range cut.sentences(d) {
				l := lesson{words: c.intern(pieces, words), source: source}
				l.spans, entities = c.place(entities, pieces)
				for _, s := range l.spans {
					l.names = append(l.names, nameOf(pieces[s.first:s.end]...).as(s.class))
				}
				lessons = append(lessons, l)
			}
		}
	}
	return lessons
}

// intern returns the words of pieces, and counts them.
func (c *corpus) intern(pieces []piece, known map[string]*word) []*word {
	words := make([]*word, len(pieces))
	for i, p := range pieces {
		text := p.Text[:min(len(p.Text), maxLength)]
		if known[text] == nil {
			known[text] = c.newWord(text)
		}
		words[i] = known[text]
		words[i].count++
	}
	return words
}

// newModel returns a model without weights that knows the names of the lessons.
func (c *corpus) newModel(lessons []lesson) *Model {
	known := slices.Clone(c.listed)
	for _, l := range lessons {
		for _, name := range l.names {
			if l.source == 0 {
				known = append(known, uint32(name))
			}
		}
	}
	slices.Sort(known)
	return &Model{
		Tokenizer: segment.Version, Features: featureVersion, Classes: c.classNames,
		Vocabulary: c.vocabulary, Names: slices.Compact(known), Judge: trusting,
	}
}

func (c *corpus) newWord(text string) *word {
	w := &word{text: text, spelling: appendSpelling(nil, text, c.listed)}
	if row := c.vocabulary.Row(text); row != wordvec.Unknown {
		w.prior, w.own = []int32{row}, []int32{row}
	}
	return w
}

// classOf returns the number of an entry's class, or -1 if the corpus lacks it.
func (c *corpus) classOf(e entry) int {
	class, _ := c.classes.of(e.classOrGene())
	return slices.Index(c.classNames, class)
}

// place turns the entities that start in a sentence into spans, and returns the
// rest. A span covers every piece that its entity touches. Of entities that
// overlap, the first and longest counts; of a discontinuous one, its whole stretch.
func (c *corpus) place(entities []doc.Entity, pieces []piece) (spans []span, rest []doc.Entity) {
	taken := 0
	for ; len(entities) > 0 && entities[0].Start < pieces[len(pieces)-1].End; entities = entities[1:] {
		e := &entities[0]
		first, _ := slices.BinarySearchFunc(pieces, e.Start+1, func(p piece, at int) int { return p.End - at })
		end, _ := slices.BinarySearchFunc(pieces, e.End, func(p piece, at int) int { return p.Start - at })
		if class, known := c.classes.of(e.Type); known && taken <= first && first < end {
			spans, taken = append(spans, span{first, end, slices.Index(c.classNames, class)}), end
		}
	}
	return spans, entities
}
