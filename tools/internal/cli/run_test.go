package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

func newEnv(jobs int) *Env {
	return &Env{Common: &Common{Jobs: jobs, Quiet: true}, Out: newOutput()}
}

func TestAnyNumberOfWorkersKeepsTheOrderAndStopsAtTheFirstFault(t *testing.T) {
	texts := rapid.SampledFrom([]string{"", "short", strings.Repeat("long", window)})
	rapid.Check(t, func(t *rapid.T) {
		var docs []*doc.Document
		for i, text := range rapid.SliceOfN(texts, 0, 300).Draw(t, "texts") {
			docs = append(docs, &doc.Document{ID: strconv.Itoa(i), Text: text})
		}
		good := rapid.IntRange(0, len(docs)).Draw(t, "good")
		failing := doc.Stage{Run: func(d *doc.Document) error {
			if slices.Contains(docs[good:], d) {
				return errors.New(d.ID)
			}
			return nil
		}}
		got, err := newEnv(rapid.IntRange(1, 16).Draw(t, "jobs")).Collect(Replay(nil, docs), failing)
		if !slices.Equal(got, docs[:good]) || (good < len(docs)) != (fmt.Sprint(err) == fmt.Sprint(": ", good)) {
			t.Fatalf("got %d documents and %v", len(got), err)
		}
	})
}

func TestAPanicNamesItsDocumentAndIsNeverSkipped(t *testing.T) {
	env := newEnv(2)
	env.SkipBad = true
	_, err := env.Collect(Replay(nil, []*doc.Document{{Origin: "in:7"}}), doc.Stage{Run: func(*doc.Document) error { panic("oops") }})
	if err == nil || !strings.HasPrefix(err.Error(), "in:7 to in:7: a bug in evpipe: oops") {
		t.Errorf("got %v", err)
	}
}

func TestAPanicOfAReaderIsAnErrorToo(t *testing.T) {
	for where, items := range map[string]Items{
		"reading the input": func(func(Item, error) bool) { panic("oops") },
		"parsing the input": func(yield func(Item, error) bool) {
			yield(Item{Parse: func() (*doc.Document, error) { panic("oops") }}, nil)
		},
	} {
		env := newEnv(2)
		env.SkipBad = true
		if _, err := env.Collect(&Input{Items: items}, doc.Stage{}); !strings.HasPrefix(fmt.Sprint(err), where+": a bug in evpipe: oops") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRepeatsAreFoundInBoundedMemory(t *testing.T) {
	var r repeats
	const n = 2*idMemory + 10
	for i := range n {
		r.add(strconv.Itoa(i), "early")
	}
	r.add(strconv.Itoa(n-idMemory), "late")
	if held := len(r.recent) + len(r.older); r.count != 1 || r.origin != "late" || held >= n {
		t.Errorf("%d repeats, first at %q, with %d ids held", r.count, r.origin, held)
	}
}
