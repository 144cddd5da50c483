package eval

import (
	"slices"
	"strings"
)

// task is the layout of an official table.
type task struct {
	types     []string
	subtotals []subtotal
}

// subtotal sums the types from first to last.
type subtotal struct{ name, first, last string }

func (t task) typesOf(s subtotal) []string {
	return t.types[slices.Index(t.types, s.first) : slices.Index(t.types, s.last)+1]
}

var regulations = subtotal{"REG", "Regulation", "Negative_regulation"}

var tasks = map[Rules]task{
	GE: {
		strings.Fields(`Gene_expression Transcription Protein_catabolism Phosphorylation Localization Binding
			Regulation Positive_regulation Negative_regulation`),
		[]subtotal{{"SVT", "Gene_expression", "Localization"}, {"EVT", "Gene_expression", "Binding"}, regulations},
	},
	CG: {
		strings.Fields(`Development Blood_vessel_development Growth Death Cell_death Cell_proliferation Cell_division
			Cell_differentiation Remodeling Reproduction Mutation Carcinogenesis Cell_transformation Breakdown Metastasis
			Infection Metabolism Synthesis Catabolism Glycolysis Amino_acid_catabolism Gene_expression Transcription
			Translation Protein_processing Acetylation Glycosylation Phosphorylation Ubiquitination Dephosphorylation
			DNA_methylation DNA_demethylation Pathway Binding Dissociation Localization
			Regulation Positive_regulation Negative_regulation Planned_process`),
		[]subtotal{
			{"ANATOMY", "Development", "Reproduction"}, {"PATHOL", "Mutation", "Infection"},
			{"MOLECUL", "Metabolism", "Pathway"}, {"GENERAL", "Binding", "Localization"}, regulations,
		},
	},
	PC: {
		strings.Fields(`Conversion Phosphorylation Dephosphorylation Acetylation Deacetylation Methylation Demethylation
			Ubiquitination Deubiquitination Localization Transport Gene_expression Transcription Translation Degradation
			Activation Inactivation Binding Dissociation Pathway Regulation Positive_regulation Negative_regulation`),
		[]subtotal{{"SIMPLE", "Conversion", "Translation"}, {"NONREG", "Conversion", "Pathway"}, regulations},
	},
}

// pathwayTypes are, like Conversion, in no other task, but a user's own schema may well have them.
var pathwayTypes = []string{"Transport", "Degradation", "Activation", "Inactivation"}

var officialModifications = []string{"Negation", "Speculation"}
