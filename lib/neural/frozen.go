package neural

import (
	"errors"
	"math"

	"github.com/evpipe/evpipe/lib/vec"
)

var errShape = errors.New("the sizes of its weights do not fit together")

// Coding says how activations are held in bytes.
type Coding struct{ scale, zero float32 }

var (
	// Signed holds numbers from -1 to 1.
	Signed = Coding{127, 128}
	// Rectified holds numbers from 0 to nearly 8, so that encoding applies a ReLU.
	Rectified = Coding{32, 0}
)

// Encode sets dst from x, clipping what lies outside the coding's range.
func (c Coding) Encode(dst []uint8, x []float32) { vec.Quantise(dst, x, c.scale, c.zero) }

// Min is the least number that the coding holds with its opposite, or else 0.
func (c Coding) Min() float32 { return max(-c.zero/c.scale, -c.Max()) }

// Max is the greatest number that the coding holds.
func (c Coding) Max() float32 { return (math.MaxUint8 - c.zero) / c.scale }

// Layer is a frozen Dense.
type Layer struct {
	Weights []byte    `json:"weights"` // signed, with a row for each input
	Scales  []float32 `json:"scales"`
	Bias    []float32 `json:"bias"`

	matrix *vec.ByteMatrix
}

// Freeze quantises the map, for input in the given coding.
func (d *Dense) Freeze(input Coding) Layer {
	l := Layer{Weights: make([]byte, d.in()*d.out())}
	for j := range d.out() {
		column := d.transposed.Row(j)
		step, sum := peak(column)/vec.MaxWeight, 0
		for k, w := range column {
			q := quantise(w, step)
			l.Weights[k*d.out()+j] = byte(q)
			sum += int(q)
		}
		scale := step / input.scale
		l.Scales, l.Bias = append(l.Scales, scale), append(l.Bias, d.bias()[j]-input.zero*scale*float32(sum))
	}
	return l
}

func peak(x []float32) float32 {
	top := float32(1e-6)
	for _, v := range x {
		top = max(top, v, -v)
	}
	return top
}

func quantise(x, step float32) int8 {
	return int8(min(max(math.Round(float64(x/step)), -math.MaxInt8), math.MaxInt8))
}

// Out is the width of the output.
func (l *Layer) Out() int { return len(l.Bias) }

// Prepare checks the layer against the widths that it should have, and readies it.
func (l *Layer) Prepare(in, out int) error {
	if min(in, out) <= 0 || in != Width(in) || out != Width(out) || len(l.Weights) != in*out || len(l.Scales) != out || len(l.Bias) != out {
		return errShape
	}
	l.matrix = vec.NewByteMatrix(vec.Matrix[int8]{Data: vec.Signed(l.Weights), Rows: in, Cols: out, Stride: out}, l.Scales)
	return nil
}

// Apply sets y from x.
func (l *Layer) Apply(y Matrix, x vec.Matrix[uint8]) { l.matrix.Mul(y, l.Bias, x) }

// ApplyRow is Apply for one example.
func (l *Layer) ApplyRow(y []float32, x []uint8) { l.matrix.MulRow(y, l.Bias, x) }

// Split cuts a prepared layer into so many that each give a part of its output.
func (l *Layer) Split(parts int) (layers []Layer) {
	for first, width := 0, l.Out()/parts; first < l.Out(); first += width {
		layers = append(layers, Layer{Bias: l.Bias[first:][:width], matrix: l.matrix.Columns(first, width)})
	}
	return layers
}

// Table is a frozen Embedding.
type Table struct {
	Weights []byte  `json:"weights"` // signed
	Scale   float32 `json:"scale"`
}

// Freeze quantises the table to multiples of step. A coarse step compresses
// well; 0 asks for the finest that clips no weight.
func (e *Embedding) Freeze(step float32) Table {
	if step == 0 {
		step = peak(e.weights.Data) / math.MaxInt8
	}
	t := Table{Weights: make([]byte, len(e.weights.Data)), Scale: step}
	for i, w := range e.weights.Data {
		t.Weights[i] = byte(quantise(w, step))
	}
	return t
}

// Check verifies the size of the table.
func (t *Table) Check(rows, width int) error {
	if len(t.Weights) != rows*width {
		return errShape
	}
	return nil
}

// Add adds rows to dst.
func (t *Table) Add(dst []float32, rows []int32) {
	vec.AddRowsInt8(dst, vec.Signed(t.Weights), rows, t.Scale)
}
