package doc

import (
	"errors"
	"fmt"
	"slices"
)

func (d *Document) checkInnerLayers() error {
	end := 0
	for i := range d.Sentences {
		s := &d.Sentences[i]
		if err := s.check(end, d.Offsets().Len()); err != nil {
			return fmt.Errorf("sentence %d: %w", i+1, err)
		}
		end = s.Range().End
	}
	for _, g := range []*Graph{d.Graph, d.HeldOut} {
		if g == nil {
			continue
		}
		if d.Sentences != nil && len(g.Sentences) != len(d.Sentences) {
			return fmt.Errorf("the graph has %d sentences and the document %d: run a2graph again", len(g.Sentences), len(d.Sentences))
		}
		for i := range g.Sentences {
			if err := d.checkGraph(i, &g.Sentences[i]); err != nil {
				return err
			}
		}
	}
	for i := range d.History {
		if err := d.checkGraph(d.History[i].Sentence, &d.History[i].Original); err != nil {
			return fmt.Errorf("history: %w", err)
		}
	}
	for i := range d.Proposal {
		if err := d.checkGraph(d.Proposal[i].Sentence, &d.Proposal[i].Graph); err != nil {
			return fmt.Errorf("proposal: %w", err)
		}
	}
	return nil
}

// check verifies a sentence that must lie between two offsets.
func (s *Sentence) check(from, to int) error {
	n := s.Len()
	if n == 0 || len(s.End) != n || len(s.Lemma) != n || len(s.Tag) != n || len(s.Head) != n || len(s.Dep) != n {
		return errors.New("start, end, lemma, tag, head and dep must be arrays of one length, and not empty")
	}
	for i := range n {
		if s.Start[i] < from || s.End[i] <= s.Start[i] || s.End[i] > to {
			return fmt.Errorf("token %d at %d-%d is empty, out of order or outside the text", i, s.Start[i], s.End[i])
		}
		from = s.End[i]
		if s.Head[i] < Root || s.Head[i] >= n {
			return fmt.Errorf("token %d has head %d: heads count from 0, and the root's is -1", i, s.Head[i])
		}
	}
	reachedFrom := make([]int, n)
	for i := range n {
		t := i
		for ; t != Root && reachedFrom[t] == 0; t = s.Head[t] {
			reachedFrom[t] = i + 1
		}
		if t != Root && reachedFrom[t] == i+1 {
			return fmt.Errorf("token %d depends on itself: heads count from 0, and the root's is -1", t)
		}
	}
	return nil
}

func improper(p float32) bool { return p <= 0 || p > 1 }

func (d *Document) checkGraph(sentence int, g *SentenceGraph) error {
	count := len(d.Sentences)
	if d.Sentences == nil && d.Graph != nil {
		count = len(d.Graph.Sentences)
	}
	if (d.Sentences != nil || d.Graph != nil) && (sentence < 0 || sentence >= count) {
		return fmt.Errorf("there is no sentence %d", sentence+1)
	}
	for i, n := range g.Nodes {
		if n.Token < 0 || d.Sentences != nil && n.Token >= d.Sentences[sentence].Len() {
			return fmt.Errorf("graph of sentence %d: there is no token %d", sentence+1, n.Token)
		}
		if n.Entity != "" && (len(n.Labels) > 0 || i > 0 && g.Nodes[i-1].Entity == "") {
			return fmt.Errorf("graph of sentence %d: entity nodes come first, and have no labels", sentence+1)
		}
	}
	if slices.ContainsFunc(g.Edges, func(e Edge) bool { return improper(e.P) }) || slices.ContainsFunc(g.Nodes, func(n Node) bool {
		return slices.ContainsFunc(n.Labels, func(l Label) bool { return improper(l.P) })
	}) {
		return fmt.Errorf(`graph of sentence %d: each label and edge needs a "p" above 0 and at most 1`, sentence+1)
	}
	for _, e := range g.Edges {
		if min(e.From, e.To) < 0 || max(e.From, e.To) >= len(g.Nodes) || g.Nodes[e.From].Entity != "" {
			return fmt.Errorf("graph of sentence %d: edge %d-%d does not lead from a trigger to a node", sentence+1, e.From, e.To)
		}
	}
	return nil
}
