package rescore

import (
	"math"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/logistic"
)

// Mix joins the log-odds of the learner and of the network.
type Mix struct {
	Learner float32 `json:"learner"`
	Network float32 `json:"network"`
	Bias    float32 `json:"bias"`
}

// opinion is the network's log-odds for a label or an edge of a graph.
type opinion struct {
	sentence int
	node     int        // of a label
	label    *doc.Label // or else
	edge     *doc.Edge
	odds     float32
}

func (o opinion) probability() *float32 {
	if o.label != nil {
		return &o.label.P
	}
	return &o.edge.P
}

func (m *Model) mix(o opinion) {
	mix, p := m.Edges, o.probability()
	if o.label != nil {
		mix = m.Labels
	}
	*p = learn.Round(learn.Sigmoid(float64(mix.Learner)*learn.Logit(float64(*p)) + float64(mix.Network*o.odds+mix.Bias)))
}

// oddsScale brings log-odds near 1, where the optimiser is quickest.
const oddsScale = 0.25

// row makes an example for the mix of an opinion on a held-out graph.
func (o opinion) row(d *doc.Document) logistic.Row {
	row := logistic.Row{Features: []int32{0}, Values: []logistic.Value{
		{Feature: 1, X: oddsScale * float32(learn.Logit(float64(*o.probability())))}, {Feature: 2, X: oddsScale * o.odds},
	}}
	gold, predicted := &d.Graph.Sentences[o.sentence], &d.HeldOut.Sentences[o.sentence]
	inGold := func(node int) int {
		if predicted.Nodes[node].Entity != "" {
			return node
		}
		return gold.LabelledAt(predicted.Nodes[node].Token)
	}
	var right bool
	if o.label == nil {
		right = slices.ContainsFunc(gold.Edges, func(e doc.Edge) bool {
			return e.Role == o.edge.Role && e.From == inGold(o.edge.From) && e.To == inGold(o.edge.To)
		})
	} else if node := inGold(o.node); node >= 0 {
		right = slices.ContainsFunc(gold.Nodes[node].Labels, func(l doc.Label) bool { return l.Type == o.label.Type })
	}
	if right {
		row.Positive = 1
	}
	return row
}

func (mix *Mix) fit(rows []logistic.Row) error {
	m, err := logistic.Train(logistic.Problem{Rows: rows, Features: 3, Classes: 1}, logistic.Options{C: 1, Tolerance: 1e-4})
	if err != nil {
		return err
	}
	weight := func(feature int) float32 { return m.Weights.Row(feature)[0] }
	*mix = Mix{Learner: oddsScale * weight(1), Network: oddsScale * weight(2), Bias: weight(0)}
	return nil
}

// loss is the logistic loss of the mix on its rows.
func (mix *Mix) loss(rows []logistic.Row) (sum float64) {
	for _, row := range rows {
		p := learn.Sigmoid(float64((mix.Learner*row.Values[0].X+mix.Network*row.Values[1].X)/oddsScale + mix.Bias))
		if row.Positive == 0 {
			p = 1 - p
		}
		sum -= math.Log(max(p, 1e-6))
	}
	return sum
}
