package eval_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/eval"
)

const text = "Ab and Cd strongly bind Ef , which then blocks Gh . Later Ij appears ."

// document takes events written as "Type trigger Role=filler ... +Modifier",
// where a filler is a protein's name or the number of an event.
func document(gold, answers []string) *doc.Document {
	d := &doc.Document{ID: "d", Text: text}
	span := func(word string) doc.Span {
		word = strings.ReplaceAll(word, "_", " ")
		return d.Span(strings.Index(text, word), strings.Index(text, word)+len(word))
	}
	for _, name := range []string{"Ab", "Cd", "Ef", "Gh", "Ij"} {
		d.Entities = append(d.Entities, doc.Entity{ID: name, Type: "Protein", Span: span(name)})
	}
	events := func(lines []string) []doc.Event {
		events := []doc.Event{}
		for i, line := range lines {
			fields := strings.Fields(line)
			e := doc.Event{ID: fmt.Sprint(i + 1), Type: fields[0], Trigger: doc.Trigger{Span: span(fields[1])}}
			for _, field := range fields[2:] {
				if role, ref, isArg := strings.Cut(field, "="); isArg {
					e.Args = append(e.Args, doc.Arg{Role: role, Ref: ref})
				} else {
					e.Modifiers = append(e.Modifiers, field[1:])
				}
			}
			events = append(events, e)
		}
		return events
	}
	d.Gold, d.Events = &doc.Gold{Events: eval.NumberRoles(events(gold))}, events(answers)
	return d
}

func split(events string) []string {
	return strings.FieldsFunc(events, func(r rune) bool { return r == ';' })
}

func TestCorrectJudgesEachEventAlone(t *testing.T) {
	d := document(split("Binding bind Theme=Ab Theme=Ef; Negative_regulation blocks Theme=Gh Cause=1"), split(
		"Binding bind Theme=Ef Theme=Ab; Binding strongly_bind Theme=Ab Theme=Ef; Binding bind Theme=Ab Theme=Ef; Binding bind Theme=Ab;"+
			"Negative_regulation blocks Cause=2 Theme=Gh; Negative_regulation blocks Cause=4 Theme=Gh"))
	for _, rules := range []eval.Rules{eval.GE, eval.CG, eval.PC} {
		for mode, want := range map[eval.Mode][]bool{
			eval.Primary: {true, true, true, false, true, false},
			eval.Strict:  {true, false, true, false, false, false},
		} {
			if got := (eval.Criterion{Rules: rules, Mode: mode}).Correct(d); !slices.Equal(got, want) {
				t.Errorf("%s %s: got %v, want %v", rules, mode, got, want)
			}
		}
	}
}

func TestTheGoldChoosesTheRules(t *testing.T) {
	for gold, want := range map[string]eval.Rules{
		"Binding bind": eval.GE, "Binding bind; Growth appears": eval.CG, "Conversion bind": eval.PC,
		"Binding bind; Transport appears": eval.PC, "Payment bind; Transport appears": eval.CG,
	} {
		d := document(split(gold), nil)
		if got := eval.PrimaryFor([]*doc.Document{d}).Rules; got != want {
			t.Errorf("%s: got %s, want %s", gold, got, want)
		}
		if d.Gold.Brat = true; eval.PrimaryFor([]*doc.Document{d}).Rules == eval.GE {
			t.Errorf("%s: brat gold must not get the GE rules", gold)
		}
	}
}

func runOf(t *testing.T, docs ...*doc.Document) (*eval.Scorer, eval.Run) {
	s := eval.Criterion{Rules: eval.CG, Mode: eval.Primary}.For(docs)
	return s, compare(t, s, docs, docs)
}

