package builtin

import _ "embed" // for the model

// Words is the model of word vectors and clusters.
//
//go:embed words.model
var Words []byte
