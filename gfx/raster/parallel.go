package raster

import (
	"runtime"
	"sync/atomic"

	"tilewright/world/panics"
)

// Workers is how many jobs Parallel runs at once.
func Workers() int { return min(runtime.GOMAXPROCS(0), 8) }

// Parallel runs jobs 0 to count-1 and waits. Jobs with the same worker number never overlap.
func Parallel(count int, job func(worker, i int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			job(worker, i)
		}
	}
	var helpers panics.Group
	for worker := 1; worker < min(Workers(), count); worker++ {
		helpers.Go(func() { work(worker) })
	}
	helpers.Run(func() { work(0) })
}
