package wordvec

import (
	"math"

	"github.com/evpipe/evpipe/lib/vec"
)

// newModel centres, normalises and quantises vectors.
func newModel(keys []string, vectors vec.Matrix[float32]) *Model {
	m := &Model{Words: NewVocabulary(keys)}
	mean, rows := make([]float32, Width), make([][]float32, len(keys))
	for i := range rows {
		rows[i] = vectors.Row(i)
		vec.Axpy(mean, 1/float32(len(rows)), rows[i])
	}
	for _, row := range rows {
		vec.Axpy(row, -1, mean)
		normalise(row)
		for _, x := range row {
			m.Vectors = append(m.Vectors, byte(int8(min(math.Round(float64(x)*math.Sqrt(Width)/Scale), math.MaxInt8))))
		}
	}
	return m
}

func normalise(x []float32) {
	if length := float32(math.Sqrt(float64(vec.Dot(x, x)))); length > 0 {
		for i := range x {
			x[i] /= length
		}
	}
}
