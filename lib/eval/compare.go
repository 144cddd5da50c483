package eval

import (
	"fmt"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Scorer applies a criterion to the documents of one corpus. Many goroutines may use it at once.
type Scorer struct {
	Criterion
	schema schema
}

// For returns the scorer of a corpus, whose gold decides the rows of the table.
func (c Criterion) For(gold []*doc.Document) *Scorer { return &Scorer{c, schemaOf(gold)} }

// Correct reports, for each of a document's Events, whether it matches an event
// of its Gold. Each is judged alone, so duplicates and rivals may all be correct.
func (c Criterion) Correct(d *doc.Document) []bool {
	if d.Gold == nil {
		return make([]bool, len(d.Events))
	}
	gold := c.goldSide(d)
	answer, _ := c.answerSide(d.Entities, NumberRoles(d.Events), gold)
	return c.correct(answer, gold)
}

// Hits is Correct for the events of an answer that has been compared.
func (s *Scorer) Hits(c *Comparison) []bool { return s.correct(c.answered, c.goldSide) }

func (c Criterion) correct(answer, gold *side) []bool {
	correct := make([]bool, len(answer.events))
	m, index := newMatcher(c.Rules, c.Mode), indexOf(gold.eventItems())
	for i, a := range answer.events {
		correct[i] = slices.ContainsFunc(index.at(a.span), func(g *item) bool { return m.events(a, g.event) })
	}
	return correct
}

// eventItems lists every event, duplicates included.
func (s *side) eventItems() []*item {
	items := make([]*item, len(s.events))
	for i, n := range s.events {
		items[i] = &item{kind: kind{typ: n.typ}, event: n}
	}
	return items
}

// NumberRoles returns predicted events as an .a2 file would hold them, with a
// number on each role that repeats.
func NumberRoles(events []doc.Event) []doc.Event {
	events = slices.Clone(events)
	for i := range events {
		if len(events[i].Args) > 1 {
			events[i].Args = events[i].NumberedArgs()
		}
	}
	return events
}

// Comparison is the outcome for one document.
type Comparison struct {
	document           *doc.Document
	goldSide, answered *side
	gold, answers      []*item // those that count
	counts             map[kind]Count
	mentions           Count
}

// Run is one system's outcomes for the documents of a corpus.
type Run []*Comparison

// Compare scores the Events of an answer against the Gold of the same text.
func (s *Scorer) Compare(gold, answer *doc.Document) (*Comparison, error) {
	if gold.Text != answer.Text {
		return nil, fmt.Errorf("document %q has another text than in %s, so its offsets cannot be compared", answer.ID, gold.Origin)
	}
	c, strangers := s.compare(gold, answer.Entities, answer.Events)
	if len(strangers) > 0 && !s.PredictedEntities {
		e := strangers[0]
		return nil, fmt.Errorf("document %q: entity %s (%s %q) is not among the gold's given entities: use --entities span for predicted ones", answer.ID, e.ID, e.Type, e.Text)
	}
	return c, nil
}

func (s *Scorer) compare(gold *doc.Document, entities []doc.Entity, events []doc.Event) (c *Comparison, strangers []*doc.Entity) {
	c = &Comparison{document: gold, goldSide: s.goldSide(gold), counts: map[kind]Count{}}
	c.answered, strangers = s.answerSide(entities, events, c.goldSide)
	if s.PredictedEntities {
		c.mentions = s.countMentions(c.goldSide, entities)
	} else if s.Rules == GE && !slices.ContainsFunc(c.goldSide.entities, func(n *node) bool { return n.given }) {
		c.goldSide, c.answered = newSide(), newSide() // GE skips a document without proteins
	}
	c.gold, c.answers = s.items(c.goldSide, s.countsModifications()), s.items(c.answered, s.countsModifications())
	s.match(c)
	for _, g := range c.gold {
		c.counts[g.kind] = c.counts[g.kind].plus(Count{Gold: 1, GoldMatched: one(g.matched)})
	}
	for _, a := range c.answers {
		c.counts[a.kind] = c.counts[a.kind].plus(Count{Answer: 1, AnswerMatched: one(a.matched)})
	}
	if s.Rules == GE {
		for k, count := range c.counts {
			c.counts[k] = withoutSurplusGE(count)
		}
	}
	return c, strangers
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (s *Scorer) countsModifications() bool {
	return s.Mode == Task3 || s.Rules != GE && len(s.schema.modifications) > 0
}

// match marks the items that match, and removes the answers that count nowhere.
func (s *Scorer) match(c *Comparison) {
	if s.Rules != GE {
		c.answers = withoutDuplicatesCG(s.Rules, c.answers)
	}
	m, index, quota := newMatcher(s.Rules, s.Mode), indexOf(c.gold), quotaCG{}
	c.answers = slices.DeleteFunc(c.answers, func(a *item) bool {
		var matches []*item
		for _, g := range index.at(a.event.span) {
			if m.items(a, g) {
				a.matched, g.matched, matches = true, true, append(matches, g)
			}
		}
		return s.Rules != GE && a.matched && !quota.admits(matches)
	})
}

// countMentions compares distinct mentions by type and exact span. Secondary
// entities count only if their type is one that the gold gives.
func (s *Scorer) countMentions(gold *side, entities []doc.Entity) Count {
	given, found := map[place]bool{}, map[place]bool{}
	for _, n := range gold.entities {
		if n.given {
			given[placeOf(n.typ, n.span)] = true
		}
	}
	matched := 0
	for _, e := range entities {
		if p := placeOf(e.Type, e.Span); !found[p] && (!e.Secondary || s.schema.given[e.Type]) {
			found[p] = true
			matched += one(given[p])
		}
	}
	return Count{len(given), matched, len(found), matched}
}

func (r Run) total() (total Count) {
	for _, c := range r {
		total = total.plus(c.total())
	}
	return total
}

func (c *Comparison) total() (total Count) {
	for _, count := range c.counts {
		total = total.plus(count)
	}
	return total
}
