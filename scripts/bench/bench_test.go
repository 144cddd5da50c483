package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestATargetIsJudgedInItsOwnDirection(t *testing.T) {
	for _, c := range []struct {
		bound        bound
		ours, theirs float64
		want         []string
	}{
		{timesAsFast(10), 1, 12, []string{"12.0× as fast", "≥ 10× as fast", "yes"}},
		{timesAsFast(10), 2, 12, []string{"6.00× as fast", "≥ 10× as fast", "**no**"}},
		{atMost(0.5), 1, 4, []string{"0.250×", "≤ 0.5×", "yes"}},
		{atMost(0.5), 3, 4, []string{"0.750×", "≤ 0.5×", "**no**"}},
		{atMost(0.5), 3, 0, []string{"", "≤ 0.5×", ""}},
	} {
		row := target{against: "peer", bound: c.bound, measure: func(*bench) (float64, float64) { return c.ours, c.theirs }}
		if got := row.cells(nil)[3:]; !slices.Equal(got, c.want) {
			t.Errorf("%v against %v: got %q, want %q", c.ours, c.theirs, got, c.want)
		}
	}
}

func TestRoundKeepsThreeDigits(t *testing.T) {
	for x, want := range map[float64]string{0.012345: "0.0123", 12.34: "12.3", 999.9: "1,000", 1234567: "1,230,000"} {
		if got := round(x); got != want {
			t.Errorf("%v: got %s, want %s", x, got, want)
		}
	}
}

// Every row runs, so that a changed flag cannot break the benchmark unseen. No figure is judged.
func TestEveryRowRuns(t *testing.T) {
	o := options{Data: os.Getenv("DATA"), Bin: os.Getenv("EVPIPE_BIN"), Rows: ".*", Scale: 0.005, Runs: 1}
	if _, err := os.Stat(filepath.Join(o.Data, "unlabelled")); err != nil || o.Bin == "" {
		t.Skip("DATA has no unlabelled text, or EVPIPE_BIN is not set")
	}
	o.GE = filepath.Join(t.TempDir(), "tiny.model")
	o.CG = o.GE
	if out, err := exec.Command(filepath.Join(o.Bin, "evpipe"), "train", "../../testdata/corpus/train", "-o", o.GE).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var out strings.Builder
	if err := o.run(&out); err != nil {
		t.Fatal(err)
	}
	figures := regexp.MustCompile(`(?m)^\| [a-z].*\| [\d.,]+ `).FindAllString(out.String(), -1)
	if want := len(targets) + len(tools) - 1; len(figures) != want || !strings.Contains(out.String(), "No Python with spaCy") {
		t.Errorf("got %d rows with figures, want %d, which is all but spaCy's:\n%s", len(figures), want, &out)
	}

	o.GE, o.Rows = filepath.Join(o.Data, "lexicon", "hgnc.tsv"), "ge|from-jsonl"
	out.Reset()
	if err := o.run(&out); err == nil || !strings.Contains(out.String(), "| ge | failed |") || strings.Contains(out.String(), "from-jsonl | failed") {
		t.Errorf("a bad model should fail its own row, and no other: %v\n%s", err, &out)
	}
}
