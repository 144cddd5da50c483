package eval

import (
	"maps"
	"slices"
)

// Count is the outcome for a set of items. One answer can match several gold
// items, so the two numbers of matches differ.
type Count struct {
	Gold          int `json:"gold"`
	GoldMatched   int `json:"gold_matched"`
	Answer        int `json:"answer"`
	AnswerMatched int `json:"answer_matched"`
}

func (c Count) plus(d Count) Count {
	return Count{c.Gold + d.Gold, c.GoldMatched + d.GoldMatched, c.Answer + d.Answer, c.AnswerMatched + d.AnswerMatched}
}

// Row is a count with its measures, in percent.
type Row struct {
	Type string `json:"type"`
	Count
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F         float64 `json:"f"`
}

func (c Count) row(name string) Row {
	p, r := 100*ratio(float64(c.AnswerMatched), float64(c.Answer)), 100*ratio(float64(c.GoldMatched), float64(c.Gold))
	return Row{name, c, p, r, ratio(2*p*r, p+r)}
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// Report is the table of an evaluation.
type Report struct {
	Rules Rules `json:"rules"`
	Mode  Mode  `json:"mode"`
	// Official is false where the gold has types that the rules' own task has not.
	Official  bool  `json:"official"`
	Documents int   `json:"documents"`
	Types     []Row `json:"types"` // the official ones in their order, then any others
	Subtotals []Row `json:"subtotals"`
	Total     Row   `json:"total"`
	Mentions  *Row  `json:"mentions,omitempty"` // with predicted entities
	// Runs holds the F of each run where there are several. The rows sum their counts.
	Runs  []float64 `json:"runs,omitempty"`
	MeanF float64   `json:"mean_f"`
}

// Report sums one or more runs over the same documents.
func (s *Scorer) Report(runs ...Run) *Report {
	r := &Report{Rules: s.Rules, Mode: s.Mode, Official: s.schema.within(s.Rules), Documents: len(runs[0]), Subtotals: []Row{}}
	counts, mentions := tally{}, Count{}
	for _, c := range slices.Concat(runs...) {
		mentions = mentions.plus(c.mentions)
		for k, count := range c.counts {
			counts[k] = counts[k].plus(count)
		}
	}
	var events, modifications []kind
	if s.Mode != Task3 {
		events = counts.kinds(tasks[s.Rules].types, false)
	}
	if s.countsModifications() {
		modifications = counts.kinds(officialModifications, true)
	}
	for _, k := range slices.Concat(events, modifications) {
		r.Types = append(r.Types, s.row(k.typ, counts[k]))
	}
	if r.Official && events != nil {
		for _, sub := range tasks[s.Rules].subtotals {
			r.Subtotals = append(r.Subtotals, s.row(sub.name, counts.sum(kindsOf(tasks[s.Rules].typesOf(sub), false))))
		}
	}
	if events != nil && modifications != nil {
		r.Subtotals = append(r.Subtotals, s.row("SUB-TOTAL", counts.sum(events)), s.row("MOD-TOTAL", counts.sum(modifications)))
	}
	r.Total = s.row("TOTAL", counts.sum(slices.Concat(events, modifications)))
	if s.PredictedEntities {
		r.Mentions = new(mentions.row("mentions"))
	}
	r.MeanF = r.Total.F
	if len(runs) > 1 {
		r.Runs = fScores(runs)
		r.MeanF = mean(r.Runs)
	}
	return r
}

// row follows the CG evaluator in giving full marks where there was nothing to find.
func (s *Scorer) row(name string, c Count) Row {
	if s.Rules != GE && c == (Count{}) {
		return Row{name, c, 100, 100, 100}
	}
	return c.row(name)
}

type tally map[kind]Count

// kinds lists the official types, and after them the others that occur.
func (t tally) kinds(official []string, modification bool) []kind {
	others := map[string]bool{}
	for k := range t {
		if k.modification == modification && !slices.Contains(official, k.typ) {
			others[k.typ] = true
		}
	}
	return kindsOf(slices.Concat(official, slices.Sorted(maps.Keys(others))), modification)
}

func kindsOf(types []string, modification bool) []kind {
	kinds := make([]kind, len(types))
	for i, t := range types {
		kinds[i] = kind{t, modification}
	}
	return kinds
}

func (t tally) sum(kinds []kind) (sum Count) {
	for _, k := range kinds {
		sum = sum.plus(t[k])
	}
	return sum
}
