package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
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
	b.drawn = time.Now()
	count := fmt.Sprint(b.done)
	if b.steps > 0 {
		full := min(barWidth, barWidth*b.done/b.steps)
		count = fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("=", full), strings.Repeat(" ", barWidth-full), b.done, b.steps)
	}
	fmt.Fprintf(os.Stderr, "%s%s: %s %s, %.1f a second", eraseLine, b.name, count, b.unit, float64(b.done)/b.drawn.Sub(b.began).Seconds())
}

func (b *bar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn.Sub(b.began) >= redrawAfter {
		fmt.Fprint(os.Stderr, eraseLine)
	}
}

func (b *bar) finish() {
	b.clear()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.finished = true
}
