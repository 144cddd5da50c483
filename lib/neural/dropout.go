package neural

import (
	"math/rand/v2"

	"github.com/evpipe/evpipe/lib/vec"
)

// Dropout deals out masks that drop a share of the units and scale up the rest.
type Dropout struct {
	factors []float32
	random  *rand.Rand
}

// NewDropout draws a long run of factors once, so that a mask is just a stretch of it.
func NewDropout(share float32, random *rand.Rand) *Dropout {
	d := &Dropout{make([]float32, 1<<15), random}
	for i := range d.factors {
		if random.Float32() >= share {
			d.factors[i] = 1 / (1 - share)
		}
	}
	return d
}

// Mask returns n factors, which the caller must not change.
func (d *Dropout) Mask(n int) []float32 { return d.factors[d.random.IntN(len(d.factors)-n):][:n] }

// Thinning stands between two layers in training. It clips activations as their
// bytes will be, and drops some. Its zero value is ready for use.
type Thinning struct{ slopes Matrix }

// Forward sets y from x, which may be y.
func (t *Thinning) Forward(y, x Matrix, c Coding, d *Dropout) {
	t.slopes.Resize(x.Rows, x.Cols)
	for i := range x.Rows {
		vec.Thin(y.Row(i), t.slopes.Row(i), x.Row(i), d.Mask(x.Cols), c.Min(), c.Max())
	}
}

// Backward turns the gradient of y into that of x, and returns it.
func (t *Thinning) Backward(gradient Matrix) Matrix {
	for i := range gradient.Rows {
		vec.Multiply(gradient.Row(i), t.slopes.Row(i))
	}
	return gradient
}

// SquashBack turns the gradient of what vec.SquashAll made of x into that of x.
func SquashBack(gradient, x []float32) {
	for i := range x {
		gradient[i] *= vec.SquashSlope(x[i])
	}
}

// Thinned is a Thinning with room for its output, and for the gradient of that.
type Thinned struct {
	Values, Gradient Matrix
	thinning         Thinning
}

// Forward sets Values from x, which it may be, and clears Gradient.
func (t *Thinned) Forward(x Matrix, c Coding, d *Dropout) Matrix {
	t.Values.Resize(x.Rows, x.Cols)
	t.Gradient.Reset(x.Rows, x.Cols)
	t.thinning.Forward(t.Values, x, c, d)
	return t.Values
}

// Backward returns the gradient of x.
func (t *Thinned) Backward() Matrix { return t.thinning.Backward(t.Gradient) }
