package stream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/evpipe/evpipe/lib/doc"
)

// MaxLine is the greatest length of a line, in bytes once decompressed.
const MaxLine = 512 << 20

const (
	gzipMagic = "\x1f\x8b"
	zstdMagic = "\x28\xb5\x2f\xfd"
	maxWindow = 128 << 20
)

// Uncompress returns the text in r, which is plain, zstd or gzip, without any
// byte-order mark.
func Uncompress(r io.Reader) (*bufio.Reader, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	head, err := buffered.Peek(len(zstdMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	r, err = buffered, nil
	switch {
	case bytes.HasPrefix(head, []byte(gzipMagic)):
		r, err = gzip.NewReader(buffered)
	case bytes.HasPrefix(head, []byte(zstdMagic)):
		r, err = zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	}
	if err != nil {
		return nil, explain(err)
	}
	return bufio.NewReaderSize(transform.NewReader(explaining{r}, unicode.BOMOverride(transform.Nop)), 1<<19), nil
}

// explaining words the errors of decompression for every format alike.
type explaining struct{ io.Reader }

func (e explaining) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	return n, explain(err)
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the compressed input is cut short")
	}
	return err
}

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
