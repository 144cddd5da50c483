package vec

import "math"

// Squash is a cheap likeness of tanh: two parabolas that reach ±1 at ±2.
func Squash(x float32) float32 {
	x = clip(x, -2, 2)
	return x * (1 - float32(max(x, -x)*0.25))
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
