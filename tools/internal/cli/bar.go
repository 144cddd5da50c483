package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	barWidth    = 24
	redrawAfter = 200 * time.Millisecond
	eraseLine   = "\r\x1b[K"
)

// bar shows progress on one line of a terminal. The usual library for this
// links an HTTP server, which adds megabytes to every tool.
type bar struct {
	name, unit string
	steps      int // -1 if unknown

	mu           sync.Mutex
	done         int
	began, drawn time.Time
	visible      bool
	finished     bool
}

func newBar(name, unit string, steps int) *bar {
	return &bar{name: name, unit: unit, steps: steps, began: time.Now(), drawn: time.Now()}
}

func (b *bar) step() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.done++; b.finished || time.Since(b.drawn) < redrawAfter {
		return
	}
	b.drawn, b.visible = time.Now(), true
	count := fmt.Sprint(b.done)
	if b.steps > 0 {
		full := min(barWidth, barWidth*b.done/b.steps)
		count = fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("=", full), strings.Repeat(" ", barWidth-full), b.done, b.steps)
	}
	line := fmt.Sprintf("%s: %s %s, %.1f a second", b.name, count, b.unit, float64(b.done)/b.drawn.Sub(b.began).Seconds())
	if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 0 {
		line = line[:min(len(line), columns-1)] // one that wraps cannot be erased
	}
	fmt.Fprint(os.Stderr, eraseLine+line)
}

// printAbove writes a message to stderr, on a line that the bar, if any, has left.
func (b *bar) printAbove(message string) {
	if b != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.erase()
	}
	fmt.Fprint(os.Stderr, message)
}

func (b *bar) erase() {
	if b.visible {
		fmt.Fprint(os.Stderr, eraseLine)
	}
	b.visible = false
}

func (b *bar) finish() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	b.finished = true
}
