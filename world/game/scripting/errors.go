package scripting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/scripting/limits"
)

// Error is an error in a script. The first line of its text names the file, the place, the cause and the entity. The
// other lines are the call stack, with the locals of the innermost calls.
type Error struct {
	Fault *disk.FileError
	// Entity is the name of the entity whose Script failed, or "" for an editor script.
	Entity string
	// Calls go from the innermost out.
	Calls []Call

	// thread is the thread whose call stack Calls already includes.
	thread *starlark.Thread
}

// Call is one of the calls that led to an Error.
type Call struct {
	starlark.CallFrame
	// Locals are the function's variables, as lines such as "x = 3". Long values are cut short.
	Locals []string
}

// callsWithLocals is how many of an error's innermost calls show their locals.
const callsWithLocals = 3

func (e *Error) Unwrap() error { return e.Fault }

func (e *Error) Error() string {
	const shownAtEachEnd = 6
	lines := []string{e.Fault.Error()}
	if e.Entity != "" {
		lines[0] += " (on " + e.Entity + ")"
	}
	if len(e.Calls) == 1 && e.Calls[0].Locals == nil {
		return lines[0]
	}
	for i, call := range e.Calls {
		if i < shownAtEachEnd || i >= len(e.Calls)-shownAtEachEnd {
			lines = append(lines, fmt.Sprintf("  at %s in %s", call.Pos, call.Name))
		} else if i == shownAtEachEnd {
			lines = append(lines, fmt.Sprintf("  … %d more", len(e.Calls)-2*shownAtEachEnd))
		}
		for _, local := range call.Locals {
			lines = append(lines, "      "+local)
		}
	}
	return strings.Join(lines, "\n")
}

// blame names a script's entity in an Error, unless a script that it called failed first.
func (s *Script) blame(err error) error {
	if failure, ok := errors.AsType[*Error](err); ok && failure.Entity == "" {
		failure.Entity = s.Entity().Name()
	}
	return err
}

func errorAt(at syntax.Position, cause error) *Error {
	return &Error{Fault: &disk.FileError{Path: at.Filename(), Line: int(at.Line), Column: int(at.Col), Err: cause}}
}

// toError converts an error from running Starlark to an Error. Other errors pass unchanged.
func (e *Env) toError(err error) error {
	failure, ok := err.(*starlark.EvalError)
	if !ok {
		return err
	}
	var calls []Call
	for depth, frame := range slices.Backward(failure.CallStack) {
		if frame.Pos.Line == 0 {
			continue
		}
		call := Call{CallFrame: frame}
		if len(calls) < callsWithLocals {
			call.Locals = e.frames.locals(depth, frame)
		}
		calls = append(calls, call)
	}
	if inner, ok := errors.AsType[*Error](err); ok {
		if inner.thread != e.thread { // An error from this thread has these calls already.
			if len(inner.Calls) == 0 {
				at := syntax.MakePosition(&inner.Fault.Path, int32(inner.Fault.Line), int32(inner.Fault.Column))
				inner.Calls = []Call{{CallFrame: starlark.CallFrame{Name: "<toplevel>", Pos: at}}}
			}
			inner.Calls, inner.thread = append(inner.Calls, calls...), e.thread
		}
		return inner
	}
	cause := errors.New(strings.TrimPrefix(failure.Msg, "Starlark computation cancelled: "))
	if len(calls) == 0 {
		return cause
	}
	explained := errorAt(calls[0].Pos, cause)
	explained.Calls, explained.thread = calls, e.thread
	return explained
}

// syntaxError converts an error from parsing or resolving names to an Error. For an unknown name it suggests a near
// one.
func syntaxError(err error, globals starlark.StringDict) error {
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return errorAt(bad.Pos, errors.New(bad.Msg))
	}
	list, ok := errors.AsType[resolve.ErrorList](err)
	if !ok {
		return err
	}
	rest, undefined := strings.CutPrefix(list[0].Msg, "undefined: ")
	if !undefined {
		return errorAt(list[0].Pos, errors.New(list[0].Msg))
	}
	name, hint, _ := strings.Cut(strings.TrimSuffix(rest, "?)"), " (did you mean ")
	if slices.ContainsFunc(field.Classes(), func(c *field.Class) bool { return c.Name == name && EditorOnly(c) }) {
		return errorAt(list[0].Pos, fmt.Errorf("%s is for editor scripts; a scene's script cannot use it", name))
	}
	known := slices.Concat([]string{hint}, Names(globals))
	return errorAt(list[0].Pos, field.Unknown("name", name, slices.DeleteFunc(known, func(k string) bool { return k == "" })))
}

// wrongType makes an error such as `needs a number, not "abc"`.
func wrongType(what string, got starlark.Value) error {
	text, err := limits.TextOf(got)
	if err != nil || len(text) > 40 {
		text = "a " + got.Type()
	}
	return fmt.Errorf("needs %s, not %s", what, text)
}

// Names lists the names that a script with some globals can use: those globals, and then Starlark's built-ins.
func Names(globals starlark.StringDict) []string {
	own := slices.DeleteFunc(globals.Keys(), func(name string) bool { return !IsIdentifier(name) || starlark.Universe.Has(name) })
	return append(own, starlark.Universe.Keys()...)
}
