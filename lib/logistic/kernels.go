package logistic

import (
	"iter"
	"math"
	"math/bits"

	"github.com/evpipe/evpipe/lib/vec"
)

// As in package vec, the conversions float32(a*b) keep a product from being
// fused with a sum, so that every machine gives the same bits.

// Up to these numbers of classes, one at a time is quicker than whole rows of weights.
const (
	fewToScore  = 4
	fewToUpdate = 10
)

func firstClasses(n int) uint64 { return 1<<n - 1 }

func members(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)) {
			set &= set - 1
		}
	}
}

func newWeights(features, classes int) vec.Matrix[float32] {
	stride := classes
	if classes > fewToScore {
		stride = (classes + vec.Lanes - 1) / vec.Lanes * vec.Lanes
	}
	return vec.Matrix[float32]{Data: make([]float32, features*stride), Rows: features, Cols: classes, Stride: stride}
}

// score sets the scores of at least the given classes.
func (m *Model) score(scores []float32, r *Row, classes uint64) {
	w, stride := m.Weights.Data, m.Weights.Stride
	if bits.OnesCount64(classes) > fewToScore {
		clear(scores)
		vec.AddRows(scores, w, r.Features)
	} else {
		for class := range members(classes) {
			scores[class] = sumAt(w, stride, class, r.Features)
		}
	}
	for _, v := range r.Values {
		for class := range members(classes) {
			scores[class] += float32(v.X * w[int(v.Feature)*stride+class])
		}
	}
}

// sumAt keeps two sums, so that one addition need not wait for the last.
func sumAt(w []float32, stride, class int, features []int32) float32 {
	var even, odd float32
	for ; len(features) >= 2; features = features[2:] {
		even += w[int(features[0])*stride+class]
		odd += w[int(features[1])*stride+class]
	}
	for _, f := range features {
		even += w[int(f)*stride+class]
	}
	return even + odd
}

// add adds the row, times each class's step, to the weights. The other classes' steps are 0.
func (m *Model) add(r *Row, steps []float32, classes uint64) {
	w, stride := m.Weights.Data, m.Weights.Stride
	if bits.OnesCount64(classes) > fewToUpdate {
		for _, f := range r.Features {
			vec.Axpy(w[int(f)*stride:][:stride], 1, steps)
		}
	} else {
		for class := range members(classes) {
			addAt(w, stride, class, r.Features, steps[class])
		}
	}
	for _, v := range r.Values {
		for class := range members(classes) {
			w[int(v.Feature)*stride+class] += float32(v.X * steps[class])
		}
	}
}

func addAt(w []float32, stride, class int, features []int32, step float32) {
	for _, f := range features {
		w[int(f)*stride+class] += step
	}
}

// Probability is the logistic function of a score. It is right to five digits,
// and at least 9e-14. Unlike math.Exp it gives the same bits on every machine.
func Probability(score float32) float32 {
	const rounder = 3 << 22 // adding it leaves a whole number in the low bits
	if score > 30 {
		score = 30
	} else if score < -30 {
		score = -30
	}
	x := float32(score * -math.Log2E)
	whole := x + rounder
	f := x - (whole - rounder)
	// The Taylor series of 2^f, for f within ±1/2.
	const l = math.Ln2
	ff := f * f
	power := 1 + float32(l*f) + float32(ff*(l*l/2+float32(l*l*l/6*f)+float32(ff*(l*l*l*l/24+float32(l*l*l*l*l/120*f)))))
	return 1 / (1 + math.Float32frombits(math.Float32bits(power)+math.Float32bits(whole)<<23))
}
