package em

import (
	"slices"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/internal/doctest"
	"github.com/evpipe/evpipe/lib/schema"
)

// sentence is a document of one sentence.
type sentence struct{ doctest.Builder }

func parse(tokens string) *sentence { return &sentence{doctest.Parse(tokens)} }

// event annotates the next of E1, E2 and so on, with a Theme, and projects the gold anew.
func (s *sentence) event(eventType, trigger, theme string) *sentence {
	s.Graph = graph.Project(s.Event(eventType, trigger, "Theme:"+theme).Document).Graph
	return s
}

const (
	expression = "Gene_expression"
	positive   = "Positive_regulation"
	negative   = "Negative_regulation"
)

// highLevels has two triggers of one type with the same Theme, three tokens apart.
func highLevels() *sentence {
	return parse("Fos/PROT/8/nsubjpass expressed/VBN/1/partmod at/IN/2/prep high/JJ/5/amod levels/NNS/3/pobj "+
		"was/VBD/8/auxpass then/RB/8/advmod augmented/VBN/0/root").
		event(expression, "expressed", "Fos").event(positive, "high levels", "E1").event(positive, "augmented", "E1")
}

// increasedNumbers has a trigger whose head says less than its other word.
func increasedNumbers() *sentence {
	return parse("Donors/NNS/2/nsubj had/VBD/0/root increased/VBN/4/amod numbers/NNS/2/dobj of/IN/4/prep "+
		"cells/NNS/5/pobj that/WDT/8/nsubj express/VBP/6/rcmod CD25/PROT/8/dobj").
		event(expression, "express", "CD25").event(positive, "increased numbers", "E1")
}

// twoNames has a protein with an Equiv partner, and one without.
func twoNames() *sentence {
	s := parse("Cells/NNS/2/nsubj express/VBP/0/root interleukin-2/PROT/2/dobj (/-LRB-/5/punct IL-2/PROT/3/abbrev "+
		")/-RRB-/5/punct without/IN/2/prep CD28/PROT/7/pobj").event(expression, "express", "interleukin-2")
	s.Gold.Equivs = [][]string{{"interleukin-2", "IL-2"}}
	return s
}

// graph builds a graph of the sentence from triggers of the form "Type word theme...".
func (s *sentence) graph(triggers ...string) doc.SentenceGraph {
	g := doc.SentenceGraph{Nodes: slices.Clone(s.Graph.Sentences[0].Nodes[:len(s.Entities)])}
	words := strings.Fields(s.Text)
	node := func(word string) int {
		return slices.IndexFunc(g.Nodes, func(n doc.Node) bool { return words[n.Token] == word })
	}
	for _, trigger := range triggers {
		fields := strings.Fields(trigger)
		g.Nodes = append(g.Nodes, doc.Node{Token: slices.Index(words, fields[1]), Labels: []doc.Label{{Type: fields[0], P: 1}}})
		for _, theme := range fields[2:] {
			g.Edges = append(g.Edges, doc.Edge{From: len(g.Nodes) - 1, To: node(theme), Role: "Theme", P: 1})
		}
	}
	return g
}

// propose gives the sentence a proposal that scores twice as much as its graph.
func (s *sentence) propose(triggers ...string) *sentence {
	s.Proposal = []doc.Proposal{{Graph: s.graph(triggers...), Score: 2, CurrentScore: 1}}
	return s
}

func schemaOf(t *testing.T, docs ...*doc.Document) *schema.Schema {
	t.Helper()
	s, err := schema.Fit(docs, true)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func documents(sentences ...*sentence) (docs []*doc.Document) {
	for _, s := range sentences {
		docs = append(docs, s.Document)
	}
	return docs
}
