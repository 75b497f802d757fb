// Package panics turns a fault in Tilewright's own code into an error, so that it does not cost anyone their open scene.
package panics

import (
	"fmt"
	"runtime/debug"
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
