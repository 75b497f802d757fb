// Package wire copies Go values to another machine exactly, unexported fields and all. Both ends must
// be the same program. Reading trusts nothing: it checks sizes before it allocates, and paths before they are used.
package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"tilewright/world/field"
)

// maxDepth is far above what a script's State may nest to. It also stops pointers that lead in a circle.
const maxDepth = 1000

var pathType = reflect.TypeFor[field.Path]()

// Writer gathers values. Its first error stops it.
type Writer struct {
	Bytes []byte
	Err   error
	// Dir is the folder that paths are written relative to.
	Dir string
}

// Put appends a value.
func Put[T any](w *Writer, value T) { w.Value(reflect.ValueOf(&value).Elem()) }

// Value appends a value that is addressable.
func (w *Writer) Value(v reflect.Value) { w.value(v, 0) }

func (w *Writer) count(n int) { w.Bytes = binary.AppendUvarint(w.Bytes, uint64(n)) }

func (w *Writer) flag(on bool) bool {
	w.Bytes = append(w.Bytes, 0)
	if on {
		w.Bytes[len(w.Bytes)-1] = 1
	}
	return on
}

// opened is a struct's field, even an unexported one.
func opened(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

func (w *Writer) value(v reflect.Value, depth int) {
	if depth > maxDepth && w.Err == nil {
		w.Err = errTooDeep
	}
	switch kind := v.Kind(); {
	case w.Err != nil:
	case kind == reflect.Bool:
		w.flag(v.Bool())
	case v.CanInt():
		w.Bytes = binary.AppendVarint(w.Bytes, v.Int())
	case v.CanUint():
		w.Bytes = binary.AppendUvarint(w.Bytes, v.Uint())
	case v.CanFloat():
		w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, math.Float64bits(v.Float()))
	case kind == reflect.String:
		text := v.String()
		if v.Type() == pathType {
			text = field.Context{Dir: w.Dir}.Relative(field.Path(text))
		}
		w.count(len(text))
		w.Bytes = append(w.Bytes, text...)
	case v.Type() == bytesType:
		w.count(v.Len())
		w.Bytes = append(w.Bytes, v.Bytes()...)
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			w.count(v.Len())
		}
		for i := range v.Len() {
			w.value(v.Index(i), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			w.value(opened(v, i), depth+1)
		}
	case kind == reflect.Map:
		w.entries(v, depth)
	case kind == reflect.Pointer:
		if w.flag(!v.IsNil()) {
			w.value(v.Elem(), depth+1)
		}
	case !v.IsZero():
		w.Err = fmt.Errorf("holds a %v, which cannot be sent to another machine", kind)
	}
}

// entries are sorted, so that equal maps give equal bytes.
func (w *Writer) entries(v reflect.Value, depth int) {
	var entries [][]byte
	for key, value := range v.Seq2() {
		entry := Writer{Dir: w.Dir, Err: w.Err}
		for _, part := range [...]reflect.Value{key, value} {
			held := reflect.New(part.Type()).Elem()
			held.Set(part)
			entry.value(held, depth+1)
		}
		entries, w.Err = append(entries, entry.Bytes), entry.Err
	}
	slices.SortFunc(entries, bytes.Compare)
	w.count(len(entries))
	w.Bytes = append(w.Bytes, slices.Concat(entries...)...)
}
