package ldtk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilewright/world/field"
)

// A field is saved twice: as the values that LDtk's editor holds, which are null where the default applies, and as the
// value that games read. The functions here make the second from the first.

// kindOf returns the type of a field's values, such as F_Int, and for F_Enum the enum's uid.
func kindOf(def field.Value) (kind string, enum field.Value) {
	kind, rest, isEnum := strings.Cut(def.Get("type").Text, "(")
	var uid int
	if _, err := fmt.Sscan(strings.TrimSuffix(rest, ")"), &uid); isEnum && err == nil {
		enum = field.NumberOf(uid)
	}
	return kind, enum
}

func editorValue(id string, value field.Value) field.Value {
	return field.Object().With("id", field.TextOf(id)).With("params", field.ListOf(value))
}

func paramOf(editorValue field.Value) field.Value {
	return valueOr(firstOf(editorValue.Get("params").Items), field.Value{})
}

func firstOf[T any](items []T) *T {
	if len(items) == 0 {
		return nil
	}
	return &items[0]
}

// gameValue returns what games read for one of a field's editor values.
func gameValue(def, editorValue field.Value) field.Value {
	kind, _ := kindOf(def)
	param := paramOf(editorValue)
	if param.Shape == field.NullShape {
		param = paramOf(def.Get("defaultOverride"))
	}
	isNumber := kind == "F_Int" || kind == "F_Float"
	var numbers [4]int
	switch {
	case kind == "F_Bool":
		return field.BoolOf(param.Bool)
	case kind == "F_Color":
		return field.TextOf(fmt.Sprintf("#%06X", intOf(param)))
	case isNumber && (param.Shape != field.NullShape || !def.Get("canBeNull").Bool):
		return clamped(param.Number, def)
	case param.Shape == field.NullShape:
	case kind == "F_EntityRef":
		return field.Object().With("entityIid", param) // Saving adds the rest once every entity has its place.
	case kind == "F_Point":
		_, _ = fmt.Sscanf(param.Text, "%d,%d", &numbers[0], &numbers[1]) // What is no number counts as 0.
		return field.Object().With("cx", field.NumberOf(numbers[0])).With("cy", field.NumberOf(numbers[1]))
	case kind == "F_Tile":
		_, _ = fmt.Sscanf(param.Text, "%d,%d,%d,%d", &numbers[0], &numbers[1], &numbers[2], &numbers[3])
		return rectValue(def.Get("tilesetUid"), numbers)
	}
	return param
}

func clamped(number float64, def field.Value) field.Value {
	if low := def.Get("min"); low.Shape == field.NumberShape {
		number = max(number, low.Number)
	}
	if high := def.Get("max"); high.Shape == field.NumberShape {
		number = min(number, high.Number)
	}
	return field.NumberOf(number)
}

var rectKeys = [4]string{"x", "y", "w", "h"}

func rectValue(tileset field.Value, rect [4]int) field.Value {
	v := field.Object().With("tilesetUid", tileset)
	for i, key := range rectKeys {
		v.Add(key, field.NumberOf(rect[i]))
	}
	return v
}

// enum returns the definition of an enum, whether the project has it or reads it from another file.
func (d *document) enum(uid field.Value) field.Value {
	if uid.Shape == field.NullShape {
		return uid
	}
	return find(slices.Concat(d.defs("enums"), d.defs("externalEnums")), "uid", uid)
}

// withValues returns a field with some editor values, and all that follows from them and from its definition.
func (d *document) withValues(f, def field.Value, values []field.Value) field.Value {
	value := gameValue(def, valueOr(firstOf(values), field.Value{}))
	if def.Get("isArray").Bool {
		value = field.ListFrom(values, func(v field.Value) field.Value { return gameValue(def, v) })
	}
	if !sameLinks(value, f.Get("__value")) {
		f = f.With("__value", value)
	}
	f = refresh(f, "__tile", d.pictureOf(def, value))
	return carry(f, f, field.Object().With("__identifier", def.Get("identifier")).With("__type", def.Get("__type")).With("defUid", def.Get("uid")).
		With("realEditorValues", field.ListOf(values...)))
}

// sameLinks compares two values, but only the targets of any links in them.
func sameLinks(a, b field.Value) bool {
	if a.Has("entityIid") {
		return a.Get("entityIid").Equal(b.Get("entityIid"))
	}
	return a.Equal(b) || a.Shape == field.ListShape && b.Shape == field.ListShape && slices.EqualFunc(a.Items, b.Items, sameLinks)
}

// firstValue returns a value itself, or the first in a list.
func firstValue(value field.Value) field.Value {
	if value.Shape == field.ListShape {
		return valueOr(firstOf(value.Items), field.Value{})
	}
	return value
}

// pictureOf returns the tile that a field's value gives its entity, or null.
func (d *document) pictureOf(def, value field.Value) field.Value {
	switch kind, enum := kindOf(def); {
	case def.Get("editorDisplayMode").Text != "EntityTile":
	case kind == "F_Tile":
		return firstValue(value)
	case kind == "F_Enum":
		return find(d.enum(enum).Get("values").Items, "id", firstValue(value)).Get("tileRect")
	}
	return field.Value{}
}

