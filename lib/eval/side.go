package eval

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// node is an entity or an event, with its references resolved.
type node struct {
	id, typ string
	span    doc.Span  // of an event, its trigger
	wide    doc.Range // where an approximate answer may lie

	given bool    // from the .a1 file
	group []*node // the entities that an entity stands for, itself included

	event *doc.Event // nil for an entity
	args  []arg
}

// arg pairs only with an argument of the same role and number.
type arg struct {
	role   string
	number int
	filler *node
	site   *node // of a Theme, under the CG rules
}

// item is what is counted: an event, or a modification of one.
type item struct {
	kind
	event   *node
	matched bool
}

// kind is a row of the table.
type kind struct {
	typ          string
	modification bool
}

// side is the gold or the answer of one document.
type side struct {
	byID             map[string]*node
	entities, events []*node
}

func newSide() *side { return &side{byID: map[string]*node{}} }

func newNode(id, typ string, span doc.Span) *node {
	return &node{id: id, typ: typ, span: span, wide: doc.Range{Start: span.Start, End: span.End}}
}

func (s *side) addEntity(e *doc.Entity, given bool) {
	n := newNode(e.ID, e.Type, e.Span)
	n.given, n.group = given, []*node{n}
	s.byID[e.ID], s.entities = n, append(s.entities, n)
}

func (s *side) addEvents(events []doc.Event) {
	for i := range events {
		e := &events[i]
		n := newNode(e.ID, e.Type, e.Trigger.Span)
		n.event = e
		s.byID[e.ID], s.events = n, append(s.events, n)
	}
	for _, n := range s.events {
		n.args = make([]arg, len(n.event.Args))
		for i, a := range n.event.Args {
			n.args[i] = arg{role: a.Role, number: max(a.N, 1), filler: s.byID[a.Ref]}
		}
	}
}

// join makes entities equivalent, and with them those that already were.
func (s *side) join(ids []string) {
	var group []*node
	seen := map[*node]bool{}
	for _, id := range ids {
		if n := s.byID[id]; n != nil && !seen[n] {
			for _, member := range n.group {
				seen[member], group = true, append(group, member)
			}
		}
	}
	for _, member := range group {
		member.group = group
	}
}

func (c Criterion) goldSide(d *doc.Document) *side {
	s := newSide()
	for i := range d.Entities {
		if !d.Entities[i].Secondary {
			s.addEntity(&d.Entities[i], true)
		}
	}
	for i := range d.Gold.Entities {
		s.addEntity(&d.Gold.Entities[i], false)
	}
	for _, ids := range d.Gold.Equivs {
		s.join(ids)
	}
	s.addEvents(d.Gold.Events)
	nodes := slices.Concat(s.entities, s.events)
	w := newWidener(c.Rules, d.Text, nodes)
	for _, n := range nodes {
		n.wide = w.widen(n.span)
	}
	c.normalise(s)
	return s
}

// answerSide shares the nodes of the given entities with the gold. It also
// returns the entities that pass for given ones, but that the gold does not have.
func (c Criterion) answerSide(entities []doc.Entity, events []doc.Event, gold *side) (s *side, strangers []*doc.Entity) {
	byPlace := make(map[place]*node, len(gold.entities))
	for _, n := range gold.entities {
		if n.given {
			byPlace[placeOf(n.typ, n.span)] = n
		}
	}
	s = newSide()
	for i := range entities {
		e := &entities[i]
		is := func(n *node) bool { return n != nil && n.given && n.typ == e.Type && sameSpan(n.span, e.Span) }
		twin := gold.byID[e.ID]
		if !is(twin) {
			twin = byPlace[placeOf(e.Type, e.Span)]
		}
		if is(twin) && (!e.Secondary || c.PredictedEntities) {
			s.byID[e.ID] = twin
			continue
		}
		s.addEntity(e, false)
		if !e.Secondary {
			strangers = append(strangers, e)
		}
	}
	s.addEvents(events)
	c.normalise(s)
	return s, strangers
}

func (c Criterion) normalise(s *side) {
	for _, n := range s.events {
		if c.Rules == GE {
			n.args = normaliseGE(n, c.Mode)
		} else {
			n.args = normaliseCG(n, c.Rules)
		}
	}
}

// items lists what the criterion counts.
func (c Criterion) items(s *side, modifications bool) []*item {
	var items []*item
	for _, n := range s.events {
		if c.Mode != Task3 {
			items = append(items, &item{kind: kind{typ: n.typ}, event: n})
		}
		for _, m := range n.event.Modifiers {
			if modifications {
				items = append(items, &item{kind: kind{m, true}, event: n})
			}
		}
	}
	if c.Rules == GE {
		return mergeDuplicatesGE(items)
	}
	return items
}
