// Package tree turns a dependency parse into collapsed dependencies, and finds
// the shortest paths between tokens.
//
// Collapsing adds short cuts and removes nothing: a preposition is folded into
// the label of an arc to its object, and arcs are passed on to conjuncts,
// appositions and the nouns that relative pronouns stand for.
package tree

import (
	"slices"
	"strings"

	"github.com/evpipe/evpipe/lib/doc"
)

// None stands for no token or no arc.
const None = -1

// Arc is a dependency as seen from one of its two tokens.
type Arc struct {
	From, To int32
	Prep     int32 // the preposition that is folded into the arc, or None
	Up       bool  // To is the governor
	Dep      string
}

// Tree holds the arcs of one sentence. It may be reused for the next.
type Tree struct {
	// Arcs are grouped by their From token, short cuts first.
	Arcs []Arc

	first    []int32 // where each token's arcs begin
	links    []Arc   // each dependency once, from its governor
	subject  []int32
	twin     []int32 // the first of a token's conjuncts and appositions
	nextTwin []int32
}

// Build makes t the tree of a sentence.
func (t *Tree) Build(s *doc.Sentence) {
	t.links = t.links[:0]
	t.findTwins(s)
	t.shareSubjects(s)
	for i, head := range s.Head {
		if isTwin(s.Dep[i]) || head == doc.Root {
			continue
		}
		if governor := prepositionGovernor(s, i); governor != doc.Root {
			t.link(Arc{From: int32(governor), To: int32(i), Prep: int32(head), Dep: "prep"})
		}
	}
	for i, head := range s.Head {
		if head == doc.Root {
			continue
		}
		arc := Arc{From: int32(head), To: int32(i), Prep: None, Dep: s.Dep[i]}
		if isTwin(arc.Dep) {
			t.links = append(t.links, arc)
		} else {
			t.link(arc)
		}
	}
	t.index(s.Len())
}

// Around returns the range of Arcs that leave a token.
func (t *Tree) Around(token int) (first, end int) { return int(t.first[token]), int(t.first[token+1]) }

// isTwin reports whether a dependent plays the same part as its governor.
func isTwin(dep string) bool { return dep == "conj" || dep == "appos" || dep == "abbrev" }

func (t *Tree) findTwins(s *doc.Sentence) {
	t.twin, t.nextTwin = filled(t.twin, s.Len(), None), filled(t.nextTwin, s.Len(), None)
	for i := s.Len() - 1; i >= 0; i-- {
		if head := s.Head[i]; head != doc.Root && isTwin(s.Dep[i]) {
			t.twin[head], t.nextTwin[i] = int32(i), t.twin[head]
		}
	}
}

// link adds a dependency, and its like for every twin of the dependent.
func (t *Tree) link(arc Arc) {
	if arc.From != arc.To {
		t.links = append(t.links, arc)
	}
	for twin := t.twin[arc.To]; twin != None; twin = t.nextTwin[twin] {
		arc.To = twin
		t.link(arc)
	}
}

// prepositionGovernor returns what the preposition whose object is token i
// modifies, or doc.Root if i is no such object.
func prepositionGovernor(s *doc.Sentence, i int) int {
	if s.Dep[i] != "pobj" && s.Dep[i] != "pcomp" {
		return doc.Root
	}
	prep := s.Head[i]
	if s.Dep[prep] == "conj" && s.Head[prep] != doc.Root {
		prep = s.Head[prep]
	}
	return s.Head[prep]
}

// shareSubjects links a verb to the subject that it leaves unsaid, or says with
// a relative pronoun.
func (t *Tree) shareSubjects(s *doc.Sentence) {
	t.subject = filled(t.subject, s.Len(), None)
	for i, verb := range s.Head {
		if verb == doc.Root {
			continue
		}
		argument := int32(i)
		if strings.HasPrefix(s.Tag[i], "W") && s.Dep[verb] == "rcmod" && s.Head[verb] != doc.Root && s.Dep[i] != "advmod" {
			argument = int32(s.Head[verb])
			t.links = append(t.links, Arc{From: int32(verb), To: argument, Prep: None, Dep: s.Dep[i]})
		}
		if strings.HasPrefix(s.Dep[i], "nsubj") {
			t.subject[verb] = argument
		}
	}
	for i, head := range s.Head {
		if head == doc.Root || t.subject[i] != None || t.subject[head] == None || s.Dep[i] != "conj" && s.Dep[i] != "xcomp" {
			continue
		}
		dep := "nsubj"
		if s.Tag[i] == "VBN" {
			dep = "nsubjpass"
		}
		t.subject[i] = t.subject[head]
		t.link(Arc{From: int32(i), To: t.subject[i], Prep: None, Dep: dep})
	}
}

// index lists each link under both of its tokens.
func (t *Tree) index(tokens int) {
	next := filled(t.first, tokens+2, 0)
	for _, l := range t.links {
		next[l.From+2]++
		next[l.To+2]++
	}
	for i := 2; i < len(next); i++ {
		next[i] += next[i-1]
	}
	t.Arcs = slices.Grow(t.Arcs[:0], 2*len(t.links))[:2*len(t.links)]
	for _, l := range t.links {
		t.Arcs[next[l.From+1]] = l
		next[l.From+1]++
		t.Arcs[next[l.To+1]] = Arc{From: l.To, To: l.From, Prep: l.Prep, Up: true, Dep: l.Dep}
		next[l.To+1]++
	}
	t.first = next
}

func filled(s []int32, n int, value int32) []int32 {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = value
	}
	return s
}
