package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// significance is the level below which a p-value counts.
const significance = 0.05

// Results is the folder that an experiment has filled.
type Results string

func (r Results) path(parts ...string) string {
	return filepath.Join(string(r), filepath.Join(parts...))
}

// Score is what score --json writes.
type Score struct {
	Documents int
	Types     []Row
	Total     Row
	Runs      []float64
	MeanF     float64 `json:"mean_f"`
	Against   *Difference
	Analysis  *struct {
		Triggers, Simple, Complex Row
		Causes                    []struct {
			Cause       string
			Misses      int
			FalseAlarms int `json:"false_alarms"`
		}
	}
}

// Score reads a score, whose path is given in parts and without its extension.
func (r Results) Score(parts ...string) (*Score, error) {
	path := r.path(parts...) + ".json"
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &Score{}
	if err := json.Unmarshal(text, s); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Type returns the row of an event type, which is empty if the score has none.
func (s *Score) Type(name string) Row {
	if i := slices.IndexFunc(s.Types, func(r Row) bool { return r.Type == name }); i >= 0 {
		return s.Types[i]
	}
	return Row{}
}

// Seeds is the number of runs. A score lists them only if there are several.
func (s *Score) Seeds() int { return max(len(s.Runs), 1) }

// Spread is the sample standard deviation of F over the runs.
func (s *Score) Spread() float64 { return spread(s.Runs) }

func spread(values []float64) float64 {
	if len(values) < 2 {
		return 0
	}
	return stat.StdDev(values, nil)
}

// Row is the score of one type, or of a set of types.
type Row struct {
	Type                 string
	Gold                 int
	Recall, Precision, F float64
}

// String gives the measures in the order of Baek and Park's tables.
func (r Row) String() string { return fmt.Sprintf("%.1f/%.1f/%.1f", r.Recall, r.Precision, r.F) }

// Cell is F, or a dash if there was nothing to find.
func (r Row) Cell() string {
	if r.Gold == 0 {
		return "–"
	}
	return fmt.Sprintf("%.2f", r.F)
}

// Difference is the result of a paired bootstrap.
type Difference struct{ Difference, Low, High, P float64 }

// Verdict says in words what the bootstrap found.
func (d *Difference) Verdict() string {
	switch {
	case d.P >= significance:
		return "no significant difference"
	case d.Difference > 0:
		return "a significant gain"
	}
	return "a significant loss"
}

// Coverage is what featurize --coverage writes.
type Coverage struct{ Coverage, Precision float64 }

// Coverage reads the coverage of the lexicons.
func (r Results) Coverage(name string) (c Coverage, err error) {
	text, err := os.ReadFile(r.path(name))
	if err == nil {
		_, err = fmt.Sscanf(string(text), "coverage %f\nprecision %f", &c.Coverage, &c.Precision)
	}
	return c, err
}
