package joint

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/internal/learntest"
	"github.com/evpipe/evpipe/lib/learn"
)

func newTrainer(t *testing.T, o Options) (*Trainer, learntest.Set) {
	t.Helper()
	set := learntest.New(t)
	return NewTrainer(set.Examples, set.Schema, set.Fingerprint, o), set
}

func TestTrainingLearnsItsGraphs(t *testing.T) {
	for name, o := range map[string]Options{"model 1": Defaults, "model 2": {Consistent: true, MaxLoss: true, MaxStep: 1, MissCost: 2}} {
		trainer, set := newTrainer(t, o)
		m, _ := trainer.Finish(Plan{Passes: 30, Shuffles: 2})
		decoder, err := m.Decoder(set.Schema)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) { set.CheckLearned(t, decoder) })
	}
}

func TestASingleLabelModelGivesATokenOneLabel(t *testing.T) {
	trainer, _ := newTrainer(t, Options{SingleLabel: true})
	for _, le := range trainer.lessons {
		for _, o := range le.options {
			if len(o.each()) != 1 {
				t.Fatalf("got the option %v", o.labels)
			}
		}
	}
}

func TestResumingChangesNothing(t *testing.T) {
	whole, _ := newTrainer(t, Defaults)
	first, _ := newTrainer(t, Defaults)
	second, _ := newTrainer(t, Defaults)
	if err := second.Resume(first.Checkpoint(2)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(second.Checkpoint(1), whole.Checkpoint(3)) {
		t.Error("two passes and one differ from three")
	}
}

func TestAnUpdateReachesItsMargin(t *testing.T) {
	trainer, _ := newTrainer(t, Defaults)
	rapid.Check(t, func(t *rapid.T) {
		r := newRun(trainer.layout)
		r.delta = trainer.layout.newWeights()
		for _, le := range rapid.SliceOf(rapid.SampledFrom(trainer.lessons)).Draw(t, "lessons") {
			r.learn(le, trainer.layout, Defaults)
			s := &r.solver
			loss := Defaults.MissCost*le.lacking(&le.target, &s.solution) + le.lacking(&s.solution, &le.target)
			s.compute(&le.problem, trainer.layout, weights{r.nodes.Table, r.edges.Table})
			if margin := s.total(&le.target) - s.total(&s.solution); math.Abs(float64(margin-loss)) > 1e-2 {
				t.Fatalf("the margin is %v, and the loss %v", margin, loss)
			}
		}
	})
}

// bruteForce returns the best score of an option, from one of its choices on.
func bruteForce(s *solver, o *option, from int32, lastEdge int32, met uint8) float32 {
	if from == o.end {
		if met == o.needs {
			return 0
		}
		return impossible
	}
	best, c := bruteForce(s, o, from+1, lastEdge, met), s.problem.choices[from]
	if c.edge != lastEdge {
		best = max(best, s.scores.choices[from]+bruteForce(s, o, from+1, c.edge, met|c.satisfies))
	}
	return best
}

func TestDecodingIsExactOrConsistent(t *testing.T) {
	trainer, _ := newTrainer(t, Defaults)
	rapid.Check(t, func(t *rapid.T) {
		s := solver{problem: &rapid.SampledFrom(trainer.lessons).Draw(t, "lesson").problem}
		draw := func(n int) []float32 {
			return rapid.SliceOfN(rapid.Map(rapid.IntRange(-9, 9), func(n int) float32 { return float32(n) }), n, n).Draw(t, "scores")
		}
		s.scores.options, s.scores.choices = draw(len(s.problem.options)), draw(len(s.problem.choices))
		var want float32
		for node := range s.Nodes {
			var best float32
			for o, end := s.optionsOf(node); o < end; o++ {
				best = max(best, s.scores.options[o]+bruteForce(&s, &s.problem.options[o], s.problem.options[o].first, off, 0))
			}
			want += best
		}
		if s.solve(false); s.total(&s.solution) != want {
			t.Fatalf("got %v, want %v", s.total(&s.solution), want)
		}
		g := s.margins(-100, false)
		for _, picks := range [][]learn.Pick{g.Labels, g.Edges} {
			for _, p := range picks {
				if p.RunnerUp && p.Score > 0 || !p.RunnerUp && p.Score < 0 {
					t.Fatalf("the margin of %+v has the wrong sign", p)
				}
			}
		}
		s.solve(true)
		for _, c := range s.solution.choices {
			if c != off && !s.provides(&s.solution, &s.problem.choices[c]) {
				t.Fatal("an edge of a consistent solution has an unlabelled target")
			}
		}
	})
}
