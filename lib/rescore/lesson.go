package rescore

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// maxNodes bounds the sentences whose edges are all asked about, as those grow with its square.
const maxNodes = 60

// maxPath is the longest path of an edge that is asked about.
const maxPath = 6

// lesson is a sentence with questions and their answers.
type lesson struct {
	doc       int
	words     []word
	questions []answered
}

// answered is a question with the range of outputs that it is about, and those that are true.
type answered struct {
	question
	first, end int
	truths     []int
}

// lessonsOf asks for the label of every word, and about every edge among the
// nodes that are gold or that the learner took for likely.
func lessonsOf(docs []*doc.Document, s *schema.Schema, vocabulary *vocabulary) ([]*lesson, error) {
	var lessons []*lesson
	sentence, needsEntity := feature.NewSentence(), s.NeedsEntity()
	for n, d := range docs {
		mentions, err := graph.MentionsOf(d, d.Graph)
		if err != nil {
			return nil, &doc.BadInput{Where: d.Origin, Err: err}
		}
		for i := range d.Sentences {
			if !needsEntity || len(mentions[i]) > 0 {
				r := reader{Sentence: sentence, vocabulary: vocabulary}
				r.load(d, i, mentions[i])
				g := withNodesOf(d.Graph.Sentences[i], &d.HeldOut.Sentences[i])
				lessons = append(lessons, &lesson{n, r.words, append(r.labelQuestions(&g, s), r.edgeQuestions(&g, s)...)})
			}
		}
	}
	return lessons, nil
}

// withNodesOf adds to a gold graph, unlabelled, the tokens that another has.
func withNodesOf(g doc.SentenceGraph, other *doc.SentenceGraph) doc.SentenceGraph {
	for _, n := range other.Nodes {
		if n.Entity == "" && g.LabelledAt(n.Token) < 0 {
			g.Nodes = append(slices.Clip(g.Nodes), doc.Node{Token: n.Token})
		}
	}
	return g
}

func (r *reader) labelQuestions(g *doc.SentenceGraph, s *schema.Schema) (list []answered) {
	for token := range r.Len() {
		if r.InEntity(token) || r.Dep[token] == "punct" {
			continue
		}
		q := answered{question: r.askLabel(token), end: len(s.Labels)}
		if node := g.LabelledAt(token); node >= 0 {
			for _, l := range g.Nodes[node].Labels {
				if label := s.Label(l.Type); label != nil {
					q.truths = append(q.truths, label.ID)
				}
			}
		}
		list = append(list, q)
	}
	return list
}

func (r *reader) edgeQuestions(g *doc.SentenceGraph, s *schema.Schema) (list []answered) {
	for from := len(r.Mentions); from < len(g.Nodes) && len(g.Nodes) <= maxNodes; from++ {
		for to := range g.Nodes {
			if length := r.From(g.Nodes[from].Token).Length(g.Nodes[to].Token); to == from || length < 0 || length > maxPath {
				continue
			}
			q := answered{question: r.askEdge(g, from, to), first: len(s.Labels), end: outputs(s)}
			for _, e := range g.Edges {
				if role := s.Role(e.Role); e.From == from && e.To == to && role != schema.Unknown {
					q.truths = append(q.truths, roleOutput(s, role))
				}
			}
			list = append(list, q)
		}
	}
	return list
}
