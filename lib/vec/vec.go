// Package vec holds the vector kernels of the learners.
//
// Each has a plain Go form, and faster ones in AVX2, AVX-512 or NEON. All give the
// same bits: sums run in one fixed order, and no product is fused with a sum,
// which is what the conversions float32(a*b) forbid.
package vec

import (
	"math"
	"unsafe"
)

//go:generate go run -C gen . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg vec

// Lanes is the number of floats in a vector. Widths of rows are multiples of it.
const Lanes = 8

// AddRows adds rows of a table to dst, in their order. A row is as long as dst,
// a multiple of Lanes.
func AddRows(dst, table []float32, rows []int32) {
	require(len(dst)%Lanes == 0)
	switch {
	case len(rows) == 0:
	case cpu == avx512:
		require(addRowsAVX512(dst, table, rows))
	case cpu == avx2:
		require(addRowsAVX2(dst, table, rows))
	default:
		for _, r := range rows {
			for i, x := range table[int(r)*len(dst):][:len(dst)] {
				dst[i] += x
			}
		}
	}
}

// AddRowsInt8 adds scale times the exact sum of rows of a table to dst. A row is
// as long as dst, a multiple of Lanes.
func AddRowsInt8(dst []float32, table []int8, rows []int32, scale float32) {
	require(len(dst)%Lanes == 0)
	switch {
	case len(rows) == 0:
	case cpu == avx512:
		require(addRowsInt8AVX512(dst, table, rows, scale))
	case cpu == avx2:
		require(addRowsInt8AVX2(dst, table, rows, scale))
	default:
		addIntRows(dst, table, rows, scale)
	}
}

func addIntRows(dst []float32, table []int8, rows []int32, scale float32) {
	for i := range dst {
		var sum int32
		for _, r := range rows {
			sum += int32(table[int(r)*len(dst)+i])
		}
		dst[i] += float32(float32(sum) * scale)
	}
}

// Prefetch asks the processor, if it can be asked, to fetch rows of a table into its
// cache. Of a row's number only the bits of the mask count.
func Prefetch[T any, N int32 | uint32](table []T, width int, rows []N, mask uint32) {
	if cpu >= avx2 && len(table) > 0 && len(rows) > 0 {
		prefetch((*byte)(unsafe.Pointer(&table[0])), width*int(unsafe.Sizeof(table[0])), (*uint32)(unsafe.Pointer(&rows[0])), len(rows), mask)
	}
}

// require stands in for the bounds checks that assembly lacks.
func require(fits bool) {
	if !fits {
		panic("vec: the operands' sizes do not fit")
	}
}

// Axpy adds a times x to dst, which is as long as x.
func Axpy(dst []float32, a float32, x []float32) {
	require(len(dst) == len(x))
	done := 0
	if cpu >= avx2 {
		done = len(x) &^ (Lanes - 1)
		axpyAVX2(dst[:done], a, x)
	}
	for i := done; i < len(x); i++ {
		dst[i] += float32(a * x[i])
	}
}

// Dot is the inner product of two vectors of one length.
func Dot(x, y []float32) (sum float32) {
	require(len(x) == len(y))
	whole := len(x) &^ (Lanes - 1)
	if cpu >= avx2 {
		sum = dotAVX2(x[:whole], y)
	} else {
		var s [Lanes]float32
		for i := range whole {
			s[i%Lanes] += float32(x[i] * y[i])
		}
		sum = ((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7]))
	}
	for i := whole; i < len(x); i++ {
		sum += float32(x[i] * y[i])
	}
	return sum
}

// ArgMax is the index of the first of the greatest values, or 0 if there is none.
func ArgMax(x []float32) int {
	if cpu >= avx2 && len(x) >= Lanes {
		return argMaxAVX2(x)
	}
	top, best := int32(math.MinInt32), 0
	for i, v := range x {
		// These integers are in the order of the floats, and have no NaN to compare differently.
		if bits := int32(math.Float32bits(v)); bits^(bits>>31&math.MaxInt32) > top {
			top, best = bits^(bits>>31&math.MaxInt32), i
		}
	}
	return best
}
