// Package linear stores the weights of linear models over hashed features. One
// look-up fetches a feature's weights for all outputs, as one row.
package linear

import (
	"math/bits"
	"slices"

	"github.com/evpipe/evpipe/lib/vec"
)

// Index numbers features in the order in which they are added. Several
// goroutines may read it at once. The zero Index is empty.
type Index struct {
	keys  []uint32
	slots []vec.Slot // at most half full
}

// NewIndex numbers features in their order, passing over any that repeat.
func NewIndex(keys []uint32) (x Index) {
	x.Reserve(len(keys))
	for _, key := range keys {
		x.Add(key)
	}
	return x
}

// Len is the number of features.
func (x *Index) Len() int { return len(x.keys) }

// Keys lists the features by their numbers.
func (x *Index) Keys() []uint32 { return x.keys }

// Reserve makes room for so many features.
func (x *Index) Reserve(features int) {
	if 2*features < len(x.slots) {
		return
	}
	x.slots = make([]vec.Slot, max(1<<bits.Len(uint(2*features)), vec.Bucket))
	for i, key := range x.keys {
		*vec.Probe(x.slots, key) = vec.Slot{Key: key, Row: int32(i + 1)}
	}
}

// Add returns the number of a feature, which it adds if it is new.
func (x *Index) Add(key uint32) int {
	x.Reserve(len(x.keys) + 1)
	s := vec.Probe(x.slots, key)
	if s.Row == 0 {
		x.keys = append(x.keys, key)
		*s = vec.Slot{Key: key, Row: int32(len(x.keys))}
	}
	return int(s.Row - 1)
}

// AppendRows appends the numbers of those features that are known.
func (x *Index) AppendRows(rows []int32, features []uint32) []int32 {
	if len(x.slots) == 0 {
		return rows
	}
	n := len(rows)
	rows = slices.Grow(rows, len(features))
	return rows[:n+vec.Find(rows[n:cap(rows)], x.slots, features)]
}

// prefetch asks for the slots of features that will soon be looked up.
func (x *Index) prefetch(features []uint32) {
	vec.Prefetch(x.slots, 1, features, uint32(len(x.slots)-vec.Bucket))
}

// Table holds a row of weights for each feature that has any.
type Table struct {
	Index
	width int
	cells []float32
}

// NewTable returns an empty table with at least so many columns.
func NewTable(columns int) *Table { return &Table{width: Width(columns)} }

// Width is the length of the rows that hold so many columns.
func Width(columns int) int { return (max(columns, 1) + vec.Lanes - 1) / vec.Lanes * vec.Lanes }

// Width is the length of a row.
func (t *Table) Width() int { return t.width }

// Row returns the weights of a feature, which it adds if it is new. The row is
// valid until the next is added.
func (t *Table) Row(key uint32) []float32 {
	i := t.Add(key)
	if len(t.cells) == i*t.width {
		t.cells = extended(t.cells, t.width)
	}
	return t.row(i)
}

// extended adds n zeros. It doubles the room, since append would copy a large table many times.
func extended(cells []float32, n int) []float32 {
	if len(cells)+n > cap(cells) {
		cells = slices.Grow(cells, len(cells)+n)
	}
	return append(cells, make([]float32, n)...)
}

func (t *Table) row(i int) []float32 { return t.cells[i*t.width : (i+1)*t.width] }

// Score adds the rows of the features to scores, which has the table's width.
// It uses rows as scratch space.
func (t *Table) Score(scores []float32, features []uint32, rows *[]int32) {
	*rows = t.AppendRows((*rows)[:0], features)
	vec.AddRows(scores, t.cells, *rows)
}

// First is the first of the scores that Score would add.
func (t *Table) First(features []uint32, rows *[]int32) (score float32) {
	*rows = t.AppendRows((*rows)[:0], features)
	for _, row := range *rows {
		score += t.cells[int(row)*t.width]
	}
	return score
}

// Scale multiplies every weight.
func (t *Table) Scale(factor float32) {
	for i := range t.cells {
		t.cells[i] *= factor
	}
}

// AddScaled adds a multiple of another table of the same width.
func (t *Table) AddScaled(other *Table, scale float32) {
	for i, key := range other.keys {
		vec.Axpy(t.Row(key), scale, other.row(i))
	}
}

// SquaredNorm is the sum of the squares of all weights.
func (t *Table) SquaredNorm() float32 { return vec.Dot(t.cells, t.cells) }

// Reset empties the table and keeps its memory.
func (t *Table) Reset() {
	clear(t.slots)
	t.keys, t.cells = t.keys[:0], t.cells[:0]
}
