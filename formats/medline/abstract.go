package medline

import (
	"regexp"
	"strings"

	"github.com/evpipe/evpipe/formats/internal/assemble"
)

// The parts of an abstract run together, each after its label in capitals. A
// label must have a word that is usual in one, lest "TRAIL: ..." lose its gene.
var (
	label = regexp.MustCompile(`(?:^|[.?!)] )([A-Z][A-Z ,/&'()-]*): `)
	usual = regexp.MustCompile(`\b(ABSTRACT|AIM|ANALYSIS|ANIMAL|APPROACH|AVAILABILITY|BACKGROUND|CASE|CONCLUSION|CONTEXT|CRITERIA|` +
		`DATA|DESIGN|DISCUSSION|EVIDENCE|FINDING|FUNDING|GOAL|HYPOTHESIS|IMPLICATION|IMPORTANCE|INTERPRETATION|INTERVENTION|` +
		`INTRODUCTION|LIMITATION|MATERIAL|MEASURE|MEASUREMENT|METHOD|METHODOLOGY|MOTIVATION|OBJECTIVE|OUTCOME|PARTICIPANT|PATIENT|` +
		`PROCEDURE|PURPOSE|RATIONALE|REGISTRATION|RELEVANCE|RESULT|SCOPE|SETTING|SIGNIFICANCE|STRATEGY|STUDY|SUBJECT|SUMMARY|UNLABELLED)S?\b`)
)

// addAbstract adds each part as a section, which its label names.
func addAbstract(text *assemble.Text, abstract string) {
	section, start := assemble.Abstract, 0
	for _, match := range label.FindAllStringSubmatchIndex(abstract, -1) {
		if name := abstract[match[2]:match[3]]; usual.MatchString(name) {
			text.Add(section, strings.TrimSpace(abstract[start:match[2]]))
			if section, start = name, match[1]; name == "UNLABELLED" {
				section = assemble.Abstract
			}
		}
	}
	text.Add(section, abstract[start:])
}
