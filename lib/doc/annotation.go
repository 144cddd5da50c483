package doc

// Range is a stretch of the text.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Span is a stretch of the text with what it says. A discontinuous span runs
// from its first fragment to its last, and its text joins them with spaces.
type Span struct {
	Start     int     `json:"start"`
	End       int     `json:"end"`
	Text      string  `json:"text"`
	Fragments []Range `json:"fragments,omitempty"`
}

// Entity is a mention of a thing, such as a protein or a cell.
type Entity struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Span
	// Refs are database identifiers, such as "NCBIGene:3565".
	Refs []string `json:"refs,omitempty"`
	// Score is the probability of an entity that we predicted; others have none.
	Score float32 `json:"score,omitempty"`
	// Secondary marks an entity that was predicted with the events, such as a
	// Site. In standoff it belongs to the .a2 file.
	Secondary bool `json:"secondary,omitempty"`
	// Remarks are those that were given with the entity, in an .a1 file.
	Remarks []Remark `json:"remarks,omitempty"`
}

// Event is something that the text says happens.
type Event struct {
	ID      string  `json:"id"`
	Type    string  `json:"type"`
	Trigger Trigger `json:"trigger"`
	Args    []Arg   `json:"args"`
	// Modifiers are the binary attributes that hold, such as "Negation".
	Modifiers []string `json:"modifiers,omitempty"`
	// ModifierIDs are their ids in the standoff file that they came from, if any.
	ModifierIDs []string `json:"modifier_ids,omitempty"`
	// Score is the probability of a predicted event; gold events have none.
	Score float32 `json:"score,omitempty"`
}

// Trigger is the words that express an event.
type Trigger struct {
	ID string `json:"id,omitempty"`
	Span
}

// Arg names an entity or another event as a participant.
type Arg struct {
	Role string `json:"role"` // without its number: "Theme" for Theme2
	Ref  string `json:"ref"`
	N    int    `json:"n,omitempty"` // the number that pairs Site2 with Theme2; 0 for none
}
