package vec

import (
	"math"
	"unsafe"
)

// MaxWeight bounds the weights of a ByteMatrix, so that two products with bytes
// add up within 16 bits, as AVX2 needs.
const MaxWeight = 63

// quad is the number of inputs whose weights for one column lie together.
const quad = 4

// Signed is a view of bytes as signed ones.
func Signed(bytes []byte) []int8 {
	return unsafe.Slice((*int8)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes))
}

// ByteMatrix is a matrix of small integers with a scale for each column, laid
// out for products with vectors of bytes.
type ByteMatrix struct {
	rows    int
	weights []int8
	scales  []float32
	halfway []int32 // the sums for an input of 128s, since NEON multiplies signed bytes
}

// NewByteMatrix packs weights within ±MaxWeight. Their rows number a multiple of
// four, and their columns a multiple of Block.
func NewByteMatrix(w Matrix[int8], scales []float32) *ByteMatrix {
	require(w.Rows > 0 && w.Rows%quad == 0 && w.Cols > 0 && w.Cols%Block == 0 && w.Cols == len(scales))
	m := &ByteMatrix{w.Rows, make([]int8, w.Rows*w.Cols), scales, make([]int32, w.Cols)}
	for k := range w.Rows {
		for j, weight := range w.Row(k) {
			weight = min(max(weight, -MaxWeight), MaxWeight)
			m.weights[m.index(k, j)] = weight
			m.halfway[j] += 128 * int32(weight)
		}
	}
	return m
}

func (m *ByteMatrix) index(k, j int) int {
	return j/Block*Block*m.rows + k/quad*quad*Block + j%Block*quad + k%quad
}

// MulRow sets dst to base plus the product of x and the matrix. Base may be dst.
func (m *ByteMatrix) MulRow(dst, base []float32, x []uint8) {
	require(len(x) == m.rows && len(dst) == len(m.scales) && len(base) == len(dst))
	switch cpu {
	case avx512:
		mulBytes1AVX512(&dst[0], 0, &base[0], &x[0], 0, m.rows, &m.weights[0], m.scales)
	case avx2:
		mulBytes1AVX2(&dst[0], 0, &base[0], &x[0], 0, m.rows, &m.weights[0], m.scales)
	default:
		m.mulRowByBlocks(dst, base, x)
	}
}

func (m *ByteMatrix) mulRowByBlocks(dst, base []float32, x []uint8) {
	for first := 0; first < len(dst); first += Block {
		var sums [Block]int32
		if weights := m.weights[first*m.rows:]; cpu == neon {
			sums = [Block]int32(m.halfway[first:])
			sumBlockNEON(&sums, &x[0], &weights[0], len(x))
		} else {
			sumBlock(&sums, x, weights)
		}
		out, from, scales := (*[Block]float32)(dst[first:]), (*[Block]float32)(base[first:]), (*[Block]float32)(m.scales[first:])
		for j := range Block {
			out[j] = from[j] + float32(float32(sums[j])*scales[j])
		}
	}
}

func sumBlock(sums *[Block]int32, x []uint8, weights []int8) {
	for k := 0; k < len(x); k += quad {
		a, b, c, d := int32(x[k]), int32(x[k+1]), int32(x[k+2]), int32(x[k+3])
		w := (*[Block * quad]int8)(weights[k*Block:])
		for j := range Block {
			sums[j] += a*int32(w[quad*j]) + b*int32(w[quad*j+1]) + c*int32(w[quad*j+2]) + d*int32(w[quad*j+3])
		}
	}
}

// Mul does MulRow for each row of x and dst, with one base.
func (m *ByteMatrix) Mul(dst Matrix[float32], base []float32, x Matrix[uint8]) {
	require(dst.valid() && x.valid() && x.Rows == dst.Rows && x.Cols == m.rows && dst.Cols == len(m.scales) && len(base) == dst.Cols)
	i := 0
	if cpu >= avx2 {
		kernel := mulBytes4AVX2
		if cpu == avx512 {
			kernel = mulBytes4AVX512
		}
		for ; i+tileRows <= x.Rows; i += tileRows {
			kernel(&dst.Data[i*dst.Stride], dst.Stride, &base[0], &x.Data[i*x.Stride], x.Stride, m.rows, &m.weights[0], m.scales)
		}
	}
	for ; i < x.Rows; i++ {
		m.MulRow(dst.Row(i), base, x.Row(i))
	}
}

// Columns is a view of n columns, from first. Both are multiples of Block.
func (m *ByteMatrix) Columns(first, n int) *ByteMatrix {
	require(first%Block == 0 && n%Block == 0 && n > 0)
	return &ByteMatrix{m.rows, m.weights[first*m.rows:][:n*m.rows], m.scales[first:][:n], m.halfway[first:][:n]}
}

// Step takes one step of an LSTM whose outputs are bytes, 127 times their value
// plus 128. The matrix leads from the previous output to what it adds to the
// gates, which Step may spoil. The cell lies between -1 and 1.
func (m *ByteMatrix) Step(out []uint8, cell, gates []float32, previous []uint8) {
	units := m.rows
	require(units%Block == 0 && len(out) == units && len(cell) == units && len(previous) == units && len(gates) == 3*units && len(m.scales) == 3*units)
	if cpu == avx512 {
		stepAVX512(&out[0], &cell[0], &gates[0], &m.scales[0], &previous[0], &m.weights[0], units)
		return
	}
	m.MulRow(gates, gates, previous)
	Recur(gates[:units], cell, gates)
	Quantise(out, gates[:units], 127, 128)
}

// Quantise sets dst to x*scale+zero, rounded and clipped to a byte. Their length
// is a multiple of Block.
func Quantise(dst []uint8, x []float32, scale, zero float32) {
	require(len(dst) == len(x) && len(x)%Block == 0)
	switch cpu {
	case avx512:
		quantiseAVX512(dst, x, scale, zero)
	case avx2:
		quantiseAVX2(dst, x, scale, zero)
	default:
		for i, v := range x {
			dst[i] = uint8(math.RoundToEven(float64(clip(float32(v*scale)+zero, 0, math.MaxUint8))))
		}
	}
}

// clip takes NaN to low, as the vector instructions do.
func clip(x, low, high float32) float32 {
	if x > low {
		return min(x, high)
	}
	return low
}
