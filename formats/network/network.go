// Package network sums events up as a table of edges for Cytoscape: cause,
// effect and target, with counts and evidence.
package network

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/view"
)

const header = "cause\teffect\ttarget\tprocess\tdirected\tsupport\tspeculated\tnegated\tdocuments\tscore\t" +
	"cause_id\ttarget_id\tcause_type\ttarget_type\tsources\tevidence\n"

// maxSources is how many documents an edge names.
const maxSources = 10

// Network gathers claims. Its size goes by its edges, not by the documents.
type Network struct {
	nodes     map[string]*node
	edges     map[edgeKey]*edge
	documents int
}

type node struct {
	id, class string
	names     map[string]int
	label     string
}

type edgeKey struct {
	cause, target *node
	relation
}

type edge struct {
	edgeKey
	sentences [negated + 1]int // by stance
	last      [negated + 1]place
	documents int // that do not negate it
	lastRead  int // the last of those
	sources   []string
	best      evidence
}

type place struct{ document, sentence int }

type evidence struct {
	stance          stance
	score           float32
	document, quote string
}

// New returns an empty network.
func New() *Network { return &Network{nodes: map[string]*node{}, edges: map[edgeKey]*edge{}} }

// Add counts the claims of the next document.
func (n *Network) Add(c *Claims) {
	n.documents++
	for _, claim := range c.claims {
		key := edgeKey{n.node(claim.cause), n.node(claim.target), claim.relation}
		e := n.edges[key]
		if e == nil {
			e = &edge{edgeKey: key, best: evidence{stance: negated}}
			n.edges[key] = e
		}
		if here := (place{n.documents, claim.sentence}); e.last[claim.stance] != here {
			e.last[claim.stance] = here
			e.sentences[claim.stance]++
		}
		if claim.stance == negated {
			continue
		}
		if e.lastRead != n.documents {
			e.lastRead = n.documents
			if e.documents++; e.documents <= maxSources {
				e.sources = append(e.sources, strings.Clone(c.document))
			}
		}
		if claim.stance < e.best.stance || claim.stance == e.best.stance && claim.score > e.best.score {
			e.best = evidence{claim.stance, claim.score, strings.Clone(c.document), strings.Clone(claim.quote)}
		}
	}
}

// node copies what it keeps, which would otherwise hold a whole text in memory.
func (n *Network) node(m mention) *node {
	found := n.nodes[m.key]
	if found == nil {
		found = &node{id: strings.Clone(m.id), class: strings.Clone(m.class), names: map[string]int{}}
		n.nodes[m.key] = found
	}
	found.names[strings.Clone(m.name)]++
	return found
}

// label gives each node its commonest name. Cytoscape joins nodes by their
// labels, so one that two nodes would share gets the identifier added.
func (n *Network) label() {
	uses := map[string]int{}
	for _, v := range n.nodes {
		v.label = slices.MaxFunc(slices.Sorted(maps.Keys(v.names)), func(a, b string) int { return v.names[a] - v.names[b] })
		uses[v.label]++
	}
	for _, v := range n.nodes {
		if uses[v.label] > 1 && v.id != "" {
			v.label += " (" + v.id + ")"
		}
	}
}

// Write writes the edges, best supported first. One that is only ever negated is no edge.
func (n *Network) Write(w io.Writer) error {
	n.label()
	edges := slices.DeleteFunc(slices.Collect(maps.Values(n.edges)), func(e *edge) bool { return e.documents == 0 })
	slices.SortFunc(edges, func(a, b *edge) int {
		return cmp.Or(b.sentences[asserted]-a.sentences[asserted], cmp.Compare(b.best.score, a.best.score),
			cmp.Compare(a.cause.label, b.cause.label), cmp.Compare(a.target.label, b.target.label),
			cmp.Compare(a.effect, b.effect), cmp.Compare(a.process, b.process),
			cmp.Compare(strconv.FormatBool(a.directed), strconv.FormatBool(b.directed)))
	})
	_, err := io.WriteString(w, header)
	var row []byte
	for _, e := range edges {
		if err != nil {
			break
		}
		row = view.AppendRow(row[:0], e.cause.label, e.effect, e.target.label, e.process, strconv.FormatBool(e.directed),
			strconv.Itoa(e.sentences[asserted]), strconv.Itoa(e.sentences[speculated]), strconv.Itoa(e.sentences[negated]),
			strconv.Itoa(e.documents), view.Score(e.best.score), e.cause.id, e.target.id, e.cause.class, e.target.class,
			strings.Join(e.sources, "; "), e.best.quote+" ["+e.best.document+"]")
		_, err = w.Write(row)
	}
	return err
}
