package linear

import "github.com/evpipe/evpipe/lib/vec"

// Batch does the work of many calls of Score. The time of one goes into waiting for
// its slots and then its rows; here those of later lists are fetched meanwhile.
// Its zero value is empty.
type Batch struct {
	sums []sum
	rows []int32
}

type sum struct {
	table      *Table
	scores     []float32
	features   []uint32
	first, end int // its rows
}

// Score notes a call of t.Score, for Finish to make.
func (b *Batch) Score(t *Table, scores []float32, features []uint32) {
	if len(features) > 0 {
		b.sums = append(b.sums, sum{table: t, scores: scores, features: features})
	}
}

// Finish adds up the scores, and empties the batch.
func (b *Batch) Finish() {
	const lead = 3 // lists between asking for memory and using it
	b.rows = b.rows[:0]
	for i := range len(b.sums) + 2*lead {
		if i < len(b.sums) {
			b.sums[i].table.prefetch(b.sums[i].features)
		}
		if at := i - lead; at >= 0 && at < len(b.sums) {
			s := &b.sums[at]
			s.first, b.rows = len(b.rows), s.table.AppendRows(b.rows, s.features)
			s.end = len(b.rows)
			vec.Prefetch(s.table.cells, s.table.width, b.rows[s.first:], ^uint32(0))
		}
		if at := i - 2*lead; at >= 0 {
			s := &b.sums[at]
			vec.AddRows(s.scores, s.table.cells, b.rows[s.first:s.end])
		}
	}
	b.sums = b.sums[:0]
}
