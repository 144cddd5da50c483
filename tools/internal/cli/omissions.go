package cli

import (
	"maps"
	"slices"
	"sync"
)

// omissions counts, by kind, what a tool leaves out though nothing is wrong with it.
type omissions struct {
	mu    sync.Mutex
	kinds map[string]omission
}

type omission struct {
	count   int
	example string
}

// LeaveOut counts one thing of a kind, named in the plural, for a report at the
// end. Workers may call it.
func (e *Env) LeaveOut(what, where string) {
	e.leftOut.mu.Lock()
	defer e.leftOut.mu.Unlock()
	if e.leftOut.kinds == nil {
		e.leftOut.kinds = map[string]omission{}
	}
	o := e.leftOut.kinds[what]
	if o.count++; o.count == 1 || where < o.example { // the same example for any -j
		o.example = where
	}
	e.leftOut.kinds[what] = o
}

func (e *Env) reportLeftOut() {
	e.leftOut.mu.Lock()
	defer e.leftOut.mu.Unlock()
	for _, what := range slices.Sorted(maps.Keys(e.leftOut.kinds)) {
		o := e.leftOut.kinds[what]
		e.Warnf("left out %s: %d (as at %s)", what, o.count, o.example)
	}
}
