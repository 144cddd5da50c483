package builtin

import _ "embed" // for the model

// Words is the model of word vectors.
//
//go:embed words.model
var Words []byte
