package wordvec

import (
	"math"

	"github.com/evpipe/evpipe/lib/vec"
)

const (
	coarseClusters = 64
	fineClusters   = 16 // in each coarse one
	clusterPasses  = 15
)

// newModel centres, normalises, clusters and quantises vectors.
func newModel(keys []string, vectors vec.Matrix[float32]) *Model {
	m := &Model{Words: NewVocabulary(keys), Clusters: make([]byte, 2*len(keys))}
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
	for coarse, members := range kMeans(rows, coarseClusters) {
		subset := make([][]float32, len(members))
		for i, word := range members {
			subset[i] = rows[word]
		}
		for fine, within := range kMeans(subset, fineClusters) {
			for _, i := range within {
				m.Clusters[2*members[i]], m.Clusters[2*members[i]+1] = byte(coarse), byte(fine)
			}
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

// kMeans groups unit vectors by their angles, and returns the members of each
// group. The first vectors, those of frequent words, count the most.
func kMeans(vectors [][]float32, k int) [][]int {
	k = min(k, len(vectors))
	groups, centres, likeness := make([][]int, k), vec.NewMatrix[float32](k, Width), make([]float32, k)
	for g := range groups {
		groups[g] = []int{g + g*g*(len(vectors)-k)/(k*k)}
	}
	for range clusterPasses {
		clear(centres.Data)
		for g, members := range groups {
			for _, i := range members {
				vec.Axpy(centres.Row(g), float32(1/math.Sqrt(float64(i+k))), vectors[i])
			}
			normalise(centres.Row(g))
			groups[g] = members[:0]
		}
		for i, v := range vectors {
			for g := range likeness {
				likeness[g] = vec.Dot(v, centres.Row(g))
			}
			g := vec.ArgMax(likeness)
			groups[g] = append(groups[g], i)
		}
	}
	return groups
}
