package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Run is a training run that was scored after each pass.
type Run []Pass

// Pass is the score after a pass, and what the tools said about the E-step before it.
type Pass struct {
	Number int
	Row
	Proposed                int // in this E-step
	Updated, Moved, Rewired int // so far
}

// firstPass is the first that follows an E-step in the paper.
const firstPass = 6

var (
	proposed = regexp.MustCompile(`graphs proposed: (\d+)`)
	updated  = regexp.MustCompile(`graphs updated so far: (\d+) \(moved triggers: (\d+), changed edges: (\d+)\)`)
)

// Run reads the folder that train.sh has filled.
func (r Results) Run(parts ...string) (run Run, err error) {
	folder := Results(r.path(parts...))
	for p := (Pass{Number: firstPass}); ; p.Number++ {
		name := strconv.Itoa(p.Number)
		log, err := os.ReadFile(folder.path(name + ".log"))
		if os.IsNotExist(err) && len(run) > 0 {
			return run, nil
		} else if err != nil {
			return nil, err
		}
		score, err := folder.Score(name)
		if err != nil {
			return nil, err
		}
		p.Row, p.Proposed = score.Total, 0
		scan(log, proposed, &p.Proposed)
		scan(log, updated, &p.Updated, &p.Moved, &p.Rewired)
		run = append(run, p)
	}
}

func scan(log []byte, pattern *regexp.Regexp, into ...*int) {
	if match := pattern.FindSubmatch(log); match != nil {
		for i, n := range into {
			*n, _ = strconv.Atoi(string(match[i+1])) // the pattern admits only digits
		}
	}
}

// Last is the last pass.
func (r Run) Last() Pass { return r[len(r)-1] }

// Best is the pass with the highest F.
func (r Run) Best() Pass {
	return slices.MaxFunc(r, func(a, b Pass) int { return cmp.Compare(a.F, b.F) })
}

// Mean averages each measure over the passes.
func (r Run) Mean() (mean Row) {
	for _, p := range r {
		n := float64(len(r))
		mean.Recall, mean.Precision, mean.F = mean.Recall+p.Recall/n, mean.Precision+p.Precision/n, mean.F+p.F/n
	}
	return mean
}

// Spread is the sample standard deviation of F over the passes.
func (r Run) Spread() float64 { return spread(r.fScores()) }

func (r Run) fScores() (scores []float64) {
	for _, p := range r {
		scores = append(scores, p.F)
	}
	return scores
}

// Test is the p-value of a t-test. It is NaN if the runs never differ.
type Test float64

// Significant reports whether the test rejects that the system is no better.
func (t Test) Significant() bool { return t < significance }

func (t Test) String() string {
	if math.IsNaN(float64(t)) {
		return "–"
	}
	return fmt.Sprintf("%.3g", float64(t))
}

// pairedTest is the paper's one-tailed paired Student's t-test, over passes,
// that a system has a higher F than a baseline.
func pairedTest(system, baseline Run) (Test, error) {
	if len(system) != len(baseline) || len(system) < 2 {
		return 0, fmt.Errorf("runs of %d and %d passes cannot be paired", len(system), len(baseline))
	}
	differences, n := system.fScores(), float64(len(system))
	floats.Sub(differences, baseline.fScores())
	mean, deviation := stat.MeanStdDev(differences, nil)
	if mean == 0 && deviation == 0 {
		return Test(math.NaN()), nil
	}
	return Test(distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(mean / stat.StdErr(deviation, n))), nil
}
