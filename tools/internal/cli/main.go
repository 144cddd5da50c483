// Package cli is the main function that all tools share, so that they take the
// same flags and treat input, output and failure alike.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/evpipe/evpipe/formats/stream"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// Tool is a struct of flags for kong that embeds Common.
type Tool interface {
	// Help describes the tool and shows it in a pipe.
	Help() string
	Run(*Env) error
	Shared() *Common
}

// Common holds the flags of every tool.
type Common struct {
	Output   string           `short:"o" predictor:"file" placeholder:"FILE" group:"Common flags" help:"Write here, atomically, in place of stdout. A name ending in .zst compresses."`
	Compress bool             `short:"z" group:"Common flags" help:"Compress the output with zstd."`
	Jobs     int              `short:"j" placeholder:"N" default:"${cpus}" group:"Common flags" help:"Workers (default: one for each core). The output is the same for any number."`
	SkipBad  bool             `group:"Common flags" help:"Report a bad document and go on."`
	KeepBad  string           `placeholder:"FILE" group:"Common flags" help:"Like --skip-bad, and keep the bad documents here for a retry."`
	Quiet    bool             `short:"q" group:"Common flags" help:"Show no progress or statistics."`
	Profile  string           `hidden:"" placeholder:"FILE" help:"Write a CPU profile."`
	Version  kong.VersionFlag `group:"Common flags" help:"Show the version."`
	Man      manFlag          `group:"Common flags" help:"Write the man page."`
}

// Shared gives Main the flags that a tool embeds.
func (c *Common) Shared() *Common { return c }

// Files is the argument of a tool that reads documents.
type Files struct {
	Files []string `arg:"" optional:"" name:"file" predictor:"file" help:"Input; stdin if there is none, or for -."`
}

// Models is the flag of a tool that reads a model.
type Models struct {
	Models []string `name:"model" short:"m" placeholder:"FILE" sep:"none" help:"The model, if not at the head of the input. Repeat it to combine records; later ones win."`
}

// Report is embedded by a tool whose output is never a stream, and so must not
// end in an error record. Other tools call Env.NotAStream once they know.
type Report struct{}

func (Report) report() {}

// Usage is an error in the command line.
type Usage struct{ error }

// Usagef returns a Usage error.
func Usagef(format string, args ...any) error { return Usage{fmt.Errorf(format, args...)} }

// Main parses the command line, runs the tool and exits.
func Main(name, summary string, tool Tool, options ...kong.Option) {
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error that we can end on quietly
	env := &Env{Name: name, Common: tool.Shared(), Out: newOutput()}
	if _, isReport := tool.(interface{ report() }); isReport {
		env.NotAStream()
	}
	err := env.parse(summary, tool, options)
	if err == nil {
		go env.exitOn(interrupts())
		err = env.runProfiled(tool)
	}
	os.Exit(env.finish(err))
}

func (e *Env) parse(summary string, tool Tool, options []kong.Option) (err error) {
	parser := kong.Must(tool, append([]kong.Option{
		kong.Name(e.Name),
		kong.Description(summary + "\n\n" + tool.Help()),
		kong.Vars{"version": e.Name + " " + Version(), "cpus": fmt.Sprint(runtime.GOMAXPROCS(0))},
	}, options...)...)
	parser.Model.Detail = "" // kong would show Help a second time
	if e.Command, err = parser.Parse(os.Args[1:]); err != nil {
		return Usage{err}
	}
	if e.Jobs < 1 {
		return Usagef("-j must be at least 1")
	}
	e.Jobs = min(e.Jobs, 256)
	runtime.GOMAXPROCS(min(e.Jobs, runtime.GOMAXPROCS(0)))
	e.Out.path, e.Out.compress = e.Output, e.Compress
	return e.startKeeping()
}

// Version is the version of the module that the tool was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// finish completes the output or, after an error, marks it as failed. It
// returns the exit status.
func (e *Env) finish(err error) int {
	e.endProgress()
	if err == nil {
		e.reportLeftOut()
		err = e.closeSkipped()
	}
	if err == nil {
		err = e.Out.commit()
	}
	if err == nil || isClosedPipe(err) {
		removeUnfinished()
		return 0
	}
	failure, upstream := errors.AsType[*stream.Upstream](err)
	if !upstream {
		failure = &stream.Upstream{Tool: e.Name, Message: err.Error()}
	}
	status := statusFailed
	if _, usage := errors.AsType[Usage](err); usage {
		status, err = statusUsage, fmt.Errorf("%w (see %s --help)", err, e.Name)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", e.Name, err)
	e.Out.abort(failure)
	removeUnfinished()
	return status
}

func interrupts() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	return signals
}

func (e *Env) exitOn(signals <-chan os.Signal) {
	received := <-signals
	removeUnfinished()
	time.AfterFunc(time.Second, func() { os.Exit(statusInterrupted) }) // the pipe may be full
	e.endProgress()
	e.Out.abort(&stream.Upstream{Tool: e.Name, Message: "stopped by signal: " + received.String()})
	os.Exit(statusInterrupted)
}
