package learn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
)

func TestCalibrationFindsTheTrueCurve(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(1, 1)), Curve{Slope: 0.4, Bias: -1}
	var samples []sample
	for range 20000 {
		score := float32(4 * random.NormFloat64())
		samples = append(samples, sample{score, random.Float64() < truth.at(score)})
	}
	if got := fitCurve(samples); math.Abs(got.Slope-truth.Slope) > 0.02 || math.Abs(got.Bias-truth.Bias) > 0.05 {
		t.Errorf("got %+v", got)
	}
	if got := fitCurve(nil); got != Uncalibrated.Labels {
		t.Errorf("without samples: got %+v", got)
	}
}

func TestFoldsKeepADocumentTogether(t *testing.T) {
	a, b, c := &doc.Document{}, &doc.Document{}, &doc.Document{}
	if got := Folds([]*Example{{Doc: a}, {Doc: a}, {Doc: b}, {Doc: c}, {Doc: c}}, 2); !slices.Equal(got, []int{0, 0, 1, 0, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestNeighboursShareAFold(t *testing.T) {
	for document := range 60 {
		if got, want := Fold(document, 60, 2), document/10%2; got != want {
			t.Errorf("document %d is in fold %d, not %d", document, got, want)
		}
	}
}
