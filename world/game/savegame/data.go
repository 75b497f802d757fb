package savegame

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Data, such as a script's State, has more kinds than JSON. A value that JSON would not keep exactly is written as an object
// with one of these keys, and with its Text as "mark" and the class that it belongs to as "of".
const (
	numberKey = "number"
	optionKey = "option"
	entityKey = "entity"
	listKey   = "list"
	objectKey = "object"
)

// encodeData writes data as JSON. number gives the number to write for an entity.
func encodeData(v field.Value, number func(scene.ID) scene.ID) field.Value {
	items := field.ListFrom(v.Items, func(item field.Value) field.Value { return encodeData(item, number) })
	tagged := func(key string, value field.Value) field.Value {
		written := field.Object().With(key, value)
		switch {
		case key != optionKey && key != entityKey && v.Text != "":
			written.Add("mark", field.TextOf(v.Text))
		case (key == optionKey || key == entityKey) && len(v.Items) == 1:
			written.Add("of", v.Items[0])
		}
		return written
	}
	switch {
	case v.Shape == field.NumberShape && (v.Text != "" || math.IsInf(v.Number, 0) || math.IsNaN(v.Number)):
		return tagged(numberKey, field.TextOf(strconv.FormatFloat(v.Number, 'g', -1, 64)))
	case v.Shape == field.TextShape && len(v.Items) > 0:
		return tagged(optionKey, field.TextOf(v.Text))
	case v.Shape == field.EntityShape:
		return tagged(entityKey, field.NumberOf(number(scene.ID(v.Number))))
	case v.Shape == field.ListShape && v.Text != "":
		return tagged(listKey, items)
	case v.Shape == field.ListShape:
		return items
	case v.Shape == field.ObjectShape:
		return tagged(objectKey, field.Value{Shape: field.ObjectShape, Keys: v.Keys, Items: items.Items})
	}
	return v
}

// decodeData reads what encodeData wrote. entity gives the value for an entity's number.
func decodeData(written field.Value, entity func(scene.ID) field.Value) (v field.Value, err error) {
	v = field.Value{Shape: written.Shape, Bool: written.Bool, Number: written.Number}
	inside := written
	switch of := written.Get("of").Text; {
	case written.Shape == field.TextShape:
		return field.TextOf(written.Text), nil
	case written.Shape != field.ObjectShape:
	case written.Has(numberKey):
		v = field.Value{Shape: field.NumberShape, Text: written.Get("mark").Text}
		v.Number, err = strconv.ParseFloat(written.Get(numberKey).Text, 64)
		return v, written.WrapError(err)
	case written.Has(optionKey):
		v = field.TextOf(written.Get(optionKey).Text)
		if class := field.Named(field.Classes(), of, func(c *field.Class) string { return c.Name }); class != nil && slices.Contains(class.Options(), v.Text) {
			v.Items = []field.Value{field.TextOf(of)}
		}
		return v, nil
	case written.Has(entityKey):
		v = entity(scene.ID(written.Get(entityKey).Number))
		if _, unknown := scene.TypeNamed(of); of != "" && unknown == nil {
			v.Items = []field.Value{field.TextOf(of)}
		}
		return v, nil
	case written.Get(listKey).Shape == field.ListShape:
		inside = written.Get(listKey)
	case written.Get(objectKey).Shape == field.ObjectShape:
		inside = written.Get(objectKey)
	default:
		return v, written.Errorf("this is not a value that a saved game can hold")
	}
	v.Shape, v.Keys, v.Text = inside.Shape, inside.Keys, written.Get("mark").Text
	for _, item := range inside.Items {
		decoded, bad := decodeData(item, entity)
		v.Items, err = append(v.Items, decoded), cmp.Or(err, bad)
	}
	return v, err
}
