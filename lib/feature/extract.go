package feature

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
	"github.com/evpipe/evpipe/lib/schema"
)

// maxEdges bounds the candidate edges of a sentence, which grow with its square.
const maxEdges = 20000

// Extractor finds and describes candidates.
type Extractor struct {
	schema      *schema.Schema
	set         *Set
	takes       [][]bool // whether a label takes a class in any role
	needsEntity bool
	workers     sync.Pool
}

// NewExtractor returns the extractor of a model.
func NewExtractor(s *schema.Schema, set *Set) (*Extractor, error) {
	if err := set.Lexicon.Check(len(s.Labels)); err != nil {
		return nil, fmt.Errorf("the model's lexicon cannot be used: %w", err)
	}
	x := &Extractor{schema: s, set: set, needsEntity: s.NeedsEntity()}
	for _, l := range s.Labels {
		takes := make([]bool, len(s.Classes))
		for class := range takes {
			takes[class] = slices.ContainsFunc(l.Roles, func(r schema.Role) bool { return l.Owner(r, schema.Class(class)) != nil })
		}
		x.takes = append(x.takes, takes)
	}
	x.workers.New = func() any { return x.newWorker(nil) }
	return x, nil
}

// Stage is the work of featurize. It also merges the labels of a gold graph.
// If the lexicon was fitted on these documents, each is left out of it in turn,
// unless they are so few that little would remain.
func (x *Extractor) Stage(fitted bool) doc.Stage {
	return doc.Stage{
		Needs: doc.EntitiesLayer | doc.SentencesLayer | doc.GraphLayer, Uses: doc.ParserLayer, Writes: doc.FeaturesLayer,
		Run: func(d *doc.Document) error {
			w := x.worker(d, fitted)
			defer x.workers.Put(w)
			return w.run(d, fitted)
		},
	}
}

// worker takes a worker from the pool, and gives it the lexicon for a document.
func (x *Extractor) worker(d *doc.Document, fitted bool) *worker {
	w := x.workers.Get().(*worker)
	if fitted && x.set.isAmple() {
		w.clues.use(x.set.Lexicon.Without(d, x.schema))
	} else {
		w.clues.use(x.set.Lexicon)
	}
	return w
}

// worker is an Extractor's scratch space for one goroutine.
type worker struct {
	*Extractor
	*Sentence
	nodes   []Node
	ids     []uint32 // the memory of the nodes' labels
	firstAt []int    // by token, its first node, or -1
	nextAt  []int    // by node, the next at its token, or -1
	edges   int
	capped  bool

	rows    []int32
	ranges  []doc.Range
	skimmed []skimmed
}

func (x *Extractor) newWorker(n *names) *worker {
	w := &worker{Extractor: x, Sentence: NewSentence()}
	w.names = n
	w.clues.use(x.set.Lexicon)
	for _, l := range x.schema.Labels {
		w.labels = append(w.labels, w.atom(l.Name))
	}
	return w
}

func (w *worker) run(d *doc.Document, fitted bool) error {
	_, screen := d.ParsedBy()
	screened := screen == doc.Partial+" "+w.set.Fingerprint
	if screen != "" && !screened && (screen != doc.Partial || !w.needsEntity) {
		return fmt.Errorf("document %q lacks the sentences that another model had no use for: run a2graph again, with this model or none", d.ID)
	}
	d.Features = &doc.Features{Fingerprint: w.set.Fingerprint, Sentences: make([]doc.Packed, len(d.Sentences))}
	if d.Graph.Source == doc.FromGoldGraph {
		for i := range d.Graph.Sentences {
			w.schema.MergeLabels(&d.Graph.Sentences[i])
		}
		d.Changed |= doc.GraphLayer
	}
	return w.eachSentence(d, !fitted && !screened, func(i int) {
		if w.findNodes(); len(w.nodes) > len(w.Mentions) {
			d.Features.Sentences[i] = slices.Clone(w.describe(w.pack))
			if w.capped {
				d.Cap("candidate edges in a sentence")
			}
		}
	})
}

