package stream

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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
