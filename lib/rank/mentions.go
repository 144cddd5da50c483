package rank

import (
	"slices"

	"github.com/evpipe/evpipe/lib/compose"
	"github.com/evpipe/evpipe/lib/graph"
)

// doubtMentions allows for mentions that the tagger was unsure of, in the events of
// one type on one trigger. An event is right only if its mentions are. If one is
// not, the reading without that argument may be right in its place.
func doubtMentions(s *compose.Sentence, events []*compose.Event) {
	if !slices.ContainsFunc(s.Mentions, func(m graph.Mention) bool { return m.Score > 0 }) {
		return
	}
	scores := make([]float32, len(events))
	for i, e := range events {
		own, inherited := e.Score, float32(0)
		for _, fuller := range events {
			if len(fuller.Args) == len(e.Args)+1 && fuller.Contains(e) {
				extra := fuller.Args[slices.IndexFunc(fuller.Args, func(a compose.Arg) bool { return !slices.Contains(e.Args, a) })]
				own = min(own, 1-fuller.Score) // the two exclude each other
				inherited += fuller.Score * (1 - mentionsRight(s, extra)) * spuriousShare(e, extra)
			}
		}
		scores[i] = max(e.Score, own+inherited)
	}
	for i, e := range events {
		e.Score = min(scores[i], 1)
		for _, a := range e.Args {
			e.Score *= mentionsRight(s, a)
		}
	}
}

// spuriousShare is how often a false mention stands for no argument at all, and not
// for one with other ends or of another class.
func spuriousShare(e *compose.Event, a compose.Arg) float32 {
	if isMain(e, a) {
		return 0.3
	}
	return 0.7
}

// mentionsRight is the probability that an entity is a mention at all, or that those
// are which an inner event is mainly about. It is 1 where they were given.
func mentionsRight(s *compose.Sentence, a compose.Arg) float32 {
	const least = 0.001 // so that one can divide by it
	p := float32(1)
	if a.Event != nil {
		for _, inner := range a.Event.Args {
			if isMain(a.Event, inner) {
				p *= mentionsRight(s, inner)
			}
		}
	} else if !s.IsSecondary(a) && s.Mentions[a.Node].Score > 0 {
		p = min(s.Mentions[a.Node].Score, 1)
	}
	return max(p, least)
}
