package ldtk

import (
	"image"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/reprint"
)

// The functions here edit JSON values. None changes a value in place, since the edited project shares most of its values
// with the first.

// carry copies the members in which now differs from was into an object. The two describe a thing as it is and as it was
// opened, so whatever the description leaves out, or rounds, is kept as the file has it.
func carry(into, was, now field.Value) field.Value {
	for key, value := range now.Members {
		if !was.Has(key) || !reprint.SameJSON(was.Get(key), value) {
			into = into.With(key, value)
		}
	}
	return into
}

// refresh changes one of an object's members, if the object has it. Files from older versions of LDtk lack some.
func refresh(object field.Value, key string, value field.Value) field.Value {
	if !object.Has(key) || object.Get(key).Equal(value) {
		return object
	}
	return object.With(key, value)
}

func withItem(list field.Value, index int, item field.Value) field.Value {
	list.Items = slices.Clone(list.Items)
	list.Items[index] = item
	return list
}

// withList gives an object a list. An empty list is not added to an object that has none.
func withList(object field.Value, key string, items []field.Value) field.Value {
	if len(items) == 0 && len(object.Get(key).Items) == 0 {
		return object
	}
	return object.With(key, field.ListOf(items...))
}

// editEach passes the items of one of an object's lists through a function.
func editEach(object field.Value, key string, edit func(field.Value) field.Value) field.Value {
	return withList(object, key, field.ListFrom(object.Get(key).Items, edit).Items)
}

func indexOf(objects []field.Value, key string, value field.Value) int {
	return slices.IndexFunc(objects, func(object field.Value) bool { return object.Get(key).Equal(value) })
}

// find returns the first object whose member has a value, or null.
func find(objects []field.Value, key string, value field.Value) field.Value {
	if i := indexOf(objects, key, value); i >= 0 {
		return objects[i]
	}
	return field.Value{}
}

// asNew makes a copy of a value count as a new item in a list, which is not printed over the original's text.
func asNew(v field.Value) field.Value {
	v.At = -1
	return v
}

// blank parses one of the templates in blanks.go.
func blank(text string) field.Value {
	parsed, _ := disk.ParseJSONWithRaw("", []byte(text), cellLists) // The tests use each template.
	return asNew(parsed.Value)
}

// raw is JSON text that is printed as it is.
func raw(text string) field.Value { return field.Value{Shape: field.NumberShape, Text: text} }

func intOf(v field.Value) int { return int(v.Number) }

func pointOf(list field.Value) image.Point {
	if len(list.Items) < 2 {
		return image.Point{}
	}
	return image.Pt(intOf(list.Items[0]), intOf(list.Items[1]))
}

func pointValue(p image.Point) field.Value { return pair(float64(p.X), float64(p.Y)) }

// textOrNull is null for an empty text, as LDtk writes a name or a path that is not set.
func textOrNull(text string) field.Value {
	if text == "" {
		return field.Value{}
	}
	return field.TextOf(text)
}
