package graph

import (
	"reflect"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/internal/doctest"
)

func TestATriggerBecomesItsHeadToken(t *testing.T) {
	b := doctest.Parse("Fos/PROT/2/nsubj rose/VBD/0/root in/IN/2/prep high/JJ/5/amod response/NN/3/pobj to/TO/5/prep heat/NN/6/pobj")
	for trigger, want := range map[string]int{"rose": 1, "high response": 4, "in high response to": 4, "to": 5} {
		if got, ok := Head(b.Document, b.Find(trigger)); !ok || got.Token != want {
			t.Errorf("%s: got token %d, want %d", trigger, got.Token, want)
		}
	}
}

func TestProjectionCountsWhatItCannotHold(t *testing.T) {
	b := doctest.Parse("Fos/PROT/2/nsubj binds/VBZ/0/root", "Jun/PROT/2/nsubj represses/VBZ/0/root").
		Event("Binding", "binds", "Theme:Fos", "Theme2:Jun").Event("Regulation", "represses", "Theme:Jun", "Cause:Jun")
	p := Project(b.Document)
	if want := (Losses{Events: 2, CrossSentence: 1, SecondRole: 1}); p.Losses != want {
		t.Errorf("got %+v", p.Losses)
	}
	want := doc.SentenceGraph{
		Nodes: []doc.Node{{Entity: "Fos"}, {Token: 1, Labels: []doc.Label{{Type: "Binding", P: 1}}}},
		Edges: []doc.Edge{{From: 1, Role: "Theme", P: 1}},
	}
	if got := p.Graph.Sentences[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAnEquivPartnerStandsInForAnArgumentElsewhere(t *testing.T) {
	b := doctest.Parse("interleukin/PROT/0/root", "IL/PROT/2/nsubj binds/VBZ/0/root").Event("Binding", "binds", "Theme:interleukin")
	b.Gold.Equivs = [][]string{{"interleukin", "IL"}}
	if p := Project(b.Document); p.Losses.CrossSentence != 0 || len(p.Graph.Sentences[1].Edges) != 1 {
		t.Errorf("got %+v", p.Graph)
	}
}

func TestAGraphOfOtherEntitiesIsRefused(t *testing.T) {
	d := doctest.Parse("Fos/PROT/2/nsubj binds/VBZ/0/root Jun/PROT/2/dobj").Document
	g := Project(d).Graph
	d.Entities = d.Entities[1:]
	if _, err := MentionsOf(d, g); err == nil {
		t.Error("got no error")
	}
}
