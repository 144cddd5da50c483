package cli

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
	"golang.org/x/term"
)

// Env is what a running tool works with.
type Env struct {
	*Common
	Name    string
	Command *kong.Context
	Out     *Output

	bar     *bar
	skipped int
	kept    *AtomicFile
	leftOut omissions
}

// NotAStream declares that the output is in another format, so that a failure
// adds no error record to it.
func (e *Env) NotAStream() { e.Out.foreign = true }

// Logf reports statistics on stderr, unless the tool is quiet.
func (e *Env) Logf(format string, args ...any) {
	if !e.Quiet {
		e.Warnf(format, args...)
	}
}

// Warnf reports on stderr what the user must not miss.
func (e *Env) Warnf(format string, args ...any) {
	if e.bar != nil {
		e.bar.clear()
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", e.Name, fmt.Sprintf(format, args...))
}

// Progress starts a progress bar of so many steps, or -1 if that is unknown,
// and returns the function that advances it. Only the last tool of a pipe shows
// one, on a terminal that its output does not go to.
func (e *Env) Progress(unit string, steps int) (step func()) {
	e.endProgress()
	if e.Quiet || !term.IsTerminal(int(os.Stderr.Fd())) || e.Out.isPipe() || e.Out.IsTerminal() && !e.Out.foreign {
		return func() {}
	}
	bar := newBar(e.Name, unit, steps)
	e.bar = bar
	if e.Out.IsTerminal() {
		e.Out.beforeWrite = e.endProgress
	}
	return bar.step
}

func (e *Env) endProgress() {
	if e.bar != nil {
		e.bar.finish()
		e.bar = nil
	}
}

// skip reports a bad document and keeps its line, if it has one.
func (e *Env) skip(cause error, line []byte) (err error) {
	e.skipped++
	e.Warnf("skipped %v", cause)
	if e.KeepBad == "" || line == nil {
		return nil
	}
	if e.kept == nil {
		if e.kept, err = CreateAtomic(e.KeepBad); err != nil {
			return err
		}
	}
	_, err = e.kept.Write(append(line, '\n'))
	return err
}

func (e *Env) closeSkipped() error {
	e.reportLeftOut()
	if e.skipped > 0 {
		e.Warnf("bad documents skipped: %d", e.skipped)
	}
	if e.kept == nil {
		return nil
	}
	return e.kept.Commit()
}
