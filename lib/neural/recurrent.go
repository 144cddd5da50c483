package neural

import (
	"math/rand/v2"
	"slices"

	"github.com/evpipe/evpipe/lib/vec"
)

// gatesPerUnit is what vec.Recur takes.
const gatesPerUnit = 3

// Recurrent is a bidirectional LSTM layer. It remembers one sequence, from Forward to Backward.
type Recurrent struct {
	units int
	input *Dense    // to the gates of both directions
	state [2]*Dense // from the output of one step to the gates of the next, without bias

	gates       Matrix
	cells, outs Matrix // with a row of zeros before and after the sequence
	dCell       []float32
}

// NewRecurrent returns a layer with so many units in each direction.
func NewRecurrent(in, units int, random *rand.Rand) *Recurrent {
	r := &Recurrent{units: units, input: NewDense(in, 2*gatesPerUnit*units, random), dCell: make([]float32, units)}
	for side := range r.state {
		r.state[side] = NewDense(units, gatesPerUnit*units, random)
	}
	return r
}

// position is where step t of n lies in a direction, and where the step before it lies.
func position(side, t, n int) (i, before int) {
	if side == 0 {
		return t, t - 1
	}
	return n - 1 - t, n - t
}

// half is the columns of one direction.
func half[T any](m vec.Matrix[T], side int) vec.Matrix[T] { return m.Columns(side*m.Cols/2, m.Cols/2) }

// Forward returns the outputs of both directions, side by side and between -1 and 1.
func (r *Recurrent) Forward(x Matrix) Matrix {
	n := x.Rows
	r.gates.Resize(n, r.input.out())
	r.input.Forward(r.gates, x)
	for _, m := range []*Matrix{&r.cells, &r.outs} {
		m.Reset(n+2, 2*r.units)
	}
	for side, state := range r.state {
		gates, cells, outs := half(r.gates, side), half(r.cells, side), half(r.outs, side)
		for t := range n {
			i, before := position(side, t, n)
			state.addProduct(gates.Slice(i, 1), outs.Slice(1+before, 1))
			copy(cells.Row(1+i), cells.Row(1+before))
			vec.Recur(outs.Row(1+i), cells.Row(1+i), gates.Row(i))
		}
	}
	return r.outs.Slice(1, n)
}

// Backward takes dy, the gradient of what Forward made of x, and adds that of x to dx. It spoils dy.
func (r *Recurrent) Backward(dx, x, dy Matrix) {
	n := x.Rows
	for side, state := range r.state {
		gates, cells, dOuts := half(r.gates, side), half(r.cells, side), half(dy, side)
		clear(r.dCell)
		for t := n - 1; t >= 0; t-- {
			i, before := position(side, t, n)
			vec.RecurBack(gates.Row(i), r.dCell, dOuts.Row(i), cells.Row(1+before), cells.Row(1+i))
			if t > 0 {
				vec.MulAdd(dOuts.Slice(before, 1), gates.Slice(i, 1), state.transposed)
			}
		}
		state.addGradient(half(r.outs, side).Slice(2*side, n), gates)
	}
	r.input.Backward(dx, x, r.gates)
}

// Step updates the weights.
func (r *Recurrent) Step(adam vec.Adam) {
	r.input.Step(adam)
	for _, state := range r.state {
		state.Step(adam)
	}
}

// Encoder is a frozen Recurrent. Its input and output have the Signed coding.
type Encoder struct {
	Input Layer    `json:"input"`
	State [2]Layer `json:"state"` // their biases are in that of Input
}

// Freeze quantises the layer.
func (r *Recurrent) Freeze() Encoder {
	e := Encoder{Input: r.input.Freeze(Signed)}
	for side, state := range r.state {
		e.State[side] = state.Freeze(Signed)
		bias := e.State[side].Bias
		vec.Axpy(e.Input.Bias[side*len(bias):][:len(bias)], 1, bias)
		clear(bias)
	}
	return e
}

// Out is the width of the output.
func (e *Encoder) Out() int { return 2 * e.State[0].Out() / gatesPerUnit }

// Prepare checks the encoder against the width of its input, and readies it.
func (e *Encoder) Prepare(in int) error {
	units := Width(e.Out() / 2)
	for side := range e.State {
		if err := e.State[side].Prepare(units, gatesPerUnit*units); err != nil {
			return err
		}
	}
	return e.Input.Prepare(in, 2*gatesPerUnit*units)
}

// Scratch is memory that Encode reuses. Its zero value is ready for use.
type Scratch struct {
	gates, cells Matrix
	start        []uint8
}

// Encode sets y from the sequence x.
func (e *Encoder) Encode(y, x vec.Matrix[uint8], s *Scratch) {
	n, units := x.Rows, e.Out()/2
	s.gates.Resize(n, e.Input.Out())
	e.Input.Apply(s.gates, x)
	s.cells.Reset(2, units)
	s.start = slices.Grow(s.start[:0], units)[:units]
	Signed.Encode(s.start, s.cells.Row(0))
	forward, backward := s.start, s.start
	// The directions take turns, so that the processor overlaps them.
	for first, last := 0, n-1; first < n; first, last = first+1, last-1 {
		ahead, behind := y.Row(first)[:units], y.Row(last)[units:]
		e.State[0].matrix.Step(ahead, s.cells.Data[:units], s.gates.Row(first)[:gatesPerUnit*units], forward)
		e.State[1].matrix.Step(behind, s.cells.Data[units:], s.gates.Row(last)[gatesPerUnit*units:], backward)
		forward, backward = ahead, behind
	}
}
