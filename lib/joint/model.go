// Package joint is Riedel and McCallum's joint model of triggers and arguments,
// trained by the averaged passive-aggressive algorithm. A graph's score is the
// sum of the scores of its labels and edges.
package joint

import (
	"errors"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/schema"
)

// Options are the settings of training, which a checkpoint hands on.
type Options struct {
	Seed        uint64 `json:"seed"`
	SingleLabel bool   `json:"single_label"`
	// Consistent makes it Model 2: the target of an edge must have a label.
	Consistent bool `json:"consistent"`
	// MaxLoss updates against the graph whose score and loss add up to most, and
	// not against the prediction, so that even a right one must win by a margin.
	MaxLoss bool `json:"max_loss"`
	// MaxStep, unless 0, bounds the size of an update, as in PA-I.
	MaxStep float32 `json:"max_step"`
	// MissCost is the loss of a missed label or edge; a false one costs 1.
	MissCost float32 `json:"miss_cost"`
	// RevisedWeight multiplies the loss of a sentence whose graph EM has replaced.
	RevisedWeight float32 `json:"revised_weight"`
}

// Defaults are the paper's settings.
var Defaults = Options{Seed: 1, MissCost: 3.8, RevisedWeight: 10}

// Model is the record of a trained model. A checkpoint has raw weights and their
// running sums; a final model has averaged, pruned weights and no sums.
type Model struct {
	Fingerprint string            `json:"fingerprint"`
	Options     Options           `json:"options"`
	Passes      int               `json:"passes"`
	Steps       int               `json:"steps"`
	Calibration learn.Calibration `json:"calibration"`
	Nodes       *linear.Stored    `json:"nodes"`
	Edges       *linear.Stored    `json:"edges"`
	NodeSums    *linear.Stored    `json:"node_sums,omitempty"`
	EdgeSums    *linear.Stored    `json:"edge_sums,omitempty"`
}

// Kind implements doc.Record.
func (*Model) Kind() doc.Kind { return doc.Kind{Name: "joint", Version: 1, MadeBy: "pa-train"} }

// Prepare implements doc.Record. The weights are checked when they are unpacked.
func (m *Model) Prepare() error {
	if m.Nodes == nil || m.Edges == nil || (m.NodeSums == nil) != (m.EdgeSums == nil) || m.Passes < 0 {
		return errors.New("some of its weights are missing")
	}
	return nil
}

// IsCheckpoint reports whether training can go on from the model.
func (m *Model) IsCheckpoint() bool { return m.NodeSums != nil }

func (m *Model) fits(l *layout) error {
	if m.Nodes.Width != l.nodeWidth || m.Edges.Width != l.edgeWidth {
		return errors.New("the model's weights belong to another schema")
	}
	return nil
}

func (m *Model) resume(l *layout) (*run, error) {
	nodes, nodesErr := linear.Resume(m.Nodes, m.NodeSums)
	edges, edgesErr := linear.Resume(m.Edges, m.EdgeSums)
	return &run{nodes: nodes, edges: edges, passes: m.Passes, steps: m.Steps}, errors.Join(m.fits(l), nodesErr, edgesErr)
}

func (m *Model) averaged(l *layout) (weights, error) {
	if m.IsCheckpoint() {
		r, err := m.resume(l)
		if err != nil {
			return weights{}, err
		}
		return r.mean(), nil
	}
	nodes, nodesErr := m.Nodes.Table()
	edges, edgesErr := m.Edges.Table()
	return weights{nodes, edges}, errors.Join(m.fits(l), nodesErr, edgesErr)
}

// Scorers unpacks the averaged weights, and returns a function that makes a
// Scorer for each goroutine.
func (m *Model) Scorers(s *schema.Schema) (func() *Scorer, error) {
	l := newLayout(s)
	w, err := m.averaged(l)
	options := m.Options
	return func() *Scorer { return &Scorer{layout: l, weights: w, options: options} }, err
}

// Decoder readies the model for prediction.
func (m *Model) Decoder(s *schema.Schema) (*learn.Decoder, error) {
	newScorer, err := m.Scorers(s)
	return &learn.Decoder{
		Schema: s, Fingerprint: m.Fingerprint, Calibration: m.Calibration,
		NewPredictor: func() learn.Predictor { return newScorer() },
	}, err
}
