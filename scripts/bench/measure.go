package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// bench runs commands in its folder, and remembers what each cost. After a
// failure, which stays in err, it runs nothing and every figure is zero.
type bench struct {
	options
	dir   string
	costs map[job]cost
	sizes map[string]float64 // words, by input
	err   error
}

// job is a pipe of tools, written as in a shell but without quoting.
type job struct {
	pipe    string
	workers int
}

// cost sums over the processes of a pipe, but for the wall time.
type cost struct {
	cpu, wall time.Duration
	megabytes float64 // peak resident memory
}

// cpu returns the CPU seconds that a pipe takes with one worker for each tool.
func (b *bench) cpu(pipe string) float64 { return b.best(job{pipe, 1}).cpu.Seconds() }

// best returns the lowest times of a few runs, and the highest memory.
func (b *bench) best(j job) cost {
	best, known := b.costs[j]
	if known {
		return best
	}
	b.provide(j.pipe)
	best = b.once(j)
	for run, spent := 1, best.cpu; run < b.Runs && spent < b.Patience; run++ {
		c := b.once(j)
		best = cost{min(best.cpu, c.cpu), min(best.wall, c.wall), max(best.megabytes, c.megabytes)}
		spent += c.cpu
	}
	if b.err == nil {
		b.costs[j] = best
	}
	return best
}

// once runs a pipe into the null device. No shell takes part, since its own
// start-up would count.
func (b *bench) once(j job) (c cost) {
	if b.err != nil {
		return c
	}
	var running []*exec.Cmd
	var in *os.File
	start := time.Now()
	stages := strings.Split(j.pipe, " | ")
	for i, stage := range stages {
		cmd := b.command(strings.Fields(stage), j.workers)
		cmd.Stdin, cmd.Stderr = in, &bytes.Buffer{}
		var next, feed *os.File
		if i < len(stages)-1 {
			next, feed, b.err = os.Pipe()
			cmd.Stdout = feed
		}
		if b.err == nil {
			b.err = cmd.Start()
		}
		_, _ = in.Close(), feed.Close() // the child has its own copies
		if in = next; b.err != nil {
			_ = in.Close()
			break
		}
		running = append(running, cmd)
	}
	for _, cmd := range running {
		if err := cmd.Wait(); err != nil {
			b.err = errors.Join(b.err, fmt.Errorf("%s: %w: %s", cmd, err, cmd.Stderr))
			continue
		}
		c.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		c.megabytes += peakMegabytes(cmd.ProcessState)
	}
	c.wall = time.Since(start)
	if b.Verbose {
		fmt.Fprintf(os.Stderr, "%7.3f s CPU %7.3f s wall %5.0f MB  -j %d  %s\n", c.cpu.Seconds(), c.wall.Seconds(), c.megabytes, j.workers, j.pipe)
	}
	return c
}

func (b *bench) command(words []string, workers int) *exec.Cmd {
	cmd := exec.Command(filepath.Join(b.Bin, words[0]), append(words[1:], "-q", "-j", fmt.Sprint(workers))...)
	if words[0] == "spacy" {
		cmd = exec.Command(b.Python, "peer.py", words[1])
	}
	cmd.Dir = b.dir
	return cmd
}

// peakMegabytes is never below this program's own peak, which Linux passes on
// to a child. That is why the texts are streamed, and not held.
func peakMegabytes(p *os.ProcessState) float64 {
	peak := float64(p.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}

// evpipe returns the command that extracts with the built-in model of a name, or with the file given for it.
func (b *bench) evpipe(model, input string) string {
	if map[string]string{"ge": b.GE, "cg": b.CG}[model] != "" {
		model += ".model"
	}
	return "evpipe -m " + model + " " + input
}

// spacy returns the peer's CPU seconds on a stream, without its start-up. It is 0 without a peer.
func (b *bench) spacy(input string) float64 {
	if b.Python == "" {
		return 0
	}
	return b.cpu("spacy "+input) - b.spacyStart()
}

func (b *bench) spacyStart() float64 {
	if b.Python == "" {
		return 0
	}
	return b.cpu("spacy sentence.jsonl")
}

// words counts the words, split at white space, that ingest finds in an input.
func (b *bench) words(input string) float64 {
	n, known := b.sizes[input]
	if known {
		return n
	}
	b.provide(input)
	b.once(job{"ingest -o counted " + input, 1})
	b.err = cmp.Or(b.err, eachText(b.path("counted"), func(t text) bool {
		n += float64(len(strings.Fields(t.Text)))
		return true
	}))
	if b.err == nil {
		b.sizes[input] = n
	}
	return n
}
