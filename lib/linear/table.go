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
	slots []slot // open addressing, at most half full
}

type slot struct {
	key uint32
	row int32 // plus one; 0 for an empty slot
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

func (x *Index) find(key uint32) *slot {
	mask := uint32(len(x.slots) - 1)
	for i := key & mask; ; i = (i + 1) & mask {
		if s := &x.slots[i]; s.key == key || s.row == 0 {
			return s
		}
	}
}

// Reserve makes room for so many features.
func (x *Index) Reserve(features int) {
	if 2*features < len(x.slots) {
		return
	}
	x.slots = make([]slot, 1<<bits.Len(uint(2*features)))
	for i, key := range x.keys {
		*x.find(key) = slot{key, int32(i + 1)}
	}
}

// Add returns the number of a feature, which it adds if it is new.
func (x *Index) Add(key uint32) int {
	x.Reserve(len(x.keys) + 1)
	s := x.find(key)
	if s.row == 0 {
		x.keys = append(x.keys, key)
		*s = slot{key, int32(len(x.keys))}
	}
	return int(s.row - 1)
}

// AppendRows appends the numbers of those features that are known.
func (x *Index) AppendRows(rows []int32, features []uint32) []int32 {
	if len(x.slots) == 0 {
		return rows
	}
	// Fetching a batch of slots before looking at any lets their cache misses
	// overlap. Whether a feature is known cannot be foreseen, so the second loop
	// branches only for the few that lie more than a slot from home.
	var batch [64][2]slot
	mask, n := uint32(len(x.slots)-1), len(rows)
	rows = slices.Grow(rows, len(features))[:n+len(features)]
	for keys := range slices.Chunk(features, len(batch)) {
		for i, key := range keys {
			batch[i] = [2]slot{x.slots[key&mask], x.slots[(key+1)&mask]}
		}
		for i, key := range keys {
			s := batch[i][batch[i][0].taken(key)&1]
			if s.taken(key) != 0 {
				s = *x.find(key)
			}
			rows[n] = s.row - 1
			n += int(uint32(-s.row) >> 31)
		}
	}
	return rows[:n]
}

// taken is 1 if the slot holds another key, and otherwise 0.
func (s slot) taken(key uint32) uint64 { return (-uint64(s.key^key) & -uint64(s.row)) >> 63 }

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
		t.cells = append(t.cells, make([]float32, t.width)...)
	}
	return t.row(i)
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
