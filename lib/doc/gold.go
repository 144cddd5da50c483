package doc

// Gold holds the annotated answers: everything in an .a2 file. A document that
// was never annotated has no Gold; one annotated as having no events has an
// empty one.
type Gold struct {
	Entities  []Entity   `json:"entities,omitempty"`
	Events    []Event    `json:"events"`
	Equivs    [][]string `json:"equivs,omitempty"`
	Relations []Relation `json:"relations,omitempty"`
}

// Relation is a typed link between annotations that has no trigger.
type Relation struct {
	ID   string `json:"id,omitempty"`
	Type string `json:"type"`
	Args []Arg  `json:"args"`
}
