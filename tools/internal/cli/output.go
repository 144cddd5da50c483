package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/term"

	"github.com/evpipe/evpipe/formats/stream"
)

// Output is a tool's stdout or -o file, buffered and perhaps compressed.
type Output struct {
	path        string
	compress    bool
	foreign     bool // not a stream
	beforeWrite func()

	mu      sync.Mutex // a signal may abort the output during a write
	file    *AtomicFile
	buffer  *bufio.Writer
	zstd    *zstd.Encoder
	midLine bool
	aborted bool
}

func newOutput() *Output { return &Output{beforeWrite: func() {}} }

func (o *Output) toStdout() bool { return o.path == "" || o.path == "-" }

// IsTerminal reports whether a person is reading the output as it comes.
func (o *Output) IsTerminal() bool { return o.toStdout() && term.IsTerminal(int(os.Stdout.Fd())) }

func (o *Output) isPipe() bool {
	info, err := os.Stdout.Stat()
	return o.toStdout() && err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// open is put off until there is something to write.
func (o *Output) open() (err error) {
	if o.aborted {
		return errors.New("the output was abandoned")
	}
	if o.buffer != nil {
		return nil
	}
	widenPipe(os.Stdout)
	var w io.Writer = os.Stdout
	if !o.toStdout() {
		if o.file, err = CreateAtomic(o.path); err != nil {
			return err
		}
		w = o.file
	}
	o.buffer = bufio.NewWriterSize(w, 1<<16)
	if o.compress || strings.HasSuffix(strings.ToLower(o.path), ".zst") {
		o.zstd, err = zstd.NewWriter(o.buffer, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	}
	return err
}

// probe fails if the -o file cannot be written, before any long work is lost to that.
func (o *Output) probe() error {
	if info, err := os.Stat(o.path); o.toStdout() || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	f, err := CreateAtomic(o.path)
	if err != nil {
		return err
	}
	return errors.Join(f.file.Close(), os.Remove(f.file.Name()))
}

func (o *Output) Write(p []byte) (int, error) {
	o.beforeWrite()
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.write(p)
}

func (o *Output) write(p []byte) (int, error) {
	if err := o.open(); err != nil || len(p) == 0 {
		return 0, err
	}
	o.midLine = p[len(p)-1] != '\n'
	if o.zstd != nil {
		return o.zstd.Write(p)
	}
	return o.buffer.Write(p)
}

// flush delivers all that was written so far. Ending the frame as well puts a
// checksum there.
func (o *Output) flush(endFrame bool) error {
	if o.buffer == nil {
		return nil
	}
	var err error
	if o.zstd != nil && endFrame {
		err = o.zstd.Close()
		o.zstd.Reset(o.buffer)
	} else if o.zstd != nil {
		err = o.zstd.Flush()
	}
	if err != nil {
		return err
	}
	return o.buffer.Flush()
}

func (o *Output) lockedFlush(endFrame bool) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.flush(endFrame)
}

// CompressFile makes the output compressed if it goes to a file.
func (o *Output) CompressFile() { o.compress = o.compress || !o.toStdout() }

// WriteModel writes a model as the head of so many documents. In a file, one
// that stands alone is always compressed. Each record then has a checksum of
// its own, since a reader may stop after any.
func (o *Output) WriteModel(m *stream.Model, documents int) error {
	if documents == 0 {
		o.CompressFile()
	}
	return m.Write(o, documents, func() error { return o.lockedFlush(true) })
}

func (o *Output) commit() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.open(); err != nil {
		return err
	}
	if err := o.flush(true); err != nil || o.file == nil {
		return err
	}
	return o.file.Commit()
}

// abort ends a stream with an error record, so that the next tool fails too.
func (o *Output) abort(failure *stream.Upstream) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.toStdout() && !o.foreign && !o.IsTerminal() {
		if o.midLine {
			_, _ = o.write([]byte{'\n'})
		}
		_, _ = o.write(stream.ErrorRecord(failure))
	}
	_ = o.flush(true) // the failure that brought us here is the one to report
	o.aborted = true
}