// eachSentence loads in turn the sentences that can hold an event and, with sift, pass the sieve.
func (w *worker) eachSentence(d *doc.Document, sift bool, visit func(sentence int)) error {
	mentions, err := graph.MentionsOf(d, d.Graph)
	names := d.Names()
	for i := range mentions {
		s := &d.Sentences[i]
		within := names.TakeBefore(s.Range().End)
		if (!w.needsEntity || len(mentions[i]) > 0) && (!sift || w.siftSentence(d, w.tokensOf(s), within)) {
			w.Load(d, i, mentions[i])
			visit(i)
		}
	}
	return err
}

func (w *worker) findNodes() {
	w.nodes, w.ids = w.nodes[:0], w.ids[:0]
	for _, m := range w.Mentions {
		w.nodes = append(w.nodes, Node{Token: m.Token, Class: w.schema.Class(m.Type)})
	}
	w.firstAt = w.firstAt[:0]
	for i := range w.tokens {
		w.firstAt = append(w.firstAt, -1)
		if t := &w.tokens[i]; len(t.clues) > 0 && w.siftTrigger(i) {
			first := len(w.ids)
			for _, clue := range t.clues {
				w.ids = append(w.ids, uint32(clue.Label))
			}
			w.nodes = append(w.nodes, Node{Token: i, Class: schema.Unknown, Labels: w.ids[first:]})
		}
	}
	w.nextAt = w.nextAt[:0]
	for i, n := range w.nodes {
		w.nextAt = append(w.nextAt, w.firstAt[n.Token])
		w.firstAt[n.Token] = i
	}
}

func (w *worker) put(n int) { w.hashes = append(w.hashes, uint32(n)) }

// putList writes what a function adds, after its length.
func (w *worker) putList(add func()) {
	at := len(w.hashes)
	w.put(0)
	add()
	w.hashes[at] = uint32(len(w.hashes) - at - 1)
}

func (w *worker) kind(node int) atom {
	if w.nodes[node].IsEntity() {
		return w.class(node)
	}
	return w.tokens[w.nodes[node].Token].kind
}

func (w *worker) pack() {
	w.edges, w.capped = 0, false
	w.put(len(w.nodes))
	for i := range w.nodes {
		n := &w.nodes[i]
		w.put(n.Token)
		w.put(int(n.Class) + 1)
		w.putList(func() { w.hashes = append(w.hashes, n.Labels...) })
		if n.IsEntity() {
			w.put(0)
			w.put(0)
		} else {
			w.Paths.Search(&w.Tree, n.Token, w.set.MaxPath)
			w.putList(func() { w.addOwn(n.Token) })
			w.putList(func() { w.addAsSource(n.Token) })
		}
		w.putList(func() { w.addAsTarget(n.Token, w.kind(i), n.IsEntity()) })
		w.putList(func() { w.addTyping(n.Token, w.kind(i)) })
		w.packEdges(i)
	}
}

// packEdges writes the edges of a node, nearest first. Near the limit, each
// node gets only its share of what is left.
func (w *worker) packEdges(from int) {
	count := len(w.hashes)
	w.put(0)
	if w.nodes[from].IsEntity() {
		return
	}
	share := (maxEdges - w.edges) / (len(w.nodes) - from)
	for to := range w.targets(from) {
		if !w.siftEdge(from, to) {
			continue
		}
		if int(w.hashes[count]) == share {
			w.capped = true
			return
		}
		w.hashes[count]++
		w.edges++
		w.put(to)
		w.putList(func() { w.addEdge(w.nodes[from].Token, w.nodes[to].Token, w.kind(to), w.nodes[to].IsEntity()) })
	}
}

// targets yields the nodes that one may take as arguments, nearest first. Paths must start at it.
func (w *worker) targets(from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, token := range w.Paths.Reached {
			for to := w.firstAt[token]; to >= 0; to = w.nextAt[to] {
				if to != from && w.mayLink(&w.nodes[from], &w.nodes[to]) && !yield(to) {
					return
				}
			}
		}
	}
}

func (w *worker) mayLink(from, to *Node) bool {
	for _, label := range from.Labels {
		takes := w.takes[label]
		if to.Class != schema.Unknown && takes[to.Class] {
			return true
		}
		for _, id := range to.Labels {
			if takes[w.schema.Labels[id].Class] {
				return true
			}
		}
	}
	return false
}
