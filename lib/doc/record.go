package doc

import "fmt"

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

// BadInput is a fault that costs one document and lets its reader go on to the
// next. Any other error from a reader ends the input.
type BadInput struct {
	Where string // "file" or "file:line"
	Err   error
}

// Bad blames a line of a file.
func Bad(file string, line int, err error) *BadInput {
	return &BadInput{fmt.Sprintf("%s:%d", file, line), err}
}

func (b *BadInput) Error() string { return b.Where + ": " + b.Err.Error() }
func (b *BadInput) Unwrap() error { return b.Err }
