package logistic

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// randomProblem has skewed features that may repeat in a row, a bias, a real
// value, and rare classes that depend on the features, with noise.
func randomProblem(seed uint64, rows, features, classes int) Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	p := Problem{make([]Row, rows), features, classes}
	for i := range p.Rows {
		r := Row{Features: []int32{0}, Values: []Value{{1, float32(random.NormFloat64())}}, Impossible: random.Uint64() & random.Uint64()}
		for range random.IntN(20) {
			f := int(math.Pow(float64(features), random.Float64()))
			if r.Features = append(r.Features, int32(f)); f%3 == 0 && random.IntN(4) > 0 {
				r.Positive |= 1 << (f / 3 % (classes + 5))
			}
		}
		p.Rows[i] = r
	}
	return p
}

func train(t interface{ Fatal(...any) }, p Problem, o Options) *Model {
	m, err := Train(p, o)
	if err != nil || !m.Converged {
		t.Fatal("training failed or did not converge: ", err)
	}
	return m
}

// excess bounds, for each class, how far the objective is above its optimum:
// being 1-strongly convex, by at most half the squared length of its gradient.
func excess(m *Model, p Problem, c float64) []float64 {
	bounds := make([]float64, p.Classes)
	for class := range bounds {
		gradient := make([]float64, p.Features)
		for f := range gradient {
			gradient[f] = float64(m.Weights.Row(f)[class])
		}
		for _, r := range p.Rows {
			values, score := slices.Clone(r.Values), 0.0
			for _, f := range r.Features {
				values = append(values, Value{f, 1})
			}
			for _, v := range values {
				score += float64(v.X * m.Weights.Row(int(v.Feature))[class])
			}
			for _, v := range values {
				if r.Impossible>>class&1 == 0 {
					gradient[v.Feature] += c * (1/(1+math.Exp(-score)) - float64(r.Positive>>class&1)) * float64(v.X)
				}
			}
		}
		for _, g := range gradient {
			bounds[class] += g * g / 2
		}
	}
	return bounds
}

func TestReachesTheOptimum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		classes := rapid.SampledFrom([]int{1, 3, 5, 17, MaxClasses}).Draw(t, "classes")
		p := randomProblem(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 200).Draw(t, "rows"), 300, classes)
		c := rapid.SampledFrom([]float64{0.01, 0.5, 4}).Draw(t, "C")
		exact, quick := train(t, p, Options{C: c, Tolerance: 1e-8}), train(t, p, Options{C: c})
		best, good := exact.Objective(p.Rows, c), quick.Objective(p.Rows, c)
		for class, bound := range excess(exact, p, c) {
			if bound > 1e-4*best[class] || good[class] > best[class]*(1+3*DefaultTolerance) {
				t.Fatalf("class %d: %v by default, and %v within %v of the optimum", class, good[class], best[class], bound)
			}
		}
	})
}

func TestSameSeedSameBits(t *testing.T) {
	p := randomProblem(1, 500, 300, 20)
	if !slices.Equal(train(t, p, Options{C: 1}).Weights.Data, train(t, p, Options{C: 1}).Weights.Data) {
		t.Error("the weights differ")
	}
}

func TestSaysWhenItStopsEarly(t *testing.T) {
	if m, err := Train(randomProblem(1, 500, 300, 1), Options{C: 1, MaxPasses: 1}); err != nil || m.Converged || m.Passes != 1 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestBadProblems(t *testing.T) {
	for name, p := range map[string]Problem{
		"no class":         {nil, 1, 0},
		"too many classes": {nil, 1, MaxClasses + 1},
		"unknown feature":  {[]Row{{Features: []int32{1}}}, 1, 1},
		"negative feature": {[]Row{{Values: []Value{{-1, 1}}}}, 1, 1},
		"no number":        {[]Row{{Values: []Value{{0, float32(math.NaN())}}}}, 1, 1},
	} {
		if _, err := Train(p, Options{C: 1}); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
	if _, err := Train(Problem{nil, 1, 1}, Options{}); err == nil {
		t.Error("a C of 0 was accepted")
	}
}

func TestProbability(t *testing.T) {
	for score := -30.0; score < 100; score += 1.0 / 64 {
		if got, want := Probability(float32(score)), 1/(1+math.Exp(-score)); math.Abs(float64(got)/want-1) > 1e-5 {
			t.Fatalf("%v gives %v, want %v", score, got, want)
		}
	}
}
