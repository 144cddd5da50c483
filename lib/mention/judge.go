package mention

import (
	"math"

	"github.com/evpipe/evpipe/lib/learn"
)

// minScore is the least probability of a mention that is reported. F is highest
// with a threshold of about half of F, and lower on text from another field.
const minScore = 0.35

// judge is a logistic regression: a weight for each kind of evidence.
type judge [evidenceLength]float64

// trusting is the judge that takes the lattice at its word.
var trusting = judge{ownOdds: 1}

// usual is typical of judges that are fitted freely to parts of the GENIA training split.
var usual = judge{
	always: -1, ownOdds: 0.45, repeated: 0.8, meanOdds: 0.08, bestElsewhere: 0.1, abbreviated: 0.1,
	partnerOdds: 0.2, trained: 0.4, listed: 0.7, multiple: -0.1, multipleKnown: 0.2, unbalanced: -0.45,
}

func (j *judge) odds(c *candidate) (sum float64) {
	for i, weight := range j {
		sum += weight * c.evidence[i]
	}
	return sum
}

// choose scores candidates, which are in order of their starts, and keeps those
// of at least floor that no likelier one overlaps. It reuses their memory.
func choose(candidates []candidate, j *judge, floor float32) []candidate {
	chosen := candidates[:0]
	for _, c := range candidates {
		if c.score = learn.Round(learn.Sigmoid(j.odds(&c))); !(c.score >= floor) {
			continue
		}
		if n := len(chosen); n == 0 || chosen[n-1].End <= c.Start {
			chosen = append(chosen, c)
		} else if c.score > chosen[n-1].score {
			chosen[n-1] = c
		}
	}
	return chosen
}

// verdict is a candidate from a network that has not seen its document, and whether it is a mention.
type verdict struct {
	candidate
	right bool
}

// fitJudge maximises the likelihood by Newton's method, one weight at a time. A
// prior keeps it near the usual judge, firmly but for the weights that calibrate
// the network: mistakes repeat with their names, so a few names would sway the others.
func fitJudge(verdicts []verdict) judge {
	const slack, firm, rounds, maxStep = 4.0, 400.0, 100, 0.25
	j, odds := usual, make([]float64, len(verdicts))
	for i := range verdicts {
		odds[i] = j.odds(&verdicts[i].candidate)
	}
	for range rounds {
		for k := range j {
			prior := firm
			if k == always || k == ownOdds {
				prior = slack
			}
			slope, curvature := prior*(j[k]-usual[k]), prior
			for i := range verdicts {
				if x := verdicts[i].evidence[k]; x != 0 {
					p := learn.Sigmoid(odds[i])
					slope, curvature = slope+x*(p-indicator(verdicts[i].right)), curvature+x*x*p*(1-p)
				}
			}
			step := min(max(-slope/curvature, -maxStep), maxStep)
			j[k] += step
			for i := range verdicts {
				odds[i] += step * verdicts[i].evidence[k]
			}
		}
	}
	for k := range j {
		j[k] = math.Round(j[k]*1e3) / 1e3
	}
	return j
}
