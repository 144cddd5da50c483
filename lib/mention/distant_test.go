package mention

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
)

func TestBelief(t *testing.T) {
	dictionary, err := ReadDictionary(strings.NewReader("symbol\tid\nFOXP3\t1\nIMPACT\t2\n"), "names")
	if err != nil {
		t.Fatal(err)
	}
	c, err := newCorpus(Data{Docs: invented(3), Dictionary: dictionary})
	if err != nil {
		t.Fatal(err)
	}
	const cell, protein = 0, 1
	for _, test := range []struct {
		text      string
		class     int
		elsewhere float64
		believed  bool
	}{
		{"Foxp3", protein, 0.15, true},
		{"Foxp3", cell, 0.15, false},
		{"impact", protein, 0.15, false},
		{"Zorb1", protein, 0.15, false},
		{"Zorb1", protein, 0.9, true},
	} {
		g := guess{reading: reading{test.text, test.class}, span: span{0, 1, test.class}, name: nameOf(piece{Text: test.text}), p: 0.15}
		if belief := c.belief(g, mean{10 * test.elsewhere, 10}); belief > 0.5 != test.believed {
			t.Errorf("%+v has a belief of %v", test, belief)
		}
	}
}

func TestCommonNamesGetFewLessons(t *testing.T) {
	c, err := newCorpus(Data{Docs: invented(30)})
	if err != nil {
		t.Fatal(err)
	}
	text := slices.Repeat([]*doc.Document{{Text: "Nothing else changed. Most CD4+ samples were cold."}}, 200)
	lessons, err := c.distantLessons(trainedModel(), text, 1, rand.New(rand.NewPCG(1, 1)))
	lessons = slices.DeleteFunc(lessons, func(l lesson) bool { return len(l.spans) == 0 })
	if err != nil || len(lessons) < 6 || len(lessons) > 20 {
		t.Fatal(len(lessons), err)
	}
	for _, l := range lessons {
		if l.words[l.spans[0].first].text != "CD4" || l.beliefs[0] < 0.5 {
			t.Errorf("the lesson has %v, with beliefs %v", l.spans, l.beliefs)
		}
	}
}

func TestOnlyTheTextOfUnlabelledDocumentsCounts(t *testing.T) {
	train := func(unlabelled []*doc.Document, workers int) string {
		m, _, err := Train(Data{Docs: invented(30), Unlabelled: unlabelled}, small, workers, func() {})
		if err != nil {
			t.Fatal(err)
		}
		checkFinds(t, m, "Nothing else changed. Most <Protein|CD4>+ samples were cold.")
		stored, _ := json.Marshal(m)
		return string(stored)
	}
	var bare []*doc.Document
	for _, d := range invented(40) {
		bare = append(bare, &doc.Document{Text: d.Text})
	}
	if got := train(bare, 1); got != train(invented(40), 3) || got == train(nil, 1) {
		t.Error("entities or the number of workers changed the model, or the text did not")
	}
}
