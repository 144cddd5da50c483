package em

import (
	"math"
	"testing"
)

const (
	expressed = expression + " expressed Fos"
	express   = expression + " express CD25"
)

func verdictOn(t *testing.T, s *sentence, c Constraints) Verdict {
	t.Helper()
	lowered := increasedNumbers().event(negative, "had", "E1")
	judge := NewJudge(c, schemaOf(t, s.Document, lowered.Document), nil)
	if err := judge.Stage().Run(s.Document); err != nil {
		t.Fatal(err)
	}
	for v, n := range judge.Tally {
		if n == 1 {
			if kept := s.Proposal != nil; kept != (Verdict(v) == Accepted) {
				t.Errorf("%v, but the proposal was kept: %v", judge.Tally, kept)
			}
			return Verdict(v)
		}
	}
	t.Fatal("the proposal was not judged")
	return 0
}

func TestConstraints(t *testing.T) {
	anywhere := math.Inf(1)
	moved := func() *sentence { return increasedNumbers().propose(express, positive+" increased express") }
	scoring := func(current, proposed float32) *sentence {
		s := moved()
		s.Proposal[0].CurrentScore, s.Proposal[0].Score = current, proposed
		return s
	}
	onlyAugmented := func() *sentence { return highLevels().propose(expressed, positive+" augmented expressed") }
	for _, c := range []struct {
		name string
		*sentence
		Constraints
		want Verdict
	}{
		{"a trigger moves to its content word", moved(), Constraints{0.3, 2, true}, Accepted},
		{"a trigger is copied", increasedNumbers().propose(express, positive+" increased express", positive+" numbers express"), Constraints{0.3, 2, true}, Accepted},
		{"an edge goes to an Equiv partner", twoNames().propose(expression + " express IL-2"), Constraints{}, Accepted},

		{"an edge goes to another protein", twoNames().propose(expression + " express CD28"), Constraints{}, OtherEvents},
		{"an event is added", twoNames().propose(expression + " express IL-2 CD28"), Constraints{}, OtherEvents},
		{"an event is lost", increasedNumbers().propose(express), Constraints{}, OtherEvents},
		{"a type changes", increasedNumbers().propose(express, negative+" numbers express"), Constraints{Beta: anywhere}, OtherEvents},
		{"nesting is skipped", increasedNumbers().propose(express, positive+" numbers CD25"), Constraints{}, OtherEvents},

		{"the gain is just enough", scoring(4, 5), Constraints{Alpha: 0.25, Beta: 2}, Accepted},
		{"the gain is too small", scoring(4, 5), Constraints{Alpha: 0.3, Beta: 2}, Unconfident},
		{"enough gain on a negative score", scoring(-4, -3), Constraints{Alpha: 0.25, Beta: 2}, Accepted},
		{"too little gain on a negative score", scoring(-4, -3), Constraints{Alpha: 0.3, Beta: 2}, Unconfident},
		{"any gain on a score of zero", scoring(0, 0.1), Constraints{Alpha: 0.3, Beta: 2}, Accepted},

		{"a move of exactly beta", increasedNumbers().propose(express, positive+" cells express"), Constraints{Beta: 2}, Accepted},
		{"a move beyond beta", increasedNumbers().propose(express, positive+" Donors express"), Constraints{Beta: 2}, TooFar},
		{"a move near a trigger of another type", increasedNumbers().propose(express, positive+" that express"), Constraints{Beta: 2}, TooFar},

		{"two triggers become one", onlyAugmented(), Constraints{Beta: anywhere}, Accepted},
		{"two triggers may not become one", onlyAugmented(), Constraints{Beta: anywhere, NonOverlap: true}, Overlapping},
		{"two triggers stay two", highLevels().propose(expressed, positive+" high expressed", positive+" augmented expressed"), Constraints{0, 2, true}, Accepted},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := verdictOn(t, c.sentence, c.Constraints); got != c.want {
				t.Errorf("verdict %d, want %d", got, c.want)
			}
		})
	}
}

func TestTriggersCannotDrift(t *testing.T) {
	s := increasedNumbers().propose(express, positive+" had express")
	Adopt(s.Document)
	if got := verdictOn(t, s.propose(express, positive+" Donors express"), Constraints{Beta: 2}); got != TooFar {
		t.Errorf("one token from the current trigger and three from the original: verdict %d", got)
	}
}

func TestAnnealing(t *testing.T) {
	c := Constraints{0.4, 2, true}
	if got := c.Softened(0.5, 2); got != (Constraints{0.1, 8, true}) {
		t.Errorf("after two steps: %+v", got)
	}
	if got := c.Softened(0.5, -1); got != c {
		t.Errorf("before the first step: %+v", got)
	}
}

func TestUpdatesCountSentencesOnce(t *testing.T) {
	a, b := increasedNumbers(), twoNames()
	Adopt(a.propose(express, positive+" had express").Document)
	Adopt(a.propose(express, positive+" increased express").Document)
	Adopt(b.propose(expression + " express IL-2").Document)
	if moved, rewired := Updates(documents(a, b, highLevels())); moved != 1 || rewired != 1 || a.Proposal != nil {
		t.Errorf("moved %d, rewired %d, proposals left %v", moved, rewired, a.Proposal)
	}
}

func TestDescribe(t *testing.T) {
	got, _ := Describe(nil, increasedNumbers().propose(express, positive+" increased express").Document)
	want := `doc (score 1.00 to 2.00): Donors had increased numbers of cells that express CD25
  - Positive_regulation "numbers" at 21
  - Theme from "numbers" at 21 to "express" at 43
  + Positive_regulation "increased" at 11
  + Theme from "increased" at 11 to "express" at 43
`
	if string(got) != want {
		t.Errorf("got\n%s", got)
	}
}
