package feature

import (
	"strings"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/evpipe/evpipe/lib/lexicon"
)

// word is what depends on a token's spelling alone. It never changes once made.
type word struct {
	hash                              uint64 // of the text
	form, stem, shape, prefix, suffix atom
}

// words spares all goroutines the stemming of words that any has seen lately.
// A word simply replaces the one that had its slot.
var words [1 << 16]atomic.Pointer[word]

func (l *list) word(text string) *word {
	hash := xxh3.HashString(text)
	slot := &words[hash%uint64(len(words))]
	if w := slot.Load(); w != nil && w.hash == hash && l.names == nil {
		return w
	}
	normal := lexicon.Normal(text)
	w := &word{
		hash: hash, form: l.atom(normal), stem: l.atom(lexicon.Stem(normal)), shape: l.atom(shape(normal)),
		prefix: l.atom(normal[:min(len(normal), 4)]), suffix: l.atom(normal[max(len(normal)-3, 0):]),
	}
	slot.Store(w)
	return w
}

// shape tells words from symbols. It ignores case, which titles and headings change.
func shape(normal string) string {
	switch {
	case strings.ContainsAny(normal, "0123456789"):
		return "digit"
	case strings.Contains(normal, "-"):
		return "hyphen"
	}
	return "word"
}

// maxCached bounds the memory of a clueCache.
const maxCached = 1 << 15

// clueCache remembers the clues of words in one lexicon. Without a lexicon there are none.
type clueCache struct {
	lexicon *lexicon.Lexicon
	byForm  map[atom][]lexicon.Clue
}

func (c *clueCache) use(l *lexicon.Lexicon) {
	if c.lexicon != l {
		*c = clueCache{l, map[atom][]lexicon.Clue{}}
	}
}

func (c *clueCache) of(w *word, text string) []lexicon.Clue {
	clues, known := c.byForm[w.form]
	if !known && c.lexicon != nil {
		if len(c.byForm) >= maxCached {
			clear(c.byForm)
		}
		clues = c.lexicon.Clues(lexicon.Normal(text))
		c.byForm[w.form] = clues
	}
	return clues
}
