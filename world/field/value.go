package field

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// Shape is the type of data that a Value holds.
type Shape uint8

// The shapes are JSON's, and one for an entity.
const (
	NullShape Shape = iota
	BoolShape
	NumberShape
	TextShape
	ListShape
	ObjectShape
	EntityShape // Number is its id and Text its name
)

// Value is data as users write it, whether in a file, a script or the Inspector. Copies share their slices, so a Value
// must not be changed once it has been handed on.
type Value struct {
	Shape  Shape
	Bool   bool
	Number float64
	// Text is the text of a TextShape. For a number from a file, it is the number as it was spelled there.
	Text  string
	Items []Value
	Keys  []string // an object's, one for each item
	// At is the byte offset in the file that the value came from, or 0.
	At int64
}

// BoolOf wraps a bool.
func BoolOf(b bool) Value { return Value{Shape: BoolShape, Bool: b} }

// NumberOf wraps a number.
func NumberOf[N ~int | ~uint32 | ~float64](n N) Value {
	return Value{Shape: NumberShape, Number: float64(n)}
}

// TextOf wraps a text.
func TextOf(text string) Value { return Value{Shape: TextShape, Text: text} }

// ListOf wraps values.
func ListOf(items ...Value) Value { return Value{Shape: ListShape, Items: items} }

// TextsOf wraps texts as a list.
func TextsOf(texts []string) Value { return ListFrom(texts, TextOf) }

// ListFrom makes a list by converting each item of a slice.
func ListFrom[T any](items []T, convert func(T) Value) Value {
	list := make([]Value, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return ListOf(list...)
}

// Object returns an object with no members.
func Object() Value { return Value{Shape: ObjectShape} }

// Get returns an object's member, or null if there is none with that key.
func (v Value) Get(key string) Value {
	if i := slices.Index(v.Keys, key); i >= 0 {
		return v.Items[i]
	}
	return Value{}
}

// Has says whether an object has a member.
func (v Value) Has(key string) bool { return slices.Contains(v.Keys, key) }

// With is a copy of an object with a member set.
func (v Value) With(key string, item Value) Value {
	v.Shape, v.Items = ObjectShape, slices.Clone(v.Items)
	if i := slices.Index(v.Keys, key); i >= 0 {
		v.Items[i] = item
		return v
	}
	v.Keys = slices.Clip(v.Keys) // Appending must not write into the original's array.
	v.Add(key, item)
	return v
}

// Without returns a copy of an object with some members left out.
func (v Value) Without(keys ...string) Value {
	rest := Value{Shape: ObjectShape, At: v.At}
	for key, item := range v.Members {
		if !slices.Contains(keys, key) {
			rest.Add(key, item)
		}
	}
	return rest
}

// WithMissing returns an object with those members of another added that it does not have.
func (v Value) WithMissing(other Value) Value {
	for key, item := range other.Members {
		if !v.Has(key) {
			v = v.With(key, item)
		}
	}
	return v
}

// FoldKeys returns an object with its keys in lower case wherever that makes them one of the known keys.
func (v Value) FoldKeys(known []string) Value {
	for i, key := range v.Keys {
		if lower := strings.ToLower(key); lower != key && slices.Contains(known, lower) && !v.Has(lower) {
			v.Keys = slices.Clone(v.Keys)
			v.Keys[i] = lower
		}
	}
	return v
}

// Add appends a member to an object that is still being built.
func (v *Value) Add(key string, item Value) {
	v.Shape, v.Keys, v.Items = ObjectShape, append(v.Keys, key), append(v.Items, item)
}

// Members yields an object's members in order.
func (v Value) Members(yield func(string, Value) bool) {
	for i, key := range v.Keys {
		if !yield(key, v.Items[i]) {
			return
		}
	}
}

// Equal reports whether two values hold the same data. It ignores where they came from and how numbers were spelled.
func (v Value) Equal(other Value) bool {
	return v.Shape == other.Shape && v.Bool == other.Bool && v.Number == other.Number &&
		(v.Shape != TextShape || v.Text == other.Text) &&
		slices.Equal(v.Keys, other.Keys) && slices.EqualFunc(v.Items, other.Items, Value.Equal)
}

// Describe names a value briefly, for an error.
func (v Value) Describe() string {
	switch v.Shape {
	case BoolShape:
		return strconv.FormatBool(v.Bool)
	case NumberShape:
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	case TextShape:
		return fmt.Sprintf("%.40q", v.Text)
	case ListShape:
		return fmt.Sprintf("a list of %d", len(v.Items))
	case ObjectShape:
		return "an object"
	case EntityShape:
		return "an entity"
	}
	return "nothing"
}

// Error is an error in a value, with the value's byte offset in its file.
type Error struct {
	At  int64
	Err error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an error that is located at this value.
func (v Value) Errorf(format string, args ...any) error {
	return &Error{v.At, fmt.Errorf(format, args...)}
}

// WrapError locates an error at this value. It returns nil for nil.
func (v Value) WrapError(err error) error {
	if err == nil {
		return nil
	}
	return &Error{v.At, err}
}

// Wants returns the error for a value of the wrong kind. what describes the right kind, as in "a number".
func (v Value) Wants(what string) error { return v.Errorf("needs %s, not %s", what, v.Describe()) }

// null is only read.
var null Value

// UnsharedBytes estimates the memory of a value that is not shared with another value which was made from it.
func (v *Value) UnsharedBytes(other *Value) (bytes int) {
	if v.Text != other.Text {
		bytes = len(v.Text)
	}
	if len(v.Items) == 0 || len(other.Items) > 0 && &v.Items[0] == &other.Items[0] {
		return bytes
	}
	if !slices.Equal(v.Keys, other.Keys) {
		for _, key := range v.Keys {
			bytes += int(unsafe.Sizeof(key)) + len(key)
		}
	}
	for i := range v.Items {
		otherItem := &null
		if i < len(other.Items) {
			otherItem = &other.Items[i]
		}
		bytes += int(unsafe.Sizeof(*v)) + v.Items[i].UnsharedBytes(otherItem)
	}
	return bytes
}
