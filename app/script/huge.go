package script

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A budget is checked only between the interpreter's steps, so the ways to build something huge
// in one step are refused before they start.

const (
	mostAtOnce     = 1 << 25
	mostTextBytes  = 1 << 30
	mostNumberBits = 1 << 22
)

var (
	errHuge       = fmt.Errorf("one step may make or read at most %d items", mostAtOnce)
	errHugeNumber = fmt.Errorf("a product has at most %d bits", mostNumberBits)
)

func init() {
	for _, name := range []string{"all", "any", "bytes", "enumerate", "list", "max", "min", "reversed", "set", "sorted", "tuple"} {
		wrapBuiltin(name, func(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			if len(args) > 0 && isHugeRange(args[0]) {
				return nil, fmt.Errorf("%s: %w", name, errHuge)
			}
			return builtin.CallInternal(thread, args, named)
		})
	}
	wrapBuiltin("zip", func(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		rows := math.Inf(1) // It stops with the shortest.
		for i, arg := range args {
			if length := starlark.Len(arg); length >= 0 {
				rows = min(rows, float64(length))
			}
			args[i] = stepwise(arg)
		}
		if !math.IsInf(rows, 1) && rows*float64(len(args)) > mostAtOnce {
			return nil, fmt.Errorf("zip: %w", errHuge)
		}
		return builtin.CallInternal(thread, args, named)
	})
	for _, name := range []string{"fail", "print", "repr", "str"} {
		wrapBuiltin(name, func(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			if err := checkPrinted(name, args, named); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return builtin.CallInternal(thread, args, named)
		})
	}
	wrapBuiltin("getattr", func(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(args) > 0 {
			args[0] = guardText(args[0])
		}
		return builtin.CallInternal(thread, args, named)
	})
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
	if a, isInt := items.(starlark.Int); isInt {
		if b, isInt := times.(starlark.Int); isInt && longBits(a)+longBits(b) > mostNumberBits {
			return nil, errHugeNumber
		}
	} else if length := starlark.Len(items); length > 0 {
		if n, ok := times.(starlark.Int); ok && float64(n.Float())*float64(length) > mostAtOnce {
			return nil, errHuge
		}
	}
	return starlark.Binary(op, left, r.Value)
}

// formatted is the right side of a %, for as long as that takes. A text would take it for its argument, so it comes after a * instead.
type formatted struct{ starlark.Value }

func (f formatted) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if format, isText := left.(starlark.String); isText {
		if err := checkPercent(string(format), f.Value); err != nil {
			return nil, err
		}
	}
	return starlark.Binary(syntax.PERCENT, left, f.Value)
}
