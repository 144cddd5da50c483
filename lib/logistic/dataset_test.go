package logistic

import (
	"slices"
	"testing"
)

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
