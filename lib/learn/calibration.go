package learn

import (
	"math"

	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
)

// MinListed is the least probability of a runner-up in a graph.
const MinListed = 0.07

// Calibration turns a learner's scores into probabilities.
type Calibration struct {
	Labels Curve `json:"labels"`
	Edges  Curve `json:"edges"`
}

// Curve is a logistic function.
type Curve struct {
	Slope float64 `json:"slope"`
	Bias  float64 `json:"bias"`
}

// Uncalibrated reads scores as log-odds.
var Uncalibrated = Calibration{Curve{Slope: 1}, Curve{Slope: 1}}

// Sigmoid turns log-odds into a probability.
func Sigmoid(x float64) float64 { return float64(logistic.Probability(float32(x))) }

// Logit turns a probability into log-odds, which stay finite.
func Logit(p float64) float64 {
	p = min(max(p, 1e-4), 1-1e-4)
	return math.Log(p / (1 - p))
}

// Round keeps of a probability the digits that mean something, and keeps it above zero.
func Round(p float64) float32 { return float32(max(math.Round(p*1e4), 1) / 1e4) }

func (c Curve) at(score float32) float64 { return Sigmoid(c.Slope*float64(score) + c.Bias) }

func (c *Calibration) label(score float32) float32 {
	if c == nil {
		return 1
	}
	return Round(c.Labels.at(score))
}

func (c *Calibration) edge(score float32) float32 {
	if c == nil {
		return 1
	}
	return Round(c.Edges.at(score))
}

// Floor is the score below which nothing is listed.
func (c *Calibration) Floor() float32 {
	least := Logit(MinListed)
	return float32(min((least-c.Labels.Bias)/c.Labels.Slope, (least-c.Edges.Bias)/c.Edges.Slope, 0))
}

type sample struct {
	score float32
	right bool
}

// Calibrate fits the curves to predictions for examples that the model has not seen.
func Calibrate(predictions []Prediction, s *schema.Schema) Calibration {
	var labels, edges []sample
	for _, p := range predictions {
		gold := p.Import(p.Current(), s)
		for _, pick := range p.Graph.Labels {
			labels = append(labels, sample{pick.Score, Has(gold.Labels, pick.At, pick.As)})
		}
		for _, pick := range p.Graph.Edges {
			edges = append(edges, sample{pick.Score, Has(gold.Edges, pick.At, pick.As)})
		}
	}
	return Calibration{fitCurve(labels), fitCurve(edges)}
}

// fitCurve maximises the likelihood by Newton's method. A prior keeps the curve
// near the uncalibrated one where samples are few.
func fitCurve(samples []sample) Curve {
	const prior, rounds, leastSlope = 4, 30, 0.05
	c := Curve{} // from here Newton's steps do not overshoot
	for range rounds {
		gs, gb, hss, hsb, hbb := prior*(c.Slope-1), prior*c.Bias, float64(prior), 0.0, float64(prior)
		for _, s := range samples {
			x, p := float64(s.score), c.at(s.score)
			residual, weight := p, p*(1-p)
			if s.right {
				residual--
			}
			gs, gb, hss, hsb, hbb = gs+residual*x, gb+residual, hss+weight*x*x, hsb+weight*x, hbb+weight
		}
		determinant := hss*hbb - hsb*hsb
		c = Curve{c.Slope - (hbb*gs-hsb*gb)/determinant, c.Bias - (hss*gb-hsb*gs)/determinant}
	}
	return Curve{max(math.Round(c.Slope*1e4)/1e4, leastSlope), math.Round(c.Bias*1e4) / 1e4}
}
