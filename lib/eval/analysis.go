package eval

import (
	"math"
	"slices"
)

// Analysis looks behind the total.
type Analysis struct {
	Triggers Row `json:"triggers"` // distinct types and spans
	Simple   Row `json:"simple"`
	Complex  Row `json:"complex"` // the types that take an event as an argument in the gold
	// Causes counts every error once, under the first cause that applies.
	Causes      []CauseCount `json:"causes"`
	Calibration *Calibration `json:"calibration,omitempty"` // if the events have scores
}

// CauseCount is the number of errors that have one cause.
type CauseCount struct {
	Cause       Cause `json:"cause"`
	Misses      int   `json:"misses"`
	FalseAlarms int   `json:"false_alarms"`
}

// Analyse sums over one or more runs.
func (s *Scorer) Analyse(runs ...Run) *Analysis {
	var triggers, simple, nesting Count
	var answers []*item
	for _, c := range slices.Concat(runs...) {
		triggers = triggers.plus(s.countTriggers(c))
		answers = append(answers, c.answers...)
		for k, count := range c.counts {
			switch {
			case k.modification:
			case s.schema.complex[k.typ]:
				nesting = nesting.plus(count)
			default:
				simple = simple.plus(count)
			}
		}
	}
	return &Analysis{
		triggers.row("triggers"), simple.row("simple events"), nesting.row("complex events"),
		countCauses(s.Errors(runs...)), calibrate(answers),
	}
}

func (s *Scorer) countTriggers(c *Comparison) Count {
	trigger := func(it *item) place { return placeOf(it.typ, it.event.span) }
	gold, answers := firstOfEach(c.goldSide.eventItems(), trigger), firstOfEach(c.answered.eventItems(), trigger)
	m, index := newMatcher(s.Rules, s.Mode), indexOf(gold)
	count := Count{Gold: len(gold), Answer: len(answers)}
	for _, a := range answers {
		for _, g := range index.at(a.event.span) {
			if m.spans(a.event, g.event) {
				count = count.plus(Count{GoldMatched: one(!g.matched), AnswerMatched: one(!a.matched)})
				a.matched, g.matched = true, true
			}
		}
	}
	return count
}

func countCauses(errors []Error) []CauseCount {
	counts := make([]CauseCount, len(causes))
	for _, e := range errors {
		c := &counts[slices.Index(causes, e.Cause)]
		c.Cause, c.Misses, c.FalseAlarms = e.Cause, c.Misses+one(e.Kind == Miss), c.FalseAlarms+one(e.Kind == FalseAlarm)
	}
	return slices.DeleteFunc(counts, func(c CauseCount) bool { return c.Cause == "" })
}

// Calibration says how well the events' scores foretell whether they are correct.
type Calibration struct {
	// Error is the expected calibration error: the mean, over events, of the
	// distance between their bin's Score and Correct.
	Error  float64 `json:"error"`
	Events int     `json:"events"`
	Bins   []Bin   `json:"bins"` // those that hold any event
}

// Bin holds the events whose scores lie in one tenth of the range from 0 to 1.
type Bin struct {
	Events  int     `json:"events"`
	Score   float64 `json:"score"`   // their mean
	Correct float64 `json:"correct"` // their share
}

func calibrate(answers []*item) *Calibration {
	var bins [10]Bin
	c := &Calibration{}
	for _, a := range answers {
		if score := min(a.event.event.Score, 1); score > 0 && !a.modification {
			b := &bins[min(int(score*float32(len(bins))), len(bins)-1)]
			*b = Bin{b.Events + 1, b.Score + float64(score), b.Correct + float64(one(a.matched))}
			c.Events++
		}
	}
	if c.Events == 0 {
		return nil
	}
	for _, b := range bins {
		if n := float64(b.Events); n > 0 {
			c.Error += math.Abs(b.Score-b.Correct) / float64(c.Events)
			c.Bins = append(c.Bins, Bin{b.Events, b.Score / n, b.Correct / n})
		}
	}
	return c
}
