package logistic

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// These change the speed, and not the optimum.
const (
	hardStiffness = 0.3 // a belief that is less stiff settles in one step
	hardPasses    = 10  // the most passes over the hard rows in a round
	progress      = 0.1 // the share of its gap that a round aims to leave
	relaxation    = 0.7 // below 1 it lengthens the steps; above 1/2 they still ascend
	perCacheLine  = 16
)

// solver does coordinate ascent on the dual. Each pair of a row and a class has
// a belief, which starts as its label, and the weights are always
//
//	C · Σ (label − belief) · x.
//
// At the optimum every belief is the probability that the weights give, and the
// divergences between the two add up to the duality gap.
type solver struct {
	*Model
	c         float32
	tolerance float64
	random    *rand.Rand

	all, hard []visit
	beliefs   []float32 // of each row, for its possible classes
	live      uint64    // the classes still in training

	scores, steps []float32
	ignored       [MaxClasses]float32 // the gap that is not worth an update
	gap, scale    [MaxClasses]float64 // the duality gap and, roughly, the objective in the last pass, over C
	examples      [MaxClasses]float64
	touched       int32 // keeps the loads of prefetch alive
}

// visit is a row with the classes to work on.
type visit struct {
	row     *Row
	classes uint64
	beliefs int     // the index of the row's first
	reach   float32 // C·|x|²: how far the row's score moves with its belief
}

func newSolver(p Problem, o Options) (*solver, error) {
	s := &solver{
		Model: &Model{Weights: newWeights(p.Features, p.Classes)}, c: float32(o.C), tolerance: o.Tolerance,
		random: rand.New(rand.NewPCG(o.Seed, 1)), all: make([]visit, 0, len(p.Rows)), live: firstClasses(p.Classes),
	}
	s.scores, s.steps = make([]float32, s.Weights.Stride), make([]float32, s.Weights.Stride)
	pairs, scratch := 0, make([]float32, p.Features)
	for i := range p.Rows {
		r := &p.Rows[i]
		length, err := r.squaredLength(scratch)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i, err)
		}
		if possible := s.live &^ r.Impossible; possible != 0 {
			s.all = append(s.all, visit{r, possible, pairs, s.c * length})
			pairs += bits.OnesCount64(possible)
		}
	}
	s.beliefs = make([]float32, 0, pairs)
	for _, v := range s.all {
		for class := range members(v.classes) {
			s.beliefs = append(s.beliefs, v.row.label(class))
			s.examples[class]++
		}
	}
	return s, nil
}

// squaredLength spreads the row over a scratch of zeros, as a feature may repeat.
func (r *Row) squaredLength(scratch []float32) (sum float32, err error) {
	for _, f := range r.Features {
		if uint(f) >= uint(len(scratch)) {
			return 0, fmt.Errorf("feature %d is not among the %d", f, len(scratch))
		}
		scratch[f]++
	}
	for _, v := range r.Values {
		if uint(v.Feature) >= uint(len(scratch)) || !(v.X*v.X <= math.MaxFloat32) {
			return 0, fmt.Errorf("feature %d is not among the %d, or its value, %g, is out of range", v.Feature, len(scratch), v.X)
		}
		scratch[v.Feature] += v.X
	}
	for _, f := range r.Features {
		sum, scratch[f] = sum+float32(scratch[f]*scratch[f]), 0
	}
	for _, v := range r.Values {
		sum, scratch[v.Feature] = sum+float32(scratch[v.Feature]*scratch[v.Feature]), 0
	}
	return sum, nil
}

// round makes one pass over all rows, and several over the few that are hard:
// those near the boundary, whose beliefs and scores keep pushing each other.
func (s *solver) round() {
	s.hard = s.pass(s.all, s.live, s.hard[:0])
	var goal [MaxClasses]float64
	for class := range members(s.live) {
		enough := s.tolerance * s.scale[class]
		if s.gap[class] <= enough {
			s.live &^= 1 << class
		}
		goal[class] = max(progress*s.gap[class], enough/4)
		s.ignored[class] = float32(goal[class] / s.examples[class])
	}
	unsettled := s.live
	for i := 0; i < hardPasses && unsettled != 0; i++ {
		s.hard = s.pass(s.hard, unsettled, s.hard[:0])
		for class := range members(unsettled) {
			if s.gap[class] <= goal[class] {
				unsettled &^= 1 << class
			}
		}
	}
}

// pass improves the given classes in random order of the visits, and appends to
// hard those that deserve another. The two may share their memory.
func (s *solver) pass(visits []visit, classes uint64, hard []visit) []visit {
	s.gap, s.scale = [MaxClasses]float64{}, [MaxClasses]float64{}
	s.random.Shuffle(len(visits), func(i, j int) { visits[i], visits[j] = visits[j], visits[i] })
	for batch := range slices.Chunk(visits, 32) {
		s.prefetch(batch)
		for _, v := range batch {
			if v.classes &= classes; v.classes == 0 {
				continue
			}
			if v.classes = s.improve(v); v.classes != 0 {
				hard = append(hard, v)
			}
		}
	}
	return hard
}

// prefetch touches the rows of a batch and then what they point to, so that
// their cache misses overlap.
func (s *solver) prefetch(batch []visit) {
	var sum int32
	for _, v := range batch {
		sum += int32(len(v.row.Features)+len(v.row.Values)) + int32(v.row.Impossible) + int32(s.beliefs[v.beliefs])
	}
	for _, v := range batch {
		for i := 0; i < len(v.row.Features); i += perCacheLine {
			sum += v.row.Features[i]
		}
		if len(v.row.Values) > 0 {
			sum += v.row.Values[0].Feature
		}
	}
	s.touched = sum
}

// improve moves a row's beliefs towards its probabilities, and returns the
// classes for which the row is hard.
func (s *solver) improve(v visit) (hard uint64) {
	s.score(s.scores, v.row, v.classes)
	var moved uint64
	for class := range members(v.classes) {
		belief := &s.beliefs[v.beliefs+bits.OnesCount64(firstClasses(class)&^v.row.Impossible)]
		score, label := s.scores[class], v.row.label(class)
		p, q := Probability(score), *belief
		// The triangular discrimination stands in for the divergence: it needs no logarithm.
		gap := 2 * (p - q) * (p - q) / (float32((p+q)*((1-p)+(1-q))) + 1e-12)
		s.gap[class] += float64(gap)
		s.scale[class] += float64(float32((label-q)*score/2) + float32((label-p)*(2*label-1)))
		stiffness := float32(v.reach * steepest(p, q))
		if stiffness > hardStiffness {
			hard |= 1 << class
		}
		if gap > s.ignored[class] {
			*belief += (p - q) / (1 + float32(stiffness*relaxation))
			s.steps[class] = s.c * (q - *belief)
			moved |= 1 << class
		}
	}
	if moved != 0 {
		s.add(v.row, s.steps, moved)
		clear(s.steps)
	}
	return hard
}

// steepest is the greatest slope of the logistic function between two of its
// values. A Newton step that assumes it is safe without a line search, and near
// the optimum it is the true slope.
func steepest(p, q float32) float32 {
	if (p < 0.5) != (q < 0.5) {
		return 0.25
	}
	return max(p*(1-p), q*(1-q))
}
