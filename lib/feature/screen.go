package feature

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/lexicon"
)

// Screen returns what tells, before parsing, the sentences in which the model
// will find no event. It returns nil if there are none such.
func (x *Extractor) Screen() *doc.Screen {
	if !x.needsEntity && x.set.Sieve.Sentences == nil {
		return nil
	}
	screen := &doc.Screen{Name: doc.Partial, Passes: func(d *doc.Document, tokens, names []doc.Range) bool {
		w := x.worker(d, false)
		defer x.workers.Put(w)
		return w.siftSentence(d, tokens, names)
	}}
	if x.set.Sieve.Sentences != nil {
		screen.Name += " " + x.set.Fingerprint
	}
	return screen
}

// siftSentence looks for a clue word that may be an innermost trigger, since every event rests on one.
func (w *worker) siftSentence(d *doc.Document, tokens, names []doc.Range) bool {
	if w.needsEntity && len(names) == 0 {
		return false
	}
	mesh := w.set.Sieve.Sentences
	if mesh == nil {
		return true
	}
	w.skim(d, tokens, names)
	for i := range w.skimmed {
		if len(w.skimmed[i].clues) > 0 && w.margin(mesh, func() { w.glanceAtWord(i) }) >= 0 {
			return true
		}
	}
	return false
}

// skimmed is a word, or a whole name, as it is known without a parse.
type skimmed struct {
	token      int
	form, stem atom
	clues      []lexicon.Clue
	name       bool
}

// skim lists the words and names of a sentence, with two blanks at either end.
func (w *worker) skim(d *doc.Document, tokens, names []doc.Range) {
	w.skimmed = append(w.skimmed[:0], skimmed{}, skimmed{})
	for i, t := range tokens {
		for len(names) > 0 && names[0].End <= t.Start {
			names = names[1:]
		}
		if len(names) == 0 || t.End <= names[0].Start {
			word := w.word(d.Slice(t.Start, t.End))
			w.skimmed = append(w.skimmed, skimmed{token: i, form: word.form, stem: word.stem, clues: w.clues.of(word)})
		} else if t.Start <= names[0].Start {
			w.skimmed = append(w.skimmed, skimmed{form: 1, name: true})
		}
	}
	w.skimmed = append(w.skimmed, skimmed{}, skimmed{})
}

func (w *worker) glanceAtWord(i int) {
	const far = 21
	words := w.skimmed
	word, kind := &words[i], w.labels[words[i].clues[0].Label]
	w.add("bias")
	w.add("word", word.form)
	w.add("stem", word.stem)
	w.add("kind", kind, odds(word.clues[0].Reliability()))
	w.add("-1", words[i-1].form)
	w.add("+1", words[i+1].form)
	w.add("-1,0", words[i-1].form, word.stem)
	w.add("0,+1", word.stem, words[i+1].form)
	w.add("+1,+2", words[i+1].form, words[i+2].form)
	nearest := far
	for _, step := range [...]int{-1, 1} {
		distance := 1
		for at := i + step; distance < far && !words[at].name; at += step {
			if distance++; words[at].form == 0 {
				distance = far
			}
		}
		nearest = min(nearest, distance)
		w.add("name at", bucket(step*distance))
		w.add("stem,name at", word.stem, bucket(step*(distance/2+1)))
	}
	w.add("kind,nearest name", kind, bucket(nearest))
}

// tokensOf lists the tokens of a parsed sentence, valid until the next call.
func (w *worker) tokensOf(s *doc.Sentence) []doc.Range {
	w.ranges = slices.Grow(w.ranges[:0], s.Len())
	for i := range s.Len() {
		w.ranges = append(w.ranges, doc.Range{Start: s.Start[i], End: s.End[i]})
	}
	return w.ranges
}
