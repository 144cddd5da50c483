//go:build !amd64

package vec

// The kernels that only amd64 has, and that are never called here.
var (
	addRowsAVX2                  func(dst, table []float32, rows []int32)
	addRowsInt8AVX2              func(dst []float32, table []int8, rows []int32, scale float32)
	addRowsInt16AVX2             func(dst []float32, table []int16, rows []int32, scale float32)
	axpyAVX2                     func(dst []float32, a float32, x []float32)
	dotAVX2                      func(x, y []float32) float32
	quantiseAVX2, quantiseAVX512 func(dst []uint8, x []float32, scale, zero float32)
	recurAVX2, recurAVX512       func(out, cell, gates []float32)
	recurBackAVX2                func(gates, dCell, dOut, before, after []float32)
	adamAVX2                     func(weights, gradient, mean, square []float32, rate, keep, toMean, toSquare, epsilon float32)

	mulAdd1AVX2, mulAdd4AVX2, mulAdd1AVX512, mulAdd4AVX512 func(c *float32, cStride int, a *float32, down, across int, b *float32, bStride, depth int)

	mulBytes1AVX2, mulBytes4AVX2, mulBytes1AVX512, mulBytes4AVX512 func(dst *float32, dstStride int, base *float32, x *uint8, xStride, depth int, weights *int8, scales []float32)
)
