package limits

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
)

// Builtins returns the names that a rewritten script must be given: checked forms of those Starlark built-ins that
// could make something huge in one step, and the guard that Rewrite refers to. They hide the built-ins of the same names.
func Builtins() starlark.StringDict {
	builtins := starlark.StringDict{GuardName: guard{starlark.None}}
	add := func(check argumentCheck, names ...string) {
		for _, name := range names {
			builtins[name] = checked(starlark.Universe[name].(*starlark.Builtin), check)
		}
	}
	add(checkSequence, "all", "any", "bytes", "enumerate", "list", "max", "min", "reversed", "set", "sorted", "tuple")
	add(checkZip, "zip")
	add(checkPrinted, "fail", "print", "repr", "str")
	add(guardReceiver, "getattr")
	builtins["range"] = starlark.NewBuiltin("range", makeRange)
	return builtins
}

// argumentCheck looks at the arguments of a built-in before it is called. It may replace items of args.
type argumentCheck func(name string, args starlark.Tuple, named []starlark.Tuple) error

// checked returns a built-in that calls another if its arguments pass a check.
func checked(builtin *starlark.Builtin, check argumentCheck) *starlark.Builtin {
	name := builtin.Name()
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if err := check(name, args, named); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return builtin.CallInternal(thread, args, named)
	})
}

// checkSequence is for the built-ins that go through the whole of their first argument.
func checkSequence(_ string, args starlark.Tuple, _ []starlark.Tuple) error {
	if len(args) > 0 && args[0].Type() == hugeRangeType {
		return errHuge
	}
	return nil
}

// checkZip allows a huge range beside a short list, since zip stops at the end of its shortest argument.
func checkZip(_ string, args starlark.Tuple, _ []starlark.Tuple) error {
	rows := math.Inf(1)
	for i, arg := range args {
		if length := starlark.Len(arg); length >= 0 {
			rows = min(rows, float64(length))
		}
		args[i] = unguardRange(arg)
	}
	if !math.IsInf(rows, 1) && rows*float64(len(args)) > MaxItemsPerStep {
		return errHuge
	}
	return nil
}

// guardReceiver gives getattr(text, "join") the same checks as text.join.
func guardReceiver(_ string, args starlark.Tuple, _ []starlark.Tuple) error {
	if len(args) > 0 {
		args[0] = guardText(args[0])
	}
	return nil
}

var plainRange = starlark.Universe["range"].(*starlark.Builtin)

func makeRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	numbers, err := plainRange.CallInternal(thread, args, named)
	if err != nil {
		return nil, err
	}
	return guardRange(numbers, thread), nil
}
