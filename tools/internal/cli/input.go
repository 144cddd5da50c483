package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"golang.org/x/term"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
)

// Stdin is the name of standard input in messages.
const Stdin = "stdin"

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

// File is the uncompressed text of a file or of stdin.
type File struct {
	*bufio.Reader
	io.Closer
	Name string
}

func nameOf(path string) string {
	if path == "-" {
		return Stdin
	}
	return path
}

// OpenFile opens a file, or stdin for "-".
func OpenFile(path string) (*File, error) {
	file, name := os.Stdin, nameOf(path)
	var err error
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, Blame(path, err)
		}
	}
	text, err := stream.Uncompress(file)
	if err != nil {
		_ = file.Close()
		return nil, Blame(name, err)
	}
	return &File{text, file, name}, nil
}

// Closing closes the file once its items have been read.
func (f *File) Closing(items Items) Items {
	return func(yield func(Item, error) bool) {
		defer func() { _ = f.Close() }()
		items(yield)
	}
}

// Stream reads the file as a stream.
func (f *File) Stream() (*Input, error) {
	r := stream.NewReader(f.Reader, f.Name)
	head, err := r.Head()
	return &Input{Head: head, Items: f.Closing(Lines(r))}, err
}

// OpenStream is the Opener of streams.
func OpenStream(path string) (*Input, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, and this tool reads streams: put ingest or a2graph before it", path)
	}
	f, err := OpenFile(path)
	if err != nil {
		return nil, err
	}
	return f.Stream()
}

// Reader reads the documents of one format.
type Reader func(r io.Reader, name string) iter.Seq2[*doc.Document, error]

// OpenAs is the Opener of files in one format.
func OpenAs(read Reader) Opener {
	return func(path string) (*Input, error) {
		f, err := OpenFile(path)
		if err != nil {
			return nil, err
		}
		return &Input{Items: f.Closing(Documents(read(f, f.Name)))}, nil
	}
}
