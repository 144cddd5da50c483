//go:build !amd64

package vec

// The kernels that only amd64 has, and that are never called here.

func prefetch(table *byte, stride int, rows *uint32, n int, mask uint32) {}

func findAVX2(rows []int32, slots *uint32, keys []uint32, mask uint32) int { return 0 }

func argMaxAVX2(x []float32) int { return 0 }

func axpyAVX2(dst []float32, a float32, x []float32) {}

func dotAVX2(x []float32, y []float32) float32 { return 0 }

func recurBackAVX2(gates []float32, dCell []float32, dOut []float32, before []float32, after []float32) {
}

func adamAVX2(weights []float32, gradient []float32, mean []float32, square []float32, rate float32, keep float32, toMean float32, toSquare float32, epsilon float32) {
}

func squashAllAVX2(dst []float32, x []float32) {}

func expAVX2(dst []float32, x []float32, limit float32, scale float32, square float32, linear float32, constant float32) {
}

func stepAVX512(out *uint8, cell *float32, gates *float32, scales *float32, previous *uint8, weights *int8, units int) {
}

func thinAVX2(y []float32, slopes []float32, x []float32, mask []float32, low float32, high float32) {
}

func multiplyAVX2(dst []float32, factors []float32) {}

func mulAdd1AVX2(c *float32, cStride int, a *float32, down int, across int, b *float32, bStride int, depth int) {
}

func mulBytes1AVX2(dst *float32, dstStride int, base *float32, x *uint8, xStride int, depth int, weights *int8, scales []float32) {
}

func mulAdd4AVX2(c *float32, cStride int, a *float32, down int, across int, b *float32, bStride int, depth int) {
}

func mulBytes4AVX2(dst *float32, dstStride int, base *float32, x *uint8, xStride int, depth int, weights *int8, scales []float32) {
}

func addRowsAVX2(dst []float32, table []float32, rows []int32) bool { return false }

func addRowsInt8AVX2(dst []float32, table []int8, rows []int32, scale float32) bool { return false }

func quantiseAVX2(dst []uint8, x []float32, scale float32, zero float32) {}

func recurAVX2(out []float32, cell []float32, gates []float32) {}

func mulAdd1AVX512(c *float32, cStride int, a *float32, down int, across int, b *float32, bStride int, depth int) {
}

func mulBytes1AVX512(dst *float32, dstStride int, base *float32, x *uint8, xStride int, depth int, weights *int8, scales []float32) {
}

func mulAdd4AVX512(c *float32, cStride int, a *float32, down int, across int, b *float32, bStride int, depth int) {
}

func mulBytes4AVX512(dst *float32, dstStride int, base *float32, x *uint8, xStride int, depth int, weights *int8, scales []float32) {
}

func addRowsAVX512(dst []float32, table []float32, rows []int32) bool { return false }

func addRowsInt8AVX512(dst []float32, table []int8, rows []int32, scale float32) bool { return false }

func quantiseAVX512(dst []uint8, x []float32, scale float32, zero float32) {}

func recurAVX512(out []float32, cell []float32, gates []float32) {}
