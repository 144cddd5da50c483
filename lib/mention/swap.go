package mention

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/wordvec"
)

// The shares of mentions that give way to another name.
const (
	swapForSeen   = 0.35
	swapForListed = 0.3
)

// swapper puts other names in the place of mentions. A corpus repeats a few
// names many times, and new text is full of others.
type swapper struct {
	seen    map[pool][][]*word // each name once
	listed  [][]*word          // by class, the dictionary's symbols
	random  *rand.Rand
	swapped lesson
}

// pool is a class in one corpus.
type pool struct{ source, class int }

func (c *corpus) newSwapper(lessons []lesson, random *rand.Rand) *swapper {
	s := &swapper{seen: map[pool][][]*word{}, listed: make([][]*word, len(c.classNames)), random: random}
	met := map[hash]bool{} // the words of the corpus, and its names in their pools
	for _, l := range lessons {
		for _, w := range l.words {
			met[nameOf(piece{Text: w.text})] = true
		}
		for i, m := range l.spans {
			if p, name := (pool{l.source, m.class}), l.names[i].as(l.source); !met[name] {
				met[name], s.seen[p] = true, append(s.seen[p], l.words[m.first:m.end])
			}
		}
	}
	if c.dictionary != nil {
		s.listSymbols(c, met)
	}
	return s
}

// listSymbols takes the symbols on which the corpus has no opinion, as they are and
// capitalised. It takes few of those without a word vector, which are seldom written.
func (s *swapper) listSymbols(c *corpus, met map[hash]bool) {
	const shortest, obscureShare = 3, 0.1
	for _, symbol := range slices.Sorted(maps.Keys(c.dictionary.bySymbol)) {
		i := c.dictionary.bySymbol[symbol]
		if i == ambiguous || len(symbol) < shortest || met[nameOf(piece{Text: symbol})] ||
			c.vocabulary.Exact(symbol) == wordvec.Unknown && s.random.Float32() > obscureShare {
			continue
		}
		if name, ok := c.classes.of(c.dictionary.entries[i].classOrGene()); ok {
			class := slices.Index(c.classNames, name)
			s.listed[class] = append(s.listed[class], c.newWord(symbol), c.newWord(symbol[:1]+strings.ToLower(symbol[1:])))
		}
	}
}

// swap returns a lesson with some other names. The next call overwrites it.
func (s *swapper) swap(l lesson) lesson {
	out, from := lesson{words: s.swapped.words[:0], spans: s.swapped.spans[:0], source: l.source}, 0
	for _, m := range l.spans {
		name, seen, listed := l.words[m.first:m.end], s.seen[pool{l.source, m.class}], s.listed[m.class]
		if chance := s.random.Float32(); chance < swapForSeen && len(seen) > 0 {
			name = seen[s.random.IntN(len(seen))]
		} else if chance < swapForSeen+swapForListed && len(listed) > 0 && len(name) == 1 {
			name = listed[s.random.IntN(len(listed)):][:1]
		}
		out.words, from = append(out.words, l.words[from:m.first]...), m.end
		out.spans = append(out.spans, span{len(out.words), len(out.words) + len(name), m.class})
		out.words = append(out.words, name...)
	}
	out.words = append(out.words, l.words[from:]...)
	s.swapped = out
	return out
}
