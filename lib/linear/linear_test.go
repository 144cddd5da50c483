package linear

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func score(t *Table, features ...uint32) []float32 {
	scores := make([]float32, t.Width())
	t.Score(scores, features, new([]int32))
	return scores
}

func TestATableActsLikeAMapAndSurvivesStorage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOf(rapid.Map(rapid.Uint32Range(0, 200), func(n uint32) uint32 { return n << 6 })) // they collide
		table, want := NewTable(11), map[uint32]float32{}
		for i, key := range keys.Draw(t, "added") {
			table.Row(key)[10] += float32(i)
			want[key] += float32(i)
		}
		features, sum := keys.Draw(t, "scored"), float32(0)
		for _, key := range features {
			sum += want[key]
		}
		var batch Batch
		batched := make([]float32, table.Width())
		for some := range slices.Chunk(features, 3) {
			batch.Score(table, batched, some)
		}
		if batch.Finish(); batched[10] != sum {
			t.Fatalf("a batch gives %v, want %v", batched[10], sum)
		}
		back, err := table.Store().Table()
		if err != nil || score(table, features...)[10] != sum || score(back, features...)[10] != sum {
			t.Fatalf("got %v, %v, want %v", score(table, features...), err, sum)
		}
	})
}

func TestTheMeanIsOverAllSteps(t *testing.T) {
	a, delta := NewAveraged(1), NewTable(1)
	delta.Row(5)[0] = 1
	a.Update(delta, 4, 0)
	resumed, err := Resume(a.Store())
	if err != nil {
		t.Fatal(err)
	}
	resumed.Update(delta, 8, 3) // the states are 4, 4, 4 and 12
	if got := score(resumed.Mean(4), 5)[0]; got != 6 {
		t.Errorf("got %v", got)
	}
}

func TestPruningDropsWeakRowsAndRounds(t *testing.T) {
	table := NewTable(1)
	for i, weight := range []float32{0.6, 0.1, -2.2} {
		table.Row(uint32(i + 1))[0] = weight
	}
	pruned := table.Pruned(0.5, 0.25)
	if !slices.Equal(pruned.Keys(), []uint32{3, 1}) || score(pruned, 1, 2, 3)[0] != -1.75 {
		t.Errorf("got %v", pruned)
	}
}

func TestDamagedWeightsAreRefused(t *testing.T) {
	for name, s := range map[string]*Stored{
		"missing":      nil,
		"odd width":    {Width: 3},
		"no masks":     {Width: 8, Keys: []uint32{1}},
		"no values":    {Width: 8, Keys: []uint32{1}, Masks: []uint32{1}},
		"stray bit":    {Width: 8, Keys: []uint32{1}, Masks: []uint32{1 << 9}, Values: []uint32{1}},
		"not a number": {Width: 8, Keys: []uint32{1}, Masks: []uint32{1}, Values: []uint32{0x7fc00000}},
		"a key twice":  {Width: 8, Keys: []uint32{1, 1}, Masks: []uint32{0}},
	} {
		if _, err := s.Table(); err == nil {
			t.Errorf("%s: got no error", name)
		}
	}
}
