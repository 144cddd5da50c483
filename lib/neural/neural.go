// Package neural has the parts of small neural networks, and knows nothing of language.
//
// Each part comes in two forms. Embedding, Dense and Recurrent hold floats and
// learn: Backward adds to their gradients and Step applies those. Their Freeze
// methods give Table, Layer and Encoder, which hold bytes, are what a model file
// stores, and run several times as fast. The widths of layers are multiples of vec.Block.
package neural

import (
	"math"
	"math/rand/v2"

	"github.com/evpipe/evpipe/lib/vec"
)

// Matrix has a row for each example.
type Matrix = vec.Matrix[float32]

// Width rounds a number of units up to one that a layer can have.
func Width(units int) int { return (units + vec.Block - 1) / vec.Block * vec.Block }

// Adam returns the optimiser's settings for a learning rate and a weight decay.
func Adam(rate, decay float32) vec.Adam {
	return vec.Adam{Rate: rate, Keep: 1 - rate*decay, Mean: 0.1, Square: 0.02, Epsilon: 1e-6}
}

// parameters are weights with their gradient and the optimiser's running means.
type parameters struct{ weights, gradient, mean, square Matrix }

func newParameters(rows, cols int, spread float64, random *rand.Rand) parameters {
	zeros := func() Matrix { return vec.NewMatrix[float32](rows, cols) }
	p := parameters{zeros(), zeros(), zeros(), zeros()}
	for i := range p.weights.Data {
		p.weights.Data[i] = float32(random.NormFloat64() * spread)
	}
	return p
}

// Embedding is a table of vectors, of which an example adds up a few.
type Embedding struct {
	parameters
	touched []int32
	listed  []bool
}

// NewEmbedding draws weights with the given standard deviation. The width is a multiple of vec.Lanes.
func NewEmbedding(rows, width int, spread float64, random *rand.Rand) *Embedding {
	return &Embedding{parameters: newParameters(rows, width, spread, random), listed: make([]bool, rows)}
}

// Row returns the weights of one row.
func (e *Embedding) Row(row int) []float32 { return e.weights.Row(row) }

// Add adds rows to dst.
func (e *Embedding) Add(dst []float32, rows []int32) { vec.AddRows(dst, e.weights.Data, rows) }

// Backward takes the gradient of a sum of rows.
func (e *Embedding) Backward(rows []int32, gradient []float32) {
	for _, row := range rows {
		vec.Axpy(e.gradient.Row(int(row)), 1, gradient)
		if !e.listed[row] {
			e.listed[row], e.touched = true, append(e.touched, row)
		}
	}
}

// Step updates the rows that were used since the last step.
func (e *Embedding) Step(adam vec.Adam) {
	for _, row := range e.touched {
		r := int(row)
		adam.Step(e.weights.Row(r), e.gradient.Row(r), e.mean.Row(r), e.square.Row(r))
		e.listed[r] = false
	}
	e.touched = e.touched[:0]
}

// Dense is an affine map.
type Dense struct {
	parameters // the last row is the bias
	transposed Matrix
}

// NewDense returns a map from in to out units with random weights.
func NewDense(in, out int, random *rand.Rand) *Dense {
	d := &Dense{newParameters(in+1, out, 0.7/math.Sqrt(float64(in)), random), vec.NewMatrix[float32](out, in)}
	clear(d.bias())
	d.transpose()
	return d
}

func (d *Dense) in() int         { return d.transposed.Cols }
func (d *Dense) out() int        { return d.transposed.Rows }
func (d *Dense) bias() []float32 { return d.weights.Row(d.in()) }

func (d *Dense) transpose() {
	const strip = 8 // rows at a time, which halves the cache lines written
	for k := 0; k < d.in(); k += strip {
		from, stride := d.weights.Data[k*d.out():], d.out()
		for j := range stride {
			to := (*[strip]float32)(d.transposed.Data[j*d.in()+k:])
			for i := range to {
				to[i] = from[i*stride+j]
			}
		}
	}
}

// Forward sets y from x.
func (d *Dense) Forward(y, x Matrix) {
	for i := range y.Rows {
		copy(y.Row(i), d.bias())
	}
	d.addProduct(y, x)
}

func (d *Dense) addProduct(y, x Matrix) { vec.MulAdd(y, x, d.weights.Slice(0, d.in())) }

// Backward takes dy, the gradient of what Forward made of x, and adds that of x to dx.
func (d *Dense) Backward(dx, x, dy Matrix) {
	vec.MulAdd(dx, dy, d.transposed)
	d.addGradient(x, dy)
	for i := range dy.Rows {
		vec.Axpy(d.gradient.Row(d.in()), 1, dy.Row(i))
	}
}

func (d *Dense) addGradient(x, dy Matrix) {
	vec.MulAddTransposed(d.gradient.Slice(0, d.in()), x, dy)
}

// Step updates the weights.
func (d *Dense) Step(adam vec.Adam) {
	adam.Step(d.weights.Data, d.gradient.Data, d.mean.Data, d.square.Data)
	d.transpose()
}

// Softmax turns scores into probabilities, in place.
func Softmax(x []float32) {
	const negligible = -16
	top, sum := x[vec.ArgMax(x)], float32(0)
	for i, score := range x {
		if x[i] = 0; score-top > negligible {
			x[i] = float32(math.Exp(float64(score - top)))
			sum += x[i]
		}
	}
	for i := range x {
		x[i] /= sum
	}
}
