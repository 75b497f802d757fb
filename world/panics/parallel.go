package panics

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Parallel calls job for each index from 0 to count-1, and returns when all the calls have ended.
//
// It uses at most maxWorkers goroutines, and no more than there are processors. The calling goroutine is
// worker 0. Calls with the same worker number never overlap, so each worker can have its own scratch memory.
// A panic in any call is raised again on the calling goroutine, where Catch or Recover can stop it.
func Parallel(count, maxWorkers int, job func(worker, index int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			job(worker, i)
		}
	}
	var others errgroup.Group
	for worker := 1; worker < min(count, maxWorkers, runtime.GOMAXPROCS(0)); worker++ {
		others.Go(func() (err error) {
			defer Recover(&err)
			work(worker)
			return nil
		})
	}
	defer func() { // This is deferred so that no worker is left running if worker 0 panics.
		if caught := others.Wait(); caught != nil {
			panic(caught)
		}
	}()
	work(0)
}
