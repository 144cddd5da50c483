package stream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/evpipe/evpipe/lib/doc"
)

// MaxLine is the greatest length of a line, in bytes once decompressed.
const MaxLine = 512 << 20

// Reader reads the lines of a stream.
type Reader struct {
	name   string
	text   *bufio.Reader
	number int
	// What the next call of line returns, if either is set.
	unread    []byte
	unreadErr error
	overlong  bool // the rest of the line has yet to be passed over
}

// NewReader reads uncompressed text; name is for messages.
func NewReader(text *bufio.Reader, name string) *Reader { return &Reader{name: name, text: text} }

// Where names the line that was read last, as "file:line".
func (r *Reader) Where() string { return fmt.Sprintf("%s:%d", r.name, r.number) }

// Next returns the next document's line, which the caller owns, or io.EOF. It can
// go on after a *doc.BadInput. Call Head first if the stream may begin with a model.
func (r *Reader) Next() ([]byte, error) {
	line, err := r.line()
	if err != nil || !isRecord(line) {
		return line, err
	}
	if _, err := r.record(line); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s: a model stands among the documents: it belongs at the head of the first input, or after -m", r.Where())
}

// line returns the next line that is not blank.
func (r *Reader) line() ([]byte, error) {
	line, err := r.unread, r.unreadErr
	r.unread, r.unreadErr = nil, nil
	for len(line) == 0 && err == nil {
		line, err = r.anyLine()
	}
	return line, err
}

func (r *Reader) anyLine() ([]byte, error) {
	if !r.overlong {
		r.number++
	}
	var pieces [][]byte
	piece, err := r.text.ReadSlice('\n')
	for ; errors.Is(err, bufio.ErrBufferFull); piece, err = r.text.ReadSlice('\n') {
		if r.overlong {
			continue
		}
		if pieces = append(pieces, bytes.Clone(piece)); len(pieces)*r.text.Size() > MaxLine {
			r.overlong = true
			return nil, doc.Bad(r.name, r.number, fmt.Errorf("the line is longer than the limit of %d MB", MaxLine>>20))
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", r.Where(), err)
	}
	if r.overlong {
		r.overlong = false
		return nil, err
	}
	if line := bytes.TrimSpace(bytes.Join(append(pieces, piece), nil)); len(line) > 0 {
		return line, nil
	}
	return nil, err
}