// colorOf returns the color that a field's value gives its entity, or null.
func (d *document) colorOf(def, value field.Value) field.Value {
	switch kind, enum := kindOf(def); {
	case !def.Get("useForSmartColor").Bool:
	case kind == "F_Color":
		return firstValue(value)
	case kind == "F_Enum":
		if color := find(d.enum(enum).Get("values").Items, "id", firstValue(value)).Get("color"); color.Shape == field.NumberShape {
			return field.TextOf(fmt.Sprintf("#%06X", intOf(color)))
		}
	}
	return field.Value{}
}

// withLook gives an entity the name, pivot, tags, tile and color that its definition and its fields give it.
func (d *document) withLook(entity, def field.Value) field.Value {
	picture, color := def.Get("tileRect"), def.Get("color")
	for _, f := range slices.Backward(def.Get("fieldDefs").Items) {
		value := find(entity.Get("fieldInstances").Items, "defUid", f.Get("uid")).Get("__value")
		picture, color = orElse(d.pictureOf(f, value), picture), orElse(d.colorOf(f, value), color)
	}
	entity = refresh(refresh(entity, "__tile", picture), "__smartColor", orElse(color, entity.Get("__smartColor")))
	entity = refresh(entity, "__pivot", pair(def.Get("pivotX").Number, def.Get("pivotY").Number))
	entity = refresh(entity, "__tags", field.ListOf(def.Get("tags").Items...))
	return refresh(entity, "__identifier", orElse(def.Get("identifier"), entity.Get("__identifier")))
}

func orElse(v, otherwise field.Value) field.Value {
	if v.Shape == field.NullShape {
		return otherwise
	}
	return v
}

// fieldIndex finds the field that a definition stands for, or returns -1.
func fieldIndex(fields []field.Value, def field.Value) int {
	if i := indexOf(fields, "defUid", def.Get("uid")); i >= 0 {
		return i
	}
	return slices.IndexFunc(fields, func(f field.Value) bool {
		return !f.Has("defUid") && f.Get("__identifier").Equal(def.Get("identifier"))
	})
}

// enumChanges has, for the uid of each enum that was edited, the name that each of its values has now, or "".
type enumChanges map[int]map[string]string

// follow returns an editor value as it is after the changes.
func (changes enumChanges) follow(def, value field.Value) field.Value {
	_, enum := kindOf(def)
	switch name, known := changes[intOf(enum)][paramOf(value).Text]; {
	case enum.Shape == field.NullShape || !known:
		return value
	case name == "":
		return field.Value{}
	default:
		return value.With("params", field.ListOf(field.TextOf(name)))
	}
}

// withFieldsOf gives an entity or a level one field for each of some definitions, which have replaced others.
func (d *document) withFieldsOf(owner field.Value, before, defs []field.Value, enums enumChanges) field.Value {
	old := owner.Get("fieldInstances").Items
	fields := slices.DeleteFunc(slices.Clone(old), func(f field.Value) bool {
		return indexOf(before, "uid", f.Get("defUid")) >= 0 || slices.ContainsFunc(defs, func(def field.Value) bool { return fieldIndex([]field.Value{f}, def) == 0 })
	})
	for i, def := range defs {
		f, was := blank(blankField), find(before, "uid", def.Get("uid"))
		_, enum := kindOf(def)
		at := fieldIndex(old, def)
		if at >= 0 {
			f = old[at]
		}
		if at < 0 || f.Has("realEditorValues") && (!was.Equal(def) || enum.Shape != field.NullShape && enums[intOf(enum)] != nil) {
			f = d.withValues(f, def, convertValues(f.Get("realEditorValues").Items, was, def, enums))
		}
		fields = slices.Insert(fields, i, refresh(f, "__identifier", def.Get("identifier")))
	}
	return withList(owner, "fieldInstances", fields)
}

// convertValues returns the editor values of a field whose definition has changed. Those of another type are dropped.
func convertValues(values []field.Value, was, def field.Value, enums enumChanges) []field.Value {
	kind, _ := kindOf(def)
	if !def.Get("isArray").Bool {
		values = values[:min(len(values), 1)]
	}
	return field.ListFrom(values, func(value field.Value) field.Value {
		switch param := paramOf(value); {
		case was.Get("type").Equal(def.Get("type")):
			return enums.follow(def, value)
		case !keepsValues(was, def) || param.Shape == field.NullShape:
			return field.Value{}
		case kind == "F_Int":
			return editorValue("V_Int", field.NumberOf(intOf(param)))
		case kind == "F_Float":
			return editorValue("V_Float", param)
		}
		return value
	}).Items
}

// keepsValues says whether a field's values still mean something after its type is changed.
func keepsValues(was, def field.Value) bool {
	family := func(def field.Value) string {
		kind := def.Get("type").Text
		return cmp.Or(map[string]string{"F_Float": "F_Int", "F_Text": "F_String"}[kind], kind)
	}
	from, _ := kindOf(was)
	return family(was) == family(def) || family(def) == "F_String" && (from == "F_Enum" || from == "F_Path")
}
