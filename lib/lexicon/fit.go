package lexicon

import (
	"maps"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/memo"
	"github.com/evpipe/evpipe/lib/schema"
)

// knownStems spares Without the stemming of the same words for each document.
var knownStems memo.Table[string]

type tally struct {
	total  int
	labels map[int]int
}

type tallies map[string]*tally

func (t tallies) add(key string, from *tally) {
	if t[key] == nil {
		t[key] = &tally{labels: map[int]int{}}
	}
	t[key].total += from.total
	for label, n := range from.labels {
		t[key].labels[label] += n
	}
}

func (t tallies) entries(cut float64) map[string]Entry {
	entries := map[string]Entry{}
	for key, tally := range t {
		e := Entry{Total: tally.total}
		for _, label := range slices.Sorted(maps.Keys(tally.labels)) {
			if n := tally.labels[label]; float64(n) >= cut*float64(tally.total) {
				e.Counts = append(e.Counts, Count{label, n})
			}
		}
		if e.Counts != nil {
			entries[key] = e
		}
	}
	return entries
}

// Options say which words a lexicon holds.
type Options struct {
	MinReliability float64 `default:"0.01" placeholder:"R" help:"Leave out clue words that are in triggers of a type less often than this (default: ${default})."`
	HeadClues      bool    `help:"Take only the head of a trigger as a clue word. That is faster, but leaves EM less room."`
}

// Fit collects the clue words of parsed documents with gold events.
func Fit(docs []*doc.Document, s *schema.Schema, o Options) *Lexicon {
	l := &Lexicon{HeadsOnly: o.HeadClues}
	words, stems := l.count(docs, s)
	l.Words, l.Stems = words.entries(o.MinReliability), stems.entries(o.MinReliability)
	return l
}

// Without returns the entries that a training document needs, as they would be
// had it not been counted. Its features then are like those of a new document,
// on which no clue word is reliable just because it is a trigger there.
func (l *Lexicon) Without(d *doc.Document, s *schema.Schema) *Lexicon {
	words, stems := l.count([]*doc.Document{d}, s)
	return &Lexicon{Words: words.takenFrom(l.Words), Stems: stems.takenFrom(l.Stems)}
}

func (t tallies) takenFrom(entries map[string]Entry) map[string]Entry {
	rest := map[string]Entry{}
	for key, own := range t {
		e := Entry{Total: entries[key].Total - own.total}
		for _, c := range entries[key].Counts {
			if c.N -= own.labels[c.Label]; c.N > 0 {
				e.Counts = append(e.Counts, c)
			}
		}
		if e.Counts != nil {
			rest[key] = e
		}
	}
	return rest
}

func (l *Lexicon) count(docs []*doc.Document, s *schema.Schema) (words, stems tallies) {
	tokens := tallies{}
	for _, d := range docs {
		l.eachToken(d, s, func(word string, labels []int) {
			if tokens[word] == nil {
				tokens[word] = &tally{labels: map[int]int{}}
			}
			tokens[word].total++
			for _, label := range labels {
				tokens[word].labels[label]++
			}
		})
	}
	words, stems = tallies{}, tallies{}
	for token, tally := range tokens {
		for _, form := range forms(token) {
			words.add(form, tally)
			stems.add(*knownStems.Get(form, func(stem *string, form string) { *stem = Stem(form) }), tally)
		}
	}
	return words, stems
}

// eachToken visits the tokens that could be clues: those outside entities, in
// sentences that can hold an event.
func (l *Lexicon) eachToken(d *doc.Document, s *schema.Schema, visit func(word string, labels []int)) {
	labels, needsEntity := goldLabels(d, s, l.HeadsOnly), s.NeedsEntity()
	for i, mentions := range graph.Mentions(d) {
		if needsEntity && len(mentions) == 0 {
			continue
		}
		sentence := &d.Sentences[i]
		for t, mention := range graph.Inside(nil, sentence, mentions) {
			if mention < 0 {
				visit(Normal(d.Slice(sentence.Start[t], sentence.End[t])), labels[graph.Place{Sentence: i, Token: t}])
			}
		}
	}
}

// goldLabels gives every token of a trigger its labels. A secondary entity is
// known by its head alone.
func goldLabels(d *doc.Document, s *schema.Schema, headsOnly bool) map[graph.Place][]int {
	labels := map[graph.Place][]int{}
	add := func(at graph.Place, name string) {
		if l := s.Label(name); l != nil && !slices.Contains(labels[at], l.ID) {
			labels[at] = append(labels[at], l.ID)
		}
	}
	for _, e := range d.Gold.Events {
		if i, ok := graph.SentenceAt(d, e.Trigger.Span); ok && !headsOnly {
			first, last := graph.Tokens(&d.Sentences[i], e.Trigger.Start, e.Trigger.End)
			for t := first; t < last; t++ {
				add(graph.Place{Sentence: i, Token: t}, e.Type)
			}
		}
	}
	for i, g := range graph.Project(d).Graph.Sentences {
		s.MergeLabels(&g)
		for _, node := range g.Nodes {
			for _, l := range node.Labels {
				add(graph.Place{Sentence: i, Token: node.Token}, l.Type)
			}
		}
	}
	return labels
}
