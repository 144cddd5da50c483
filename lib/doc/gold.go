package doc

// Gold holds the annotated answers: everything in an .a2 file. A document that
// was never annotated has no Gold; one annotated as having no events has an
// empty one.
type Gold struct {
	Entities  []Entity   `json:"entities,omitempty"`
	Events    []Event    `json:"events"`
	Equivs    [][]string `json:"equivs,omitempty"`
	Relations []Relation `json:"relations,omitempty"`
	Remarks   []Remark   `json:"remarks,omitempty"`
	// Brat is set if the source was an .ann file, which does not tell given
	// entities from those to be predicted.
	Brat bool `json:"brat,omitempty"`
}

// Relation is a typed link between annotations that has no trigger. One whose
// arguments have no roles is a symmetric group, such as a set of aliases.
type Relation struct {
	ID   string `json:"id,omitempty"`
	Type string `json:"type"`
	Args []Arg  `json:"args"`
}

// Remark says something about one annotation. The binary attributes of events
// are not remarks but their Modifiers.
type Remark struct {
	Kind  RemarkKind `json:"kind"`
	ID    string     `json:"id,omitempty"`
	Type  string     `json:"type"`
	Ref   string     `json:"ref"`
	Value string     `json:"value,omitempty"` // of an attribute; the identifier of a normalisation
	Text  string     `json:"text,omitempty"`
}

// RemarkKind tells the kinds of remark apart.
type RemarkKind string

// The kinds of remark.
const (
	Attribute     RemarkKind = "attribute"
	Normalisation RemarkKind = "normalisation"
	Note          RemarkKind = "note"
)

// NumberedArgs returns a copy of the arguments in which a role that repeats
// without numbers has them, as the shared tasks require: Theme, Theme2, Theme3.
func (e *Event) NumberedArgs() []Arg {
	args := make([]Arg, len(e.Args))
	taken, last := map[Arg]bool{}, map[string]int{}
	for _, a := range e.Args {
		taken[Arg{Role: a.Role, N: a.N}] = true
	}
	for i, a := range e.Args {
		if a.N == 0 {
			n := last[a.Role] + 1
			for n > 1 && taken[Arg{Role: a.Role, N: n}] {
				n++
			}
			if last[a.Role] = n; n > 1 {
				a.N = n
			}
		}
		args[i] = a
	}
	return args
}
