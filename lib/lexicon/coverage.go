package lexicon

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// Coverage says how well a lexicon finds triggers on its own.
type Coverage struct {
	Triggers, Covered int // a trigger is covered if one of its words is a clue for its type
	Guesses, Right    int // each clue of each token is a guess at its label
}

// Measure tries the lexicon on parsed documents with gold events.
func (l *Lexicon) Measure(docs []*doc.Document, s *schema.Schema) (c Coverage) {
	cache := map[string][]Clue{}
	clues := func(word string) []Clue {
		if _, known := cache[word]; !known {
			cache[word] = l.Clues(word, Stem(word))
		}
		return cache[word]
	}
	for _, d := range docs {
		l.eachToken(d, s, func(word string, labels []int) {
			for _, clue := range clues(word) {
				if c.Guesses++; slices.Contains(labels, clue.Label) {
					c.Right++
				}
			}
		})
		for _, e := range d.Gold.Events {
			c.Triggers++
			if i, ok := graph.SentenceAt(d, e.Trigger.Span); ok && s.Label(e.Type) != nil {
				sentence, label := &d.Sentences[i], s.Label(e.Type).ID
				for t, last := graph.Tokens(sentence, e.Trigger.Start, e.Trigger.End); t < last; t++ {
					if slices.ContainsFunc(clues(Normal(d.Slice(sentence.Start[t], sentence.End[t]))), func(c Clue) bool { return c.Label == label }) {
						c.Covered++
						break
					}
				}
			}
		}
	}
	return c
}
