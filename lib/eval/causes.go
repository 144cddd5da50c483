package eval

import (
	"slices"

	"github.com/evpipe/evpipe/lib/doc"
)

// Cause says what the answer did wrong.
type Cause string

// The causes.
const (
	OtherSentence       Cause = "argument in another sentence"
	TriggerMissed       Cause = "trigger missed"
	TriggerExtra        Cause = "trigger extra"
	TriggerType         Cause = "trigger of the wrong type"
	WrongRole           Cause = "argument in the wrong role"
	WrongNested         Cause = "nested event wrong"
	WrongArgument       Cause = "argument wrong"
	ArgumentMissing     Cause = "argument missing"
	ArgumentExtra       Cause = "argument extra"
	WrongGrouping       Cause = "arguments grouped wrongly"
	WrongModified       Cause = "modified event wrong"
	ModificationMissing Cause = "modification missing"
	ModificationExtra   Cause = "modification extra"
)

var causes = []Cause{
	OtherSentence, TriggerMissed, TriggerExtra, TriggerType, WrongRole, WrongNested, WrongArgument,
	ArgumentMissing, ArgumentExtra, WrongGrouping, WrongModified, ModificationMissing, ModificationExtra,
}

// diagnosis explains the unmatched items of one side by what the other has in their place.
type diagnosis struct {
	*matcher
	kind       ErrorKind // Miss if the gold is the own side
	own, other nearby
	sentences  sentences
	foreign    map[place][]arg // by trigger, the arguments that only the other side gives it
}

// either returns the cause for a miss or the one for a false alarm.
func (d *diagnosis) either(miss, falseAlarm Cause) Cause {
	if d.kind == Miss {
		return miss
	}
	return falseAlarm
}

// holds applies a test of an answer and a gold node to one of each side.
func (d *diagnosis) holds(test func(answer, gold *node) bool, own, other *node) bool {
	if d.kind == Miss {
		return test(other, own)
	}
	return test(own, other)
}

// eventsAt returns the events of a side whose triggers pass a test.
func eventsAt(side nearby, around doc.Range, test func(*node) bool) (events []*node) {
	for _, it := range side.within(around) {
		if test(it.event) {
			events = append(events, it.event)
		}
	}
	return events
}

func (d *diagnosis) cause(it *item) Cause {
	e := it.event
	others := func(test func(answer, gold *node) bool) []*node {
		return eventsAt(d.other, e.wide, func(other *node) bool { return d.holds(test, e, other) })
	}
	switch {
	case it.modification && others(d.nested) == nil:
		return WrongModified
	case it.modification:
		return d.either(ModificationMissing, ModificationExtra)
	case slices.ContainsFunc(argsOf(e), func(a arg) bool { return d.sentences.at(a.filler.span) != d.sentences.at(e.span) }):
		return OtherSentence
	case others(d.offsets) == nil:
		return d.either(TriggerMissed, TriggerExtra)
	case others(d.spans) == nil:
		return TriggerType
	}
	trigger := placeOf(e.typ, e.span)
	if _, known := d.foreign[trigger]; !known {
		own := argsOf(eventsAt(d.own, e.wide, func(n *node) bool { return placeOf(n.typ, n.span) == trigger })...)
		d.foreign[trigger] = slices.DeleteFunc(argsOf(others(d.spans)...), func(b arg) bool {
			return slices.ContainsFunc(own, func(a arg) bool { return d.sameArg(a, b) })
		})
	}
	return d.argumentCause(argsOf(e), argsOf(others(d.spans)...), d.foreign[trigger])
}

func (d *diagnosis) sameFiller(own, other arg) bool {
	return d.holds(d.fillers, own.filler, other.filler)
}

func (d *diagnosis) sameArg(own, other arg) bool {
	return own.role == other.role && d.sameFiller(own, other)
}

// argumentCause compares an event's arguments with all that the other side gives its trigger.
func (d *diagnosis) argumentCause(args, other, foreign []arg) Cause {
	unshared := slices.DeleteFunc(args, func(a arg) bool {
		return slices.ContainsFunc(other, func(b arg) bool { return d.sameArg(a, b) })
	})
	anyPair := func(others []arg, test func(a, b arg) bool) bool {
		return slices.ContainsFunc(unshared, func(a arg) bool {
			return slices.ContainsFunc(others, func(b arg) bool { return test(a, b) })
		})
	}
	switch {
	case anyPair(foreign, d.sameFiller):
		return WrongRole
	case anyPair(other, func(a, b arg) bool {
		return a.role == b.role && a.filler.event != nil && b.filler.event != nil && d.holds(d.offsets, a.filler, b.filler)
	}):
		return WrongNested
	case anyPair(foreign, func(a, b arg) bool { return a.role == b.role }):
		return WrongArgument
	case len(unshared) > 0:
		return d.either(ArgumentMissing, ArgumentExtra)
	case len(foreign) > 0:
		return d.either(ArgumentExtra, ArgumentMissing)
	}
	return WrongGrouping
}

// argsOf lists the arguments of events, with each Site on its own.
func argsOf(events ...*node) (args []arg) {
	for _, e := range events {
		for _, a := range e.args {
			if args = append(args, a); a.site != nil {
				args = append(args, arg{role: site, filler: a.site})
			}
		}
	}
	return args
}
