package feature

import (
	"strings"

	"github.com/evpipe/evpipe/lib/lexicon"
	"github.com/evpipe/evpipe/lib/memo"
)

// word is what depends on a token's spelling alone.
type word struct {
	form, stem, shape, prefix, suffix atom
	normal, stemmed                   string
}

// words spares all stages the stemming of words that any has seen lately.
var words memo.Table[word]

func (l *list) word(text string) *word {
	if l.names != nil { // which must see every atom made
		w := &word{}
		l.spell(w, text)
		return w
	}
	return words.Get(text, l.spell)
}

func (l *list) spell(w *word, text string) {
	normal := strings.Clone(lexicon.Normal(text))
	stemmed := lexicon.Stem(normal)
	*w = word{
		form: l.atom(normal), stem: l.atom(stemmed), shape: l.atom(shape(normal)), normal: normal, stemmed: stemmed,
		prefix: l.atom(normal[:min(len(normal), 4)]), suffix: l.atom(normal[max(len(normal)-3, 0):]),
	}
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

func (c *clueCache) of(w *word) []lexicon.Clue {
	if c.lexicon == nil {
		return nil
	}
	clues, known := c.byForm[w.form]
	if !known {
		if len(c.byForm) >= maxCached {
			clear(c.byForm)
		}
		clues = c.lexicon.Clues(w.normal, w.stemmed)
		c.byForm[w.form] = clues
	}
	return clues
}
