package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/graph"
)

// minSightings is how often a merge or a pair of labels must occur to be more than noise.
const minSightings = 2

// tally is a schema in the making.
type tally struct {
	entities, secondary, modifiers map[string]bool
	types                          map[string]*Type
	frames                         map[string]int // the index of a frame in its type
	merges                         map[Merge]int
	follows                        map[following]int
}

// following is a role of a type that bore the number of another.
type following struct {
	*Type
	role, leader string
}

// exceptions counts the events in which the role repeats beyond its leader, and so counts for itself.
func (f following) exceptions() (n int) {
	for _, frame := range f.Frames {
		uses := map[string]int{}
		for _, arg := range frame.Args {
			uses[arg.Role]++
		}
		if uses[f.role] > max(uses[f.leader], 1) {
			n += frame.Count
		}
	}
	return n
}

// Fit learns the schema of parsed documents with gold events. Without merge,
// nested events on one trigger get no label of their own.
func Fit(docs []*doc.Document, merge bool) (*Schema, error) {
	t := tally{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]*Type{}, map[string]int{}, map[Merge]int{}, map[following]int{}}
	projections := make([]*graph.Projection, len(docs))
	for i, d := range docs {
		t.addEvents(d)
		projections[i] = graph.Project(d)
		t.addProjection(d, projections[i])
	}
	if len(t.types) == 0 {
		return nil, errors.New("there are no annotated events to learn from")
	}
	s := &Schema{Entities: sortedKeys(t.entities), Secondary: sortedKeys(t.secondary), Modifiers: sortedKeys(t.modifiers)}
	for _, name := range sortedKeys(t.types) {
		slices.SortStableFunc(t.types[name].Frames, func(a, b Frame) int { return b.Count - a.Count })
		s.Types = append(s.Types, t.types[name])
	}
	for f, n := range t.follows {
		if n > f.exceptions() && f.leader > f.Follows[f.role] { // the last condition only breaks ties
			f.Follows[f.role] = f.leader
		}
	}
	if merge {
		s.Merges = frequent(t.merges, func(m Merge) string { return m.Name() + m.Role })
	}
	s.Pairs = s.findPairs(projections)
	return s, s.Prepare()
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// frequent lists the keys that were seen often enough, the commonest first.
func frequent[K comparable](counts map[K]int, name func(K) string) []K {
	maps.DeleteFunc(counts, func(_ K, n int) bool { return n < minSightings })
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(name(a), name(b)))
	})
}

type filler struct {
	class     string
	start     int
	secondary bool
}

func (t *tally) addEvents(d *doc.Document) {
	fillers := map[string]filler{}
	for _, e := range d.Entities {
		fillers[e.ID] = filler{e.Type, e.Start, e.Secondary}
		if !e.Secondary {
			t.entities[e.Type] = true
		}
	}
	for _, e := range d.Gold.Entities {
		fillers[e.ID] = filler{e.Type, e.Start, true}
	}
	for _, e := range d.Gold.Events {
		fillers[e.ID] = filler{e.Type, e.Trigger.Start, false}
	}
	for i := range d.Gold.Events {
		t.addEvent(&d.Gold.Events[i], fillers)
	}
}

func (t *tally) addEvent(e *doc.Event, fillers map[string]filler) {
	typ := t.types[e.Type]
	if typ == nil {
		typ = &Type{Name: e.Type, Follows: map[string]string{}, Neighbours: map[string]int{}, Linked: map[string]map[string]int{}}
		t.types[e.Type] = typ
	}
	for _, m := range e.Modifiers {
		t.modifiers[m] = true
	}
	frame := Frame{Args: []Arg{}}
	for _, arg := range slices.SortedStableFunc(slices.Values(e.Args), func(a, b doc.Arg) int { return fillers[a.Ref].start - fillers[b.Ref].start }) {
		f := fillers[arg.Ref]
		frame.Args = append(frame.Args, Arg{arg.Role, f.class})
		if f.start < e.Trigger.Start {
			frame.Before++
		}
		if f.secondary {
			t.secondary[f.class] = true
		}
		if leader := numberedAfter(arg, e.Args); leader != "" {
			t.follows[following{typ, arg.Role, leader}]++
		}
	}
	key := fmt.Sprintf("%q%q%d", e.Type, frame.Args, frame.Before)
	if _, known := t.frames[key]; !known {
		t.frames[key] = len(typ.Frames)
		typ.Frames = append(typ.Frames, frame)
	}
	typ.Frames[t.frames[key]].Count++
}

// numberedAfter returns the role whose number an argument bears, if its own
// role does not occur often enough to explain that number.
func numberedAfter(arg doc.Arg, args []doc.Arg) string {
	count := func(role string) (n int) {
		for _, a := range args {
			if a.Role == role {
				n++
			}
		}
		return n
	}
	for _, other := range args {
		if other.N == arg.N && count(arg.Role) < arg.N && count(other.Role) >= arg.N {
			return other.Role
		}
	}
	return ""
}

func (t *tally) addProjection(d *doc.Document, p *graph.Projection) {
	mentions := graph.Mentions(d)
	type use struct {
		sentence, node int
		typ            string
		link           graph.Link
	}
	seen := map[use]bool{}
	first := func(u use) bool { known := seen[u]; seen[u] = true; return !known }
	for _, e := range p.Events {
		typ := t.types[e.Type]
		if first(use{e.Sentence, e.Node, e.Type, graph.Link{}}) {
			for i, node := range p.Graph.Sentences[e.Sentence].Nodes {
				if node.Entity != "" {
					typ.Neighbours[mentions[e.Sentence][i].Type]++
				} else if i != e.Node {
					for _, l := range node.Labels {
						typ.Neighbours[l.Type]++
					}
				}
			}
		}
		for _, link := range e.Links {
			switch {
			case !first(use{e.Sentence, e.Node, e.Type, link}):
			case link.Node != e.Node:
				if typ.Linked[link.Role] == nil {
					typ.Linked[link.Role] = map[string]int{}
				}
				typ.Linked[link.Role][link.Class]++
			case link.Class != e.Type && !t.secondary[link.Class]:
				t.merges[Merge{e.Type, link.Role, link.Class}]++
			}
		}
	}
}

func (s *Schema) findPairs(projections []*graph.Projection) [][2]string {
	counts := map[[2]string]int{}
	for _, p := range projections {
		for i := range p.Graph.Sentences {
			s.MergeLabels(&p.Graph.Sentences[i])
			for _, node := range p.Graph.Sentences[i].Nodes {
				if l := node.Labels; len(l) == 2 {
					counts[[2]string{min(l[0].Type, l[1].Type), max(l[0].Type, l[1].Type)}]++
				}
			}
		}
	}
	return frequent(counts, func(pair [2]string) string { return pair[0] + " " + pair[1] })
}
