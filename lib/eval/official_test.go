package eval_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/formats/standoff"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/eval"
)

func dataFolder(t testing.TB) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(os.Getenv("DATA"), "scoring")); err != nil {
		t.Skip("DATA has no counts of the evaluators")
	}
	return os.Getenv("DATA")
}

func readRun(t testing.TB, goldFolder, answerFolder string) (gold, answers []*doc.Document) {
	t.Helper()
	for d, err := range standoff.Read(goldFolder) {
		if err != nil {
			t.Fatal(err)
		}
		answer, err := standoff.Files{A2: filepath.Join(answerFolder, d.ID+".a2")}.ReadAnswer(d)
		if err != nil {
			t.Fatal(err)
		}
		gold, answers = append(gold, d), append(answers, answer)
	}
	return gold, answers
}

func compare(t testing.TB, s *eval.Scorer, gold, answers []*doc.Document) (run eval.Run) {
	t.Helper()
	for i := range gold {
		c, err := s.Compare(gold[i], answers[i])
		if err != nil {
			t.Fatal(err)
		}
		run = append(run, c)
	}
	return run
}

// checkTables holds the counts to each expected-MODE.tsv of a folder.
func checkTables(t *testing.T, rules eval.Rules, folder string, gold, answers []*doc.Document) {
	t.Helper()
	tables, _ := filepath.Glob(filepath.Join(folder, "expected-*.tsv"))
	if len(tables) == 0 {
		t.Fatalf("%s has no tables", folder)
	}
	for _, table := range tables {
		mode := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(table), "expected-"), ".tsv")
		s := eval.Criterion{Rules: rules, Mode: eval.Mode(mode)}.For(gold)
		run := compare(t, s, gold, answers)
		report := s.Report(run)
		got := "type\tgold\tgold_matched\tanswer\tanswer_matched\n"
		for _, r := range append(report.Types, report.Total) {
			got += fmt.Sprintf("%s\t%d\t%d\t%d\t%d\n", r.Type, r.Gold, r.GoldMatched, r.Answer, r.AnswerMatched)
		}
		if want, err := os.ReadFile(table); err != nil || strings.TrimSpace(got) != strings.TrimSpace(string(want)) {
			t.Errorf("%s: %v, got\n%s", table, err, got)
		}
		misses, falseAlarms := 0, 0
		for _, c := range s.Analyse(run).Causes {
			misses, falseAlarms = misses+c.Misses, falseAlarms+c.FalseAlarms
		}
		if total := report.Total; misses != total.Gold-total.GoldMatched || falseAlarms != total.Answer-total.AnswerMatched {
			t.Errorf("%s: causes for %d misses and %d false alarms of %+v", table, misses, falseAlarms, total)
		}
	}
}

func TestOfficialCountsOnTheCorpora(t *testing.T) {
	data := dataFolder(t)
	for corpus, rules := range map[string]eval.Rules{"ge09": eval.GE, "ge11": eval.GE, "cg13": eval.CG} {
		folder := filepath.Join(data, "scoring", corpus)
		gold, answers := readRun(t, filepath.Join(data, "corpora", corpus, "devel"), filepath.Join(folder, "pred"))
		if chosen := eval.PrimaryFor(gold).Rules; chosen != rules {
			t.Errorf("%s gets the %s rules", corpus, chosen)
		}
		checkTables(t, rules, folder, gold, answers)
	}
}

func TestOfficialCountsOnTheCases(t *testing.T) {
	cases, _ := filepath.Glob(filepath.Join(dataFolder(t), "scoring", "cases", "*", "*"))
	if len(cases) == 0 {
		t.Fatal("DATA has no cases")
	}
	for _, folder := range cases {
		gold, answers := readRun(t, filepath.Join(folder, "gold"), filepath.Join(folder, "pred"))
		checkTables(t, eval.Rules(filepath.Base(filepath.Dir(folder))), folder, gold, answers)
	}
}

func BenchmarkCompare(b *testing.B) {
	data := dataFolder(b)
	gold, answers := readRun(b, filepath.Join(data, "corpora", "cg13", "devel"), filepath.Join(data, "scoring", "cg13", "pred"))
	s := eval.PrimaryFor(gold).For(gold)
	for b.Loop() {
		compare(b, s, gold, answers)
	}
}