func TestCauses(t *testing.T) {
	for _, c := range []struct {
		gold, answer string
		want         []eval.Cause // of the misses, then the false alarms, in text order
	}{
		{"B bind Theme=Ij", "", []eval.Cause{eval.OtherSentence}},
		{"B bind Theme=Ab", "B blocks Theme=Ab", []eval.Cause{eval.TriggerMissed, eval.TriggerExtra}},
		{"B bind Theme=Ab", "R bind Theme=Ab", []eval.Cause{eval.TriggerType, eval.TriggerType}},
		{"B bind Theme=Ab", "B bind Cause=Ab", []eval.Cause{eval.WrongRole, eval.WrongRole}},
		{"B bind Theme=Ab", "B bind Theme=Cd", []eval.Cause{eval.WrongArgument, eval.WrongArgument}},
		{"B bind Theme=Ab Cause=Cd", "B bind Theme=Ab", []eval.Cause{eval.ArgumentMissing, eval.ArgumentMissing}},
		{"B bind Theme=Ab", "B bind Theme=Ab Cause=Cd", []eval.Cause{eval.ArgumentExtra, eval.ArgumentExtra}},
		{"B bind Theme=Ab; B bind Theme=Cd", "B bind Theme=Ab Theme=Cd", []eval.Cause{eval.WrongGrouping, eval.WrongGrouping, eval.WrongGrouping}},
		{"B bind Theme=Ab; R blocks Theme=1", "X bind Theme=Ab; R blocks Theme=1", []eval.Cause{eval.TriggerType, eval.TriggerType, eval.WrongNested, eval.WrongNested}},
		{"B bind +Negation", "B bind +Speculation", []eval.Cause{eval.ModificationMissing, eval.ModificationExtra}},
		{"B bind +Negation", "", []eval.Cause{eval.TriggerMissed, eval.WrongModified}},
	} {
		s, run := runOf(t, document(split(c.gold), split(c.answer)))
		var got []eval.Cause
		for _, e := range s.Errors(run) {
			got = append(got, e.Cause)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s answered by %s: got %q, want %q", c.gold, c.answer, got, c.want)
		}
	}
}

func TestAnalysis(t *testing.T) {
	d := document(split("B bind Theme=Ab; B bind Theme=Cd; R blocks Theme=1"), split("B bind Theme=Ab; B bind Theme=Ef; B appears Theme=Ij"))
	d.Events[0].Score, d.Events[1].Score, d.Events[2].Score = 1, 0.9, 0.3
	s, run := runOf(t, d)
	a := s.Analyse(run)
	got := []eval.Count{a.Triggers.Count, a.Simple.Count, a.Complex.Count}
	if want := "[{2 1 2 1} {2 1 3 1} {1 0 0 0}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if want := (2*0.45 + 0.3) / 3; math.Abs(a.Calibration.Error-want) > 1e-6 {
		t.Errorf("calibration error %v, want %v", a.Calibration.Error, want)
	}
}

func TestBootstrap(t *testing.T) {
	const n = 400
	system := func(right func(i int) bool) eval.Run {
		docs := make([]*doc.Document, n)
		for i := range docs {
			docs[i] = document(split("B bind"), split(map[bool]string{true: "B bind", false: "B blocks"}[right(i)]))
		}
		_, run := runOf(t, docs...)
		return run
	}
	half, more := system(func(i int) bool { return i < 200 }), system(func(i int) bool { return 20 <= i && i < 240 })
	if d := eval.Bootstrap([]eval.Run{half}, []eval.Run{half, half}); d.Low != 0 || d.High != 0 || d.P != 1 {
		t.Errorf("a system differs from itself: %+v", d)
	}
	// F is here the share of right documents, so the normal approximation of a paired mean applies.
	deviation := 100 * math.Sqrt((60.0/n-0.05*0.05)/n)
	d := eval.Bootstrap([]eval.Run{more}, []eval.Run{half})
	if math.Abs(d.Difference-5) > 1e-9 || math.Abs(d.Low-(5-1.96*deviation)) > 0.3 || math.Abs(d.High-(5+1.96*deviation)) > 0.3 ||
		math.Abs(d.P-math.Erfc(5/deviation/math.Sqrt2)) > 0.005 {
		t.Errorf("got %+v with a deviation of %v", d, deviation)
	}
	if d := eval.Bootstrap([]eval.Run{more, half}, []eval.Run{half}); math.Abs(d.Difference-2.5) > 1e-9 {
		t.Errorf("the mean of two runs: %+v", d)
	}
}
