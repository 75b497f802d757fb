package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"

	"tilewright/world/field"
)

var (
	// ErrDamaged means that the data is cut short, or holds something that a Writer would not have written.
	ErrDamaged  = errors.New("the data is damaged")
	errTooLarge = errors.New("the data would take too much memory")
	errTooDeep  = fmt.Errorf("the data nests more than %d deep", maxDepth)
)

// Reader reads binary data that cannot be trusted. It remembers its first error and returns harmless values
// from then on, so a caller can read a whole message and check for an error once, with End.
type Reader struct {
	Err error
	// Resolve checks a path in the data and makes it absolute. If it is nil, every path is refused.
	Resolve func(written string) (field.Path, error)

	data []byte
	// budget is how many more bytes of memory may be allocated for what is read.
	budget int
}

// NewReader returns a reader of data that allocates at most budget bytes. Int and Bytes use none of the budget.
func NewReader(data []byte, budget int) *Reader { return &Reader{data: data, budget: budget} }

// Fail records an error, unless it is nil or the reader has already failed.
func (r *Reader) Fail(err error) {
	if r.Err == nil && err != nil {
		r.Err, r.data = err, nil
	}
}

// Check fails with ErrDamaged unless valid is true. It reports whether the reader is still free of errors.
func (r *Reader) Check(valid bool) bool {
	if !valid {
		r.Fail(ErrDamaged)
	}
	return r.Err == nil
}

// End returns the first error. Data that is left unread is an error too.
func (r *Reader) End() error {
	r.Check(len(r.data) == 0)
	return r.Err
}

// Remaining is the number of bytes that have not been read.
func (r *Reader) Remaining() int { return len(r.data) }

// Spend takes memory that is about to be allocated from the budget, and reports whether the caller may go on.
func (r *Reader) Spend(bytes int) bool {
	r.budget -= bytes
	if r.budget < 0 {
		r.Fail(errTooLarge)
	}
	return r.Err == nil
}

func (r *Reader) uvarint() uint64 {
	n, size := binary.Uvarint(r.data)
	if !r.Check(size > 0) {
		return 0
	}
	r.data = r.data[size:]
	return n
}

// Int reads a signed varint that must lie from least to most. After an error it returns least.
func (r *Reader) Int(least, most int) int {
	n, size := binary.Varint(r.data)
	if !r.Check(size > 0 && n >= int64(least) && n <= int64(most)) {
		return least
	}
	r.data = r.data[size:]
	return int(n)
}

// Count reads the length of a list, written as a uint, and spends itemBytes of the budget on each item.
func (r *Reader) Count(itemBytes int) int {
	n := r.uvarint()
	if r.Check(n <= uint64(len(r.data))) && r.Spend(int(n)*itemBytes) {
		return int(n)
	}
	return 0
}

// Bytes returns the next n bytes without copying them. After an error it returns n zeros.
func (r *Reader) Bytes(n int) (taken []byte) {
	if !r.Check(n <= len(r.data)) {
		return make([]byte, n)
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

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
