package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/evpipe/evpipe/formats/stream"
)

// Model combines the models at the paths or, if there are none, returns the one
// at the head of the input. With neither the model is empty, and loading from
// it says what is missing.
func (e *Env) Model(paths []string, in *Input) (*stream.Model, error) {
	PrepareHeap()
	model := &stream.Model{}
	if len(paths) == 0 && in != nil && in.Head != nil {
		model.Merge(in.Head)
	}
	for _, path := range paths {
		if err := e.Protect(path); err != nil {
			return nil, hintAtBuiltIn(path, err)
		}
		f, err := OpenFile(path) // stays open, since records are read when they are needed
		if err != nil {
			return nil, err
		}
		m, err := readModel(stream.NewReader(f.Reader, f.Name), f.Name)
		if err != nil {
			return nil, err
		}
		model.Merge(m)
	}
	return model, nil
}

// hintAtBuiltIn helps one who gave a filter the name of a model. The filters
// do not hold the models, so any bare word may be such a name.
func hintAtBuiltIn(path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(path, `./\ `) {
		return err
	}
	return fmt.Errorf("%w: this tool takes a model as a file, and `evpipe models %[2]s -o %[2]s.model` writes a built-in one out", err, path)
}

// EmbeddedModel opens a model that is part of the program.
func EmbeddedModel(name string, data []byte) (*stream.Model, error) {
	PrepareHeap()
	text, err := stream.Uncompress(bytes.NewReader(data))
	if err != nil {
		return nil, Blame(name, err)
	}
	return readModel(stream.NewReader(text, name), name)
}

func readModel(r *stream.Reader, name string) (*stream.Model, error) {
	m, err := r.Model()
	if m == nil && err == nil {
		err = fmt.Errorf("%s: not an evpipe model", name)
	}
	return m, err
}
