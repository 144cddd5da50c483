package cascade

import (
	"cmp"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/feature"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/linear"
	"github.com/evpipe/evpipe/lib/logistic"
	"github.com/evpipe/evpipe/lib/schema"
)

// Log-odds.
const (
	plausible = -3 // a guess below it is of no interest to later stages
	certain   = 10
)

// stage is one classifier of the cascade.
type stage int

const (
	triggers stage = iota
	entityEdges
	eventEdges
)

var stages = [...]stage{triggers, entityEdges, eventEdges}

func (st stage) classes(s *schema.Schema) int {
	if st == triggers {
		return len(s.Labels)
	}
	return len(s.Roles)
}

// picks returns the part of a graph that the stage predicts.
func (st stage) picks(g *learn.Graph) *[]learn.Pick {
	if st == triggers {
		return &g.Labels
	}
	return &g.Edges
}

// state is a sentence with what the stages so far have guessed.
type state struct {
	*learn.Example
	guessed learn.Graph
}

// best returns the likeliest label of a node among the events, or among the others.
func (st *state) best(s *schema.Schema, node int, event bool) (best learn.Pick, found bool) {
	first, _ := slices.BinarySearchFunc(st.guessed.Labels, node, func(p learn.Pick, node int) int { return p.At - node })
	for _, pick := range st.guessed.Labels[first:] {
		if pick.At != node {
			break
		}
		if (s.Labels[pick.As].Type != nil) == event && pick.Score > plausible && (!found || pick.Score > best.Score) {
			best, found = pick, true
		}
	}
	return best, found
}

// worker is scratch space for one goroutine.
type worker struct {
	schema   *schema.Schema
	sentence *feature.Sentence
	doc      *doc.Document
	mentions [][]graph.Mention

	features []uint32
	classes  []int
	rows     []int32
}

func newWorker(s *schema.Schema) *worker { return &worker{schema: s, sentence: feature.NewSentence()} }

// apply adds a stage's guesses to the state.
func (w *worker) apply(stage stage, t *linear.Table, st *state) {
	var picks []learn.Pick
	scores := make([]float32, t.Width())
	w.each(stage, st, func(at int) {
		clear(scores)
		t.Score(scores, w.features, &w.rows)
		for _, class := range w.classes {
			if scores[class] > learn.HeldOutFloor {
				picks = append(picks, learn.Pick{At: at, As: class, Score: scores[class]})
			}
		}
	})
	*stage.picks(&st.guessed) = append(*stage.picks(&st.guessed), picks...)
	st.guessed.Sort()
}

// each visits what a stage classifies, with w.features and w.classes set.
func (w *worker) each(stage stage, st *state, visit func(at int)) {
	loaded := false
	for node := range st.Nodes {
		if stage == triggers {
			if !st.Nodes[node].IsEntity() {
				w.describeTrigger(st, &st.Nodes[node])
				visit(node)
			}
			continue
		}
		label, isTrigger := st.best(w.schema, node, true)
		if !isTrigger {
			continue
		}
		if !loaded {
			w.load(st.Example)
			loaded = true
		}
		for edge := st.Nodes[node].FirstEdge; edge < st.Nodes[node].EndEdge; edge++ {
			if w.describeEdge(stage, st, label, &st.Edges[edge]) {
				visit(edge)
			}
		}
	}
}

func (w *worker) load(e *learn.Example) {
	if w.doc != e.Doc {
		w.doc, w.mentions = e.Doc, graph.Mentions(e.Doc)
	}
	w.sentence.Load(e.Doc, e.Sentence, w.mentions[e.Sentence])
}

// describeTrigger gives a token's own features, and those of the way to the nearest entity.
func (w *worker) describeTrigger(st *state, n *feature.Node) {
	w.features, w.classes = append(w.features[:0], n.Own...), w.classes[:0]
	for _, edge := range st.Edges[n.FirstEdge:n.EndEdge] {
		if to := &st.Nodes[edge.To]; to.IsEntity() {
			w.features = append(append(w.features, edge.Features...), to.Typing...)
			break
		}
	}
	for _, label := range n.Labels {
		w.classes = append(w.classes, int(label))
	}
}

// describeEdge reports false for an edge that is not the stage's, or can have no role.
func (w *worker) describeEdge(stage stage, st *state, label learn.Pick, edge *feature.Edge) bool {
	to := &st.Nodes[edge.To]
	class, target := to.Class, feature.Guess{Part: feature.Part{Token: to.Token}, P: 1}
	if !to.IsEntity() {
		pick, found := st.best(w.schema, edge.To, stage == eventEdges)
		if !found {
			return false
		}
		class, target = w.schema.Labels[pick.As].Class, w.guess(stage, st, pick)
	} else if stage == eventEdges || class == schema.Unknown {
		return false
	}
	target.Class, w.classes = w.schema.Classes[class], w.classes[:0]
	for _, role := range w.schema.Labels[label.As].Roles {
		if w.schema.Labels[label.As].Owner(role, class) != nil {
			w.classes = append(w.classes, int(role))
		}
	}
	if len(w.classes) == 0 {
		return false
	}
	w.features = append(append(append(w.features[:0], edge.Features...), st.Nodes[edge.From].AsSource...), to.AsTarget...)
	w.features = append(w.features, w.sentence.Stacked(w.guess(stage, st, label), target)...)
	return true
}

// guess describes a labelled token and, to the last stage, its likeliest arguments.
func (w *worker) guess(stage stage, st *state, label learn.Pick) feature.Guess {
	const mostArgs = 2
	probability := func(p learn.Pick) float32 { return logistic.Probability(p.Score) }
	g := feature.Guess{Part: feature.Part{Token: st.Nodes[label.At].Token}, Class: w.schema.Labels[label.As].Name, P: probability(label)}
	if stage != eventEdges {
		return g
	}
	for _, pick := range st.guessed.Edges {
		if edge := &st.Edges[pick.At]; edge.From == label.At && pick.Score > plausible {
			arg := feature.Guess{Part: feature.Part{Role: w.schema.Roles[pick.As], Token: st.Nodes[edge.To].Token}, P: probability(pick)}
			if class := st.Nodes[edge.To].Class; class != schema.Unknown {
				arg.Class = w.schema.Classes[class]
			}
			g.Args = append(g.Args, arg)
		}
	}
	slices.SortStableFunc(g.Args, func(a, b feature.Guess) int { return cmp.Compare(b.P, a.P) })
	g.Args = g.Args[:min(len(g.Args), mostArgs)]
	return g
}
