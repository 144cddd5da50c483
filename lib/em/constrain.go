package em

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/schema"
)

// Constraints say which proposals may replace a graph. That they encode the
// same events is always required.
type Constraints struct {
	// Alpha is the least gain in score, as a share of the current graph's.
	Alpha float64
	// Beta is the most tokens that a trigger may be from an original one of its type.
	Beta float64
	// NonOverlap forbids two original triggers of one type to become one.
	NonOverlap bool
}

// Softened returns the constraints after so many steps of annealing, each of
// which multiplies Alpha by a rate below 1 and divides Beta by it.
func (c Constraints) Softened(rate float64, steps int) Constraints {
	factor := math.Pow(rate, float64(max(steps, 0)))
	return Constraints{c.Alpha * factor, c.Beta / factor, c.NonOverlap}
}

// Verdict is the first constraint that a proposal breaks, or Accepted.
type Verdict int

// The verdicts, in the order in which the constraints are tried.
const (
	Accepted Verdict = iota
	OtherEvents
	Unconfident
	TooFar
	Overlapping
)

// Tally counts proposals by verdict.
type Tally [Overlapping + 1]int

func (t Tally) String() string {
	return fmt.Sprintf("proposals accepted: %d; rejected for other events: %d, confidence: %d, distance: %d, overlap: %d",
		t[Accepted], t[OtherEvents], t[Unconfident], t[TooFar], t[Overlapping])
}

// Judge removes the proposals that break constraints.
type Judge struct {
	Tally Tally

	constraints Constraints
	encoders    sync.Pool
	mu          sync.Mutex
}

// NewJudge returns a judge that composes events as graph2a2 would with a model, which may be nil.
func NewJudge(c Constraints, s *schema.Schema, m *compose.Model) *Judge {
	return &Judge{constraints: c, encoders: sync.Pool{New: func() any { return newEncoder(s, m) }}}
}

// Stage is the work of constrain.
func (j *Judge) Stage() doc.Stage {
	return doc.Stage{
		Needs: compose.Needs, Uses: doc.GoldLayer | doc.HistoryLayer | doc.ProposalLayer, Writes: doc.ProposalLayer,
		Run: func(d *doc.Document) error {
			if len(d.Proposal) == 0 {
				return nil
			}
			e := j.encoders.Get().(*encoder)
			defer j.encoders.Put(e)
			if err := e.open(d); err != nil {
				return err
			}
			d.Proposal = slices.DeleteFunc(d.Proposal, func(p doc.Proposal) bool {
				verdict := j.constraints.judge(e, &p)
				j.mu.Lock()
				defer j.mu.Unlock()
				j.Tally[verdict]++
				return verdict != Accepted
			})
			if len(d.Proposal) == 0 {
				d.Proposal = nil
			}
			return nil
		},
	}
}

func (c Constraints) judge(e *encoder, p *doc.Proposal) Verdict {
	e.load(p.Sentence)
	gold := original(e.doc, p.Sentence)
	before, after := triggers(gold), triggers(&p.Graph)
	switch {
	case !slices.Equal(e.events(gold), e.events(&p.Graph)):
		return OtherEvents
	case float64(p.Score-p.CurrentScore) < c.Alpha*math.Abs(float64(p.CurrentScore)):
		return Unconfident
	case slices.ContainsFunc(after, func(t trigger) bool { return !t.near(before, c.Beta) }):
		return TooFar
	case c.NonOverlap && !oneToOne(before, after, c.Beta):
		return Overlapping
	}
	return Accepted
}

type trigger struct {
	label string
	token int
}

// triggers lists the labels of a graph by type and then by position.
func triggers(g *doc.SentenceGraph) (list []trigger) {
	for _, n := range g.Nodes {
		for _, l := range n.Labels {
			list = append(list, trigger{l.Type, n.Token})
		}
	}
	slices.SortFunc(list, func(a, b trigger) int { return cmp.Or(cmp.Compare(a.label, b.label), a.token-b.token) })
	return list
}

func (t trigger) within(other trigger, beta float64) bool {
	return t.label == other.label && math.Abs(float64(t.token-other.token)) <= beta
}

func (t trigger) near(others []trigger, beta float64) bool {
	return slices.ContainsFunc(others, func(other trigger) bool { return t.within(other, beta) })
}

// oneToOne reports whether each trigger has a nearby one of its own among the
// proposed. On a line, taking the leftmost that fits never goes wrong.
func oneToOne(before, after []trigger, beta float64) bool {
	for _, t := range before {
		i := slices.IndexFunc(after, func(other trigger) bool { return t.within(other, beta) })
		if i < 0 {
			return false
		}
		after = after[i+1:]
	}
	return true
}
