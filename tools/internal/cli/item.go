package cli

import (
	"cmp"
	"errors"
	"io"
	"iter"

	"github.com/evpipe/evpipe/formats/stream"
	"github.com/evpipe/evpipe/lib/doc"
)

// Item is a document on its way in: whole, or still a line of a stream, which a
// worker will decode.
type Item struct {
	Document *doc.Document
	Line     []byte
	Where    string // of the line
	// Parse, if set, reads a Line of another Format, or files of the document's
	// own. Its errors are *doc.BadInput.
	Parse  func() (*doc.Document, error)
	Format string
	// Held is how many bytes Parse keeps in memory besides Line.
	Held int
}

func (i Item) read(layers doc.Layer) (d *doc.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			d, err = nil, bug(cmp.Or(i.Where, "parsing the input"), cause)
		}
	}()
	if i.Parse != nil {
		return i.Parse()
	}
	if i.Document != nil {
		return i.Document, nil
	}
	if d, err = stream.Decode(i.Line, layers); err != nil {
		return nil, &doc.BadInput{Where: i.Where, Err: err}
	}
	d.Origin = i.Where
	return d, nil
}

// Items is a sequence of items. It goes on after a *doc.BadInput error, and
// ends after any other.
type Items = iter.Seq2[Item, error]

// Documents turns what a format's reader gives into items.
func Documents(docs iter.Seq2[*doc.Document, error]) Items {
	return func(yield func(Item, error) bool) {
		for d, err := range docs {
			if !yield(Item{Document: d}, err) {
				return
			}
		}
	}
}

// Lines gives the documents of a stream as items.
func Lines(r *stream.Reader) Items {
	return func(yield func(Item, error) bool) {
		for {
			line, err := r.Next()
			_, skippable := errors.AsType[*doc.BadInput](err)
			if errors.Is(err, io.EOF) || !yield(Item{Line: line, Where: r.Where()}, err) || err != nil && !skippable {
				return
			}
		}
	}
}

// Failed is the sequence that holds only an error.
func Failed(err error) Items {
	return func(yield func(Item, error) bool) { yield(Item{}, err) }
}

// guarded ends the items with an error if their reader panics.
func guarded(items Items) Items {
	return func(yield func(Item, error) bool) {
		defer func() {
			if cause := recover(); cause != nil {
				yield(Item{}, bug("reading the input", cause))
			}
		}()
		items(yield)
	}
}
