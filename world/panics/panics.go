// Package panics turns a fault in Tilewright's own code into an error, so that it does not cost anyone their open scene.
package panics

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Error is a panic that was caught, with the calls that led to it.
type Error struct {
	cause string
	stack []byte
}

// Summary is the first line of the error, for where a stack would not fit.
func (e *Error) Summary() string { return "internal error: " + e.cause }

// Stack lists the calls that led to the panic.
func (e *Error) Stack() string { return string(e.stack) }

func (e *Error) Error() string { return e.Summary() + "\n\n" + e.Stack() }

// Recover, when deferred, makes a panic the function's *Error.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error: // It came from Parallel, and has the stack of the goroutine that failed.
		*err = cause
	default:
		*err = &Error{fmt.Sprint(cause), debug.Stack()}
	}
}

// Catch runs some work and gives its error, or an *Error if it panics.
func Catch(work func() error) (err error) {
	defer Recover(&err)
	return work()
}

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
