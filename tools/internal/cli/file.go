package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
)

// Stdin is the name of standard input in messages.
const Stdin = "stdin"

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

// Blame words a file's error as "name: cause". It returns nil for nil.
func Blame(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
