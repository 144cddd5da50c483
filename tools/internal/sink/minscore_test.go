package sink

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/evpipe/evpipe/lib/doc"
)

func TestMinScoreKeepsAllItCanAndNothingDangles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		score, span := rapid.SampledFrom([]float32{0, 0.2, 0.5, 0.9}), doc.Span{End: 1}
		d := &doc.Document{Text: "x", Events: []doc.Event{}}
		var ids, want []string
		sure := map[string]bool{}
		for i := range 3 {
			e := doc.Entity{ID: fmt.Sprint("T", i), Type: "P", Span: span, Score: score.Draw(t, "score"), Secondary: rapid.Bool().Draw(t, "site")}
			d.Entities, ids, sure[e.ID] = append(d.Entities, e), append(ids, e.ID), true
		}
		for i := range 6 {
			e := doc.Event{ID: fmt.Sprint("E", i), Type: "R", Trigger: doc.Trigger{Span: span}, Score: score.Draw(t, "score")}
			sure[e.ID] = e.Score != 0.2
			for _, ref := range rapid.SliceOfN(rapid.SampledFrom(ids), 0, 2).Draw(t, "args") {
				e.Args, sure[e.ID] = append(e.Args, doc.Arg{Role: "Theme", Ref: ref}), sure[e.ID] && sure[ref]
			}
			if d.Events, ids = append(d.Events, e), append(ids, e.ID); sure[e.ID] {
				want = append(want, e.ID)
			}
		}
		slices.Reverse(d.Events) // outer events first
		slices.Reverse(want)
		if err := atLeast(0.5).Apply(d); err != nil || d.Check() != nil || d.Events == nil {
			t.Fatal(err, d.Check())
		}
		if !slices.EqualFunc(d.Events, want, func(e doc.Event, id string) bool { return e.ID == id }) {
			t.Fatalf("got %v, want %v", d.Events, want)
		}
	})
}
