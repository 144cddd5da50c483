package vec

import "math"

// Squash is a cheap likeness of tanh: two parabolas that reach ±1 at ±2.
func Squash(x float32) float32 {
	x = clip(x, -2, 2)
	return x * (1 - float32(max(x, -x)*0.25))
}

// SquashAll sets dst to the Squash of each of x. Their length is a multiple of Lanes.
func SquashAll(dst, x []float32) {
	require(len(dst) == len(x) && len(x)%Lanes == 0)
	if cpu >= avx2 {
		squashAllAVX2(dst, x)
		return
	}
	for i := range x {
		dst[i] = Squash(x[i])
	}
}

// Exp sets dst to within 0.4% of e to each of x, which it clips at ±limit, at most 80.
// Their length is a multiple of Lanes.
func Exp(dst, x []float32, limit float32) {
	// Scaled so, a number is the bits of a float with the right exponent. A parabola mends the mantissa.
	const scale, square, linear, constant = math.Log2E * (1 << 23), 0.34, -0.02, 0.68
	const one, mantissa = 127 << 23, 1<<23 - 1
	require(len(dst) == len(x) && len(x)%Lanes == 0)
	if cpu >= avx2 {
		expAVX2(dst, x, limit, scale, square, linear, constant)
		return
	}
	for i := range x {
		bits := uint32(int32(clip(x[i], -limit, limit)*scale) + one)
		m := math.Float32frombits(bits&mantissa | one)
		dst[i] = math.Float32frombits(bits&^mantissa) * (float32((float32(m*square)+linear)*m) + constant)
	}
}

// Thin sets y to x, clipped and times a mask, and slopes to the derivative of that.
// All have one length, a multiple of Lanes.
func Thin(y, slopes, x, mask []float32, low, high float32) {
	n := len(x)
	require(n%Lanes == 0 && len(y) == n && len(slopes) == n && len(mask) == n)
	if cpu >= avx2 {
		thinAVX2(y, slopes, x, mask, low, high)
		return
	}
	for i, v := range x {
		clipped := clip(v, low, high)
		if y[i], slopes[i] = clipped*mask[i], 0; clipped == v {
			slopes[i] = mask[i]
		}
	}
}

// Multiply multiplies each of dst by its factor. Their length is a multiple of Lanes.
func Multiply(dst, factors []float32) {
	require(len(dst) == len(factors) && len(dst)%Lanes == 0)
	if cpu >= avx2 {
		multiplyAVX2(dst, factors)
		return
	}
	for i, factor := range factors {
		dst[i] *= factor
	}
}

// Recur takes one step of an LSTM whose input and forget gates are coupled. Gates
// holds three vectors as long as cell and out, a multiple of Block: how much of
// the cell to replace, with what, and how much of it to show.
func Recur(out, cell, gates []float32) {
	n := len(cell)
	require(n%Block == 0 && len(out) == n && len(gates) == 3*n)
	switch cpu {
	case avx512:
		recurAVX512(out, cell, gates)
	case avx2:
		recurAVX2(out, cell, gates)
	default:
		for i := range cell {
			cell[i] += float32(Gate(gates[i]) * (float32(Squash(gates[n+i])) - cell[i]))
			out[i] = Gate(gates[2*n+i]) * cell[i]
		}
	}
}

// Gate is Squash moved to between 0 and 1.
func Gate(x float32) float32 { return float32(Squash(x)*0.5) + 0.5 }

// RecurBack is the derivative of Recur, which took the cell from before to after.
// It replaces gates by their gradient, and takes dCell one step back in time.
func RecurBack(gates, dCell, dOut, before, after []float32) {
	n := len(dCell)
	require(n%Block == 0 && len(gates) == 3*n && len(dOut) == n && len(before) == n && len(after) == n)
	if cpu >= avx2 {
		recurBackAVX2(gates, dCell, dOut, before, after)
		return
	}
	for i := range dCell {
		replace, with, show := gates[i], gates[n+i], gates[2*n+i]
		d := dCell[i] + float32(dOut[i]*Gate(show))
		dWith := float32(d * Gate(replace))
		gates[i] = d * (float32(Squash(with)) - before[i]) * SquashSlope(replace) * 0.5
		gates[n+i] = dWith * SquashSlope(with)
		gates[2*n+i] = dOut[i] * after[i] * SquashSlope(show) * 0.5
		dCell[i] = d - dWith
	}
}

// SquashSlope is the derivative of Squash.
func SquashSlope(x float32) float32 {
	x = clip(x, -2, 2)
	return 1 - float32(max(x, -x)*0.5)
}

// Adam holds the settings of one step of that optimiser.
type Adam struct {
	Rate    float32
	Keep    float32 // the share of a weight that decay leaves
	Mean    float32 // the weight of the new gradient in its running mean
	Square  float32 // and in the running mean of its square
	Epsilon float32
}

// Step updates weights and their running means, and clears the gradient. All
// have one length, a multiple of Lanes.
func (a Adam) Step(weights, gradient, mean, square []float32) {
	n := len(weights)
	require(n%Lanes == 0 && len(gradient) == n && len(mean) == n && len(square) == n)
	if cpu >= avx2 {
		adamAVX2(weights, gradient, mean, square, a.Rate, a.Keep, a.Mean, a.Square, a.Epsilon)
		return
	}
	for i, g := range gradient {
		mean[i] += float32((g - mean[i]) * a.Mean)
		square[i] += float32((float32(g*g) - square[i]) * a.Square)
		weights[i] = float32(weights[i]*a.Keep) - mean[i]*a.Rate/(float32(math.Sqrt(float64(square[i])))+a.Epsilon)
		gradient[i] = 0
	}
}
