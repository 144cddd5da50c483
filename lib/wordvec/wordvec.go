// Package wordvec holds what unlabelled text says about words: a vector for
// each, such that words in like contexts get like ones.
package wordvec

import (
	"errors"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/vec"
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
	rows map[uint64]int32 // by hash, which spares a look-up the fetch of the key
}

// NewVocabulary numbers keys in their order.
func NewVocabulary(keys []string) *Vocabulary {
	v := &Vocabulary{keys, make(map[uint64]int32, len(keys))}
	for i, key := range keys {
		v.rows[xxh3.HashString(key)] = int32(i)
	}
	return v
}

// Keys lists the keys by row.
func (v *Vocabulary) Keys() []string { return v.keys }

// Exact returns the row of a folded word, or Unknown.
func (v *Vocabulary) Exact(word string) int32 {
	if row, ok := v.rows[xxh3.Hash(AppendKey(make([]byte, 0, 64), word))]; ok {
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
	*v = *NewVocabulary(slices.DeleteFunc(strings.Split(string(text), " "), func(key string) bool { return key == "" }))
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

// Add adds a multiple of the vector in a row of m.Words, if that is not Unknown.
func (m *Model) Add(dst []float32, row int32, times float32) {
	if row != Unknown {
		vec.AddRowsInt8(dst[:Width], vec.Signed(m.Vectors), []int32{row}, times*Scale)
	}
}

// Vector returns the vector in a row of m.Words, or zeros for Unknown.
func (m *Model) Vector(row int32) (vector [Width]float32) {
	m.Add(vector[:], row, 1)
	return vector
}
