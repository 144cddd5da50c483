package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func floats(r *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64() * 1.5)
	}
	return x
}

func integers[T int8 | uint8 | int32](r *rand.Rand, n, low, high int) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(low + r.IntN(high-low+1))
	}
	return x
}

func matrix(r *rand.Rand, rows, cols int) Matrix[float32] {
	stride := cols + r.IntN(3)
	return Matrix[float32]{floats(r, rows*stride), rows, cols, stride}
}

// kernels run each function on random operands and return all that it wrote.
var kernels = map[string]func(r *rand.Rand) []float32{
	"AddRows": func(r *rand.Rand) []float32 {
		dst, rows := floats(r, Lanes*r.IntN(20)), integers[int32](r, r.IntN(9), 0, 4)
		AddRows(dst, floats(r, 5*len(dst)), rows)
		AddRowsInt8(dst, integers[int8](r, 5*len(dst), -128, 127), rows, 0.013)
		return dst
	},
	"Find": func(r *rand.Rand) (found []float32) {
		slots, keys := make([]Slot, 16), make([]uint32, 40)
		for row := range r.IntN(len(slots)) {
			key := r.Uint32N(64)
			*Probe(slots, key) = Slot{key, int32(row + 1)}
		}
		for i := range keys {
			keys[i] = r.Uint32N(64)
		}
		rows := make([]int32, len(keys))
		for _, row := range rows[:Find(rows, slots, keys)] {
			found = append(found, float32(row))
		}
		return found
	},
	"ArgMax": func(r *rand.Rand) []float32 {
		x := floats(r, r.IntN(50))
		for i := range x {
			x[i] = float32(int(x[i])) - 2 // so that some tie
		}
		return []float32{float32(ArgMax(x))}
	},
	"Axpy and Dot": func(r *rand.Rand) []float32 {
		x := floats(r, r.IntN(100))
		Axpy(x, 0.3, floats(r, len(x)))
		return append(x, Dot(x, floats(r, len(x))))
	},
	"MulAdd": func(r *rand.Rand) []float32 {
		rows, depth, cols := r.IntN(10), r.IntN(10), Block*(1+r.IntN(2))
		c := matrix(r, rows, cols)
		MulAdd(c, matrix(r, rows, depth), matrix(r, depth, cols))
		MulAddTransposed(c, matrix(r, depth, rows), matrix(r, depth, cols))
		return c.Data
	},
	"ByteMatrix": func(r *rand.Rand) []float32 {
		rows, depth, cols := r.IntN(10), quad*(1+r.IntN(9)), Block*(1+r.IntN(8))
		m := NewByteMatrix(Matrix[int8]{integers[int8](r, depth*cols, -128, 127), depth, cols, cols}, floats(r, cols))
		dst := matrix(r, rows, cols)
		m.Mul(dst, floats(r, cols), Matrix[uint8]{integers[uint8](r, rows*(depth+1), 0, 255), rows, depth, depth + 1})
		return dst.Data
	},
	"Step": func(r *rand.Rand) []float32 {
		units := Block * (1 + r.IntN(2))
		scales, cell, out := slices.Repeat([]float32{1e-4}, 3*units), floats(r, units), make([]uint8, units)
		m := NewByteMatrix(Matrix[int8]{integers[int8](r, 3*units*units, -63, 63), units, 3 * units, 3 * units}, scales)
		SquashAll(cell, cell)
		m.Step(out, cell, floats(r, 3*units), integers[uint8](r, units, 0, 255))
		for _, b := range out {
			cell = append(cell, float32(b))
		}
		return cell
	},
	"Quantise": func(r *rand.Rand) []float32 {
		x, bytes := append(floats(r, Block-2), float32(math.NaN()), 1e30), make([]uint8, Block)
		Quantise(bytes, x, 127, 128)
		for i, b := range bytes {
			x[i] = float32(b)
		}
		return x
	},
	"SquashAll and Exp": func(r *rand.Rand) []float32 {
		x, y := floats(r, Block), floats(r, Block)
		SquashAll(x, x)
		Exp(y, y, 3)
		return append(x, y...)
	},
	"Thin and Multiply": func(r *rand.Rand) []float32 {
		x, slopes := floats(r, Block), floats(r, Block)
		Thin(x, slopes, x, floats(r, Block), -1, 1)
		Multiply(x, floats(r, Block))
		return append(x, slopes...)
	},
	"Recur": func(r *rand.Rand) []float32 {
		out, cell, gates, dCell := floats(r, Block), floats(r, Block), floats(r, 3*Block), floats(r, Block)
		Recur(out, cell, gates)
		RecurBack(gates, dCell, floats(r, Block), floats(r, Block), cell)
		return slices.Concat(out, cell, gates, dCell)
	},
	"Adam": func(r *rand.Rand) []float32 {
		weights, gradient, mean, square := floats(r, 24), floats(r, 24), floats(r, 24), slices.Repeat([]float32{0.3}, 24)
		Adam{0.01, 0.99, 0.1, 0.02, 1e-6}.Step(weights, gradient, mean, square)
		return slices.Concat(weights, gradient, mean, square)
	},
}

