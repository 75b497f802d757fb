package wire

import (
	"encoding/binary"
	"math"
	"reflect"

	"tilewright/world/field"
)

// Get reads a value that was written by Put with the same type.
func Get[T any](r *Reader) (value T) {
	r.Value(reflect.ValueOf(&value).Elem())
	return value
}

// Value is Get for an addressable reflect.Value.
func (r *Reader) Value(v reflect.Value) { r.value(v, 0) }

func (r *Reader) value(v reflect.Value, depth int) {
	if depth > maxDepth {
		r.Fail(errTooDeep)
	}
	v.SetZero()
	t, kind := v.Type(), v.Kind()
	switch {
	case r.Err != nil:
	case kind == reflect.Bool:
		v.SetBool(r.uvarint() != 0)
	case v.CanInt():
		zigzag := r.uvarint()
		v.SetInt(int64(zigzag>>1) ^ -int64(zigzag&1))
	case v.CanUint():
		v.SetUint(r.uvarint())
		if kind == reflect.Uint8 && t.Implements(chooserType) {
			r.Check(int(v.Uint()) < len(v.Interface().(field.Chooser).Options()))
		}
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(r.Bytes(8))))
	case kind == reflect.String:
		r.text(v)
	case t == bytesType:
		v.SetBytes(append([]byte(nil), r.Bytes(r.Count(1))...))
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			n := r.Count(int(t.Elem().Size()))
			if n > 0 {
				v.Set(reflect.MakeSlice(t, n, n))
			}
		}
		for i := 0; i < v.Len() && r.Err == nil; i++ {
			r.value(v.Index(i), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			r.value(structField(v, i), depth+1)
		}
		if t == valueType {
			read := v.Addr().Interface().(*field.Value)
			r.Check(read.Shape <= field.EntityShape && (len(read.Keys) == len(read.Items) || read.Shape != field.ObjectShape && read.Keys == nil))
		}
	case kind == reflect.Map:
		r.mapEntries(v, depth)
	case kind == reflect.Pointer:
		present := r.uvarint() != 0
		if present && r.Spend(int(t.Elem().Size())) {
			v.Set(reflect.New(t.Elem()))
			r.value(v.Elem(), depth+1)
		}
	}
}

func (r *Reader) text(v reflect.Value) {
	text := string(r.Bytes(r.Count(1)))
	if v.Type() == pathType && text != "" && r.Check(r.Resolve != nil) {
		path, err := r.Resolve(text)
		r.Fail(err)
		text = string(path)
	}
	if r.Err == nil {
		v.SetString(text)
	}
}

func (r *Reader) mapEntries(v reflect.Value, depth int) {
	t := v.Type()
	n := r.Count(2 * int(t.Key().Size()+t.Elem().Size()))
	if n > 0 {
		v.Set(reflect.MakeMapWithSize(t, n))
	}
	for ; n > 0 && r.Err == nil; n-- {
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		r.value(key, depth+1)
		r.value(value, depth+1)
		v.SetMapIndex(key, value)
	}
}
