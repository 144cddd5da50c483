// Package conllu reads and writes CoNLL-U, the format of dependency treebanks.
package conllu

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
)

// The columns of a row.
const (
	idColumn = iota
	formColumn
	lemmaColumn
	uposColumn
	xposColumn
	featsColumn
	headColumn
	depColumn
	depsColumn
	miscColumn
	columns
)

const (
	blank   = "_"
	noSpace = "SpaceAfter=No"

	maxSentence = 4 << 20   // bytes
	maxWords    = 2_000_000 // of a document
)

type row [columns]string

// Block is the lines of one sentence.
type Block struct {
	Line     int // where it starts
	comments []string
	rows     []row // with multiword tokens and empty nodes
	words    []int // the indices of the other rows
}

// Blocks yields the sentences of a file. After a *doc.BadInput it goes on with the next.
func Blocks(r io.Reader, name string) iter.Seq2[*Block, error] {
	return func(yield func(*Block, error) bool) {
		lines := bufio.NewScanner(r)
		lines.Buffer(nil, maxSentence)
		b := &Block{}
		var fault error
		size := 0 // of the sentence
		for n, more := 1, true; more; n++ {
			more = lines.Scan()
			if size += len(lines.Bytes()); size > maxSentence || errors.Is(lines.Err(), bufio.ErrTooLong) {
				yield(nil, fmt.Errorf("%s:%d: the sentence is larger than the limit of %d MB", name, n, maxSentence>>20))
				return
			}
			if lines.Err() != nil {
				yield(nil, fmt.Errorf("%s:%d: %w", name, n, lines.Err()))
				return
			}
			if line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")); line != "" {
				if b.Line == 0 {
					b.Line = n
				}
				if err := b.add(line); err != nil && fault == nil {
					fault = doc.Bad(name, n, err)
				}
			} else if fault != nil || len(b.rows) > 0 {
				if !yield(b, fault) {
					return
				}
				b, fault, size = &Block{}, nil, 0
			}
		}
	}
}

func (b *Block) add(line string) error {
	if !utf8.ValidString(line) {
		return errors.New("the line is not UTF-8: convert the file, for example with iconv")
	}
	if strings.Contains(line, "\r") {
		return errors.New("lines end in CR alone: convert the file, for example with mac2unix")
	}
	if line[0] == '#' {
		b.comments = append(b.comments, line)
		return nil
	}
	fields := strings.Split(line, "\t")
	if len(fields) != columns {
		return fmt.Errorf("CoNLL-U has %d columns with tabs between them, and this line has %d", columns, len(fields))
	}
	for i := range fields {
		if fields[i] = strings.TrimSpace(fields[i]); fields[i] == "" {
			return fmt.Errorf("column %d is empty: write _ for no value", i+1)
		}
	}
	if id, want := fields[idColumn], strconv.Itoa(len(b.words)+1); id == want {
		b.words = append(b.words, len(b.rows))
	} else if !strings.HasPrefix(id, want+"-") && !strings.HasPrefix(id, strconv.Itoa(len(b.words))+".") {
		return fmt.Errorf("the word's id is %q where %s is due; a blank line must end each sentence", id, want)
	}
	b.rows = append(b.rows, row(fields))
	return nil
}

func (b *Block) column(c int) []string {
	values := make([]string, len(b.words))
	for i, r := range b.words {
		values[i] = b.rows[r][c]
	}
	return values
}

// Words returns the forms of the sentence's words.
func (b *Block) Words() []string { return b.column(formColumn) }

// SetParse replaces the lemmas, language-specific tags and dependencies of the words.
func (b *Block) SetParse(s *doc.Sentence) {
	for i, r := range b.words {
		word := &b.rows[r]
		word[lemmaColumn], word[xposColumn] = s.Lemma[i], s.Tag[i]
		word[headColumn], word[depColumn] = strconv.Itoa(s.Head[i]+1), s.Dep[i]
	}
}

// Append appends the lines of the sentence, and the blank one after them.
func (b *Block) Append(buf []byte) []byte {
	for _, comment := range b.comments {
		buf = append(append(buf, oneLine(comment)...), '\n')
	}
	for i := range b.rows {
		for _, value := range &b.rows[i] {
			if value = oneLine(value); value == "" {
				value = blank
			}
			buf = append(append(buf, value...), '\t')
		}
		buf[len(buf)-1] = '\n'
	}
	return append(buf, '\n')
}

// oneLine keeps a value from breaking out of its column.
func oneLine(s string) string {
	if !strings.ContainsAny(s, "\t\r\n") {
		return strings.TrimSpace(s)
	}
	return strings.Join(strings.Fields(s), " ")
}

// comment finds "# key" or "# key id = value".
func (b *Block) comment(key string) (value string, found bool) {
	for _, c := range b.comments {
		name, value, _ := strings.Cut(c[1:], "=")
		if name = strings.TrimSpace(name); name == key || name == key+" id" {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

func (r *row) spaceAfter() bool {
	return r[miscColumn] == blank || !slices.Contains(strings.Split(r[miscColumn], "|"), noSpace)
}
