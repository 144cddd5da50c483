// Package wordvec holds what unlabelled text says about words: a vector for
// each, such that words in like contexts get like ones.
package wordvec

import (
	"errors"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

const (
	// Width is the length of a vector.
	Width = 64
	// Scale turns the integers of a vector into numbers with a mean square of 1.
	Scale = 1.0 / 16
	// Unknown is the row of a word that is not in a vocabulary.
	Unknown = -1
)

// Key is the form under which a folded word is listed: in lower case, and with 0 for every digit.
func Key(word string) string { return string(AppendKey(nil, word)) }

// AppendKey appends the Key of a word.
func AppendKey(key []byte, word string) []byte {
	for _, c := range []byte(word) {
		switch {
		case 'A' <= c && c <= 'Z':
			c += 'a' - 'A'
		case '1' <= c && c <= '9':
			c = '0'
		case c == ' ':
			c = '_'
		}
		key = append(key, c)
	}
	return key
}

// Vocabulary numbers keys. It is stored as one string, with spaces between them.
type Vocabulary struct {
	keys []string
	rows map[string]int32
}

// NewVocabulary numbers keys in their order.
func NewVocabulary(keys []string) *Vocabulary {
	v := &Vocabulary{keys, make(map[string]int32, len(keys))}
	for i, key := range keys {
		v.rows[key] = int32(i)
	}
	return v
}

// Keys lists the keys by row.
func (v *Vocabulary) Keys() []string { return v.keys }

// Exact returns the row of a folded word, or Unknown.
func (v *Vocabulary) Exact(word string) int32 {
	if row, ok := v.rows[string(AppendKey(make([]byte, 0, 64), word))]; ok {
		return row
	}
	return Unknown
}

// Row is like Exact, but lets the last part of an unknown compound stand for it.
func (v *Vocabulary) Row(word string) int32 {
	row := v.Exact(word)
	if row == Unknown {
		if tail := word[strings.LastIndexAny(word, "-/")+1:]; len(tail) > 2 && len(tail) < len(word) {
			return v.Exact(tail)
		}
	}
	return row
}

// MarshalText implements encoding.TextMarshaler.
func (v *Vocabulary) MarshalText() ([]byte, error) { return []byte(strings.Join(v.keys, " ")), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Vocabulary) UnmarshalText(text []byte) error {
	*v = *NewVocabulary(strings.FieldsFunc(string(text), func(r rune) bool { return r == ' ' }))
	return nil
}

// Model is the record of word vectors. Its words are in order of falling frequency.
type Model struct {
	Words *Vocabulary `json:"words"`
	// Vectors has Width signed bytes for each word.
	Vectors []byte `json:"vectors"`
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "words", Version: 1, MadeBy: "vec-train"} }

// Prepare implements doc.Record.
func (m *Model) Prepare() error {
	if m.Words == nil || len(m.Vectors) != Width*len(m.Words.keys) {
		return errors.New("its words and vectors differ in number")
	}
	return nil
}

// Commonest returns the model of only so many of the most frequent words.
func (m *Model) Commonest(words int) *Model {
	n := min(words, len(m.Words.keys))
	return &Model{NewVocabulary(m.Words.keys[:n]), m.Vectors[:n*Width]}
}

// Vector returns the vector in a row of m.Words, or zeros for Unknown.
func (m *Model) Vector(row int32) (vector [Width]float32) {
	if row != Unknown {
		for i, b := range m.Vectors[int(row)*Width:][:Width] {
			vector[i] = float32(int8(b)) * Scale
		}
	}
	return vector
}
