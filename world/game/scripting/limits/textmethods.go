package limits

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"
)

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
