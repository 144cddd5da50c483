package network

import (
	"slices"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
)

// MaxPairs is the most edges that one event may give. It keeps an event that
// lists a thousand genes from giving half a million.
const MaxPairs = 1000

// stance is how firmly a text says something. Through nesting the weakest wins.
type stance int

const (
	asserted stance = iota
	speculated
	negated
)

func stanceOf(e *doc.Event) stance {
	switch {
	case slices.Contains(e.Modifiers, view.Negation):
		return negated
	case slices.Contains(e.Modifiers, view.Speculation):
		return speculated
	}
	return asserted
}

// mention is a node as one place in a text names it.
type mention struct{ key, id, name, class string }

// end is a thing at the bottom of an argument, with what the events on the way make of it.
type end struct {
	mention
	sign    sign
	process string // the type of the outermost event on the way that is no regulation
	stance  stance
}

// claim is what one sentence says about one edge.
type claim struct {
	cause, target mention
	relation
	stance   stance
	score    float32
	sentence int
	quote    string
}

// relation is what an edge says, apart from its nodes.
type relation struct {
	effect, process string
	directed        bool
}

// Claims are those of one document.
type Claims struct {
	document string
	claims   []claim
	// Capped is whether an event gave more than MaxPairs edges.
	Capped bool
}

type reader struct {
	*view.View
	Claims
	ends       map[side][]end
	containers map[string][]*doc.Event
	stances    map[*doc.Event]stance
}

type side struct {
	ref     string
	isCause bool
}

// Read finds the claims of a document.
func Read(d *doc.Document) *Claims {
	r := reader{View: view.Of(d), Claims: Claims{document: d.ID}, ends: map[side][]end{}}
	r.containers, r.stances = r.Containers(), map[*doc.Event]stance{}
	for i, s := range r.EventSentences() {
		for _, e := range s.Events {
			from := len(r.claims)
			r.event(e)
			if from < len(r.claims) {
				quote := r.Quote(s, e)
				for j := from; j < len(r.claims); j++ {
					r.claims[j].score, r.claims[j].sentence, r.claims[j].quote = e.Score, i, quote
				}
			}
		}
	}
	return &r.Claims
}

// stanceInContext is no firmer than that of the events around: "A did not
// induce the binding of B to C" is no support for the binding.
func (r *reader) stanceInContext(e *doc.Event) stance {
	s, known := r.stances[e]
	if known {
		return s
	}
	if containers := r.containers[e.ID]; containers != nil {
		s = negated
		for _, outer := range containers {
			s = min(s, r.stanceInContext(outer))
		}
	}
	r.stances[e] = max(s, stanceOf(e))
	return r.stances[e]
}

func (r *reader) event(e *doc.Event) {
	agents, patients := sides(e)
	own, isRegulation := signOf(e.Type)
	targets, room := r.endsOf(patients, false), MaxPairs
	add := func(cause, target end, rel relation) bool {
		if room--; room < 0 {
			r.Capped = true
			return false
		}
		r.claims = append(r.claims, claim{cause: cause.mention, target: target.mention, relation: rel, stance: max(r.stanceInContext(e), cause.stance, target.stance)})
		return true
	}
	for _, cause := range r.endsOf(agents, true) {
		for _, target := range targets {
			rel := relation{effect: e.Type, process: target.process, directed: true}
			if isRegulation {
				rel.effect = (cause.sign * own * target.sign).String()
			}
			if !add(cause, target, rel) {
				return
			}
		}
	}
	if len(patients) < 2 || isRegulation {
		return
	}
	for i, a := range patients { // they take part together, as in a binding
		for _, b := range patients[i+1:] {
			for _, one := range r.endsAt(side{a.Ref, false}) {
				for _, other := range r.endsAt(side{b.Ref, false}) {
					pair := [2]end{one, other}
					if one.key > other.key {
						pair = [2]end{other, one}
					}
					if !add(pair[0], pair[1], relation{effect: e.Type}) {
						return
					}
				}
			}
		}
	}
}

// endsOf lists the distinct ends of some arguments.
func (r *reader) endsOf(args []doc.Arg, isCause bool) (ends []end) {
	seen := map[end]bool{}
	for _, a := range args {
		for _, e := range r.endsAt(side{a.Ref, isCause}) {
			if len(ends) == MaxPairs {
				r.Capped = true
				return ends
			}
			if !seen[e] {
				seen[e], ends = true, append(ends, e)
			}
		}
	}
	return ends
}

func (r *reader) endsAt(s side) []end {
	ends, known := r.ends[s]
	if known {
		return ends
	}
	if e := r.Event(s.ref); e != nil {
		ends = r.through(e, s.isCause)
	} else {
		for _, m := range mentionsOf(r.Entity(s.ref)) {
			ends = append(ends, end{mention: m, sign: increases})
		}
	}
	r.ends[s] = ends
	return ends
}

// through follows an inner event down to what it acts on.
func (r *reader) through(e *doc.Event, isCause bool) []end {
	agents, patients := sides(e)
	factor, isRegulation := signOf(e.Type)
	switch {
	case isCause && !isRegulation && agents != nil && mentions(agents[0].Role, "instrument"):
		patients, factor = agents, increases // "treatment of cells with A" stands for A
	case patients == nil:
		return []end{{mention: byName(e.Trigger.Text, e.Type), sign: increases, stance: stanceOf(e)}} // as "angiogenesis"
	case isCause && !isRegulation:
		factor = supplyOf(e.Type)
	case !isRegulation:
		factor = increases
	}
	ends := r.endsOf(patients, isCause)
	for i := range ends {
		ends[i].sign *= factor
		ends[i].stance = max(ends[i].stance, stanceOf(e))
		if !isRegulation {
			ends[i].process = e.Type
		}
	}
	return ends
}

// mentionsOf gives a node for each identifier from one database, Entrez Gene if
// it can: a mention such as "SOD1 and 2" has two, and one gene may be in several.
func mentionsOf(e *doc.Entity) (all []mention) {
	named := byName(e.Text, e.Type)
	if len(e.Refs) == 0 {
		return []mention{named}
	}
	database := func(ref string) string { return ref[:strings.IndexByte(ref, ':')+1] }
	chosen := e.Refs[max(0, slices.IndexFunc(e.Refs, func(ref string) bool { return database(ref) == "NCBIGene:" }))]
	for _, ref := range e.Refs {
		if database(ref) == database(chosen) {
			all = append(all, mention{key: "id " + ref, id: ref, name: named.name, class: e.Type})
		}
	}
	return all
}

func byName(text, class string) mention {
	name := view.OneLine(text)
	return mention{key: "name " + strings.ToLower(name), name: name, class: class}
}
