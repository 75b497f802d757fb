package ldtk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
)

func (b *builder) addEntities(parent *node, layer *layer) error {
	group := b.addLayer(parent, layer)
	group.hidden = !valueOr(layer.Visible, true)
	group.components.Add(mapobject.ObjectLayerType.Name, field.Object().
		With("DrawOrder", field.TextOf("AsListed")).With("Tint", tintOf(layer.Opacity)).With("Order", field.NumberOf(layer.order)))
	for _, e := range layer.Entities {
		def := b.entityDefs[e.Def]
		n := b.add(group, e.Name, group.x+float64(e.At[0]), group.y+float64(e.At[1]))
		if id := b.ids[e.IID]; e.IID != "" && !b.claimed[id] {
			n.id, b.claimed[id] = id, true
		}
		pivot := valueOr(e.Pivot, [2]float64{def.PivotX, def.PivotY})
		object := field.Object().With("Class", field.TextOf(e.Name)).With("Pivot", pair(pivot[0], pivot[1])).
			With("Size", pair(float64(cmp.Or(e.Width, def.Width)), float64(cmp.Or(e.Height, def.Height)))).With("Color", cmp.Or(e.Color, def.Color).value())
		if def.Shape == "Ellipse" {
			object.Add("Shape", field.TextOf("Ellipse"))
		}
		// A tile from LDtk's own icons has no image, and leaves the entity a marked box.
		if t := valueOr(e.Tile, tileRect{Tileset: -1}); b.tilesetDefs[t.Tileset].Image != "" {
			object.Add("Opacity", field.NumberOf(0))
			n.components.Add(mapobject.PatchType.Name, def.patch(b.tilesetDefs[t.Tileset].Image, t))
		}
		n.components.Add(mapobject.Type.Name, object)
		if err := b.addFields(n, e.Fields, e.IID, e.Tags); err != nil {
			return layer.errorf("%w", err)
		}
	}
	return nil
}

func (def entityDef) patch(image string, t tileRect) field.Value {
	fit := map[string]string{
		"FitInside": "Inside", "Cover": "Cover", "Repeat": "Repeat", "NineSlice": "NineSlice",
		"FullSizeCropped": "Cropped", "Crop": "Cropped", "FullSizeUncropped": "Whole",
	}[def.Fit]
	patch := patchOf(image, valueOr(t.Old, [4]int{t.X, t.Y, t.Width, t.Height}), fit).With("Tint", tintOf(def.Opacity))
	if edges := def.Borders; len(edges) == 4 {
		patch.Add("NearBorders", pair(float64(edges[3]), float64(edges[0])))
		patch.Add("FarBorders", pair(float64(edges[1]), float64(edges[2])))
	}
	return patch
}

func (b *builder) addProperties(n *node, list mapobject.PropertyList) {
	if len(list) > 0 {
		n.components.Add(mapobject.PropertiesType.Name, field.Object().With("Rows", list.Encode(b.scene.Context())))
	}
}

// addFields gives a level or an entity its fields as properties, and then its tags and iid unless fields have those names.
func (b *builder) addFields(n *node, fields []fieldData, iid string, tags []string) error {
	var list mapobject.PropertyList
	add := func(name, kind string, value field.Value) error {
		if value.Shape == field.NullShape && kind != "EntityRef" || slices.ContainsFunc(list, func(p mapobject.Property) bool { return p.Name == name }) {
			return nil
		}
		p, err := b.property(name, kind, value)
		list = append(list, p)
		return err
	}
	if len(fields) > MaxFields {
		return fmt.Errorf("%.40q has more than the limit of %d fields", n.name, MaxFields)
	}
	for _, f := range fields {
		parsed, _ := disk.ParseJSON("", f.Value) // With no value it is null.
		if err := add(f.Name, f.Type, parsed.Value); err != nil {
			return fmt.Errorf("%.40q: field %.40q: %v", n.name, f.Name, err)
		}
	}
	var err error
	if len(tags) > 0 {
		err = add("tags", "Array<String>", field.TextsOf(tags))
	}
	if iid != "" {
		err = cmp.Or(err, add("iid", "String", field.TextOf(iid)))
	}
	b.addProperties(n, list)
	return err
}

var propertyTypes = map[string]mapobject.PropertyType{
	"Int": mapobject.IntType, "Float": mapobject.FloatType, "Bool": mapobject.BoolType, "Color": mapobject.ColorType, "FilePath": mapobject.FileType,
}

// memberTypes gives the LDtk type for the numbers and booleans inside a Point, a Tile or an EntityRef to another
// level.
var memberTypes = map[field.Shape]string{field.NumberShape: "Int", field.BoolShape: "Bool"}

func (b *builder) property(name, kind string, value field.Value) (mapobject.Property, error) {
	p := mapobject.Property{Name: name, Type: propertyTypes[kind]}
	if _, enum, found := strings.Cut(kind, "Enum."); found && value.Shape == field.TextShape {
		p.Custom = enum
	}
	var firstErr error
	addInside := func(name, kind string, value field.Value) {
		inside, err := b.property(name, kind, value)
		p.Inside = append(p.Inside, inside)
		firstErr = cmp.Or(firstErr, err)
	}
	target, opened := b.ids[value.Get("entityIid").Text]
	switch {
	case value.Shape == field.NullShape:
		p.Type = mapobject.ObjectType // The one type that can hold nothing.
	case kind == "EntityRef" && opened && value.Has("entityIid"):
		p.Type, p.Value = mapobject.ObjectType, fmt.Sprint(target)
	case value.Shape == field.ListShape:
		p.Type = mapobject.ListType
		for _, item := range value.Items {
			addInside("", strings.TrimSuffix(strings.TrimPrefix(kind, "Array<"), ">"), item)
		}
	case value.Shape == field.ObjectShape:
		p.Type, p.Custom = mapobject.ClassType, kind
		for key, item := range value.Members {
			itemKind := memberTypes[item.Shape]
			if key == "tilesetUid" {
				key, itemKind, item = "image", "FilePath", field.TextOf(b.tilesetDefs[int(item.Number)].Image)
			}
			addInside(key, itemKind, item)
		}
	default:
		return p.Parse(value, b.scene.Context())
	}
	return p, firstErr
}
