package conllu

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// Read yields a document for each "# newdoc", or one for a file that has none.
// Its text is made of the words, with a line for each paragraph. It has
// sentences if its words have heads.
func Read(r io.Reader, name string) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		stem, _, _ := strings.Cut(filepath.Base(name), ".")
		var current *builder
		count := 0
		for b, err := range Blocks(r, name) {
			if b == nil {
				yield(nil, err)
				return
			}
			if id, isNew := b.comment("newdoc"); isNew || current == nil {
				if current != nil && !yield(current.finish()) {
					return
				}
				if count++; id == "" && count > 1 {
					id = fmt.Sprintf("%s-%d", stem, count)
				}
				current = &builder{d: &doc.Document{ID: cmp.Or(id, stem, name), Origin: fmt.Sprintf("%s:%d", name, b.Line)}}
			}
			if current.err = cmp.Or(current.err, err); current.err != nil {
				continue
			}
			if err := current.add(b); err != nil {
				current.err = doc.Bad(name, b.Line, err)
			}
		}
		if current != nil {
			yield(current.finish())
		}
	}
}

// builder gathers the sentences of a document.
type builder struct {
	d      *doc.Document
	text   strings.Builder
	length int // of text, in code points
	words  int
	err    error
}

func (u *builder) write(s string) {
	u.text.WriteString(s)
	u.length += utf8.RuneCountInString(s)
}

func (u *builder) add(b *Block) error {
	heads := b.column(headColumn)
	if len(heads) == 0 {
		return errors.New("the sentence has no words")
	}
	parsed := slices.ContainsFunc(heads, func(head string) bool { return head != blank })
	if u.length > 0 && parsed != (u.d.Sentences != nil) {
		return errors.New("some sentences of the document have heads and others none: dep-parse --conllu parses them all")
	}
	s := doc.Sentence{Lemma: b.column(lemmaColumn), Tag: b.column(xposColumn), Dep: b.column(depColumn)}
	gap := " "
	if _, isNew := b.comment("newpar"); isNew {
		gap = "\n"
	}
	for i, r := range b.words {
		word := &b.rows[r]
		if u.length > 0 {
			u.write(gap)
		}
		s.Start = append(s.Start, u.length)
		u.write(word[formColumn])
		s.End = append(s.End, u.length)
		if gap = ""; word.spaceAfter() {
			gap = " "
		}
		if s.Tag[i] == blank {
			s.Tag[i] = word[uposColumn]
		}
		if s.Lemma[i] == blank {
			s.Lemma[i] = strings.ToLower(word[formColumn])
		}
		head, err := strconv.Atoi(heads[i])
		if parsed && (err != nil || head < 0 || head > len(heads)) {
			return fmt.Errorf("word %d has the head %q, which is neither 0 nor a word of its sentence", i+1, heads[i])
		}
		s.Head = append(s.Head, head-1)
	}
	if u.words += len(heads); u.words > maxWords {
		return fmt.Errorf(`the document is larger than the limit of %d words: divide it with "# newdoc" lines`, maxWords)
	}
	if u.text.Len() > doc.MaxSize {
		return doc.ErrTooLarge
	}
	if parsed {
		u.d.Sentences = append(u.d.Sentences, s)
	}
	return nil
}

func (u *builder) finish() (*doc.Document, error) {
	if u.err != nil {
		return nil, u.err
	}
	u.d.Text = u.text.String()
	if err := u.d.Check(); err != nil {
		return nil, &doc.BadInput{Where: u.d.Origin, Err: err}
	}
	return u.d, nil
}

// Append appends the sentences of a document.
func Append(buf []byte, d *doc.Document) ([]byte, error) {
	if err := (doc.Stage{Needs: doc.SentencesLayer}).Apply(d); err != nil {
		return buf, err
	}
	end := 0
	for n := range d.Sentences {
		s, b := &d.Sentences[n], Block{}
		if n == 0 {
			b.comments = append(b.comments, "# newdoc id = "+d.ID)
		}
		if n == 0 || strings.Contains(d.Slice(end, s.Start[0]), "\n") {
			b.comments = append(b.comments, "# newpar")
		}
		end = s.Range().End
		b.comments = append(b.comments, fmt.Sprintf("# sent_id = %s-%d", d.ID, n+1), "# text = "+d.Slice(s.Start[0], end))
		for i := range s.Len() {
			word := row{idColumn: strconv.Itoa(i + 1), formColumn: d.Slice(s.Start[i], s.End[i])}
			if i+1 < s.Len() && s.End[i] == s.Start[i+1] {
				word[miscColumn] = noSpace
			}
			b.rows, b.words = append(b.rows, word), append(b.words, i)
		}
		b.SetParse(s)
		buf = b.Append(buf)
	}
	return buf, nil
}
