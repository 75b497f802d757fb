package scripting

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"tilewright/world/field"
)

const briefBytes = 100

// brief writes a value as repr does, but stops after briefBytes. Its cost does not grow with the size of the value.
func brief(v starlark.Value) string {
	var w briefWriter
	w.value(v)
	if w.Len() > briefBytes {
		return strings.ToValidUTF8(w.String()[:briefBytes], "") + "…"
	}
	return w.String()
}

type briefWriter struct{ strings.Builder }

func (w *briefWriter) value(v starlark.Value) {
	switch v := v.(type) {
	case starlark.String:
		w.WriteString(v[:min(len(v), 2*briefBytes)].String())
	case starlark.Bytes:
		w.WriteString(v[:min(len(v), 2*briefBytes)].String())
	case starlark.Int:
		if bits := v.BigInt().BitLen(); bits > 3*briefBytes {
			fmt.Fprintf(&w.Builder, "<int of %d bits>", bits)
		} else {
			w.WriteString(v.String())
		}
	case *starlark.List:
		w.items("[", v, "]")
	case starlark.Tuple:
		if len(v) == 1 {
			w.items("(", v, ",)")
		} else {
			w.items("(", v, ")")
		}
	case *starlark.Set:
		w.items("set([", v, "])")
	case *starlark.Dict:
		w.items("{", v, "}")
	case *record:
		w.value(v.env.FromData(clipped(field.Value{Shape: field.ObjectShape, Text: dictMark, Keys: v.data.Keys, Items: v.data.Items}, new(briefBytes))))
	case starlark.NoneType, starlark.Bool, starlark.Float, *handle, *starlark.Function, *boundMethod:
		w.WriteString(v.String())
	case *object:
		if _, isOption := v.option(); isOption {
			w.WriteString(v.String())
		} else {
			w.WriteString("<" + v.Type() + ">")
		}
	default:
		w.WriteString("<" + v.Type() + ">")
	}
}

// items writes a collection. One that holds itself ends too, since each level writes its opening bracket.
func (w *briefWriter) items(open string, items starlark.Iterable, closing string) {
	w.WriteString(open)
	dict, isDict := items.(*starlark.Dict)
	separator := ""
	for item := range starlark.Elements(items) {
		if w.Len() > briefBytes {
			return
		}
		w.WriteString(separator)
		separator = ", "
		w.value(item)
		if isDict {
			held, _, _ := dict.Get(item) // It is one of the dict's own keys.
			w.WriteString(": ")
			w.value(held)
		}
	}
	w.WriteString(closing)
}

// clipped returns the start of some data, with about as many items in all as room holds.
func clipped(v field.Value, room *int) field.Value {
	if v.Shape != field.ListShape && v.Shape != field.ObjectShape {
		return v
	}
	whole := v.Items
	v.Items = nil
	for i, item := range whole {
		if *room <= 0 && i%2 == 0 { // A dict's keys and values may be listed in turn.
			break
		}
		*room--
		v.Items = append(v.Items, clipped(item, room))
	}
	if v.Keys != nil {
		v.Keys = v.Keys[:len(v.Items)]
	}
	return v
}

// StateEntry is one item of a Script's State, or of a collection inside it, as the Inspector shows it.
type StateEntry struct {
	// Name is the item's key or index, and Text is the start of its value as a script would print it.
	Name, Text string
	Value      field.Value
}

// EntryCount is how many entries a part of a Script's State has.
func EntryCount(v field.Value) int {
	switch {
	case v.Shape == field.ListShape && v.Text == dictMark:
		return len(v.Items) / 2
	case v.Shape == field.ListShape, v.Shape == field.ObjectShape:
		return len(v.Items)
	}
	return 0
}

// Entries yields the entries of the script's State, or of the Value of an entry.
func (s *Script) Entries(of field.Value) iter.Seq2[int, StateEntry] {
	text := func(v field.Value) string { return brief(s.host.env.FromData(clipped(v, new(briefBytes)))) }
	return func(yield func(int, StateEntry) bool) {
		for i := range EntryCount(of) {
			name, value := strconv.Itoa(i), of.Items[i]
			if of.Shape == field.ObjectShape {
				name = of.Keys[i][:min(len(of.Keys[i]), briefBytes)]
			} else if of.Text == dictMark {
				name, value = text(of.Items[2*i]), of.Items[2*i+1]
			}
			if !yield(i, StateEntry{name, text(value), value}) {
				return
			}
		}
	}
}
