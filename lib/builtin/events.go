package builtin

import (
	_ "embed" // for the models
	"slices"
)

var (
	//go:embed ge.model
	ge []byte
	//go:embed ge.txt
	aboutGE string
	//go:embed cg.model
	cg []byte
	//go:embed cg.txt
	aboutCG string
)

// Model is a built-in model.
type Model struct {
	Name  string
	About string // its data and scores, in lines
	Data  []byte
}

// Models lists the built-in models.
func Models() []Model {
	return []Model{
		{"ge", aboutGE, ge},
		{"cg", aboutCG, cg},
		{"syntax", "The tagger and parser, trained on the GENIA and CRAFT treebanks.\n", Syntax},
		{"words", "Word vectors from PubMed and PubMed Central, for nn-train and ner-train.\n", Words},
	}
}

// Names lists the names of the built-in models.
func Names() (names []string) {
	for _, m := range Models() {
		names = append(names, m.Name)
	}
	return names
}

// Named returns the built-in model of a name, if there is one.
func Named(name string) (Model, bool) {
	if i := slices.Index(Names(), name); i >= 0 {
		return Models()[i], true
	}
	return Model{}, false
}
