package page

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/evpipe/evpipe/formats/internal/view"
	"github.com/evpipe/evpipe/lib/doc"
	"github.com/evpipe/evpipe/lib/eval"
)

// judgement is how an event compares with the gold.
type judgement struct {
	Verdict string     `json:"verdict,omitempty"`
	Cause   eval.Cause `json:"cause,omitempty"`
}

const (
	hit = "hit"
	// found is a gold event that was predicted. It is shown only within a miss.
	found = "found"
)

// Gold judges predictions by the headline criterion of its task.
type Gold struct {
	scorer   *eval.Scorer
	byID     map[string]*doc.Document
	answered sync.Map // of ids
}

// NewGold takes annotated documents.
func NewGold(docs []*doc.Document) (*Gold, error) {
	g := &Gold{byID: map[string]*doc.Document{}}
	for _, d := range docs {
		if first := g.byID[d.ID]; first != nil {
			return nil, fmt.Errorf("the id %q is that of both %s and %s", d.ID, first.Origin, d.Origin)
		}
		d.Offsets() // indexed now, since workers will share the document
		g.byID[d.ID] = d
	}
	if !slices.ContainsFunc(docs, func(d *doc.Document) bool { return d.Gold != nil }) {
		return nil, errors.New(`no document is annotated: gold is an .a2 file, an .ann file or a "gold" field`)
	}
	criterion := eval.PrimaryFor(docs)
	criterion.PredictedEntities = true
	g.scorer = criterion.For(docs)
	return g, nil
}

// Append appends a document with its hits and false alarms marked, and its misses added.
func (g *Gold) Append(buf []byte, d *doc.Document) ([]byte, error) {
	gold := g.byID[d.ID]
	if gold == nil {
		return buf, fmt.Errorf("document %q is not in the gold", d.ID)
	}
	if g.answered.Store(d.ID, true); gold.Gold == nil {
		return Append(buf, d)
	}
	answer := *d
	answer.Events = eval.NumberRoles(d.Events)
	comparison, err := g.scorer.Compare(gold, &answer)
	if err != nil {
		return buf, err
	}
	both, goldID := merge(d, view.Of(&doc.Document{Entities: gold.Entities, Gold: gold.Gold}))
	v, judgements := view.Of(both), map[string]judgement{}
	for i, isHit := range g.scorer.Hits(comparison) {
		verdict := string(eval.FalseAlarm)
		if isHit {
			verdict = hit
		}
		judgements[d.Events[i].ID] = judgement{Verdict: verdict}
	}
	for _, e := range gold.Gold.Events {
		judgements[goldID[e.ID]] = judgement{Verdict: found}
	}
	for _, wrong := range g.scorer.Errors(eval.Run{comparison}) {
		id := wrong.ID
		if wrong.Kind == eval.Miss {
			id = goldID[id]
		}
		if e := v.Event(id); e != nil && e.Type == wrong.Type { // or else only its modifier is wrong
			judgements[id] = judgement{string(wrong.Kind), wrong.Cause}
		}
	}
	return appendJudged(buf, both, judgements)
}

// Unanswered lists where the gold's documents are that Append has not been given.
func (g *Gold) Unanswered() (origins []string) {
	for id, d := range g.byID {
		if _, answered := g.answered.Load(id); !answered {
			origins = append(origins, d.Origin)
		}
	}
	return origins
}

// merge adds the gold to a copy of a document, and returns the ids that it has there.
func merge(d *doc.Document, gold *view.View) (*doc.Document, map[string]string) {
	type place struct {
		class      string
		start, end int
	}
	both, ids, known := *d, map[string]string{}, map[place]string{}
	both.Entities, both.Events = slices.Clone(d.Entities), append([]doc.Event{}, d.Events...)
	for _, e := range d.Entities {
		known[place{e.Type, e.Start, e.End}] = e.ID
	}
	const prefix = "gold\x00"
	for _, e := range gold.Entities {
		if ids[e.ID] = known[place{e.Type, e.Start, e.End}]; ids[e.ID] == "" {
			ids[e.ID] = prefix + e.ID
			e.ID, e.Secondary = ids[e.ID], true // shown only where a miss uses it
			both.Entities = append(both.Entities, e)
		}
	}
	for _, e := range gold.Events {
		ids[e.ID] = prefix + e.ID
	}
	for _, e := range gold.Events {
		e.ID, e.Args = ids[e.ID], slices.Clone(e.Args)
		for i := range e.Args {
			e.Args[i].Ref = ids[e.Args[i].Ref]
		}
		both.Events = append(both.Events, e)
	}
	return &both, ids
}