func TestEveryLevelGivesTheSameBits(t *testing.T) {
	best := cpu
	if best == plain {
		t.Skip("this processor has only the plain kernels")
	}
	defer func() { cpu = best }()
	for name, run := range kernels {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			seed := rapid.Uint64().Draw(t, "seed")
			cpu = plain
			want := run(rand.New(rand.NewPCG(seed, 0)))
			for cpu = min(best, avx2); cpu <= best; cpu++ {
				if got := run(rand.New(rand.NewPCG(seed, 0))); !slices.Equal(got, want) {
					t.Fatalf("level %d gives %v, and plain Go %v", cpu, got, want)
				}
			}
		}))
	}
}

func TestSums(t *testing.T) {
	table := []float32{1, 2, 3, 4, 5, 6, 7, 8, 10, 20, 30, 40, 50, 60, 70, 80}
	dst := make([]float32, Lanes)
	AddRows(dst, table, []int32{1, 0, 1})
	Axpy(dst, -1, table[:Lanes])
	if want := []float32{20, 40, 60, 80, 100, 120, 140, 160}; !slices.Equal(dst, want) {
		t.Errorf("got %v, want %v", dst, want)
	}
	if got := Dot(table[:9], table[:9]); got != 304 {
		t.Errorf("Dot = %v, want 304", got)
	}
}

func TestExpIsClose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.SliceOfN(rapid.Float32Range(-30, 30), Lanes, Lanes).Draw(t, "x"), make([]float32, Lanes)
		Exp(y, x, 24)
		for i := range x {
			if want := math.Exp(float64(clip(x[i], -24, 24))); math.Abs(float64(y[i])/want-1) > 0.004 {
				t.Fatalf("Exp(%v) = %v, want %v", x[i], y[i], want)
			}
		}
	})
}

func TestArgMaxFindsTheFirstOfTheGreatest(t *testing.T) {
	for want, x := range [][]float32{{}, {-3, -1, -2, -1}, {-1, 0.5, 2, 2, -5}} {
		if got := ArgMax(x); got != want {
			t.Errorf("ArgMax(%v) = %d, want %d", x, got, want)
		}
	}
}

func TestRowOutsideTheTablePanics(t *testing.T) {
	for _, row := range []int32{-1, 2} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("row %d was accepted", row)
				}
			}()
			AddRows(make([]float32, Lanes), make([]float32, 2*Lanes), []int32{row})
		}()
	}
}

func BenchmarkMulAdd(b *testing.B) {
	c, x, w := NewMatrix[float32](28, 384), NewMatrix[float32](28, 128), NewMatrix[float32](128, 384)
	for b.Loop() {
		MulAdd(c, x, w)
	}
}

func BenchmarkByteMatrix(b *testing.B) {
	base := make([]float32, 384)
	c, x, w := NewMatrix[float32](28, 384), NewMatrix[uint8](28, 128), NewByteMatrix(NewMatrix[int8](128, 384), base)
	for b.Loop() {
		w.Mul(c, base, x)
	}
}
