package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A budget is checked only between the interpreter's steps, so the ways to build something huge
// in one step are refused before they start.

const (
	mostAtOnce    = 1 << 25
	mostTextBytes = 1 << 30
)

var errHuge = fmt.Errorf("one step may make or read at most %d items", mostAtOnce)

func init() {
	for _, name := range []string{"all", "any", "bytes", "enumerate", "list", "max", "min", "reversed", "set", "sorted", "tuple", "zip"} {
		wrapBuiltin(name, func(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			// zip stops with the shortest.
			if len(args) > 0 && isHugeRange(args[0]) && (name != "zip" || !slices.ContainsFunc(args, func(v starlark.Value) bool { return !isHugeRange(v) })) {
				return nil, fmt.Errorf("%s: %w", name, errHuge)
			}
			for i := 0; name == "zip" && i < len(args); i++ {
				args[i] = stepwise(args[i])
			}
			return builtin.CallInternal(thread, args, named)
		})
	}
	wrapBuiltin("range", func(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		numbers, err := builtin.CallInternal(thread, args, named)
		if err != nil {
			return nil, err
		}
		return guardRange(numbers, thread), nil
	})
	starlark.Universe[guardName] = guard{starlark.None}
}

func wrapBuiltin(name string, around func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) {
	builtin := starlark.Universe[name].(*starlark.Builtin)
	starlark.Universe[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		return around(thread, builtin, args, named)
	})
}

// builtins names what Starlark gives every script.
func builtins() []string {
	return slices.DeleteFunc(starlark.Universe.Keys(), func(name string) bool { return name == guardName })
}

// numberRange is what range gives.
type numberRange interface {
	starlark.Sliceable
	starlark.Container
	starlark.Comparable
	starlark.Iterable
}

// hugeRange is a range that only a loop may go through. Any other use would take it all in one step, and stops the script.
type hugeRange struct {
	numberRange
	thread *starlark.Thread
}

func guardRange(numbers starlark.Value, thread *starlark.Thread) starlark.Value {
	if starlark.Len(numbers) > mostAtOnce {
		return &hugeRange{numbers.(numberRange), thread}
	}
	return numbers
}

func isHugeRange(v starlark.Value) bool {
	_, huge := v.(*hugeRange)
	return huge
}

// stepwise is a value for something that takes its items one step at a time.
func stepwise(v starlark.Value) starlark.Value {
	if r, huge := v.(*hugeRange); huge {
		return r.numberRange
	}
	return v
}

// Type is not "range", since one of those would take this for its own kind in a comparison.
func (*hugeRange) Type() string { return "huge range" }

func (r *hugeRange) Iterate() starlark.Iterator {
	r.thread.Cancel(errHuge.Error()) // An iterator has no other way to fail.
	return starlark.Tuple{}.Iterate()
}

func (r *hugeRange) Slice(start, end, step int) starlark.Value {
	return guardRange(r.numberRange.Slice(start, end, step), r.thread)
}

func (r *hugeRange) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return r.numberRange.CompareSameType(op, stepwise(other), depth)
}

// repeated is the right side of a *, for as long as that takes.
type repeated struct{ starlark.Value }

func (r repeated) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	times, items := left, r.Value
	if _, counts := items.(starlark.Int); counts {
		times, items = items, left
	}
	if length := starlark.Len(items); length > 0 {
		if n, ok := times.(starlark.Int); ok && float64(n.Float())*float64(length) > mostAtOnce {
			return nil, errHuge
		}
	}
	return starlark.Binary(op, left, r.Value)
}

// guardText checks a text's join or replace, which can multiply its length by another's.
func guardText(method starlark.Value) starlark.Value {
	builtin, isBuiltin := method.(*starlark.Builtin)
	if !isBuiltin {
		return method
	}
	text, isText := builtin.Receiver().(starlark.String)
	if !isText {
		return method
	}
	return starlark.NewBuiltin(builtin.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if madeBytes(builtin.Name(), string(text), args) > mostTextBytes {
			return nil, fmt.Errorf("%s: a text is at most %d MB", builtin.Name(), mostTextBytes>>20)
		}
		return builtin.CallInternal(thread, args, named)
	})
}

// madeBytes leaves arguments of the wrong kind for the method to report.
func madeBytes(method, text string, args starlark.Tuple) (bytes float64) {
	if method == "replace" && len(args) >= 2 {
		old, _ := starlark.AsString(args[0])
		count := strings.Count(text, old)
		if most, err := starlark.AsInt32(args[len(args)-1]); err == nil && most >= 0 {
			count = min(count, most)
		}
		return float64(len(text)) + float64(count)*float64(starlark.Len(args[1])-len(old))
	}
	if len(args) == 0 {
		return 0
	}
	if parts, ok := args[0].(starlark.Iterable); ok {
		for part := range starlark.Elements(parts) {
			bytes += float64(len(text) + starlark.Len(part))
		}
	}
	return bytes
}
