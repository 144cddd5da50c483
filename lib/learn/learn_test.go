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

func TestADatasetTakesAnyNumberOfClasses(t *testing.T) {
	const classes = 150
	data := NewDataset(classes)
	for i := range 10 * classes {
		data.Add([]uint32{uint32(i % classes)}, func(class int) bool { return class == i%classes })
	}
	table, err := data.Fit(1)
	if err != nil {
		t.Fatal(err)
	}
	for feature := range classes {
		row := table.Row(uint32(feature))
		if best := slices.Index(row, slices.Max(row)); best != feature {
			t.Errorf("feature %d gives class %d", feature, best)
		}
	}
}
