package eval

import (
	"math/rand/v2"
	"slices"
)

// resamples is how often the bootstrap draws a corpus.
const resamples = 10000

// Difference says by how much one system's F exceeds another's. For a system of
// several runs, F is their mean.
type Difference struct {
	F          float64   `json:"f"`
	OtherF     float64   `json:"other_f"`
	OtherRuns  []float64 `json:"other_runs"`
	Difference float64   `json:"difference"`
	Low        float64   `json:"low"` // of the 95% interval
	High       float64   `json:"high"`
	P          float64   `json:"p"` // two-sided
	Resamples  int       `json:"resamples"`
}

// Bootstrap compares two systems on corpora drawn, with replacement, from the
// documents. Every run must have the same documents in the same order, and all
// are scored on the same draws. The draws are the same in every call.
func Bootstrap(system, other []Run) Difference {
	d := Difference{F: mean(fScores(system)), OtherRuns: fScores(other), Resamples: resamples}
	d.OtherF = mean(d.OtherRuns)
	d.Difference = d.F - d.OtherF

	ours, theirs := totalsOf(system), totalsOf(other)
	random := rand.New(rand.NewPCG(1, 1))
	drawn, differences := make([]int, len(system[0])), make([]float64, resamples)
	notAbove, notBelow := 1, 1 // so that no finite sample gives a p of 0
	for i := range differences {
		for j := range drawn {
			drawn[j] = random.IntN(len(drawn))
		}
		differences[i] = meanF(ours, drawn) - meanF(theirs, drawn)
		notAbove, notBelow = notAbove+one(differences[i] <= 0), notBelow+one(differences[i] >= 0)
	}
	slices.Sort(differences)
	d.Low, d.High = differences[resamples/40], differences[resamples-1-resamples/40]
	d.P = min(1, 2*float64(min(notAbove, notBelow))/(resamples+1))
	return d
}

// totalsOf returns the counts by run and document.
func totalsOf(runs []Run) [][]Count {
	totals := make([][]Count, len(runs))
	for i, run := range runs {
		for _, c := range run {
			totals[i] = append(totals[i], c.total())
		}
	}
	return totals
}

func meanF(totals [][]Count, documents []int) float64 {
	sum := 0.0
	for _, run := range totals {
		var total Count
		for _, i := range documents {
			total = total.plus(run[i])
		}
		sum += total.row("").F
	}
	return sum / float64(len(totals))
}

func fScores(runs []Run) []float64 {
	scores := make([]float64, len(runs))
	for i, run := range runs {
		scores[i] = run.total().row("").F
	}
	return scores
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
