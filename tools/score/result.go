package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/eval"
)

// result is all that score has to say.
type result struct {
	*eval.Report
	Oracle    doc.Source       `json:"oracle,omitempty"`
	Against   *eval.Difference `json:"against,omitempty"`
	Intervals []eval.Interval  `json:"intervals,omitempty"`
	Analysis  *eval.Analysis   `json:"analysis,omitempty"`
	Errors    []eval.Error     `json:"errors,omitzero"`
}

func (r *result) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// page is the text for people. Its first column is as wide as the longest name.
type page struct {
	bytes.Buffer
	width int
}

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// rows writes a paragraph of the rows that count anything.
func (p *page) rows(rows ...eval.Row) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r eval.Row) bool { return r.Count == eval.Count{} })
	for _, r := range rows {
		p.row(r)
	}
	if len(rows) > 0 {
		p.line("")
	}
}

func (p *page) row(r eval.Row) {
	p.line("%-*s %7d %7d %7d %7d %9.2f %7.2f %7.2f", p.width, r.Type, r.Gold, r.GoldMatched, r.Answer, r.AnswerMatched, r.Precision, r.Recall, r.F)
}

func (r *result) writeText(w io.Writer) error {
	p := &page{width: len("complex events")}
	for _, row := range r.Types {
		p.width = max(p.width, utf8.RuneCountInString(row.Type))
	}
	for _, e := range r.Errors {
		p.line("%s:%d: %s, %s: %s\n    %s\n", e.Document, e.Start, e.Kind, e.Cause, e.Event, e.Sentence)
	}
	p.line("rules: %s, mode: %s, documents: %d", r.Rules, r.Mode, r.Documents)
	if !r.Official {
		p.line("The gold has types that the %s task has not, so no official evaluator has verified these counts.", r.Rules)
	}
	if r.Oracle != "" {
		p.line("The events were composed from %s: this is no end-to-end score.", r.Oracle)
	}
	p.line("\n%-*s %7s %7s %7s %7s %9s %7s %7s", p.width, "type", "gold", "matched", "answer", "matched", "precision", "recall", "F")
	p.rows(r.Types...)
	p.rows(r.Subtotals...)
	p.row(r.Total)
	if r.Mentions != nil {
		p.line("")
		p.row(*r.Mentions)
	}
	if r.Intervals != nil {
		p.line("\n95%% intervals of F:")
	}
	for _, i := range r.Intervals {
		p.line("%6.2f to %6.2f  %s", i.Low, i.High, i.Type)
	}
	if r.Analysis != nil {
		p.analysis(r.Analysis)
	}
	if r.Runs != nil {
		p.line("\nThe counts are sums over %d runs. Their F is %.2f, with a mean of %.2f.", len(r.Runs), r.Runs, r.MeanF)
	}
	if d := r.Against; d != nil {
		p.line("\nF %.2f against %.2f: difference %+.2f, 95%% interval %+.2f to %+.2f, p = %.4f", d.F, d.OtherF, d.Difference, d.Low, d.High, d.P)
		p.line("(paired bootstrap over documents, %d resamples)", d.Resamples)
	}
	_, err := p.WriteTo(w)
	return err
}

func (p *page) analysis(a *eval.Analysis) {
	p.line("")
	p.rows(a.Triggers, a.Simple, a.Complex)
	p.line("%-30s %7s %13s", "cause", "misses", "false alarms")
	for _, c := range a.Causes {
		p.line("%-30s %7d %13d", c.Cause, c.Misses, c.FalseAlarms)
	}
	if c := a.Calibration; c != nil {
		p.line("\nexpected calibration error: %.4f over %d events", c.Error, c.Events)
		p.line("%10s %7s %8s", "mean score", "events", "correct")
		for _, b := range c.Bins {
			p.line("%10.3f %7d %8.3f", b.Score, b.Events, b.Correct)
		}
	}
}
