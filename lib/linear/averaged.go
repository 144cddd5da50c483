package linear

import (
	"errors"
	"slices"

	"github.com/evpipe/evpipe/lib/vec"
)

// Averaged is a table under online training that can give the mean of all its
// past states. It keeps the sum of each update times the steps that came before.
type Averaged struct {
	*Table
	sums []float32
}

// NewAveraged returns a table of zeros.
func NewAveraged(columns int) *Averaged { return &Averaged{Table: NewTable(columns)} }

// Resume continues from stored weights and sums.
func Resume(weights, sums *Stored) (*Averaged, error) {
	if sums.Width != weights.Width || !slices.Equal(sums.Keys, weights.Keys) {
		return nil, errors.New("the running sums do not fit the weights")
	}
	w, err := weights.Table()
	if err != nil {
		return nil, err
	}
	cells, err := sums.cells()
	return &Averaged{w, cells}, err
}

// Store returns exactly what Resume needs.
func (a *Averaged) Store() (weights, sums *Stored) {
	return a.Table.Store(), (&Table{a.Index, a.width, a.sums}).Store()
}

// Update adds a multiple of delta to the weights, after so many steps.
func (a *Averaged) Update(delta *Table, scale float32, steps int) {
	a.prefetch(delta.keys)
	for i, key := range delta.keys {
		vec.Axpy(a.Row(key), scale, delta.row(i))
		a.sums = extended(a.sums, len(a.cells)-len(a.sums))
		vec.Axpy(a.sums[a.Add(key)*a.width:][:a.width], scale*float32(steps), delta.row(i))
	}
}

// Mean returns the average of the weights over so many steps.
func (a *Averaged) Mean(steps int) *Table {
	mean := &Table{Index{slices.Clone(a.keys), slices.Clone(a.slots)}, a.width, slices.Clone(a.cells)}
	vec.Axpy(mean.cells, -1/float32(max(steps, 1)), a.sums)
	return mean
}
