package em

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// Describe appends a document's proposals for people: each sentence, with the
// triggers and edges that would go and those that would come.
func Describe(buf []byte, d *doc.Document) ([]byte, error) {
	for _, p := range d.Proposal {
		s := &d.Sentences[p.Sentence]
		text := strings.Join(strings.Fields(d.Slice(s.Range().Start, s.Range().End)), " ")
		buf = fmt.Appendf(buf, "%s (score %.2f to %.2f): %s\n", d.ID, p.CurrentScore, p.Score, text)
		before, after := parts(d, s, &d.Graph.Sentences[p.Sentence]), parts(d, s, &p.Graph)
		list := func(sign string, these, others []string) {
			for _, part := range these {
				if !slices.Contains(others, part) {
					buf = fmt.Appendf(buf, "  %s %s\n", sign, part)
				}
			}
		}
		list("-", before, after)
		list("+", after, before)
	}
	return buf, nil
}

func parts(d *doc.Document, s *doc.Sentence, g *doc.SentenceGraph) (list []string) {
	word := func(node int) string {
		token := g.Nodes[node].Token
		return fmt.Sprintf("%q at %d", d.Slice(s.Start[token], s.End[token]), s.Start[token])
	}
	for i, n := range g.Nodes {
		for _, l := range n.Labels {
			list = append(list, l.Type+" "+word(i))
		}
	}
	for _, e := range g.Edges {
		list = append(list, fmt.Sprintf("%s from %s to %s", e.Role, word(e.From), word(e.To)))
	}
	return list
}
