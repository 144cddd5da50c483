package feature

import (
	"fmt"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/lexicon"
)

// Explain appends, for people, the features of each candidate trigger that is
// spelled like word and those of its edges. The document must have the layers
// that Stage needs.
func (x *Extractor) Explain(buf []byte, d *doc.Document, word string) ([]byte, error) {
	names := &names{map[atom]string{}, map[uint32]string{}}
	if err := x.newWorker(names).run(d, false); err != nil {
		return nil, err
	}
	show := func(lists ...[]uint32) {
		for _, features := range lists {
			for _, f := range features {
				buf = fmt.Appendf(buf, "\t%s\n", names.features[f])
			}
		}
	}
	var c Candidates
	for i, packed := range d.Features.Sentences {
		if err := c.Unpack(packed, &d.Graph.Sentences[i], x.schema); err != nil {
			return nil, err
		}
		s := &d.Sentences[i]
		text := func(n *Node) string { return d.Slice(s.Start[n.Token], s.End[n.Token]) }
		for _, n := range c.Nodes {
			if n.IsEntity() || lexicon.Normal(text(&n)) != lexicon.Normal(word) {
				continue
			}
			var labels []string
			for _, id := range n.Labels {
				labels = append(labels, x.schema.Labels[id].Name)
			}
			buf = fmt.Appendf(buf, "%s: trigger %q at %d, for %s\n", d.ID, text(&n), s.Start[n.Token], strings.Join(labels, ", "))
			show(n.Own)
			for _, e := range c.Edges[n.FirstEdge:n.EndEdge] {
				to := &c.Nodes[e.To]
				buf = fmt.Appendf(buf, "%s: edge from %q to %q at %d\n", d.ID, text(&n), text(to), s.Start[to.Token])
				show(e.Features, n.AsSource, to.AsTarget, to.Typing)
			}
		}
	}
	return buf, nil
}
