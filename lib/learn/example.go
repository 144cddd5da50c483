// Package learn holds what the learners share: a sentence's graph as a choice
// among its candidates, held-out predictions, calibration, and the stage that
// runs a trained model.
package learn

import (
	"errors"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/schema"
)

// Example is one sentence with its candidates.
type Example struct {
	Doc      *doc.Document
	Sentence int
	feature.Candidates
}

// Current is the sentence's graph as the document has it.
func (e *Example) Current() *doc.SentenceGraph { return &e.Doc.Graph.Sentences[e.Sentence] }

// Load makes e a sentence of a document whose features match the schema.
func (e *Example) Load(d *doc.Document, sentence int, s *schema.Schema) error {
	e.Doc, e.Sentence = d, sentence
	err := e.Unpack(d.Features.Sentences[sentence], e.Current(), s)
	if d.Sentences != nil && slices.ContainsFunc(e.Nodes, func(n feature.Node) bool { return n.Token >= d.Sentences[sentence].Len() }) {
		return errors.New("the features belong to other sentences: run featurize again")
	}
	return err
}

// Examples returns the sentences that have candidates, from documents with gold graphs.
func Examples(docs []*doc.Document, s *schema.Schema, fingerprint string) ([]*Example, error) {
	var examples []*Example
	for _, d := range docs {
		err := feature.Match(d, fingerprint)
		if d.Graph.Source != doc.FromGoldGraph {
			err = errors.New("the graph does not come from gold events: train on the output of a2graph and featurize")
		}
		for i := 0; i < len(d.Graph.Sentences) && err == nil; i++ {
			e := &Example{}
			if err = e.Load(d, i, s); len(e.Nodes) > 0 {
				examples = append(examples, e)
			}
		}
		if err != nil {
			return nil, &doc.BadInput{Where: d.Origin, Err: err}
		}
	}
	if len(examples) == 0 {
		return nil, errors.New("there are no annotated sentences to learn from")
	}
	return examples, nil
}

// Import returns the part of a graph of the sentence that its candidates can express.
func (e *Example) Import(from *doc.SentenceGraph, s *schema.Schema) Graph {
	var g Graph
	nodes := make([]int, len(from.Nodes))
	for i, n := range from.Nodes {
		if nodes[i] = i; n.Entity != "" {
			continue
		}
		nodes[i] = slices.IndexFunc(e.Nodes, func(c feature.Node) bool { return c.Token == n.Token && !c.IsEntity() })
		for _, l := range n.Labels {
			if label := s.Label(l.Type); label != nil && nodes[i] >= 0 && !l.RunnerUp && slices.Contains(e.Nodes[nodes[i]].Labels, uint32(label.ID)) {
				g.Labels = append(g.Labels, Pick{At: nodes[i], As: label.ID})
			}
		}
	}
	for _, edge := range from.Edges {
		if role := s.Role(edge.Role); nodes[edge.From] >= 0 && role != schema.Unknown && !edge.RunnerUp {
			if at := e.EdgeBetween(nodes[edge.From], nodes[edge.To]); at >= 0 {
				g.Edges = append(g.Edges, Pick{At: at, As: int(role)})
			}
		}
	}
	g.Sort()
	return g
}

// EdgeBetween returns the candidate edge from one node to another, or -1.
func (e *Example) EdgeBetween(from, to int) int {
	for at := e.Nodes[from].FirstEdge; at < e.Nodes[from].EndEdge; at++ {
		if e.Edges[at].To == to {
			return at
		}
	}
	return -1
}

// Export turns a choice into a graph of the sentence, without the runners-up
// that the calibration finds unlikely. With a nil calibration all is certain.
func (e *Example) Export(g *Graph, s *schema.Schema, c *Calibration) doc.SentenceGraph {
	out := doc.SentenceGraph{Nodes: slices.Clone(Entities(e.Current()))}
	nodes := make([]int, len(e.Nodes)) // in out, plus one
	for i := range min(len(out.Nodes), len(nodes)) {
		nodes[i] = i + 1
	}
	for _, pick := range g.Labels {
		if p := c.label(pick.Score); p >= MinListed || !pick.RunnerUp {
			if nodes[pick.At] == 0 {
				out.Nodes = append(out.Nodes, doc.Node{Token: e.Nodes[pick.At].Token})
				nodes[pick.At] = len(out.Nodes)
			}
			node := &out.Nodes[nodes[pick.At]-1]
			node.Labels = append(node.Labels, doc.Label{Type: s.Labels[pick.As].Name, P: p, RunnerUp: pick.RunnerUp})
		}
	}
	for _, pick := range g.Edges {
		from, to := nodes[e.Edges[pick.At].From]-1, nodes[e.Edges[pick.At].To]-1
		if p := c.edge(pick.Score); from >= 0 && to >= 0 && (p >= MinListed || !pick.RunnerUp) {
			out.Edges = append(out.Edges, doc.Edge{From: from, To: to, Role: s.Roles[pick.As], P: p, RunnerUp: pick.RunnerUp})
		}
	}
	return out
}

// Entities returns the entity nodes of a graph.
func Entities(g *doc.SentenceGraph) []doc.Node {
	if i := slices.IndexFunc(g.Nodes, func(n doc.Node) bool { return n.Entity == "" }); i >= 0 {
		return g.Nodes[:i:i]
	}
	return slices.Clip(g.Nodes)
}
