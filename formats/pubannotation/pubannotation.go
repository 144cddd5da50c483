// Package pubannotation reads and writes the JSON of PubAnnotation and TextAE.
//
// As in PubAnnotation's copies of the GENIA corpora, an event is the denotation
// of its trigger, and its arguments point at it with predicates such as "themeOf".
package pubannotation

import (
	"encoding/json"

	"github.com/evpipe/evpipe/formats/record"
)

// The predicates and objects that have a meaning for us.
const (
	refsPred      = "identifier"
	scorePred     = "score"
	secondaryPred = "secondary"
	eventPred     = "event" // marks an event that has no Theme or Cause to show it
	equivPred     = "equivalentTo"
	chainPred     = "_lexicallyChainedTo"
	fragmentObj   = "_FRAGMENT"
	roleSuffix    = "Of"
	yes           = "true"
)

type document struct {
	SourceDB record.Scalar `json:"sourcedb,omitempty"`
	SourceID record.Scalar `json:"sourceid"`
	DivID    record.Scalar `json:"divid,omitempty"`
	Target   string        `json:"target,omitempty"`
	Text     *string       `json:"text"`
	track
	Tracks []track `json:"tracks,omitempty"`
}

// track is one project's annotations. Ids are unique only within it.
type track struct {
	Denotations   []denotation `json:"denotations"`
	Blocks        []denotation `json:"blocks,omitempty"`
	Relations     []statement  `json:"relations,omitempty"`
	Attributes    []statement  `json:"attributes,omitempty"`
	Modifications []statement  `json:"modifications,omitempty"`
}

type denotation struct {
	ID   record.Scalar `json:"id"`
	Span spans         `json:"span"`
	Obj  record.Scalar `json:"obj"`
}

type statement struct {
	ID   record.Scalar `json:"id"`
	Subj record.Scalar `json:"subj"`
	Pred record.Scalar `json:"pred"`
	Obj  value         `json:"obj"`
}

// value is a string or, if it is bare, a number or a boolean.
type value struct {
	record.Scalar
	bare bool
}

func (v value) MarshalJSON() ([]byte, error) {
	if v.bare {
		return []byte(v.Scalar), nil
	}
	return json.Marshal(string(v.Scalar))
}

type span struct {
	Begin record.Offset `json:"begin"`
	End   record.Offset `json:"end"`
}

// spans is one span or a list of them.
type spans []span

func (s *spans) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]span)(s))
	}
	*s = make(spans, 1)
	return json.Unmarshal(data, &(*s)[0])
}

// MarshalJSON writes the one span that a denotation of ours has.
func (s spans) MarshalJSON() ([]byte, error) { return json.Marshal(s[0]) }

// showsEvent reports whether a predicate makes its object an event.
func showsEvent(pred record.Scalar) bool { return pred == "themeOf" || pred == "causeOf" }
