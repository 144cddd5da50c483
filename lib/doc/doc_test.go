package doc

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOffsetsCountCodePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runes := []rune(rapid.String().Draw(t, "text"))
		start := rapid.IntRange(0, len(runes)).Draw(t, "start")
		end := rapid.IntRange(start, len(runes)).Draw(t, "end")
		o := NewOffsets(string(runes))
		if got := o.Slice(start, end); got != string(runes[start:end]) || o.Len() != len(runes) || o.Point(o.Byte(end)) != end {
			t.Fatalf("got %q, length %d", got, o.Len())
		}
	})
}

func TestCheckNamesTheFault(t *testing.T) {
	protein := Entity{ID: "T1", Type: "Protein", Span: Span{Start: 0, End: 5}}
	event := func(id, ref string) Event {
		return Event{ID: id, Type: "Binding", Trigger: Trigger{Span: Span{Start: 6, End: 11}}, Args: []Arg{{Role: "Theme", Ref: ref}}}
	}
	sentence := func(heads ...int) []Sentence {
		two := []string{"a", "b"}
		return []Sentence{{[]int{0, 6}, []int{5, 11}, two, two, heads, two}}
	}
	for want, d := range map[string]Document{
		"no stretch of the text": {Entities: []Entity{{ID: "T1", Type: "Protein", Span: Span{Start: 6, End: 12}}}},
		`is "NF-κB", not "NF"`:   {Entities: []Entity{{ID: "T1", Type: "Protein", Span: Span{End: 5, Text: "NF"}}}},
		"used twice":             {Entities: []Entity{protein, protein}},
		`refers to "T9"`:         {Events: []Event{event("E1", "T9")}},
		"contains itself":        {Events: []Event{event("E1", "E2"), event("E2", "E1")}},
		"depends on itself":      {Sentences: sentence(1, 0)},
		"has head 2":             {Sentences: sentence(2, Root)},
		"one length":             {Sentences: sentence(Root)},
		"there is no token 2":    {Sentences: sentence(1, Root), Graph: &Graph{Sentences: []SentenceGraph{{Nodes: []Node{{Token: 2}}}}}},
		"does not lead":          {Graph: &Graph{Sentences: []SentenceGraph{{Edges: []Edge{{P: 1}}}}}},
		`needs a "p"`:            {Graph: &Graph{Sentences: []SentenceGraph{{Nodes: []Node{{Labels: []Label{{P: 1.5}}}}}}}},
	} {
		d.Text = "NF-κB binds"
		if err := d.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMissingLayerNamesItsTool(t *testing.T) {
	err := Chain(Stage{Needs: FeaturesLayer}).Apply(&Document{ID: "a"})
	if want := `document "a" has no "features": featurize adds that layer`; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
