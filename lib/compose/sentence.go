// Package compose turns the graph of a sentence into nested events. It holds
// the rule composer, after Björne and others (2009), and what every composer
// needs: which arguments go together, modifiers, and the events' final form.
package compose

import (
	"cmp"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// Sentence is a graph in the schema's terms, without cycles. It is reused from
// one sentence to the next, by one goroutine.
type Sentence struct {
	*feature.Sentence
	Doc    *doc.Document
	Schema *schema.Schema
	Nodes  []Node
	// Order lists the nodes so that each comes after all that its edges lead to.
	Order []int

	model    *Model           // may be nil
	together map[pair]float32 // what the model has said so far
	scores   []float32
	rows     []int32
}

// Node is an entity or a labelled token.
type Node struct {
	Token  int
	Class  schema.Class // an entity's; Unknown for a token
	Labels []Label
	Edges  []Arg
}

// Label is a label of a token, with its probability.
type Label struct {
	*schema.Label
	P        float32
	RunnerUp bool
}

// Event is a composed event.
type Event struct {
	Type  *schema.Type
	Node  int
	Label Label
	Args  []Arg
	Score float32
}

// Arg is an edge and, once it belongs to an event, what fills it.
type Arg struct {
	Role     schema.Role
	Node     int
	P        float32
	RunnerUp bool
	Class    schema.Class
	Event    *Event // nil for an entity
}

// NewSentence returns an empty sentence for a schema, and a model that may be nil.
func NewSentence(s *schema.Schema, m *Model) *Sentence {
	return &Sentence{Sentence: feature.NewSentence(), Schema: s, model: m, together: map[pair]float32{}}
}

// Load makes s a sentence of a document, with its entities and a graph of it.
func (s *Sentence) Load(d *doc.Document, index int, mentions []graph.Mention, g *doc.SentenceGraph) {
	s.Doc = d
	s.Sentence.Load(d, index, mentions)
	s.SetGraph(g)
}

// SetGraph replaces the graph. It leaves out what the schema does not know and,
// of each cycle, the weakest edge.
func (s *Sentence) SetGraph(g *doc.SentenceGraph) {
	s.Nodes = s.Nodes[:0]
	clear(s.together)
	for i, n := range g.Nodes {
		node := Node{Token: n.Token, Class: schema.Unknown}
		if n.Entity != "" && i < len(s.Mentions) {
			node.Class = s.Schema.Class(s.Mentions[i].Type)
		}
		for _, l := range n.Labels {
			if label := s.Schema.Label(l.Type); label != nil {
				node.Labels = append(node.Labels, Label{label, l.P, l.RunnerUp})
			}
		}
		s.Nodes = append(s.Nodes, node)
	}
	edges := slices.Clone(g.Edges)
	slices.SortStableFunc(edges, func(a, b doc.Edge) int { return cmp.Compare(b.P, a.P) })
	seen := make([]bool, len(s.Nodes))
	for _, e := range edges {
		clear(seen)
		if role := s.Schema.Role(e.Role); role != schema.Unknown && !s.leadsTo(e.To, e.From, seen) {
			s.Nodes[e.From].Edges = append(s.Nodes[e.From].Edges, Arg{Role: role, Node: e.To, P: e.P, RunnerUp: e.RunnerUp})
		}
	}
	clear(seen)
	s.Order = s.Order[:0]
	for i := range s.Nodes {
		slices.SortStableFunc(s.Nodes[i].Edges, func(a, b Arg) int { return s.Nodes[a.Node].Token - s.Nodes[b.Node].Token })
		s.order(i, seen)
	}
}

func (s *Sentence) leadsTo(from, to int, seen []bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(s.Nodes[from].Edges, func(e Arg) bool { return s.leadsTo(e.Node, to, seen) })
}

func (s *Sentence) order(node int, seen []bool) {
	if !seen[node] {
		seen[node] = true
		for _, e := range s.Nodes[node].Edges {
			s.order(e.Node, seen)
		}
		s.Order = append(s.Order, node)
	}
}

// Args lists the arguments that the edges of a node offer to one of the types
// of a label, in text order. events holds, by node, the events that can be
// arguments: an edge to a trigger gives one argument for each.
func (s *Sentence) Args(node int, l Label, t *schema.Type, events [][]*Event, runnersUp bool) []Arg {
	var args []Arg
	for _, edge := range s.Nodes[node].Edges {
		if edge.RunnerUp && !runnersUp {
			continue
		}
		before, to := len(args), &s.Nodes[edge.Node]
		offer := func(class schema.Class, e *Event) {
			if l.Owner(edge.Role, class) == t {
				edge.Class, edge.Event = class, e
				args = append(args, edge)
			}
		}
		offer(to.Class, nil)
		for _, e := range events[edge.Node] {
			offer(e.Type.Class, e)
		}
		for _, target := range to.Labels {
			if target.Type == nil && len(args) == before && (runnersUp || !target.RunnerUp) {
				offer(target.Class, nil)
			}
		}
	}
	return args
}

// nest returns the arguments by which the outer event of a merged label takes its inner events.
func nest(node int, l Label, inner []*Event) []Arg {
	var args []Arg
	for _, e := range inner {
		args = append(args, Arg{Role: l.Link, Node: node, P: l.P, Class: e.Type.Class, Event: e})
	}
	return args
}

// Complete reports whether an event of a type needs no more than these arguments.
func Complete(t *schema.Type, args []Arg) bool {
	for _, slot := range t.Slots {
		if slot.Required && !slices.ContainsFunc(args, func(a Arg) bool { return a.Role == slot.Role }) {
			return false
		}
	}
	return t.Bare || len(args) > 0
}

// IsSecondary reports whether an argument is an entity that was predicted with the events.
func (s *Sentence) IsSecondary(a Arg) bool {
	return a.Event == nil && s.Nodes[a.Node].Class == schema.Unknown
}
