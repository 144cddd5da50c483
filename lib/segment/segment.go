// Package segment cuts a text into sentences, words and tokens.
//
// Words are what the treebanks have: "IL-2-induced" is one. Tokens are finer:
// "IL-2", "-" and "induced", and every given entity starts and ends with one. All
// rules work on the folded text, so that its Unicode forms are cut alike.
package segment

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Version changes whenever a text may be cut or folded differently.
const Version = 1

// A sentence is cut at these lengths, whatever it says.
const (
	MaxWords  = 400
	MaxTokens = 1000 // reached only by such words as a list of genes joined by slashes
)

// Token is a stretch of the text and its folded form.
type Token struct {
	doc.Range
	Text string
}

// Word is the folded form of Tokens[First:End] of its sentence.
type Word struct {
	Text       string
	First, End int
}

// Sentence has at least one word.
type Sentence struct {
	Words  []Word
	Tokens []Token
}

// Range is the stretch of text from the first token to the last.
func (s *Sentence) Range() doc.Range {
	return doc.Range{Start: s.Tokens[0].Start, End: s.Tokens[len(s.Tokens)-1].End}
}

// Layers are those that shape sentences and tokens, when a document has them.
const Layers = doc.MetaLayer | doc.EntitiesLayer

// Segmenter holds the buffers for one document at a time. Its zero value is ready for use.
type Segmenter struct {
	document *doc.Document
	text     string  // folded
	origins  []int32 // the code point of each byte of text, and of its end; empty if they are equal
	marks    []mark  // for each offset of text

	pending  []stretch // the words of the sentence so far
	open     int       // brackets among them
	stopped  bool      // whether they end like a sentence
	sentence Sentence
}

// stretch is a range of bytes of the folded text.
type stretch struct{ start, end int }

// mark says what lies at an offset, between two bytes.
type mark uint8

const (
	entityStart mark = 1 << iota
	entityEnd
	inEntity
	inCharacter // one that folds to several bytes

	entityEdge = entityStart | entityEnd
)

// Sentences yields the sentences of a document. Each is overwritten by the next,
// though its strings stay valid. Cutting an overlong one is recorded with d.Cap.
func (s *Segmenter) Sentences(d *doc.Document) iter.Seq[*Sentence] {
	return func(yield func(*Sentence) bool) {
		s.load(d)
		yield = s.inPieces(yield)
		start := 0
		for _, end := range s.sectionEnds() {
			if !s.scan(start, end, yield) {
				return
			}
			start = end
		}
	}
}

func (s *Segmenter) load(d *doc.Document) {
	s.document, s.text, s.origins = d, d.Text, s.origins[:0]
	s.pending, s.open, s.stopped = s.pending[:0], 0, false
	if !isFolded(d.Text) {
		var folded []byte
		folded, s.origins = fold(make([]byte, 0, len(d.Text)+len(d.Text)/16), slices.Grow(s.origins, len(d.Text)+1), d.Text)
		s.text = string(folded)
	}
	s.marks = append(s.marks[:0], make([]mark, len(s.text)+1)...)
	for i := 1; i < len(s.origins); i++ {
		if s.origins[i] == s.origins[i-1] {
			s.marks[i] = inCharacter
		}
	}
	s.markEntities()
}

