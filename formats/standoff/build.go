package standoff

import (
	"errors"
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// equiv is the type of the groups whose members name the same thing.
const equiv = "Equiv"

// build resolves the lines' references and adds them to the document, whose own
// entities they may refer to.
func (a *annotations) build(d *doc.Document) error {
	byID, err := a.index(d.Entities)
	if err != nil {
		return err
	}
	for i := range a.lines {
		if err := a.checkReferences(&a.lines[i], byID); err != nil {
			return err
		}
	}
	if a.hasEntities {
		d.Entities = []doc.Entity{}
	}
	gold := &doc.Gold{Events: []doc.Event{}, Brat: a.brat}
	a.addEntities(d, gold)
	a.addLinks(gold, byID)
	a.addRemarks(d, gold, byID)
	if a.hasGold {
		d.Gold = gold
	}
	err = d.Check()
	if nesting, ok := errors.AsType[doc.NestingError](err); ok {
		return byID[nesting.ID].errorf("%w", nesting)
	} else if err != nil {
		return &doc.BadInput{Where: d.Origin, Err: err}
	}
	return nil
}

func (a *annotations) index(given []doc.Entity) (map[string]*line, error) {
	byID := make(map[string]*line, len(given)+len(a.lines))
	for _, e := range given {
		byID[e.ID] = &line{id: "T", typ: e.Type, span: e.Span, given: true}
	}
	for i := range a.lines {
		l := &a.lines[i]
		if l.kind() == '*' || l.id == "#" {
			continue
		}
		if first := byID[l.id]; first != nil && first.file == "" {
			return nil, l.errorf("the id %s is that of a given entity", l.id)
		} else if first != nil {
			return nil, l.errorf("the id %s is used twice, first at %s:%d", l.id, first.file, first.number)
		}
		byID[l.id] = l
	}
	return byID, nil
}

func (a *annotations) checkReferences(l *line, byID map[string]*line) error {
	if kind := l.kind(); l.given && (kind == 'E' || !a.hasGold && (kind == 'R' || kind == '*')) {
		return l.errorf("%s: events and relations belong in the .a2 file", l.id)
	}
	for _, arg := range l.args {
		switch target := byID[arg.Ref]; {
		case l.kind() == '#' && arg.Ref == "*" && !l.given: // a note on a group, which has no id
		case target == nil:
			return l.errorf("%s refers to %s, which is not defined", l.id, arg.Ref)
		case l.kind() == 'E' && target.kind() != 'T' && target.kind() != 'E':
			return l.errorf("%s: its %s, %s, is neither a span nor an event", l.id, arg.Role, arg.Ref)
		case l.given && !a.hasGold && target.kind() != 'T':
			return l.errorf("%s: a line of an .a1 file can only refer to a span", l.id)
		}
	}
	if l.kind() != 'E' {
		return nil
	}
	switch trigger := byID[l.trigger]; {
	case trigger == nil:
		return l.errorf("%s refers to %s, which is not defined", l.id, l.trigger)
	case trigger.kind() != 'T':
		return l.errorf("%s: its trigger, %s, is not a span", l.id, l.trigger)
	case trigger.typ != l.typ:
		return l.errorf("%s has the type %s, but its trigger %s has %s", l.id, l.typ, l.trigger, trigger.typ)
	}
	return nil
}

// addEntities adds the spans, except those that serve only as triggers.
func (a *annotations) addEntities(d *doc.Document, gold *doc.Gold) {
	triggers, fillers := map[string]bool{}, map[string]bool{}
	for i := range a.lines {
		if l := &a.lines[i]; l.kind() == 'E' {
			triggers[l.trigger] = true
			for _, arg := range l.args {
				fillers[arg.Ref] = true
			}
		}
	}
	for i := range a.lines {
		l := &a.lines[i]
		if l.kind() != 'T' {
			continue
		}
		switch e := (doc.Entity{ID: l.id, Type: l.typ, Span: l.span}); {
		case l.given || a.brat && !triggers[l.id]:
			d.Entities = append(d.Entities, e)
		case !triggers[l.id] || fillers[l.id]:
			gold.Entities = append(gold.Entities, e)
		}
	}
}

// addLinks adds the events, relations and groups.
func (a *annotations) addLinks(gold *doc.Gold, byID map[string]*line) {
	for i := range a.lines {
		switch l := &a.lines[i]; {
		case l.kind() == 'E':
			trigger := doc.Trigger{ID: l.trigger, Span: byID[l.trigger].span}
			gold.Events = append(gold.Events, doc.Event{ID: l.id, Type: l.typ, Trigger: trigger, Args: splitNumbers(l.args)})
		case l.kind() == 'R':
			gold.Relations = append(gold.Relations, doc.Relation{ID: l.id, Type: l.typ, Args: l.args})
		case l.kind() == '*' && l.typ != equiv:
			gold.Relations = append(gold.Relations, doc.Relation{Type: l.typ, Args: l.args})
		case l.kind() == '*':
			members := make([]string, len(l.args))
			for i, member := range l.args {
				members[i] = member.Ref
			}
			gold.Equivs = append(gold.Equivs, members)
		}
	}
}

var remarkKinds = map[byte]doc.RemarkKind{'A': doc.Attribute, 'M': doc.Attribute, 'N': doc.Normalisation, '#': doc.Note}

// addRemarks adds the modifiers and remarks. What an .a2 file says about a
// given entity stays in the gold, where no prediction can see it.
func (a *annotations) addRemarks(d *doc.Document, gold *doc.Gold, byID map[string]*line) {
	entities, events := map[string]*doc.Entity{}, map[string]*doc.Event{}
	for _, list := range [][]doc.Entity{d.Entities, gold.Entities} {
		for i := range list {
			entities[list[i].ID] = &list[i]
		}
	}
	for i := range gold.Events {
		events[gold.Events[i].ID] = &gold.Events[i]
	}
	for i := range a.lines {
		l := &a.lines[i]
		kind, isRemark := remarkKinds[l.kind()]
		if !isRemark {
			continue
		}
		r := doc.Remark{Kind: kind, ID: l.id, Type: l.typ, Ref: l.args[0].Ref, Value: l.value, Text: l.text}
		entity, event := entities[r.Ref], events[r.Ref]
		sameFile := entity != nil && byID[r.Ref].file == l.file
		if sameFile && kind == doc.Normalisation && !slices.Contains(entity.Refs, r.Value) {
			entity.Refs = append(entity.Refs, r.Value)
		}
		switch {
		case event != nil && kind == doc.Attribute && r.Value == "":
			event.Modifiers, event.ModifierIDs = append(event.Modifiers, r.Type), append(event.ModifierIDs, r.ID)
		case sameFile && l.given:
			entity.Remarks = append(entity.Remarks, r)
		default:
			gold.Remarks = append(gold.Remarks, r)
		}
	}
}
