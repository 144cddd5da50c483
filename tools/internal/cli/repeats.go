package cli

import "github.com/zeebo/xxh3"

// idMemory is how many documents back a repeated id is sure to be noticed. The
// bound keeps memory flat over any number of them.
const idMemory = 400_000

// repeats counts the documents whose id an earlier one had.
type repeats struct {
	recent, older map[uint64]struct{} // hashes of ids
	count         int
	id, origin    string // of the first
}

// ReportRepeats makes the tool say so at the end if ids repeat. Those where
// documents enter or leave a pipe call it; the filters between need not.
func (in *Input) ReportRepeats() { in.repeats = &repeats{} }

func (r *repeats) add(id, origin string) {
	if r == nil {
		return
	}
	key := xxh3.HashString(id)
	_, isRecent := r.recent[key]
	if _, isOlder := r.older[key]; isRecent || isOlder {
		if r.count++; r.count == 1 {
			r.id, r.origin = id, origin
		}
	}
	if r.recent == nil || len(r.recent) == idMemory {
		r.recent, r.older = map[uint64]struct{}{}, r.recent
	}
	r.recent[key] = struct{}{}
}

func (r *repeats) report(e *Env) {
	if r != nil && r.count > 0 {
		e.Warnf("documents that repeat an earlier id: %d (first %q, at %s); each is used and counted", r.count, r.id, r.origin)
	}
}
