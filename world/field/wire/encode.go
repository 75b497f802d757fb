// Package wire is the binary form of network messages and snapshots.
//
// Put writes any Go value to a Writer exactly, unexported fields included, and Get reads it from a Reader. No types are
// written, so both ends must be the same program. A Reader trusts nothing: it checks sizes before it allocates, and paths
// before they are used. Formats that are laid out by hand, such as the map editor's orders, use its Int and Bytes methods.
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

// maxDepth limits how deeply values nest, which also stops cycles of pointers. It is far above the limit on a script's State.
const maxDepth = 1000

var (
	pathType    = reflect.TypeFor[field.Path]()
	bytesType   = reflect.TypeFor[[]byte]()
	valueType   = reflect.TypeFor[field.Value]()
	chooserType = reflect.TypeFor[field.Chooser]()
)

// Writer collects encoded values in Bytes. After its first error it writes nothing more.
type Writer struct {
	Bytes []byte
	Err   error
	// Dir is the folder that paths are written relative to.
	Dir string
}

// Put appends a value.
func Put[T any](w *Writer, value T) { w.Value(reflect.ValueOf(&value).Elem()) }

// Value is Put for an addressable reflect.Value.
func (w *Writer) Value(v reflect.Value) { w.value(v, 0) }

func (w *Writer) count(n int) { w.Bytes = binary.AppendUvarint(w.Bytes, uint64(n)) }

func (w *Writer) flag(on bool) {
	var b byte
	if on {
		b = 1
	}
	w.Bytes = append(w.Bytes, b)
}

// structField returns a field of a struct in a form that can be read and set, even if the field is unexported.
// Reflection allows that only through unsafe. The address and type both come from reflect, so no layout is assumed.
func structField(v reflect.Value, i int) reflect.Value {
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
			w.value(structField(v, i), depth+1)
		}
	case kind == reflect.Map:
		w.mapEntries(v, depth)
	case kind == reflect.Pointer:
		w.flag(!v.IsNil())
		if !v.IsNil() {
			w.value(v.Elem(), depth+1)
		}
	case !v.IsZero():
		w.Err = fmt.Errorf("holds a %v, which cannot be sent to another machine", kind)
	}
}

// mapEntries writes the entries of a map in sorted order, so that equal maps give equal bytes.
func (w *Writer) mapEntries(v reflect.Value, depth int) {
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
