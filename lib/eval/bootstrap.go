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
	notAbove, notBelow := 1, 1 // so that no finite sample gives a p of 0
	d.Low, d.High = resample(len(system[0]), func(drawn []int) float64 {
		difference := meanF(ours, drawn) - meanF(theirs, drawn)
		notAbove, notBelow = notAbove+one(difference <= 0), notBelow+one(difference >= 0)
		return difference
	})
	d.P = min(1, 2*float64(min(notAbove, notBelow))/(resamples+1))
	return d
}

// resample returns the 95% interval of a measure over drawn corpora.
func resample(documents int, measure func(drawn []int) float64) (low, high float64) {
	random := rand.New(rand.NewPCG(1, 1))
	drawn, values := make([]int, documents), make([]float64, resamples)
	for i := range values {
		for j := range drawn {
			drawn[j] = random.IntN(documents)
		}
		values[i] = measure(drawn)
	}
	slices.Sort(values)
	return values[resamples/40], values[resamples-1-resamples/40]
}

// Interval is where a row's F lies in 95% of the corpora drawn from the documents.
type Interval struct {
	Type string  `json:"type"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Intervals returns one for each type that has gold events, and one for the total.
func (s *Scorer) Intervals(runs ...Run) (intervals []Interval) {
	documents := len(runs[0])
	counts := map[string][]Count{}
	for _, run := range runs {
		for i := range run {
			r := s.Report(run[i : i+1])
			for _, row := range append(r.Types, r.Total) {
				if counts[row.Type] == nil {
					counts[row.Type] = make([]Count, documents)
				}
				counts[row.Type][i] = counts[row.Type][i].plus(row.Count)
			}
		}
	}
	whole := s.Report(runs...)
	for _, row := range append(whole.Types, whole.Total) {
		if row.Gold > 0 {
			low, high := resample(documents, func(drawn []int) float64 { return meanF([][]Count{counts[row.Type]}, drawn) })
			intervals = append(intervals, Interval{row.Type, low, high})
		}
	}
	return intervals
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
