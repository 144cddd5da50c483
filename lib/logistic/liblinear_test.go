//go:build unix

package logistic

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const cost = 0.5

// liblinear runs that program on one binary problem.
type liblinear struct {
	Problem
	data string
}

func newLiblinear(t testing.TB, p Problem) liblinear {
	var text []byte
	for _, r := range p.Rows {
		values := slices.Clone(r.Values)
		for _, f := range r.Features {
			values = append(values, Value{f, 1})
		}
		slices.SortFunc(values, func(a, b Value) int { return int(a.Feature - b.Feature) })
		text = fmt.Append(text, 2*r.label(0)-1)
		for _, v := range values {
			text = fmt.Appendf(text, " %d:%g", v.Feature+1, v.X)
		}
		text = append(text, '\n')
	}
	l := liblinear{p, filepath.Join(t.TempDir(), "problem")}
	if err := os.WriteFile(l.data, text, 0o666); err != nil {
		t.Fatal(err)
	}
	return l
}

func needLiblinear(t testing.TB) {
	if _, err := exec.LookPath("liblinear-train"); err != nil {
		t.Skip("liblinear-train is not installed")
	}
}

// train returns the model and the CPU time of the whole process.
func (l liblinear) train(t testing.TB, flags string) (*Model, time.Duration) {
	command := exec.Command("liblinear-train", append(strings.Fields(flags), "-q", "-c", fmt.Sprint(cost), l.data, l.data+".model")...)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	text, err := os.ReadFile(l.data + ".model")
	head, weights, _ := bytes.Cut(text, []byte("\nw\n"))
	if err != nil || !bytes.Contains(head, []byte("label 1 -1")) {
		t.Fatalf("%v: a model that begins with %s", err, head)
	}
	m := &Model{Weights: newWeights(l.Features, 1)}
	for f, field := range bytes.Fields(weights) {
		w, _ := strconv.ParseFloat(string(field), 32)
		m.Weights.Data[f] = float32(w)
	}
	return m, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func TestObjectiveIsLiblinears(t *testing.T) {
	needLiblinear(t)
	p := anyClass(triggerProblem(t, "cg13"))
	p.Rows = p.Rows[:20000]
	theirs, _ := newLiblinear(t, p).train(t, "-s 0 -e 1e-6")
	want := theirs.Objective(p.Rows, cost)[0]
	for _, tolerance := range []float64{DefaultTolerance, 1e-6} {
		got := train(t, p, Options{C: cost, Tolerance: tolerance}).Objective(p.Rows, cost)[0]
		if t.Logf("tolerance %g: %.5f against %.5f", tolerance, got, want); math.Abs(got/want-1) > tolerance {
			t.Fail()
		}
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// measure reports the CPU time of a way to train, and the objective that it reaches.
func measure(b *testing.B, name string, p Problem, run func() (*Model, time.Duration)) {
	b.Run(name, func(b *testing.B) {
		var m *Model
		var total, spent time.Duration
		for b.Loop() {
			m, spent = run()
			total += spent
		}
		objective := 0.0
		for _, o := range m.Objective(p.Rows, cost) {
			objective += o
		}
		b.ReportMetric(total.Seconds()/float64(b.N), "cpu-s/op")
		b.Logf("objective %.3f", objective)
	})
}

func measureOurs(b *testing.B, p Problem, tolerances ...float64) {
	for _, tolerance := range tolerances {
		measure(b, fmt.Sprint("tolerance ", tolerance), p, func() (*Model, time.Duration) {
			start := cpuTime()
			m := train(b, p, Options{C: cost, Tolerance: tolerance})
			return m, cpuTime() - start
		})
	}
}

// BenchmarkAgainstLiblinear includes a run of liblinear that stops before its
// first step. Subtract that time, which goes into its files, from its others.
func BenchmarkAgainstLiblinear(b *testing.B) {
	needLiblinear(b)
	p := anyClass(triggerProblem(b, "ge11"))
	measureOurs(b, p, DefaultTolerance, 1e-6)
	l := newLiblinear(b, p)
	for _, flags := range []string{"-s 0 -e 1e9", "-s 0 -e 0.01", "-s 7 -e 10", "-s 7 -e 3", "-s 7 -e 0.1"} {
		measure(b, flags, p, func() (*Model, time.Duration) { return l.train(b, flags) })
	}
}

func BenchmarkManyClasses(b *testing.B) {
	measureOurs(b, triggerProblem(b, "cg13", "ge11", "epi11"), DefaultTolerance)
}
