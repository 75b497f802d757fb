package ldtk

import (
	"cmp"
	"image"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project/types"
)

// readTypes converts the project's enums, and its entity definitions as classes.
func (b *builder) readTypes() *types.Set {
	set := new(types.Set)
	for _, def := range append(b.project.Defs.Enums, b.project.Defs.ExternalEnums...) {
		enum := &types.Enum{Name: def.Name}
		for _, value := range def.Values {
			enum.Values = append(enum.Values, value.Name)
		}
		if def.Name != "" && set.Enum(def.Name) == nil {
			set.Enums = append(set.Enums, enum)
		}
	}
	for _, def := range b.project.Defs.Entities {
		if def.Name != "" && set.Class(def.Name) == nil {
			set.Classes = append(set.Classes, b.classOf(def))
		}
	}
	return set
}

func (b *builder) classOf(def entityDef) *types.Class {
	class := &types.Class{Name: def.Name, Color: field.Color(def.Color), Size: fixed.V(float64(def.Width), float64(def.Height))}
	if def.Shape == "Ellipse" {
		class.Shape = def.Shape
	}
	if def.Scope != "PerLayer" { // The most in a world is also the most in one of its levels.
		class.Most = max(def.Most, 0)
	}
	if rect := def.Tile; rect != nil && b.tilesetDefs[rect.Tileset].Image != "" {
		sheet := b.tilesetDefs[rect.Tileset]
		if set, err := b.tilesetOf(sheet); err == nil {
			class.Tile = &types.Tile{Tileset: set.name, Index: sheet.idAt(image.Pt(rect.X, rect.Y))}
		}
	}
	class.Look = types.Look{Tile: class.Tile, Pivot: new(fixed.V(def.PivotX, def.PivotY)), Patch: b.patchFor(def, def.Tile)}
	for _, text := range def.Fields[:min(len(def.Fields), MaxFields)] {
		parsed, _ := disk.ParseJSON("", text) // A definition that cannot be read has no name.
		if name := parsed.Get("identifier").Text; name != "" && class.Field(name) == nil {
			class.Fields = append(class.Fields, b.fieldOf(parsed.Value))
		}
	}
	return class
}

func (b *builder) fieldOf(def field.Value) types.Field {
	name, kind := def.Get("identifier").Text, def.Get("__type").Text
	itemKind, isList := itemKindOf(kind)
	f := types.Field{Property: typeOf(itemKind)}
	f.Name = name
	switch value := gameValue(def, field.Value{}); {
	case isList && f.Type == types.PointType:
		f.Type = types.PathType
	case isList:
		f.Property, f.Item = types.Property{Name: name, Type: types.ListType}, new(typeOf(itemKind))
		f.Optional = true // Its items may be null.
	case value.Shape == field.NullShape:
		f.Property, f.Optional = new(types.Set).FirstValue(f), true
	default:
		f.Property, _ = (fieldReader{builder: b}).property(name, kind, value) // A default that cannot be read is left empty.
	}
	if f.IsNumber() {
		f.Min, f.Max = boundOf(def.Get("min")), boundOf(def.Get("max"))
		f.Property = f.Clamp(f.Property)
	}
	return f
}

func boundOf(v field.Value) *float64 {
	if v.Shape != field.NumberShape {
		return nil
	}
	return &v.Number
}

// itemKindOf returns the type of the items of an array such as Array<Int>, and any other type itself.
func itemKindOf(kind string) (_ string, isList bool) {
	inside, isList := strings.CutPrefix(kind, "Array<")
	return strings.TrimSuffix(inside, ">"), isList
}

// plainKinds are the types of field that are properties of the like type.
var plainKinds = map[string]types.PropertyType{
	"String": types.StringType, "Int": types.IntType, "Float": types.FloatType, "Bool": types.BoolType, "Color": types.ColorType,
	"FilePath": types.FileType, "EntityRef": types.ObjectType, "Point": types.PointType,
}

// tileClass is the class of a Tile field's value, which unlike a tile property may be a box of several tiles.
const tileClass = "Tile"

// typeOf returns a property with no value, of the type that stands for one of LDtk's.
func typeOf(kind string) types.Property {
	if kind == tileClass {
		return types.Property{Type: types.ClassType, Custom: tileClass}
	}
	_, enum, _ := strings.Cut(kind, "Enum.")
	return types.Property{Type: cmp.Or(plainKinds[kind], types.StringType), Custom: enum}
}
