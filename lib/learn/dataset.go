package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/evpipe/evpipe/lib/linear"
)

type Dataset struct {
	classes int
	rows    [][]uint32
	among   [][]int
	pos     [][]bool
}

func NewDataset(classes int) *Dataset { return &Dataset{classes: classes} }
func (d *Dataset) Len() int           { return len(d.rows) }
func (d *Dataset) Add(features []uint32, positive func(class int) bool) {
	var all []int
	for c := range d.classes {
		all = append(all, c)
	}
	d.AddAmong(features, all, positive)
}
func (d *Dataset) AddAmong(features []uint32, classes []int, positive func(class int) bool) {
	var pos []bool
	for _, c := range classes {
		pos = append(pos, positive(c))
	}
	d.rows, d.among, d.pos = append(d.rows, slices.Clone(features)), append(d.among, slices.Clone(classes)), append(d.pos, pos)
}
func (d *Dataset) Fit(cost float64) *linear.Table {
	t := linear.NewTable(d.classes)
	r := rand.New(rand.NewPCG(1, 1))
	s := make([]float32, t.Width())
	var rows []int32
	for ep := range 8 {
		for _, i := range r.Perm(len(d.rows)) {
			clear(s)
			t.Score(s, d.rows[i], &rows)
			for k, c := range d.among[i] {
				g := -Sigmoid(float64(s[c]))
				if d.pos[i][k] {
					g++
				}
				if math.Abs(g) > .005 {
					for _, f := range d.rows[i] {
						t.Row(f)[c] += float32(g * .06 / float64(1+ep/2))
					}
				}
			}
		}
	}
	return t
}
