package feature

import (
	"sort"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/tree"
)

// padding is the number of empty units on either side of a sentence.
const padding = 4

// maxReach is the longest path that matters between the parts of an event.
const maxReach = 8

// Sentence is a parsed sentence as features see it. It is reused from one
// sentence to the next, by one goroutine.
type Sentence struct {
	*doc.Sentence
	Mentions []graph.Mention
	Tree     tree.Tree
	Paths    tree.Paths

	list
	clues   clueCache
	labels  []atom
	across  tree.Paths // from one argument to another
	inside  []int
	tokens  []token
	units   []*token // the tokens, but only the head of each entity
	arcs    []atom   // the label and direction of each of Tree.Arcs
	nothing token
}

type token struct {
	*word // blank within an entity
	// Within an entity the form, stem and lemma are its class, and name is the real lemma.
	form, stem, lemma, name atom
	tag, coarseTag          atom
	// kind is an entity's class, a clue word's most reliable label, or else the tag.
	kind        atom
	clues       []lexicon.Clue
	reliability float32
	promise     uint8 // the log-odds by which it passed the sieve
	entity      bool
	punctuation bool
	unit        int
}

// NewSentence returns a Sentence that knows no clue words.
func NewSentence() *Sentence {
	return &Sentence{nothing: token{word: &word{}}}
}

// Load makes s a sentence of a document, with the given entities in it.
func (s *Sentence) Load(d *doc.Document, index int, mentions []graph.Mention) {
	s.Sentence, s.Mentions = &d.Sentences[index], mentions
	s.inside = graph.Inside(s.inside, s.Sentence, mentions)
	s.tokens = append(s.tokens[:0], make([]token, s.Len())...)
	for i := range s.tokens { // a loop of their own lets the look-ups overlap
		if s.inside[i] < 0 {
			s.tokens[i].word = s.word(d.Slice(s.Start[i], s.End[i]))
		}
	}
	for i := range s.tokens {
		s.complete(i)
	}
	s.lineUp()
	s.Tree.Build(s.Sentence)
	s.Paths.Reset()
	s.across.Reset()
	s.arcs = s.arcs[:0]
	up, down := s.atom("<"), s.atom(">")
	for _, arc := range s.Tree.Arcs {
		label := down
		if arc.Up {
			label = up
		}
		if label = s.join(label, s.symbol(arc.Dep)); arc.Prep != tree.None {
			label = s.join(label, s.tokens[arc.Prep].lemma)
		}
		s.arcs = append(s.arcs, label)
	}
}

func (s *Sentence) complete(i int) {
	t := &s.tokens[i]
	t.name, t.punctuation = s.atom(s.Lemma[i]), s.Dep[i] == "punct"
	if m := s.inside[i]; m >= 0 {
		t.word, t.kind, t.entity = s.nothing.word, s.class(m), true
		t.form, t.stem, t.lemma, t.tag, t.coarseTag = t.kind, t.kind, t.kind, t.kind, t.kind
		return
	}
	tag := s.Tag[i]
	t.form, t.stem, t.lemma = t.word.form, t.word.stem, t.name
	t.tag, t.coarseTag = s.symbol(tag), s.symbol(tag[:min(len(tag), 2)])
	if t.kind, t.clues = t.coarseTag, s.clues.of(t.word); len(t.clues) > 0 {
		t.kind, t.reliability = s.labels[t.clues[0].Label], t.clues[0].Reliability()
	}
}

// class is the atom of a mention's class, which differs from that of any word.
func (s *Sentence) class(mention int) atom {
	return s.join(s.symbol("@"), s.symbol(s.Mentions[mention].Type))
}

func (s *Sentence) lineUp() {
	s.units = s.units[:0]
	pad := func() {
		for range padding {
			s.units = append(s.units, &s.nothing)
		}
	}
	pad()
	for i := range s.tokens {
		s.tokens[i].unit = len(s.units)
		if m := s.inside[i]; m < 0 || s.Mentions[m].Token == i {
			s.units = append(s.units, &s.tokens[i])
		}
	}
	pad()
	s.units = append(s.units, &s.nothing) // for a last token that is no unit
}

// near returns the unit at an offset, of at most padding, from a token.
func (s *Sentence) near(t *token, offset int) *token { return s.units[t.unit+offset] }

// mentionsBetween counts the mentions whose heads lie after one token and before another.
func (s *Sentence) mentionsBetween(after, before int) int {
	from := func(token int) int {
		return sort.Search(len(s.Mentions), func(i int) bool { return s.Mentions[i].Token >= token })
	}
	return max(from(before)-from(after+1), 0)
}

// neighbours visits the arcs of a token that do not lead to punctuation.
func (s *Sentence) neighbours(i int, visit func(label atom, arc *tree.Arc, other *token)) {
	const most = 24 // a long list says no more than a short one
	first, end := s.Tree.Around(i)
	for a := first; a < min(end, first+most); a++ {
		if arc := &s.Tree.Arcs[a]; !s.tokens[arc.To].punctuation {
			visit(s.arcs[a], arc, &s.tokens[arc.To])
		}
	}
}

// describe returns the features that a function adds, valid until the next call.
func (s *Sentence) describe(add func()) []uint32 {
	s.hashes = s.hashes[:0]
	add()
	return s.hashes
}

// From makes Paths start at a token.
func (s *Sentence) From(token int) *tree.Paths {
	s.Paths.From(&s.Tree, token, maxReach)
	return &s.Paths
}

// route returns the labels of a path, and its first.
func (s *Sentence) route(path []int32) (all, first atom) {
	for _, a := range path {
		all = s.join(all, s.arcs[a])
	}
	if len(path) > 0 {
		first = s.arcs[path[0]]
	}
	return all, first
}

// wordsBetween gives the first few lemmas between two tokens.
func (s *Sentence) wordsBetween(a, b int) (words atom) {
	from, to := s.tokens[min(a, b)].unit, s.tokens[max(a, b)].unit
	for u := from + 1; u < min(to, from+4); u++ {
		words = s.join(words, s.units[u].lemma)
	}
	return words
}
