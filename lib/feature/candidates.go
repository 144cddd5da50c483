package feature

import (
	"errors"
	"fmt"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/schema"
)

// Candidates are the nodes and edges that a sentence's graph may have. The
// entities come first, as they do in the graph.
type Candidates struct {
	Nodes []Node
	Edges []Edge
}

// Node is a given entity or a token that may have a label.
type Node struct {
	Token  int
	Class  schema.Class // an entity's
	Labels []uint32     // those that a token may have; none for an entity
	// Own are the features of the token's labels. AsSource and AsTarget belong
	// to every edge that leaves or reaches the node. Typing are features of the
	// label that takes the node as an argument.
	Own, AsSource, AsTarget, Typing []uint32
	// FirstEdge and EndEdge are the range of the edges that leave it.
	FirstEdge, EndEdge int
}

// Edge is a pair of nodes that may be trigger and argument.
type Edge struct {
	From, To int
	Features []uint32
}

// IsEntity reports whether the node is a given entity.
func (n *Node) IsEntity() bool { return len(n.Labels) == 0 }

// Filler reports whether a label can take the node in a role and, unless the
// node is an entity, the first of its labels that fits.
func (n *Node) Filler(s *schema.Schema, l *schema.Label, role schema.Role) (*schema.Label, bool) {
	for _, id := range n.Labels {
		if l.Owner(role, s.Labels[id].Class) != nil {
			return s.Labels[id], true
		}
	}
	return nil, n.IsEntity() && l.Owner(role, n.Class) != nil
}

// A packed sentence is the number of nodes and then each node: its token, its
// class plus one, its five lists (each a length and the items), the number of
// its edges and each edge: its target and its list of features.

// unpacker reads a packed sentence. Once it has failed it gives only zeros.
type unpacker struct {
	rest   doc.Packed
	failed bool
}

// below reads a number that must be less than a bound.
func (u *unpacker) below(bound int) int {
	if u.failed = u.failed || len(u.rest) == 0 || int64(u.rest[0]) >= int64(bound); u.failed {
		return 0
	}
	n := u.rest[0]
	u.rest = u.rest[1:]
	return int(n)
}

func (u *unpacker) list() []uint32 {
	n := u.below(len(u.rest))
	list := u.rest[:n]
	u.rest = u.rest[n:]
	return list
}

// Unpack makes c the candidates of a sentence whose graph is g. They share
// memory with the packed form.
func (c *Candidates) Unpack(packed doc.Packed, g *doc.SentenceGraph, s *schema.Schema) error {
	c.Nodes, c.Edges = c.Nodes[:0], c.Edges[:0]
	if len(packed) == 0 {
		return nil
	}
	u := unpacker{rest: packed}
	nodes := u.below(len(packed))
	for i := range nodes {
		n := Node{Token: u.below(1 << 30), Class: schema.Class(u.below(len(s.Classes)+1) - 1), FirstEdge: len(c.Edges)}
		n.Labels, n.Own, n.AsSource, n.AsTarget, n.Typing = u.list(), u.list(), u.list(), u.list(), u.list()
		for _, label := range n.Labels {
			u.failed = u.failed || int(label) >= len(s.Labels)
		}
		for range u.below(nodes) {
			c.Edges = append(c.Edges, Edge{From: i, To: u.below(nodes), Features: u.list()})
		}
		n.EndEdge = len(c.Edges)
		inGraph := i < len(g.Nodes) && g.Nodes[i].Entity != ""
		if u.failed = u.failed || n.IsEntity() != inGraph || inGraph && n.EndEdge > n.FirstEdge; u.failed {
			break
		}
		c.Nodes = append(c.Nodes, n)
	}
	if u.failed || len(u.rest) > 0 {
		return errors.New("the features are damaged or belong to another graph: run featurize again")
	}
	return nil
}

// Match verifies that a document's features are those that a model was trained on.
func Match(d *doc.Document, fingerprint string) error {
	if d.Features.Fingerprint != fingerprint {
		return fmt.Errorf("document %q has the features of another model (%s, not %s): give featurize the same model",
			d.ID, d.Features.Fingerprint, fingerprint)
	}
	if len(d.Features.Sentences) != len(d.Graph.Sentences) {
		return fmt.Errorf("document %q has the features of another graph: run featurize again", d.ID)
	}
	return nil
}
