package linear

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

const (
	maskBits = 32
	maxCells = 1 << 30
)

var errDamaged = errors.New("the weights are damaged")

// Stored is a table as a model holds it: only the weights that are not zero.
type Stored struct {
	Width int        `json:"width"`
	Keys  doc.Packed `json:"keys"`
	// Masks has a bit for each weight of each row, which is set if Values has it.
	Masks  doc.Packed `json:"masks"`
	Values doc.Packed `json:"values"` // IEEE 754 single precision
}

// Store returns the stored form of the table, which is exact.
func (t *Table) Store() *Stored {
	s := &Stored{Width: t.width, Keys: t.keys, Masks: make(doc.Packed, (len(t.cells)+maskBits-1)/maskBits)}
	for i, weight := range t.cells {
		if weight != 0 {
			s.Masks[i/maskBits] |= 1 << (i % maskBits)
			s.Values = append(s.Values, math.Float32bits(weight))
		}
	}
	return s
}

// Table unpacks the weights.
func (s *Stored) Table() (*Table, error) {
	cells, err := s.cells()
	if err != nil {
		return nil, err
	}
	t := &Table{NewIndex(s.Keys), s.Width, cells}
	if t.Len() != len(s.Keys) {
		return nil, errDamaged
	}
	return t, nil
}

func (s *Stored) cells() ([]float32, error) {
	if s == nil || s.Width != Width(s.Width) || s.Width > maxCells/max(len(s.Keys), 1) ||
		len(s.Masks) != (len(s.Keys)*s.Width+maskBits-1)/maskBits {
		return nil, errDamaged
	}
	cells, values := make([]float32, len(s.Keys)*s.Width), s.Values
	for i, mask := range s.Masks {
		for ; mask != 0; mask &= mask - 1 {
			at := i*maskBits + bits.TrailingZeros32(mask)
			if at >= len(cells) || len(values) == 0 {
				return nil, errDamaged
			}
			cells[at], values = math.Float32frombits(values[0]), values[1:]
			if !(math.Abs(float64(cells[at])) < 1e30) {
				return nil, errDamaged
			}
		}
	}
	return cells, nil
}

// Strength is the greatest magnitude in a row.
func Strength(row []float32) float32 {
	var top uint32 // without their signs, floats are in the order of their bits
	for _, weight := range row {
		top = max(top, math.Float32bits(weight)&math.MaxInt32)
	}
	return math.Float32frombits(top)
}

// Pruned returns the table with its weights rounded to multiples of step, a
// power of two so that they compress well, and without the rows whose weights
// are all below least. The strongest rows come first, to share the cache.
func (t *Table) Pruned(least, step float32) *Table {
	var kept []uint64 // the bits of a row's strength, reversed in order, and then its number
	for i := range t.keys {
		if strength := Strength(t.row(i)); strength >= least {
			kept = append(kept, uint64(^math.Float32bits(strength))<<32|uint64(i))
		}
	}
	slices.Sort(kept)
	pruned := NewTable(t.width)
	pruned.Reserve(len(kept))
	for _, k := range kept {
		i := int(uint32(k))
		row := pruned.Row(t.keys[i])
		for column, weight := range t.row(i) {
			row[column] = float32(math.Round(float64(weight/step))) * step
		}
	}
	return pruned
}
