package cli

import (
	"fmt"
	"os"
	"sync/atomic"

	"github.com/alecthomas/kong"
	"golang.org/x/term"
)

// Env is what a running tool works with.
type Env struct {
	*Common
	Name    string
	Command *kong.Context
	Out     *Output

	skipping
	bar     atomic.Pointer[bar] // workers and signals clear it too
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
	e.bar.Load().printAbove(fmt.Sprintf("%s: %s\n", e.Name, fmt.Sprintf(format, args...)))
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
	e.bar.Store(bar)
	if e.Out.IsTerminal() {
		e.Out.beforeWrite = e.endProgress
	}
	return bar.step
}

func (e *Env) endProgress() {
	if bar := e.bar.Swap(nil); bar != nil {
		bar.finish()
	}
}
