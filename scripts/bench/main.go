// Bench times every tool through its command line, with spaCy as the peer, and
// prints the figures as Markdown. `make bench` runs it.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/alecthomas/kong"
)

//go:embed peer.py
var peerScript []byte

type options struct {
	Data     string        `required:"" type:"existingdir" help:"The folder of public corpora."`
	Bin      string        `default:"bin" type:"existingdir" help:"The folder of the tools."`
	Python   string        `help:"A Python with spaCy and en_core_web_sm."`
	GE       string        `name:"ge" type:"existingfile" help:"A model in place of the built-in ge."`
	CG       string        `name:"cg" type:"existingfile" help:"A model in place of the built-in cg."`
	Rows     string        `default:".*" help:"Run only the rows whose whole name matches this regular expression."`
	Scale    float64       `default:"1" help:"Use this share of each text."`
	Runs     int           `default:"3" help:"Take the best of so many runs."`
	Patience time.Duration `default:"3s" help:"Repeat a command no more once it has had this much CPU time."`
	Keep     bool          `help:"Keep the folder of inputs, for profiling."`
	Verbose  bool          `short:"v" help:"Show each command and its cost on stderr."`
}

func main() {
	var o options
	ctx := kong.Parse(&o, kong.Name("bench"), kong.Description("Time the tools, and spaCy beside them."))
	ctx.FatalIfErrorf(o.run(os.Stdout))
}

func (o options) run(out io.Writer) error {
	rows, err := regexp.Compile("^(?:" + o.Rows + ")$")
	if err != nil {
		return fmt.Errorf("--rows: %w", err)
	}
	if o.Scale <= 0 || o.Scale > 1 || o.Runs < 1 {
		return errors.New("--scale must be above 0 and at most 1, and --runs at least 1")
	}
	chosenTargets, chosenTools := choose(targets, rows), choose(tools, rows)
	if len(chosenTargets)+len(chosenTools) == 0 {
		return fmt.Errorf("no row is named %q; the rows are %v and %v", o.Rows, targets, tools)
	}
	if filepath.Base(o.Python) != o.Python && o.Python != "" { // commands run in another folder
		o.Python = kong.ExpandPath(o.Python)
	}
	b := &bench{options: o, costs: map[job]cost{}, sizes: map[string]float64{}}
	if b.dir, err = os.MkdirTemp("", "evpipe-bench-"); err != nil {
		return err
	}
	if o.Keep {
		fmt.Fprintln(os.Stderr, "bench: the inputs are in", b.dir)
	} else {
		defer func() { _ = os.RemoveAll(b.dir) }()
	}
	if err := b.furnish(); err != nil {
		return err
	}
	fmt.Fprintf(out, "CPU time, with one worker unless stated; best of %d, or of fewer runs once they have taken %v; scale %g; %s/%s with %d cores.\n",
		o.Runs, o.Patience, o.Scale, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if o.Python == "" {
		fmt.Fprintln(out, "No Python with spaCy was named, so these are our own figures alone.")
	} else {
		fmt.Fprintln(out, "Our figures include start-up. spaCy's leave it out, except in the rows on start-up.")
	}
	return errors.Join(
		table(out, b, targetHeading, chosenTargets),
		table(out, b, toolHeading, chosenTools))
}

// furnish fills the working folder, so that commands need only short, relative names.
func (b *bench) furnish() error {
	for name, target := range map[string]string{"data": b.Data, "ge.model": b.GE, "cg.model": b.CG} {
		if target == "" {
			continue
		}
		if err := os.Symlink(target, b.path(name)); err != nil {
			return err
		}
	}
	if err := os.WriteFile(b.path("peer.py"), peerScript, 0o666); err != nil {
		return err
	}
	return b.writeTexts()
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }
