// Package logistic trains L2-regularised logistic regression on sparse rows,
// for one class or for many against the rest at once. For each class it minimises
//
//	|w|²/2 + C · Σ log(1 + exp(∓w·x))
//
// as liblinear does. There is no bias but a feature that every row has.
package logistic

import (
	"cmp"
	"fmt"
	"math"

	"github.com/evpipe/evpipe/lib/vec"
)

// MaxClasses is the number of bits in a set of classes.
const MaxClasses = 64

// Row is one example. In its sets, bit c stands for class c.
type Row struct {
	Features []int32 // those whose value is 1; one that is listed twice counts twice
	Values   []Value // any others
	Positive uint64  // the classes that it belongs to
	// Impossible holds the classes for which it is no example at all, positive or negative.
	Impossible uint64
}

// Value is a real-valued feature. Training is quickest if it stays near 1 or below.
type Value struct {
	Feature int32
	X       float32
}

// Problem is a training set. A binary one has one class.
type Problem struct {
	Rows              []Row
	Features, Classes int
}

// DefaultTolerance brings the objective within a thousandth of its optimum.
const DefaultTolerance = 1e-3

// Options steer training. Only C is required.
type Options struct {
	C float64 // the weight of the losses against that of the regulariser
	// Tolerance ends a class's training once its objective is estimated to be
	// within this share of the optimum.
	Tolerance float64
	MaxPasses int    // over all rows; 1000 by default
	Seed      uint64 // of the order of the rows
}

// Model is the outcome of training.
type Model struct {
	// Weights has a row for each feature and a column for each class. Beyond a
	// few classes, its stride is padded with zeros to suit vec.AddRows.
	Weights   vec.Matrix[float32]
	Passes    int
	Converged bool // false if MaxPasses came first
}

// Train fits the weights on one goroutine. It does not change the rows, so folds
// can share them. The same problem and options give the same bits.
func Train(p Problem, o Options) (*Model, error) {
	o.Tolerance, o.MaxPasses = cmp.Or(o.Tolerance, DefaultTolerance), cmp.Or(o.MaxPasses, 1000)
	if valid := o.C > 0 && o.C <= math.MaxFloat32 && o.Tolerance > 0; !valid {
		return nil, fmt.Errorf("logistic regression needs a positive C and tolerance, not %g and %g", o.C, o.Tolerance)
	}
	if p.Classes < 1 || p.Classes > MaxClasses || p.Features < 0 {
		return nil, fmt.Errorf("logistic regression takes 1 to %d classes at once, not %d over %d features", MaxClasses, p.Classes, p.Features)
	}
	s, err := newSolver(p, o)
	if err != nil {
		return nil, err
	}
	for s.live != 0 && s.Passes < o.MaxPasses {
		s.round()
		s.Passes++
	}
	s.Converged = s.live == 0
	return s.Model, nil
}

func (r *Row) label(class int) float32 { return float32(r.Positive >> class & 1) }
