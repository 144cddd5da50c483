package mention

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/neural"
	"github.com/evpipe/evpipe/lib/vec"
)

// enumerate returns the probability of each span by listing every way to mark the sentence.
func enumerate(scores neural.Matrix, classes int) map[span]float64 {
	mass, total := map[span]float64{}, 0.0
	var walk func(first int, weight float64, spans []span)
	walk = func(first int, weight float64, spans []span) {
		if first == scores.Rows {
			total += weight
			for _, s := range spans {
				mass[s] += weight
			}
			return
		}
		walk(first+1, weight, spans)
		for end := first + 1; end <= scores.Rows; end++ {
			for class := range classes {
				s, w := span{first, end, class}, weight
				for i := first; i < end; i++ {
					weights := slices.Clone(scores.Row(i))
					vec.Exp(weights, weights, maxScore)
					w *= float64(weights[s.tag(i)])
				}
				walk(end, w, append(slices.Clip(spans), s))
			}
		}
	}
	walk(0, 1, nil)
	for s := range mass {
		mass[s] /= total
	}
	return mass
}

func TestLatticeAgreesWithEnumeration(t *testing.T) {
	const floor, tolerance = 0.01, 1e-5
	var l lattice
	rapid.Check(t, func(t *rapid.T) {
		classes := rapid.IntRange(1, 2).Draw(t, "classes")
		scores := vec.NewMatrix[float32](rapid.IntRange(1, 5).Draw(t, "pieces"), 2*tagsPerClass)
		for i := range scores.Data {
			scores.Data[i] = rapid.Float32Range(-30, 30).Draw(t, "score")
		}
		want, got := enumerate(scores, classes), map[span]float64{}
		l.fill(scores, classes)
		l.likely(floor, func(s span, p float64) { got[s] = p })
		l.gradient(scores, nil)
		for s, p := range want {
			if p > floor+tolerance && math.Abs(got[s]-p) > tolerance || p < floor-tolerance && got[s] != 0 {
				t.Fatalf("%v has probability %g, not %g", s, p, got[s])
			}
			for i := s.first; i < s.end; i++ {
				scores.Row(i)[s.tag(i)] -= float32(p)
			}
		}
		if rest := max(slices.Max(scores.Data), -slices.Min(scores.Data)); rest > tolerance {
			t.Fatalf("the gradient is off by %g", rest)
		}
	})
}

func TestLongSentenceDoesNotOverflow(t *testing.T) {
	scores := vec.NewMatrix[float32](maxPieces, vec.Lanes)
	for i := range scores.Rows {
		copy(scores.Row(i), []float32{tagOnly: -1e3, tagFirst: 0, tagInner: 1e3, tagLast: -1e3})
	}
	var l lattice
	var got []span
	l.fill(scores, 1)
	l.likely(0.99, func(s span, _ float64) { got = append(got, s) })
	if want := []span{{0, maxPieces, 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
