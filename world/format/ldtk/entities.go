package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
)

// These name the properties that an entity gets besides its fields.
const (
	iidProperty  = "iid"
	tagsProperty = "tags"
)

func (b *builder) addEntities(parent *node, l *loadedLevel, layer *layer) error {
	group, scale := b.addLayer(parent, l, layer)
	group.hidden, layer.group = !valueOr(layer.Visible, true), group.id
	group.components.Add(mapobject.ObjectLayerType.Name, field.Object().With("Scale", field.NumberOf(scale)).With("Grid", field.NumberOf(layer.Grid)).
		With("DrawOrder", field.TextOf("AsListed")).With("Tint", tintOf(layer.Opacity)).With("Order", field.NumberOf(layer.order)))
	for _, e := range layer.Entities {
		def := b.entityDefs[e.Def]
		n := b.add(group, e.Name, group.x+float64(e.At[0])*scale, group.y+float64(e.At[1])*scale)
		if id := b.ids[e.IID]; e.IID != "" && !b.claimed[id] {
			n.id, b.claimed[id] = id, true
		}
		pivot := valueOr(e.Pivot, [2]float64{def.PivotX, def.PivotY})
		object := field.Object().With("Class", field.TextOf(e.Name)).With("Pivot", pair(pivot[0], pivot[1])).
			With("Size", pair(float64(cmp.Or(e.Width, def.Width)), float64(cmp.Or(e.Height, def.Height)))).With("Color", cmp.Or(e.Color, def.Color).value())
		if def.Shape == "Ellipse" {
			object.Add("Shape", field.TextOf("Ellipse"))
		}
		if patch := b.patchFor(def, e.Tile); patch.Shape != field.NullShape {
			object.Add("Opacity", field.NumberOf(0))
			n.components.Add(mapobject.PatchType.Name, patch)
		}
		n.components.Add(mapobject.Type.Name, object)
		read := fieldReader{b, b.types.Class(e.Name), image.Pt(int(e.At[0]), int(e.At[1])), layer.Grid}
		if err := read.addFields(n, e.Fields, e.IID, e.Tags); err != nil {
			return layer.errorf("%w", err)
		}
	}
	return nil
}

// patchFor returns the fields of the Patch that shows an entity's tile. It returns null for no tile, and for one of LDtk's
// own icons, which has no image and leaves the entity a marked box.
func (b *builder) patchFor(def entityDef, t *tileRect) field.Value {
	if t == nil || b.tilesetDefs[t.Tileset].Image == "" {
		return field.Value{}
	}
	return def.patch(string(b.resolve(b.tilesetDefs[t.Tileset].Image)), *t)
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

func (b *builder) addProperties(n *node, list types.PropertyList) {
	if len(list) > 0 {
		n.components.Add(mapobject.PropertiesType.Name, field.Object().With("Rows", list.Encode(b.scene.Context())))
	}
}

// fieldReader converts fields to properties.
type fieldReader struct {
	*builder
	// class is the entity's, or nil. at is the entity's place in its layer, and grid is the size of that layer's cells, or 0
	// for a level.
	class *types.Class
	at    image.Point
	grid  int
}

// addFields gives a level or an entity its fields as properties, and then its tags and iid unless fields have those names.
// A field that follows its default is left to the class.
func (r fieldReader) addFields(n *node, fields []fieldData, iid string, tags []string) error {
	var list types.PropertyList
	add := func(name, kind string, value field.Value) error {
		if value.Shape == field.NullShape && (kind != "EntityRef" || r.class.Field(name) != nil) || named(list, name) != nil {
			return nil
		}
		p, err := r.property(name, kind, value)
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
		edited := slices.ContainsFunc(f.Edited, func(v jsontext.Value) bool { return v.Kind() != 'n' })
		if declared, last := r.class.Field(f.Name), len(list)-1; !edited && declared != nil && last >= 0 && list[last].Equal(declared.Property) {
			list = list[:last]
		}
	}
	var err error
	if len(tags) > 0 && r.class.Field(tagsProperty) == nil {
		err = add(tagsProperty, "Array<String>", field.TextsOf(tags))
	}
	if iid != "" && r.class.Field(iidProperty) == nil {
		err = cmp.Or(err, add(iidProperty, "String", field.TextOf(iid)))
	}
	if len(list) > 0 || r.class != nil {
		n.components.Add(mapobject.PropertiesType.Name, field.Object().With("Rows", list.Encode(r.scene.Context())))
	}
	return err
}

// memberKinds gives the LDtk type for the numbers and booleans inside a Tile or an EntityRef to another level.
var memberKinds = map[field.Shape]string{field.NumberShape: "Int", field.BoolShape: "Bool"}

func (r fieldReader) property(name, kind string, value field.Value) (types.Property, error) {
	itemKind, _ := itemKindOf(kind)
	p := typeOf(itemKind)
	p.Name = name
	var firstErr error
	addInside := func(name, kind string, value field.Value) {
		inside, err := r.property(name, kind, value)
		p.Inside = append(p.Inside, inside)
		firstErr = cmp.Or(firstErr, err)
	}
	target, opened := r.ids[value.Get("entityIid").Text]
	switch {
	case value.Shape == field.NullShape:
		p.Type, p.Custom = types.ObjectType, "" // The one type that can hold nothing.
	case kind == "EntityRef" && opened && value.Has("entityIid"):
		p.Value = fmt.Sprint(target)
	case p.Type == types.PointType && r.grid > 0:
		return r.points(p, value), nil
	case value.Shape == field.ListShape:
		p.Type, p.Custom = types.ListType, ""
		for _, item := range value.Items {
			addInside("", itemKind, item)
		}
	case value.Shape == field.ObjectShape:
		p.Type, p.Custom = types.ClassType, kind
		for key, item := range value.Members {
			memberKind := memberKinds[item.Shape]
			if key == "tilesetUid" {
				key, memberKind, item = "image", "FilePath", field.TextOf(r.tilesetDefs[intOf(item)].Image)
			}
			addInside(key, memberKind, item)
		}
	default:
		return p.Parse(value, r.scene.Context())
	}
	return p, firstErr
}

// points converts one cell to a point, and a list of cells to a path.
func (r fieldReader) points(p types.Property, value field.Value) types.Property {
	cells := []field.Value{value}
	if value.Shape == field.ListShape {
		p.Type, cells = types.PathType, value.Items
	}
	var points []fixed.Vec
	for _, cell := range cells {
		const furthest = 1 << 16
		within := func(key string) int { return int(min(max(cell.Get(key).Number, -furthest), furthest)) }
		if cell.Has("cx") {
			points = append(points, types.PointIn(image.Pt(within("cx"), within("cy")), r.at, r.grid))
		}
	}
	return p.WithPoints(points...)
}
