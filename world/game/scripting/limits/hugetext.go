package limits

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"
)

// multiplies says whether a text's method can make something many times the text's size.
func multiplies(method string) bool {
	switch method {
	case "format", "join", "replace", "split", "rsplit", "splitlines", "elems", "elem_ords", "codepoints", "codepoint_ords":
		return true
	}
	return false
}

// guardedText is a text whose method is about to be taken.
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
	if method == nil || !multiplies(name) {
		return method, err
	}
	return checked(method.(*starlark.Builtin), g.check).BindReceiver(g.HasAttrs), nil
}

func (g guardedText) check(method string, args starlark.Tuple, named []starlark.Tuple) error {
	text, _ := starlark.AsString(g.HasAttrs)
	switch {
	case method == "format":
		return checkFormat(text, args, named)
	case method == "join" || method == "replace":
		if madeBytes(method, text, args) > MostTextBytes {
			return fmt.Errorf("a text is at most %d MB", MostTextBytes>>20)
		}
	case starlark.Len(g.HasAttrs) > MostAtOnce && (!strings.Contains(method, "split") || madeParts(method, text, args) > MostAtOnce):
		return errHuge
	}
	return nil
}

// madeParts is how many parts a text is split into.
func madeParts(method, text string, args starlark.Tuple) (parts int) {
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
		if most, err := starlark.AsInt32(args[1]); err == nil && most >= 0 {
			return min(parts, most)
		}
	}
	return parts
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
