package builtin

import _ "embed" // for the model

// Syntax is the model of the tagger, lemmatiser and parser.
//
//go:embed syntax.model
var Syntax []byte
