// Package experiments_test runs each experiment in miniature, on testdata/corpus.
package experiments_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// lab is a place for experiments, in which every corpus is the miniature.
type lab struct {
	*testing.T
	dir string
}

const corpus = "../../testdata/corpus"

func newLab(t *testing.T) lab {
	l := lab{t, t.TempDir()}
	for _, name := range []string{"ge09", "cg13"} {
		if err := os.CopyFS(filepath.Join(l.dir, "my data", "corpora", name), os.DirFS(corpus)); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

func (l lab) try(args ...string) (string, error) {
	args = append(args, "-j2", "OUT="+l.dir+"/build", "DOCS="+l.dir+"/docs", "DATA="+l.dir+"/my data")
	if bin := os.Getenv("EVPIPE_BIN"); bin != "" {
		args = append(args, "BIN="+bin)
	}
	cmd := exec.Command("make", args...)
	cmd.Env = append(cmd.Environ(), "MAKEFLAGS=", "MAKELEVEL=") // not those of make test
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (l lab) make(args ...string) string {
	l.Helper()
	out, err := l.try(args...)
	if err != nil {
		l.Fatalf("make %q: %v\n%s", args, err, out)
	}
	return out
}

func (l lab) page(name string) string {
	l.Helper()
	text, err := os.ReadFile(filepath.Join(l.dir, "docs", name))
	if err != nil {
		l.Fatal(err)
	}
	return string(text)
}

func (l lab) expect(text string, patterns ...string) {
	l.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			l.Errorf("no match for %s in\n%s", pattern, text)
		}
	}
}

func TestInformedEM(t *testing.T) {
	l := newLab(t)
	args := []string{"informed-em", "PASSES=7", "EM_SEEDS=1 2", "ALPHAS=0.3", "BETAS=2", "OTHERS=cg13", "OTHER_SEEDS=1"}
	l.make(args...)
	page := l.page("informed-em.md")
	l.expect(page,
		`over 2 seeds`, `\| forced \| \| \d+\.\d\d ± \d\.\d\d \| .* significant`, `\| cg13 \| informed \| 1 \|`,
		`\| all \| [\d.]+ \| 100\.00 \| \+[1-9]`, `\| 0\.3 \| 2 \| yes \| [\d./]+ \| 48\.1/68\.9/56\.7 \|`)
	l.expect(l.page("informed-em.svg"), `<svg`, `annealed`)

	// A run that was killed has left its work folder, and no result.
	killed := l.dir + "/build/informed-em/7-passes/ge09/plain/1.run"
	if err := os.Rename(killed, killed+".new"); err != nil {
		t.Fatal(err)
	}
	if out := l.make(args...); strings.Count(out, "./train.sh") != 1 || strings.Contains(out, "featurize") {
		t.Errorf("resuming should repeat that run alone:\n%s", out)
	}
	if l.page("informed-em.md") != page {
		t.Error("resuming gave another page")
	}
}

func TestEarleyCG(t *testing.T) {
	l := newLab(t)
	l.make("earley-cg", "CORPORA=cg13", "LAMBDAS=1", "FILTERS=0.3", "CUTOFFS=0.6")
	l.expect(l.page("earley-cg.md"),
		`\| Gene_expression \| 8 \| 100\.00 \| [\d.]+ \| [\d.]+ \| 79\.18 \|`, `\| Metastasis \| 0 \| – \|`,
		"`earley --product` \\| \\d", `\| 0\.6 \| [\d./]+ \| [\d./]+ \|`, "`pa-train` \\| `earley` \\| \\d")
}

func TestCrossValidate(t *testing.T) {
	l := newLab(t)
	args := []string{"cross-validate", "CORPUS=" + l.dir + "/my data/corpora/ge09/train", "FOLDS=3", "SEEDS=1 2"}
	out := l.make(args...)
	l.expect(out, `documents: 24`, `mean F [89]\d\.\d\d, standard deviation \d\.\d\d over 2 seeds`)
	_, earlier, _ := strings.Cut(out, "AGAINST=")

	// This pipe notes what it was trained on: two thirds of the documents.
	seen := filepath.Join(l.dir, "seen")
	out = l.make(append(args, "AGAINST="+strings.TrimSpace(earlier),
		`TRAIN=awk '{print} END {print NR >> "`+seen+`"}' | featurize | pa-train --seed $SEED --passes 1`)...)
	l.expect(out, `difference [-+]\d.*95% interval`)
	if counts, _ := os.ReadFile(seen); string(counts) != strings.Repeat("16\n", 6) {
		t.Errorf("documents in each training:\n%s", counts)
	}

	for range 2 { // the first failure leaves nothing that the second run trusts
		if out, err := l.try(append(args, "TRAIN=featurize | pa-train | (cat; false) | cat")...); err == nil {
			t.Errorf("a failing pipe gave a score:\n%s", out)
		}
	}
}
