package limits

import (
	"fmt"
	"runtime/metrics"
	"sync"
	"time"

	"go.starlark.net/starlark"
)

// MemoryWatch cancels a script that fills memory. It checks from another goroutine, since a loop that doubles a list
// takes too few steps for the step budget to catch it.
type MemoryWatch struct {
	sync.Mutex
	timer   *time.Timer
	limit   uint64
	stopped bool
}

// WatchMemory starts a watch that cancels a thread once the heap has grown by about limit bytes.
func WatchMemory(thread *starlark.Thread, limit uint64) *MemoryWatch {
	const interval = 5 * time.Millisecond
	w := new(MemoryWatch)
	w.Lock()
	defer w.Unlock()
	w.timer = time.AfterFunc(interval, func() {
		w.Lock()
		defer w.Unlock()
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(heap)
		switch used := heap[0].Value.Uint64(); {
		case w.stopped:
			return
		case w.limit == 0:
			w.limit = 2*used + limit // The collector lets garbage double the heap.
		case used > w.limit:
			thread.Cancel(fmt.Sprintf("stopped after taking over %d MB of memory; is there a loop without end?", limit>>20))
		}
		w.timer.Reset(interval)
	})
	return w
}

// Stop ends the watch.
func (w *MemoryWatch) Stop() {
	w.Lock()
	defer w.Unlock()
	w.stopped = true
	w.timer.Stop()
}
