package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evpipe/evpipe/lib/vec"
)

func uniform(rows, cols int, random *rand.Rand) Matrix {
	m := vec.NewMatrix[float32](rows, cols)
	for i := range m.Data {
		m.Data[i] = 2*random.Float32() - 1
	}
	return m
}

func TestRecurrentGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	r, x, direction := NewRecurrent(64, 64, random), uniform(5, 64, random), uniform(5, 128, random)
	loss := func() float32 { return vec.Dot(r.Forward(x).Data[:len(direction.Data)], direction.Data) }
	dx, dy := vec.NewMatrix[float32](5, 64), direction
	dy.Data = slices.Clone(dy.Data)
	loss()
	r.Backward(dx, x, dy)
	for name, p := range map[string][2]Matrix{
		"x": {x, dx}, "input": {r.input.weights, r.input.gradient},
		"forward": {r.state[0].weights, r.state[0].gradient}, "backward": {r.state[1].weights, r.state[1].gradient},
	} {
		for range 20 {
			const step = 0.01
			i := random.IntN(len(p[0].Data) - p[0].Cols)
			p[0].Data[i] += step
			above := loss()
			p[0].Data[i] -= 2 * step
			slope := (above - loss()) / (2 * step)
			p[0].Data[i] += step
			if got := p[1].Data[i]; math.Abs(float64(got-slope)) > 0.002 {
				t.Errorf("%s[%d]: the gradient is %v, and the slope %v", name, i, got, slope)
			}
		}
	}
}

func TestFrozenEncoderFollowsTheFloats(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	r, x := NewRecurrent(64, 64, random), uniform(7, 64, random)
	e := r.Freeze()
	if err := e.Prepare(64); err != nil {
		t.Fatal(err)
	}
	in, got, want := vec.NewMatrix[uint8](7, 64), vec.NewMatrix[uint8](7, 128), make([]uint8, 7*128)
	Signed.Encode(in.Data, x.Data)
	Signed.Encode(want, r.Forward(x).Data[:len(want)])
	e.Encode(got, in, &Scratch{})
	for i := range want {
		if off := int(got.Data[i]) - int(want[i]); max(off, -off) > 3 {
			t.Fatalf("output %d is %d, and with floats %d", i, got.Data[i], want[i])
		}
	}
	if e.Prepare(128) == nil {
		t.Error("an input of another width was accepted")
	}
}

func TestEmbeddingAndDenseLearnExclusiveOr(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	table, dense := NewEmbedding(4, 64, 0.3, random), NewDense(64, 64, random)
	examples := map[[2]int32]int{{0, 2}: 0, {0, 3}: 1, {1, 2}: 1, {1, 3}: 0}
	for range 200 {
		for rows, class := range examples {
			h, dh, y := vec.NewMatrix[float32](1, 64), vec.NewMatrix[float32](1, 64), vec.NewMatrix[float32](1, 64)
			table.Add(h.Data, rows[:])
			for i, v := range h.Data {
				h.Data[i] = max(v, 0)
			}
			dense.Forward(y, h)
			Softmax(y.Data)
			y.Data[class]--
			dense.Backward(dh, h, y)
			for i, v := range h.Data {
				if v == 0 {
					dh.Data[i] = 0
				}
			}
			table.Backward(rows[:], dh.Data)
		}
		table.Step(Adam(0.01, 0))
		dense.Step(Adam(0.01, 0))
	}
	frozen, layer := table.Freeze(0), dense.Freeze(Rectified)
	if frozen.Check(4, 64) != nil || layer.Prepare(64, 64) != nil {
		t.Fatal("the frozen parts were refused")
	}
	for rows, class := range examples {
		h, active, y := make([]float32, 64), make([]uint8, 64), make([]float32, 64)
		frozen.Add(h, rows[:])
		Rectified.Encode(active, h)
		if layer.ApplyRow(y, active); vec.ArgMax(y) != class {
			t.Errorf("%v is of class %d, not %d", rows, class, vec.ArgMax(y))
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	e := NewRecurrent(128, 64, rand.New(rand.NewPCG(1, 0))).Freeze()
	if err := e.Prepare(128); err != nil {
		b.Fatal(err)
	}
	x, y, scratch := vec.NewMatrix[uint8](28, 128), vec.NewMatrix[uint8](28, 128), &Scratch{}
	for b.Loop() {
		e.Encode(y, x, scratch)
	}
}
