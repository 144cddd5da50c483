package em

import (
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/joint"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/lexicon"
)

// taught returns an E-step whose model has learned the graph of a teacher. The
// pupil has the same words, and has had its share in the lexicons alone.
func taught(t *testing.T, teacher, pupil *sentence) *Step {
	t.Helper()
	both := documents(teacher, pupil)
	s := schemaOf(t, both...)
	set := feature.NewSet(both, s, lexicon.Fit(both, s, lexicon.Options{}))
	x, err := feature.NewExtractor(s, set)
	for _, d := range both {
		if err == nil {
			err = x.Stage(false).Run(d)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	examples, err := learn.Examples(both[:1], s, set.Fingerprint)
	if err != nil {
		t.Fatal(err)
	}
	return &Step{Schema: s, Model: joint.NewTrainer(examples, s, set.Fingerprint, joint.Defaults).Checkpoint(20)}
}

// news runs a step, and returns the labels and edges that its proposal would add.
func news(t *testing.T, step *Step, d *doc.Document) (added []string) {
	t.Helper()
	stage, err := step.Stage()
	if err == nil {
		err = stage.Run(d)
	}
	if err != nil {
		t.Fatal(err)
	}
	text, _ := Describe(nil, d)
	for line := range strings.Lines(string(text)) {
		if part, ok := strings.CutPrefix(line, "  + "); ok {
			added = append(added, strings.TrimSpace(part))
		}
	}
	return added
}

// regulatedAt is increasedNumbers with another trigger.
func regulatedAt(trigger string) *sentence {
	s := increasedNumbers()
	s.Gold.Events = s.Gold.Events[:1]
	return s.event(positive, trigger, "E1")
}

// expressing is twoNames with another Theme.
func expressing(protein string) *sentence {
	s := twoNames()
	s.Gold.Events = nil
	return s.event(expression, "express", protein)
}

func TestSteps(t *testing.T) {
	toIncreased := []string{`Positive_regulation "increased" at 11`, `Theme from "increased" at 11 to "express" at 43`}
	toPartner, toOther := []string{`Theme from "express" at 6 to "IL-2" at 30`}, []string{`Theme from "express" at 6 to "CD28" at 45`}
	for _, c := range []struct {
		name              string
		teacher, pupil    *sentence
		beta              float64
		predicted, forced []string
	}{
		{"the model agrees", increasedNumbers(), increasedNumbers(), 2, nil, nil},
		{"another of the annotated words", regulatedAt("increased"), increasedNumbers(), 2, toIncreased, toIncreased},
		{"a word beyond beta", regulatedAt("increased"), increasedNumbers(), 0, toIncreased, nil},
		{"a word that was not annotated", regulatedAt("increased"), regulatedAt("numbers"), 2, toIncreased, nil},
		{"an Equiv partner", expressing("IL-2"), twoNames(), 2, toPartner, toPartner},
		{"another protein", expressing("CD28"), twoNames(), 2, toOther, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			step := taught(t, c.teacher, c.pupil)
			if got := news(t, step, c.pupil.Document); !slices.Equal(got, c.predicted) {
				t.Errorf("predicted %q, want %q", got, c.predicted)
			}
			step.Forced, step.Beta = true, c.beta
			if got := news(t, step, c.pupil.Document); !slices.Equal(got, c.forced) {
				t.Errorf("forced %q, want %q", got, c.forced)
			}
			if c.forced != nil {
				if got := verdictOn(t, c.pupil, Constraints{0, c.beta, true}); got != Accepted {
					t.Errorf("the forced proposal has verdict %d", got)
				}
			}
		})
	}
}

func TestForcedSearchNeedsNoRightPrediction(t *testing.T) {
	teacher, pupil := expressing("IL-2").event(expression, "express", "CD28"), twoNames()
	step := taught(t, teacher, pupil)
	news(t, step, pupil.Document)
	if got := verdictOn(t, pupil, Constraints{}); got != OtherEvents {
		t.Errorf("the prediction has verdict %d", got)
	}
	step.Forced = true
	if got, want := news(t, step, pupil.Document), `Theme from "express" at 6 to "IL-2" at 30`; !slices.Equal(got, []string{want}) {
		t.Errorf("forced %q, want %s", got, want)
	}
}

func TestHidingGoldFromTheModelIsNoGain(t *testing.T) {
	learnable, hidden := rated{within: 2, score: -3}, rated{beyond: 2}
	if hidden.improves(learnable) || !learnable.improves(hidden) {
		t.Error("a graph that the model cannot express was preferred for its score")
	}
}

func TestBonusSaysAnEventInEveryWay(t *testing.T) {
	for want, build := range map[string]func() *sentence{
		`Positive_regulation "increased" at 11`:     increasedNumbers,
		`Theme from "express" at 6 to "IL-2" at 30`: twoNames,
	} {
		pupil := build()
		step := taught(t, build(), pupil)
		step.Forced, step.Beta, step.Bonus = true, 2, 100
		if got := news(t, step, pupil.Document); !slices.Contains(got, want) {
			t.Fatalf("forced %q, without %s", got, want)
		}
		if edges := pupil.Proposal[0].Graph.Edges; len(edges) != len(pupil.Graph.Sentences[0].Edges)+1 {
			t.Errorf("the annotated edges should stay, with one more: %v", edges)
		}
		if got := verdictOn(t, pupil, Constraints{0, 2, true}); got != Accepted {
			t.Errorf("verdict %d", got)
		}
	}
}
