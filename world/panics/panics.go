// Package panics turns a fault in Tilewright's own code into an error, so that it does not cost anyone their open scene.
package panics

import (
	"fmt"
	"runtime/debug"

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
	case *Error: // It came from a Group, and has the stack of the goroutine that failed.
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

// Group runs parts of one job on other goroutines. A panic in any of them is raised again by Wait,
// where the job's caller can catch it.
type Group struct{ group errgroup.Group }

// SetLimit makes Go wait while so many parts are running.
func (g *Group) SetLimit(parts int) { g.group.SetLimit(parts) }

// Go starts a part.
func (g *Group) Go(part func()) {
	g.group.Go(func() error { return Catch(func() error { part(); return nil }) })
}

// Run does a part on this goroutine and then waits, so that no part is left running if this one panics.
func (g *Group) Run(part func()) {
	defer g.Wait()
	part()
}

// Wait returns once every part has ended.
func (g *Group) Wait() {
	if caught := g.group.Wait(); caught != nil {
		panic(caught)
	}
}
