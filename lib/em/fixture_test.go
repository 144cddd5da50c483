package em

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// sentence is a document of one sentence, in which no word that matters repeats.
type sentence struct {
	*doc.Document
	words []string
}

// parse reads tokens of the form word/tag/head/dependency. Heads count from 1,
// and a word with the tag PROT is a protein, whose id is that word.
func parse(tokens string) *sentence {
	s, tree := &sentence{Document: &doc.Document{ID: "doc", Gold: &doc.Gold{}}}, doc.Sentence{}
	for token := range strings.FieldsSeq(tokens) {
		parts := strings.Split(token, "/")
		word, tag, start := parts[0], parts[1], len(s.Text)
		head, _ := strconv.Atoi(parts[2])
		s.Text, s.words = s.Text+word+" ", append(s.words, word)
		if tag == "PROT" {
			tag, s.Entities = "NN", append(s.Entities, doc.Entity{ID: word, Type: "Protein", Span: s.Span(start, start+len(word))})
		}
		tree.Start, tree.End = append(tree.Start, start), append(tree.End, start+len(word))
		tree.Lemma, tree.Tag = append(tree.Lemma, word), append(tree.Tag, tag)
		tree.Head, tree.Dep = append(tree.Head, head-1), append(tree.Dep, parts[3])
	}
	s.Sentences = []doc.Sentence{tree}
	return s
}

// event annotates the next of E1, E2 and so on, with a Theme, and projects the gold anew.
func (s *sentence) event(eventType, trigger, theme string) *sentence {
	start := strings.Index(s.Text, trigger)
	s.Gold.Events = append(s.Gold.Events, doc.Event{
		ID: fmt.Sprint("E", len(s.Gold.Events)+1), Type: eventType,
		Trigger: doc.Trigger{Span: s.Span(start, start+len(trigger))}, Args: []doc.Arg{{Role: "Theme", Ref: theme}},
	})
	s.Graph = graph.Project(s.Document).Graph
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
	node := func(word string) int {
		return slices.IndexFunc(g.Nodes, func(n doc.Node) bool { return s.words[n.Token] == word })
	}
	for _, trigger := range triggers {
		fields := strings.Fields(trigger)
		g.Nodes = append(g.Nodes, doc.Node{Token: slices.Index(s.words, fields[1]), Labels: []doc.Label{{Type: fields[0], P: 1}}})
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
