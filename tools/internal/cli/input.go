package cli

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/evpipe/evpipe/formats/stream"
)

// Input is what a tool reads.
type Input struct {
	// Head is the model that stood before the documents, or nil.
	Head  *stream.Model
	Items Items

	repeats *repeats
}

// Opener opens one path of the command line, or "-" for stdin.
type Opener func(path string) (*Input, error)

// Open opens the inputs of a tool that reads streams.
func (e *Env) Open(paths []string) (*Input, error) { return e.OpenWith(OpenStream, paths) }

// OpenWith joins the inputs that an opener finds at the paths, or on stdin if
// there are none. Only the first may begin with a model.
func (e *Env) OpenWith(open Opener, paths []string) (*Input, error) {
	if len(paths) == 0 {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, Usagef("no input: name a file, pipe one in, or give - to type it")
		}
		paths = []string{"-"}
	}
	if err := errors.Join(e.Protect(paths...), e.Out.probe()); err != nil {
		return nil, err
	}
	skipFiles := e.SkipBad && len(paths) > 1
	first, err := open(paths[0])
	if err != nil && skipFiles {
		first = &Input{Items: Failed(err)}
	} else if err != nil {
		return nil, err
	}
	return &Input{Head: first.Head, Items: func(yield func(Item, error) bool) {
		items := first.Items
		for i, path := range paths {
			if i > 0 {
				items = openLater(open, path)
			}
			if skipFiles {
				items = OneOfMany(path, items)
			}
			for item, err := range items {
				if !yield(item, err) {
					return
				}
			}
		}
	}}, nil
}

func openLater(open Opener, path string) Items {
	in, err := open(path)
	if err != nil {
		return Failed(err)
	}
	if in.Head != nil {
		return Failed(fmt.Errorf("%s: only the first input may begin with a model", path))
	}
	return in.Items
}
