package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"
)

func runOf(scores ...float64) (run Run) {
	for i, f := range scores {
		run = append(run, Pass{Number: firstPass + i, Row: Row{F: f}})
	}
	return run
}

func TestPairedTestIsOneTailed(t *testing.T) {
	// The differences 1, 2, 3 give t = 2√3 on two degrees of freedom, whose tail has a closed form.
	better, worse := runOf(51, 54, 53), runOf(50, 52, 50)
	tail := 0.5 - math.Sqrt(12)/(2*math.Sqrt(2+12))
	for _, c := range []struct {
		system, baseline Run
		want             float64
	}{{better, worse, tail}, {worse, better, 1 - tail}, {runOf(2, 3), runOf(1, 2), 0}} {
		if p, err := pairedTest(c.system, c.baseline); err != nil || !(math.Abs(float64(p)-c.want) < 1e-9) {
			t.Errorf("p = %v, %v; want %v", p, err, c.want)
		}
	}
	if p, _ := pairedTest(better, better); p.Significant() || p.String() != "–" {
		t.Errorf("a run against itself has p = %v", p)
	}
	if _, err := pairedTest(better, worse[:2]); err == nil {
		t.Error("runs of different lengths were paired")
	}
}

func TestVerdictFollowsFromTheNumbers(t *testing.T) {
	for want, d := range map[string]Difference{
		"a significant gain":        {Difference: 0.5, P: 0.01},
		"a significant loss":        {Difference: -0.5, P: 0.01},
		"no significant difference": {Difference: 0.5, P: 0.05},
	} {
		if got := d.Verdict(); got != want {
			t.Errorf("%+v: %s, want %s", d, got, want)
		}
	}
}

func TestMissingResultLeavesNoPage(t *testing.T) {
	results, docs := t.TempDir(), t.TempDir()
	template := filepath.Join(results, "page.md")
	if err := os.WriteFile(template, []byte(`F is {{(score "absent").Total}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	err := report(template, nil, Results(results), docs)
	if written, _ := os.ReadDir(docs); err == nil || len(written) > 0 {
		t.Errorf("error %v, files %v", err, written)
	}
}
