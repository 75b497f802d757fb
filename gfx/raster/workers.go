package raster

import (
	"runtime"
)

// Workers is how many goroutines draw at once.
func Workers() int { return min(runtime.GOMAXPROCS(0), 8) }
