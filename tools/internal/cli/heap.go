package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// steadyMemory is what a tool with a model may use before it collects garbage.
const steadyMemory = 144 << 20

// PrepareHeap lets the heap grow to steadyMemory, or to twice what is live if that is
// more. Go's own rule would collect often while it is small, and would double each
// byte that the caches gain. It defers to a user who has set a rule.
var PrepareHeap = sync.OnceFunc(func() {
	preferHugePages(steadyMemory)
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		followLiveHeap([]metrics.Sample{{Name: "/gc/heap/live:bytes"}})
	}
})

// followLiveHeap sets the limit, now and after each collection.
func followLiveHeap(live []metrics.Sample) {
	metrics.Read(live)
	debug.SetMemoryLimit(max(steadyMemory, 2*int64(live[0].Value.Uint64())))
	runtime.AddCleanup(new(*byte), followLiveHeap, live)
}
