package mention

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/wordvec"
)

// The shares of mentions that give way to another name.
const (
	swapForSeen   = 0.35
	swapForListed = 0.3
	swapForPhrase = 0.05
)

// swapper puts other names in the place of mentions. A corpus repeats a few
// names many times, and new text is full of others.
type swapper struct {
	seen    map[pool][][]*word // each name once
	listed  [][]*word          // by class, the dictionary's symbols
	phrases [][][]*word        // by class, its names of several words
	random  *rand.Rand
	swapped lesson
}

// pool is a class in one corpus.
type pool struct{ source, class int }

func (c *corpus) newSwapper(lessons []lesson, random *rand.Rand) *swapper {
	s := &swapper{seen: map[pool][][]*word{}, listed: make([][]*word, len(c.classNames)), random: random}
	s.phrases = make([][][]*word, len(c.classNames))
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
		s.listPhrases(c)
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
		if class := c.classOf(c.dictionary.entries[i]); class >= 0 {
			s.listed[class] = append(s.listed[class], c.newWord(symbol), c.newWord(symbol[:1]+strings.ToLower(symbol[1:])))
		}
	}
}

// listPhrases takes the names of a few known words, such as "granzyme B". The
// longer ones are descriptions that no author writes.
func (s *swapper) listPhrases(c *corpus) {
	const longest = 4
	var cut cutter
	words := map[string]*word{}
	isOdd := func(p piece) bool { return !isAlnum(p.Text[0]) || c.vocabulary.Exact(p.Text) == wordvec.Unknown }
	for _, e := range c.dictionary.entries {
		class := c.classOf(e)
		for _, name := range e.names {
			if spaces := strings.Count(name, " "); class < 0 || spaces == 0 || spaces >= longest {
				continue
			}
			for pieces := range cut.sentences(&doc.Document{Text: name}) {
				if !slices.ContainsFunc(pieces, isOdd) {
					s.phrases[class] = append(s.phrases[class], c.intern(pieces, words))
				}
			}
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
		} else if phrases := s.phrases[m.class]; chance >= 1-swapForPhrase && len(phrases) > 0 {
			name = phrases[s.random.IntN(len(phrases))]
		}
		out.words, from = append(out.words, l.words[from:m.first]...), m.end
		out.spans = append(out.spans, span{len(out.words), len(out.words) + len(name), m.class})
		out.words = append(out.words, name...)
	}
	out.words = append(out.words, l.words[from:]...)
	s.swapped = out
	return out
}
