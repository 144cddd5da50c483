package doc

import (
	"strings"
)

// Screen tells, before parsing, the sentences in which a model may find events.
type Screen struct {
	// Name follows the Parser of a document that lacks the other sentences.
	Name string
	// Passes is given the tokens of a sentence, and the Names that start in it.
	Passes func(d *Document, tokens, names []Range) bool
}

// Partial begins the name of every screen. Alone, it names the one that passes
// all sentences with an entity.
const Partial = "partial"

// ParsedBy returns what made the sentences, and the name of any screen that they passed.
func (d *Document) ParsedBy() (parser, screen string) {
	if at := strings.Index(d.Parser, " "+Partial); at >= 0 {
		return d.Parser[:at], d.Parser[at+1:]
	}
	return d.Parser, ""
}
