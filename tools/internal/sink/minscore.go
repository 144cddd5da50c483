package sink

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// atLeast is the stage that removes events of a lower score, with those that
// contain them. An entity that nothing refers to any more goes too, if it was
// predicted with the events or has a lower score itself. What has no score stays.
func atLeast(score float32) doc.Stage {
	if score == 0 {
		return doc.Stage{}
	}
	isLow := func(p float32) bool { return p != 0 && p < score }
	return doc.Stage{Uses: doc.EntitiesLayer | doc.EventsLayer | doc.GoldLayer, Run: func(d *doc.Document) error {
		if events := without(d.Events, isLow); len(events) < len(d.Events) {
			d.Events, d.Changed = events, d.Changed|doc.EventsLayer
		}
		used, before := referenced(d), len(d.Entities)
		d.Entities = slices.DeleteFunc(d.Entities, func(e doc.Entity) bool { return !used[e.ID] && (e.Secondary || isLow(e.Score)) })
		if len(d.Entities) < before {
			d.Changed |= doc.EntitiesLayer
			d.Drop(doc.InnerLayers &^ (doc.ParserLayer | doc.SentencesLayer)) // they name entities
		}
		return nil
	}}
}

func without(events []doc.Event, isLow func(float32) bool) []doc.Event {
	containers, gone := map[string][]string{}, map[string]bool{}
	var todo []string
	for _, e := range events {
		for _, a := range e.Args {
			containers[a.Ref] = append(containers[a.Ref], e.ID)
		}
		if isLow(e.Score) {
			todo = append(todo, e.ID)
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		if id := todo[0]; !gone[id] {
			gone[id], todo = true, append(todo, containers[id]...)
		}
	}
	return slices.DeleteFunc(events, func(e doc.Event) bool { return gone[e.ID] })
}

// referenced is the set of ids that the events or the gold refer to.
func referenced(d *doc.Document) map[string]bool {
	gold, used := d.Gold, map[string]bool{}
	if gold == nil {
		gold = &doc.Gold{}
	}
	use := func(args []doc.Arg) {
		for _, a := range args {
			used[a.Ref] = true
		}
	}
	for _, e := range slices.Concat(d.Events, gold.Events) {
		use(e.Args)
	}
	for _, r := range gold.Relations {
		use(r.Args)
	}
	for _, id := range slices.Concat(gold.Equivs...) {
		used[id] = true
	}
	for _, r := range gold.Remarks {
		used[r.Ref] = true
	}
	return used
}
