package graph

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Event is a gold event in terms of its sentence's graph.
type Event struct {
	*doc.Event
	Sentence int
	Node     int
	Links    []Link // its arguments within the sentence
}

// Link is an argument in terms of its sentence's graph.
type Link struct {
	Role  string
	Node  int
	Class string // the type of the entity or event that fills it
}

// Projection is the graph of a document, and how its gold events lie in it.
type Projection struct {
	Graph  *doc.Graph
	Events []Event
	Losses Losses

	d        *doc.Document
	mentions [][]Mention
	given    map[string]nodeRef
	labelled map[Place]int
	gold     map[string]annotation
	equivs   map[string][]string
}

type nodeRef struct {
	sentence, node int
	class          string
}

type annotation struct {
	class  string
	span   doc.Span
	entity bool
}

// Project builds the graph of a parsed document: its entities and, if it has
// any, its gold events.
func Project(d *doc.Document) *Projection {
	p := &Projection{d: d, Graph: &doc.Graph{Sentences: make([]doc.SentenceGraph, len(d.Sentences))}}
	mentions := Mentions(d)
	for s, list := range mentions {
		for _, m := range list {
			g := &p.Graph.Sentences[s]
			g.Nodes = append(g.Nodes, doc.Node{Token: m.Token, Entity: m.ID})
		}
	}
	if d.Gold == nil {
		return p
	}
	p.Graph.Source = doc.FromGoldGraph
	p.mentions = mentions
	p.index()
	for i := range d.Gold.Events {
		p.add(&d.Gold.Events[i])
	}
	return p
}

func (p *Projection) index() {
	p.given, p.labelled = map[string]nodeRef{}, map[Place]int{}
	p.gold, p.equivs = map[string]annotation{}, map[string][]string{}
	for s, list := range p.mentions {
		for node, m := range list {
			p.given[m.ID] = nodeRef{s, node, m.Type}
		}
	}
	for _, e := range p.d.Gold.Entities {
		p.gold[e.ID] = annotation{e.Type, e.Span, true}
	}
	for _, e := range p.d.Gold.Events {
		p.gold[e.ID] = annotation{e.Type, e.Trigger.Span, false}
	}
	for _, group := range p.d.Gold.Equivs {
		for _, id := range group {
			p.equivs[id] = append(p.equivs[id], group...)
		}
	}
}

func (p *Projection) add(e *doc.Event) {
	p.Losses.Events++
	head, ok := Head(p.d, e.Trigger.Span)
	if !ok {
		p.Losses.NoToken++
		return
	}
	if p.inEntity(head) {
		p.Losses.InEntity++
	}
	event := Event{Event: e, Sentence: head.Sentence, Node: p.label(head, p.gold[e.ID])}
	for _, arg := range e.Args {
		if filler, ok := p.filler(arg.Ref, head.Sentence); ok {
			event.Links = append(event.Links, Link{arg.Role, filler.node, filler.class})
		}
	}
	if len(event.Links) < len(e.Args) {
		p.Losses.CrossSentence++
	}
	g := &p.Graph.Sentences[head.Sentence]
	for _, link := range event.Links {
		known := slices.IndexFunc(g.Edges, func(e doc.Edge) bool { return e.From == event.Node && e.To == link.Node })
		switch {
		case known < 0:
			g.Edges = append(g.Edges, doc.Edge{From: event.Node, To: link.Node, Role: link.Role, P: 1})
		case g.Edges[known].Role != link.Role:
			p.Losses.SecondRole++
		}
		if link.Node == event.Node {
			p.Losses.Loops++
		}
	}
	p.Events = append(p.Events, event)
}

func (p *Projection) inEntity(at Place) bool {
	s := &p.d.Sentences[at.Sentence]
	return slices.ContainsFunc(p.mentions[at.Sentence], func(m Mention) bool { return m.holds(s, at.Token) })
}

// filler returns the node of an argument, or of an equivalent one, in a sentence.
func (p *Projection) filler(id string, sentence int) (nodeRef, bool) {
	for _, id := range slices.Concat([]string{id}, p.equivs[id]) {
		if ref, ok := p.given[id]; ok && ref.sentence == sentence {
			return ref, true
		}
		if a, ok := p.gold[id]; ok {
			if head, ok := Head(p.d, a.span); ok && head.Sentence == sentence {
				return nodeRef{sentence, p.label(head, a), a.class}, true
			}
		}
	}
	return nodeRef{}, false
}

// label gives a token a label, and returns its node.
func (p *Projection) label(at Place, a annotation) int {
	g := &p.Graph.Sentences[at.Sentence]
	node, ok := p.labelled[at]
	if !ok {
		node = len(g.Nodes)
		p.labelled[at] = node
		g.Nodes = append(g.Nodes, doc.Node{Token: at.Token})
	}
	if label := (doc.Label{Type: a.class, P: 1, Secondary: a.entity}); !slices.Contains(g.Nodes[node].Labels, label) {
		g.Nodes[node].Labels = append(g.Nodes[node].Labels, label)
	}
	return node
}
