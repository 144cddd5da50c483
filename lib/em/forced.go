package em

import (
	"cmp"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
)

// maxChanges bounds the work on one sentence.
const maxChanges = 20

// rated is a graph as the model sees it.
type rated struct {
	doc.SentenceGraph
	// within and beyond count the labels and edges that the model can express,
	// and those that it cannot. The score is that of the former.
	within, beyond int
	score          float32 // with the bonus
}

func (s *search) rate(g doc.SentenceGraph) rated {
	picks := s.example.Import(&g, s.Schema)
	reached, score := s.scorer.Score(&picks)
	within := len(reached.Labels) + len(reached.Edges)
	return rated{g, within, len(triggers(&g)) + len(g.Edges) - within, score + s.Bonus*float32(within)}
}

// improves reports whether a graph lets the model learn more of the gold than
// another or else scores more. Hiding an unlikely part from the model is no gain.
func (r rated) improves(on rated) bool {
	return r.beyond < on.beyond && r.within > on.within || r.beyond <= on.beyond && r.score > on.score
}

// climb searches for the best graph that encodes the annotated events. It makes,
// again and again, the single change that scores most and keeps those events.
func (s *search) climb(start rated) (best rated, changed bool) {
	s.encoder.load(s.example.Sentence)
	want := s.encoder.events(original(s.example.Doc, s.example.Sentence))
	best = start
	for range maxChanges {
		var better []rated
		consider := func(g doc.SentenceGraph) {
			if next := s.rate(g); next.improves(best) {
				better = append(better, next)
			}
		}
		s.changeTriggers(best.SentenceGraph, consider)
		s.changeEdges(best.SentenceGraph, consider)
		slices.SortStableFunc(better, func(a, b rated) int { return cmp.Compare(b.score, a.score) })
		i := slices.IndexFunc(better, func(r rated) bool { return slices.Equal(want, s.encoder.events(&r.SentenceGraph)) })
		if i < 0 {
			break
		}
		best, changed = better[i], true
	}
	return best, changed
}

// changeTriggers visits the graphs in which one trigger has been moved or copied.
func (s *search) changeTriggers(g doc.SentenceGraph, visit func(doc.SentenceGraph)) {
	for i, node := range g.Nodes {
		if len(node.Labels) == 0 {
			continue
		}
		for _, token := range s.places(node.Labels[0].Type) {
			if g.LabelledAt(token) >= 0 {
				continue
			}
			moved := slices.Clone(g.Nodes)
			moved[i].Token = token
			visit(doc.SentenceGraph{Nodes: moved, Edges: g.Edges})
			visit(withCopy(g, i, token))
		}
	}
}

// places lists the tokens that may have a label: the annotated words of the
// original triggers with it, up to Beta tokens from their heads. A model that
// learns triggers beside those words loses more than it gains.
func (s *search) places(label string) (tokens []int) {
	d, sentence := s.example.Doc, s.example.Sentence
	for _, head := range triggers(original(d, sentence)) {
		if head.label != label {
			continue
		}
		for _, words := range s.annotated[graph.Place{Sentence: sentence, Token: head.token}] {
			for token, end := graph.Tokens(&d.Sentences[sentence], words.Start, words.End); token < end; token++ {
				if head.within(trigger{label, token}, s.Beta) && !slices.Contains(tokens, token) {
					tokens = append(tokens, token)
				}
			}
		}
	}
	return tokens
}

// triggersByHead indexes the annotated triggers of a document.
func triggersByHead(d *doc.Document) map[graph.Place][]doc.Span {
	spans := map[graph.Place][]doc.Span{}
	for _, e := range d.Gold.Events {
		if head, ok := graph.Head(d, e.Trigger.Span); ok {
			spans[head] = append(spans[head], e.Trigger.Span)
		}
	}
	return spans
}

// withCopy returns a graph in which another token has the labels and edges of a node too.
func withCopy(g doc.SentenceGraph, node, token int) doc.SentenceGraph {
	edges := slices.Clone(g.Edges)
	for _, e := range g.Edges {
		switch node {
		case e.From:
			e.From = len(g.Nodes)
		case e.To:
			e.To = len(g.Nodes)
		default:
			continue
		}
		edges = append(edges, e)
	}
	return doc.SentenceGraph{Nodes: append(slices.Clone(g.Nodes), doc.Node{Token: token, Labels: g.Nodes[node].Labels}), Edges: edges}
}

// changeEdges visits the graphs in which one edge has been removed, redirected
// to a node that may say the same, or copied to an Equiv partner.
func (s *search) changeEdges(g doc.SentenceGraph, visit func(doc.SentenceGraph)) {
	with := func(edges ...[]doc.Edge) { visit(doc.SentenceGraph{Nodes: g.Nodes, Edges: slices.Concat(edges...)}) }
	for i, e := range g.Edges {
		with(g.Edges[:i], g.Edges[i+1:])
		for to := range g.Nodes {
			taken := slices.ContainsFunc(g.Edges, func(other doc.Edge) bool { return other.From == e.From && other.To == to })
			if to != e.From && !taken && s.alike(g, to, e.To) {
				added := []doc.Edge{{From: e.From, To: to, Role: e.Role, P: e.P}}
				with(g.Edges[:i], added, g.Edges[i+1:])
				if g.Nodes[to].Entity != "" {
					with(g.Edges, added)
				}
			}
		}
	}
}

// alike reports whether two nodes are Equiv partners, or both have labels.
func (s *search) alike(g doc.SentenceGraph, a, b int) bool {
	if g.Nodes[a].Entity == "" || g.Nodes[b].Entity == "" {
		return g.Nodes[a].Entity == g.Nodes[b].Entity
	}
	return s.encoder.entity(a) == s.encoder.entity(b)
}
