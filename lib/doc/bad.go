package doc

import "fmt"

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
