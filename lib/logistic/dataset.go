package logistic

import "github.com/evpipe/evpipe/lib/linear"

const (
	// looseTolerance is looser than the optimiser's own: the last per cent of the
	// objective changes no decision.
	looseTolerance = 0.01
	// A fitted table drops the features whose weights are all below leastWeight,
	// and rounds the rest to weightStep.
	leastWeight = 1.0 / 128
	weightStep  = 1.0 / 1024
)

// Dataset gathers examples with hashed features, for a logistic regression of
// each class against the rest.
type Dataset struct {
	classes []int // all of them
	index   linear.Index
	// blocks has the rows once for each set of classes that the optimiser takes at a time.
	blocks [][]Row
}

// NewDataset returns an empty set for so many classes.
func NewDataset(classes int) *Dataset {
	d := &Dataset{blocks: make([][]Row, (classes+MaxClasses-1)/MaxClasses)}
	for class := range classes {
		d.classes = append(d.classes, class)
	}
	return d
}

// Len is the number of examples.
func (d *Dataset) Len() int {
	if len(d.blocks) == 0 {
		return 0
	}
	return len(d.blocks[0])
}

// Add adds an example for all classes.
func (d *Dataset) Add(features []uint32, positive func(class int) bool) {
	d.AddAmong(features, d.classes, positive)
}

// AddAmong adds an example for only those classes that it could have.
func (d *Dataset) AddAmong(features []uint32, classes []int, positive func(class int) bool) {
	row := Row{Features: make([]int32, len(features)), Impossible: ^uint64(0)}
	for i, f := range features {
		row.Features[i] = int32(d.index.Add(f))
	}
	at := d.Len()
	for i := range d.blocks {
		d.blocks[i] = append(d.blocks[i], row)
	}
	for _, class := range classes {
		row, bit := &d.blocks[class/MaxClasses][at], uint64(1)<<(class%MaxClasses)
		if row.Impossible &^= bit; positive(class) {
			row.Positive |= bit
		}
	}
}

// Fit returns pruned weights, with a column of log-odds for each class. The
// cost, liblinear's C, must be above 0.
func (d *Dataset) Fit(cost float64) (*linear.Table, error) {
	t := linear.NewTable(len(d.classes))
	if d.Len() == 0 {
		return t, nil
	}
	t.Reserve(d.index.Len())
	for block, rows := range d.blocks {
		first := block * MaxClasses
		problem := Problem{Rows: rows, Features: d.index.Len(), Classes: min(len(d.classes)-first, MaxClasses)}
		m, err := Train(problem, Options{C: cost, Tolerance: looseTolerance})
		if err != nil {
			return nil, err
		}
		for i, key := range d.index.Keys() {
			if weights := m.Weights.Row(i)[:problem.Classes]; linear.Strength(weights) >= leastWeight {
				copy(t.Row(key)[first:], weights)
			}
		}
	}
	return t.Pruned(leastWeight, weightStep), nil
}