func (s *Segmenter) markEntities() {
	var spans []stretch
	edges := func(start, end int) stretch {
		e := stretch{s.offset(start), s.offset(end)}
		s.marks[e.start] |= entityStart
		s.marks[e.end] |= entityEnd
		return e
	}
	for i := range s.document.Entities {
		if e := &s.document.Entities[i]; !e.Secondary {
			spans = append(spans, edges(e.Start, e.End))
			for _, f := range e.Fragments {
				edges(f.Start, f.End)
			}
		}
	}
	slices.SortFunc(spans, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	i := 0
	for _, e := range spans {
		for i = max(i, e.start+1); i < e.end; i++ {
			s.marks[i] |= inEntity
		}
	}
}

// sectionEnds lists the offsets that no sentence may cross, in order.
func (s *Segmenter) sectionEnds() []int {
	ends := []int{len(s.text)}
	if meta := s.document.Meta; meta != nil {
		for _, section := range meta.Sections {
			ends = append(ends, s.offset(section.Start), s.offset(section.End))
		}
	}
	slices.Sort(ends)
	return slices.DeleteFunc(ends, func(i int) bool { return s.marks[i]&inEntity != 0 })
}

// offset converts code points of the document's text to bytes of the folded one.
func (s *Segmenter) offset(point int) int {
	if len(s.origins) == 0 {
		return point
	}
	i, _ := slices.BinarySearch(s.origins, int32(point))
	return i
}

// point is the inverse of offset.
func (s *Segmenter) point(offset int) int {
	if len(s.origins) == 0 {
		return offset
	}
	return int(s.origins[offset])
}

// scan yields the sentences between two offsets, and reports whether to go on.
func (s *Segmenter) scan(i, end int, yield func(*Sentence) bool) bool {
	text := s.text[:end]
	for {
		if i += span(text[i:], isSpace); i == end {
			return len(s.pending) == 0 || yield(s.take(len(s.pending)))
		}
		word := stretch{i, wordEnd(text, i)}
		for s.marks[word.end]&inCharacter != 0 {
			word.end++
		}
		n := len(s.pending)
		if n > 0 && s.endsBetween(word) {
			if !yield(s.take(n)) {
				return false
			}
		} else if n == MaxWords && !yield(s.take(s.cutOverlong())) {
			return false
		}
		s.note(word)
		s.pending, i = append(s.pending, word), word.end
	}
}

// cutOverlong chooses how many words to take: up to a late semicolon if there is
// one, else to a comma, else to the last word that is not within an entity.
func (s *Segmenter) cutOverlong() int {
	s.document.Cap(fmt.Sprintf("sentences were cut at %d words", MaxWords))
	for _, after := range []string{";", ",", ""} {
		for n := MaxWords; n > MaxWords/2; n-- {
			if w := s.pending[n-1]; s.marks[w.end]&inEntity == 0 && (after == "" || s.text[w.start:w.end] == after) {
				return n
			}
		}
	}
	return MaxWords
}

// inPieces passes on a sentence of more than MaxTokens tokens as several.
func (s *Segmenter) inPieces(yield func(*Sentence) bool) func(*Sentence) bool {
	return func(whole *Sentence) bool {
		if len(whole.Tokens) <= MaxTokens {
			return yield(whole)
		}
		s.document.Cap(fmt.Sprintf("sentences were cut at %d tokens", MaxTokens))
		var piece Sentence
		for _, w := range whole.Words {
			for tokens := range slices.Chunk(whole.Tokens[w.First:w.End], MaxTokens/2) {
				if len(piece.Tokens)+len(tokens) > MaxTokens {
					if !yield(&piece) {
						return false
					}
					piece = Sentence{}
				}
				text := s.text[s.offset(tokens[0].Start):s.offset(tokens[len(tokens)-1].End)]
				piece.Words = append(piece.Words, Word{text, len(piece.Tokens), len(piece.Tokens) + len(tokens)})
				piece.Tokens = append(piece.Tokens, tokens...)
			}
		}
		return yield(&piece)
	}
}

// take makes a sentence of the first n pending words.
func (s *Segmenter) take(n int) *Sentence {
	out := &s.sentence
	out.Words, out.Tokens = out.Words[:0], out.Tokens[:0]
	for _, w := range s.pending[:n] {
		first := len(out.Tokens)
		s.addParts(w.start, w.end)
		out.Words = append(out.Words, Word{s.text[w.start:w.end], first, len(out.Tokens)})
	}
	s.pending, s.open, s.stopped = slices.Delete(s.pending, 0, n), 0, false
	return out
}

func (s *Segmenter) addToken(start, end int) {
	s.sentence.Tokens = append(s.sentence.Tokens, Token{doc.Range{Start: s.point(start), End: s.point(end)}, s.text[start:end]})
}

// Part is a stretch of a token of the current document, between two bytes of its folded form.
func (s *Segmenter) Part(t Token, from, to int) Token {
	start := s.offset(t.Start)
	return Token{doc.Range{Start: s.point(start + from), End: s.point(start + to)}, t.Text[from:to]}
}
