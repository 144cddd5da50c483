package compose

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/learn"
	"github.com/evpipe/evpipe/lib/schema"
)

// writer gives composed events the form that users see.
type writer struct {
	d         *doc.Document
	events    []doc.Event
	secondary []doc.Entity
	sources   []*Event // of the events, in their order

	taken             map[string]bool
	entityID, eventID int
	eventIDs          map[*Event]string
	secondaryIDs      map[[2]int]string // by node and class, in the current sentence
}

// newWriter starts on the events of a document.
func newWriter(d *doc.Document) *writer {
	w := &writer{d: d, events: []doc.Event{}, taken: make(map[string]bool, len(d.Entities))}
	w.eventIDs, w.secondaryIDs = map[*Event]string{}, map[[2]int]string{}
	for _, e := range d.Entities {
		w.taken[e.ID] = !e.Secondary
	}
	if d.Gold != nil { // only after a gold graph: decode drops it
		for _, e := range d.Gold.Entities {
			w.taken[e.ID] = true
		}
	}
	return w
}

// write adds the events of a sentence in text order, each after its arguments.
func (w *writer) write(s *Sentence, events []*Event) {
	clear(w.secondaryIDs)
	slices.SortStableFunc(events, func(a, b *Event) int { return s.Nodes[a.Node].Token - s.Nodes[b.Node].Token })
	for _, e := range events {
		w.event(s, e)
	}
}

// finish puts the events in the document, and their secondary entities in place of any it had.
func (w *writer) finish() {
	w.d.Events = w.events
	isSecondary := func(e doc.Entity) bool { return e.Secondary }
	if len(w.secondary) > 0 || slices.ContainsFunc(w.d.Entities, isSecondary) {
		w.d.Entities = append(slices.DeleteFunc(slices.Clone(w.d.Entities), isSecondary), w.secondary...)
		w.d.Changed |= doc.EntitiesLayer
	}
}

func (w *writer) newID(prefix string, last *int) string {
	for {
		*last++
		if id := prefix + strconv.Itoa(*last); !w.taken[id] {
			return id
		}
	}
}

func (w *writer) span(s *Sentence, node int) doc.Span {
	token := s.Nodes[node].Token
	return w.d.Span(s.Start[token], s.End[token])
}

func (w *writer) event(s *Sentence, e *Event) string {
	if id, written := w.eventIDs[e]; written {
		return id
	}
	out := doc.Event{Type: e.Type.Name, Trigger: doc.Trigger{Span: w.span(s, e.Node)}, Args: []doc.Arg{}}
	out.Score, out.Modifiers = learn.Round(float64(e.Score)), s.modifiers(e)
	for _, a := range s.number(e) {
		out.Args = append(out.Args, doc.Arg{Role: s.Schema.Roles[a.Role], Ref: w.filler(s, a.Arg), N: a.n})
	}
	out.ID = w.newID("E", &w.eventID)
	w.eventIDs[e], w.events, w.sources = out.ID, append(w.events, out), append(w.sources, e)
	return out.ID
}

func (w *writer) filler(s *Sentence, a Arg) string {
	if a.Event != nil {
		return w.event(s, a.Event)
	}
	if !s.IsSecondary(a) {
		return s.Mentions[a.Node].ID
	}
	key := [2]int{a.Node, int(a.Class)}
	if w.secondaryIDs[key] == "" {
		e := doc.Entity{ID: w.newID("T", &w.entityID), Type: s.Schema.Classes[a.Class], Span: w.span(s, a.Node), Secondary: true}
		for _, l := range s.Nodes[a.Node].Labels {
			if l.Class == a.Class {
				e.Score = learn.Round(float64(l.P))
			}
		}
		w.secondaryIDs[key], w.secondary = e.ID, append(w.secondary, e)
	}
	return w.secondaryIDs[key]
}

type numbered struct {
	Arg
	n int
}

// number puts the arguments in text order and numbers those that repeat a role
// from 2. One whose role follows another takes the number of the nearest filler
// of that role which has no such follower yet.
func (s *Sentence) number(e *Event) []numbered {
	args := make([]numbered, len(e.Args))
	for i, a := range e.Args {
		args[i].Arg = a
	}
	slices.SortStableFunc(args, func(a, b numbered) int { return s.Nodes[a.Node].Token - s.Nodes[b.Node].Token })
	for i := range args {
		for _, earlier := range args[:i] {
			if earlier.Role == args[i].Role {
				args[i].n = max(earlier.n, 1) + 1
			}
		}
	}
	for i := range args {
		if leader := e.Type.Slot(args[i].Role).Follows; leader != schema.Unknown {
			s.follow(args, i, leader)
		}
	}
	return slices.DeleteFunc(args, func(a numbered) bool { return a.n < 0 })
}

// follow numbers an argument after a filler of the leading role, or -1 if none is free.
func (s *Sentence) follow(args []numbered, i int, leader schema.Role) {
	leaders := slices.DeleteFunc(slices.Clone(args), func(a numbered) bool { return a.Role != leader })
	if len(leaders) == 0 {
		return
	}
	token := s.Nodes[args[i].Node].Token
	distance := func(a numbered) (arcs uint, words int) {
		other := s.Nodes[a.Node].Token
		return uint(s.From(token).Length(other)), max(other-token, token-other) // out of reach is farthest
	}
	slices.SortStableFunc(leaders, func(a, b numbered) int {
		arcsA, wordsA := distance(a)
		arcsB, wordsB := distance(b)
		return cmp.Or(cmp.Compare(arcsA, arcsB), wordsA-wordsB)
	})
	args[i].n = -1
	for _, l := range leaders {
		if !slices.ContainsFunc(args[:i], func(a numbered) bool { return a.Role == args[i].Role && a.n == l.n }) {
			args[i].n = l.n
			return
		}
	}
}
