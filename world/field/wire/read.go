package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"

	"tilewright/world/field"
)

// The faults in data.
var (
	ErrDamaged  = errors.New("the data is damaged")
	errTooLarge = errors.New("the data would take too much memory")
	errTooDeep  = fmt.Errorf("the data nests more than %d deep", maxDepth)
)

var (
	bytesType   = reflect.TypeFor[[]byte]()
	valueType   = reflect.TypeFor[field.Value]()
	chooserType = reflect.TypeFor[field.Chooser]()
)

// Reader takes values in the order that they were put. After its first error it gives zeros.
type Reader struct {
	Err error
	// Resolve checks a path and makes it absolute. With none, paths are refused.
	Resolve func(written string) (field.Path, error)

	data   []byte
	budget int
}

// NewReader reads data into at most so many bytes of memory.
func NewReader(data []byte, budget int) *Reader { return &Reader{data: data, budget: budget} }

// Get takes a value.
func Get[T any](r *Reader) (value T) {
	r.Value(reflect.ValueOf(&value).Elem())
	return value
}

// Value reads into a value that is addressable.
func (r *Reader) Value(v reflect.Value) { r.value(v, 0) }

// Fail notes an error, unless it is nil or there is one already.
func (r *Reader) Fail(err error) {
	if r.Err == nil && err != nil {
		r.Err, r.data = err, nil
	}
}

// Check fails unless something holds, and says whether all is well so far.
func (r *Reader) Check(sound bool) bool {
	if !sound {
		r.Fail(ErrDamaged)
	}
	return r.Err == nil
}

// End is the first error, counting data that is left over as one.
func (r *Reader) End() error {
	r.Check(len(r.data) == 0)
	return r.Err
}

// Spend counts memory that is about to be allocated, and says whether that may be done.
func (r *Reader) Spend(bytes int) bool {
	if r.budget -= bytes; r.budget < 0 {
		r.Fail(errTooLarge)
	}
	return r.Err == nil
}

func (r *Reader) number() uint64 {
	n, size := binary.Uvarint(r.data)
	if !r.Check(size > 0) {
		return 0
	}
	r.data = r.data[size:]
	return n
}

// Count takes a number, put as a uint, of things that follow and will each need so much memory.
func (r *Reader) Count(each int) int {
	if n := r.number(); r.Check(n <= uint64(len(r.data))) && r.Spend(int(n)*each) {
		return int(n)
	}
	return 0
}

func (r *Reader) take(n int) (taken []byte) {
	if !r.Check(n <= len(r.data)) {
		return make([]byte, n)
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

func (r *Reader) value(v reflect.Value, depth int) {
	if depth > maxDepth {
		r.Fail(errTooDeep)
	}
	v.SetZero()
	switch t, kind := v.Type(), v.Kind(); {
	case r.Err != nil:
	case kind == reflect.Bool:
		v.SetBool(r.number() != 0)
	case v.CanInt():
		folded := r.number()
		v.SetInt(int64(folded>>1) ^ -int64(folded&1))
	case v.CanUint():
		v.SetUint(r.number())
		if kind == reflect.Uint8 && t.Implements(chooserType) {
			r.Check(int(v.Uint()) < len(v.Interface().(field.Chooser).Options()))
		}
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(r.take(8))))
	case kind == reflect.String:
		r.text(v)
	case t == bytesType:
		v.SetBytes(append([]byte(nil), r.take(r.Count(1))...))
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			if n := r.Count(int(t.Elem().Size())); n > 0 {
				v.Set(reflect.MakeSlice(t, n, n))
			}
		}
		for i := 0; i < v.Len() && r.Err == nil; i++ {
			r.value(v.Index(i), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			r.value(opened(v, i), depth+1)
		}
		if t == valueType {
			read := v.Addr().Interface().(*field.Value)
			r.Check(read.Shape <= field.EntityShape && (len(read.Keys) == len(read.Items) || read.Shape != field.ObjectShape && read.Keys == nil))
		}
	case kind == reflect.Map:
		r.entries(v, depth)
	case kind == reflect.Pointer && r.number() != 0 && r.Spend(int(t.Elem().Size())):
		v.Set(reflect.New(t.Elem()))
		r.value(v.Elem(), depth+1)
	}
}

func (r *Reader) text(v reflect.Value) {
	text := string(r.take(r.Count(1)))
	if v.Type() == pathType && text != "" && r.Check(r.Resolve != nil) {
		path, err := r.Resolve(text)
		r.Fail(err)
		text = string(path)
	}
	if r.Err == nil {
		v.SetString(text)
	}
}

func (r *Reader) entries(v reflect.Value, depth int) {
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
