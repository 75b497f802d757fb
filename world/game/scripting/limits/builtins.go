package limits

import (
	"fmt"
	"math"
	"strings"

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

// canExpandText says whether a string method can make something many times the size of the string.
func canExpandText(method string) bool {
	switch method {
	case "format", "join", "replace", "split", "rsplit", "splitlines", "elems", "elem_ords", "codepoints", "codepoint_ords":
		return true
	}
	return false
}

// guardedText wraps a string or bytes value, and gives out checked forms of its methods.
type guardedText struct{ starlark.HasAttrs }

func guardText(v starlark.Value) starlark.Value {
	switch v.(type) {
	case starlark.String, starlark.Bytes:
		return guardedText{v.(starlark.HasAttrs)}
	}
	return v
}

func (g guardedText) Attr(name string) (starlark.Value, error) {
	method, err := g.HasAttrs.Attr(name)
	if method == nil || !canExpandText(name) {
		return method, err
	}
	return checked(method.(*starlark.Builtin), g.check).BindReceiver(g.HasAttrs), nil
}

// check refuses a call of a method whose result would be too large.
func (g guardedText) check(method string, args starlark.Tuple, named []starlark.Tuple) error {
	text, _ := starlark.AsString(g.HasAttrs)
	switch {
	case method == "format":
		return checkFormat(text, args, named)
	case method == "join" || method == "replace":
		if resultBytes(method, text, args) > MaxTextBytes {
			return fmt.Errorf("a text is at most %d MB", MaxTextBytes>>20)
		}
	case starlark.Len(g.HasAttrs) > MaxItemsPerStep && (!strings.Contains(method, "split") || countParts(method, text, args) > MaxItemsPerStep):
		return errHuge
	}
	return nil
}

// countParts is how many parts a split method would make.
func countParts(method, text string, args starlark.Tuple) (parts int) {
	if method == "splitlines" {
		return strings.Count(text, "\n")
	}
	if len(args) > 0 && args[0] != starlark.None {
		separator, _ := starlark.AsString(args[0])
		parts = strings.Count(text, separator)
	} else {
		for range strings.FieldsSeq(text) {
			parts++
		}
	}
	if len(args) > 1 && method == "split" { // rsplit finds every part before it joins the first ones again.
		if limit, err := starlark.AsInt32(args[1]); err == nil && limit >= 0 {
			return min(parts, limit)
		}
	}
	return parts
}

// resultBytes is the size of the text that join or replace would make. Arguments of the wrong kind are left for the
// method itself to report.
func resultBytes(method, text string, args starlark.Tuple) (bytes float64) {
	if method == "replace" && len(args) >= 2 {
		old, _ := starlark.AsString(args[0])
		count := strings.Count(text, old)
		if limit, err := starlark.AsInt32(args[len(args)-1]); err == nil && limit >= 0 {
			count = min(count, limit)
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
