package doc

// Record is a part of a model, such as a schema or a set of weights. Its
// exported fields are what a model file stores.
type Record interface {
	// Kind describes the record. It must work on a zero value.
	Kind() Kind
	// Prepare checks a record that was just read and builds what is derived
	// from its stored fields. No record that passes may cause a panic later.
	Prepare() error
}

// Kind identifies a kind of record.
type Kind struct {
	Name    string
	Version int    // of the stored form
	MadeBy  string // the tool that writes it
}
