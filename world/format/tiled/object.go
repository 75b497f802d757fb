package tiled

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
)

const objectTag = "object"

// Tiled's words for each of Map Object's choices, in their order.
var (
	shapeTags = []string{
		mapobject.Ellipse: "ellipse", mapobject.Capsule: "capsule", mapobject.Point: "point",
		mapobject.Polygon: "polygon", mapobject.Polyline: "polyline", mapobject.Text: "text",
	}
	acrossWords = []string{"left", "center", "right", "justify"}
	downWords   = []string{"top", "center", "bottom"}
)

// className reads an element's class. The attribute is named "type" in every version of Tiled but 1.9.
func className(object *node) string { return cmp.Or(object.get("type"), object.get("class")) }

// bounded clamps a number to the range that a scene file can hold.
func bounded(n float64) fixed.Num {
	if math.IsNaN(n) {
		return 0
	}
	return fixed.FromFloat(min(max(n, -fixed.Limit), fixed.Limit))
}

func (n *node) vec(x, y string, otherwise float64) fixed.Vec {
	return fixed.Vec{X: bounded(n.number(x, otherwise)), Y: bounded(n.number(y, otherwise))}
}

func (n *node) points() (corners []pixels) {
	for pair := range strings.FieldsSeq(n.get("points")) {
		x, y, _ := strings.Cut(pair, ",")
		across, _ := strconv.ParseFloat(x, 64) // What is not a number is 0.
		down, _ := strconv.ParseFloat(y, 64)
		corners = append(corners, pixels{across, down})
	}
	return corners
}

func (n *node) gid() uint32 { return uint32(int64(n.number("gid", 0))) }

// shapeIn returns an object's shape, and the child element that describes the shape, if any. The object must have had
// its template applied.
func shapeIn(merged *node) (mapobject.Shape, *node) {
	if merged.gid()&gidMask != 0 {
		return mapobject.Tile, nil
	}
	if i := slices.IndexFunc(merged.children, isShape); i >= 0 {
		return mapobject.Shape(slices.Index(shapeTags, merged.children[i].tag)), merged.children[i]
	}
	return mapobject.Rectangle, nil
}

var blankObject = *mapobject.Type.Blank().(*mapobject.MapObject)

// objectOf reads an object's element and its template into a MapObject that is on no entity.
func (f *file) objectOf(n *node) mapobject.MapObject {
	t := f.templateOf(n)
	merged, o := t.applyTo(n), blankObject
	o.Number, o.Template, o.Class = numberOf(n), resolve(f.dir, n.get("template")), className(merged)
	o.Size, o.Rotation, o.Opacity = merged.vec("width", "height", 0), bounded(merged.number("rotation", 0)), min(max(bounded(merged.number("opacity", 1)), 0), fixed.One)
	shape, inside := shapeIn(merged)
	o.Shape = shape
	switch shape {
	case mapobject.Tile:
		gid, sets := merged.gid(), f.names
		if n.gid() == 0 {
			sets = []namedSet{f.tilesetOf(t)}
		}
		flags := gid >> FlipShift
		o.Index, o.FlipX, o.FlipY, o.FlipDiagonal = int(gid&gidMask), flags&flipX != 0, flags&flipY != 0, flags&flipDiagonal != 0
		if after, _ := slices.BinarySearchFunc(sets, o.Index+1, func(set namedSet, gid int) int { return set.first - gid }); after > 0 {
			o.Tileset, o.Index = sets[after-1].name, o.Index-sets[after-1].first
		}
	case mapobject.Text:
		readText(&o, inside)
	default:
		for _, p := range inside.points() {
			o.Points = append(o.Points, fixed.Vec{X: bounded(p.x), Y: bounded(p.y)})
		}
	}
	return o
}

const maxFontSize = 4096

func readText(o *mapobject.MapObject, n *node) {
	if n.text != "" {
		o.Text = strings.Split(strings.ReplaceAll(n.text, "\r\n", "\n"), "\n")
	}
	o.Color, o.Font, o.FontSize = n.colorOr("color", o.Color), n.get("fontfamily"), min(max(int(n.number("pixelsize", 16)), 1), maxFontSize)
	for name, on := range textFlags(o) {
		*on = n.flag(name, false)
	}
	o.Across, o.Down = mapobject.Across(max(slices.Index(acrossWords, n.get("halign")), 0)), mapobject.Down(max(slices.Index(downWords, n.get("valign")), 0))
}

// textFlags yields the boolean fields of a text object, with the names of their attributes.
func textFlags(o *mapobject.MapObject) func(func(string, *bool) bool) {
	return func(yield func(string, *bool) bool) {
		_ = yield("wrap", &o.Wrap) && yield("bold", &o.Bold) && yield("italic", &o.Italic) && yield("underline", &o.Underline) && yield("strikeout", &o.Strikeout)
	}
}

// impliedObjectEntity describes the entity that an object's element implies, without its position or its components'
// fields.
func (f *file) impliedObjectEntity(n *node) field.Value {
	merged := f.templateOf(n).applyTo(n)
	name := merged.get("name")
	if name == "" {
		shape, _ := shapeIn(merged)
		name = fmt.Sprintf("%s #%d", cmp.Or(className(merged), shape.Options()[shape]), n.integer("id"))
	}
	var entity, components field.Value
	entity.Add("name", field.TextOf(name))
	if !merged.flag("visible", true) {
		entity.Add("hidden", field.BoolOf(true))
	}
	components.Add(mapobject.Type.Name, field.Object())
	if len(propertyNodes(merged)) > 0 {
		components.Add(mapobject.PropertiesType.Name, field.Object())
	}
	entity.Add("components", components)
	return entity
}

// An object's element has no place for some fields, such as a Pivot, or the Text of an object that has become a
// rectangle. Those fields go into the metadata.

// objectFields are an object's stored fields.
func (f *file) objectFields(o *mapobject.MapObject) (fields field.Value) {
	for _, spec := range mapobject.Type.Fields {
		if !spec.Computed {
			fields.Add(spec.Name, spec.Get(reflect.ValueOf(o), field.Context{Dir: f.dir}))
		}
	}
	return fields
}

// storeFieldDiff stores in an object's metadata how its fields differ from those that its element implies.
func (w *writer) storeFieldDiff(n *node, o *mapobject.MapObject) {
	implied := w.objectOf(n)
	implied.Base, implied.Number = o.Base, o.Number
	if samePath(w.dir, implied.Template, o.Template) {
		implied.Template = o.Template
	}
	if o.Shape != mapobject.Text { // storeEntityDiff stores a shape's Color.
		implied.Color = o.Color
	}
	if o.Shape == mapobject.Tile && (o.Tileset != "" || n.has("gid")) { // The gid, which is written later, holds these.
		implied.Shape, implied.Tileset, implied.Index = o.Shape, o.Tileset, o.Index
		implied.FlipX, implied.FlipY, implied.FlipDiagonal = o.FlipX, o.FlipY, o.FlipDiagonal
	}
	if reflect.DeepEqual(&implied, o) {
		return
	}
	addUnlessEmpty(w.metadataOf(n), fieldsKey, editBetween(w.objectFields(&implied), w.objectFields(o)))
}

// restoreFields applies what storeFieldDiff stored, except to fields that have been changed in Tiled since.
func (r *reader) restoreFields(n *node, o *mapobject.MapObject) error {
	edit := r.metadata[n].Get(fieldsKey)
	if len(edit.Keys) == 0 {
		return nil
	}
	for name, value := range applyDiff(r.objectFields(o), edit.Get(setKey), edit.Get(wasKey)).Members {
		f := mapobject.Type.Field(name)
		if f == nil || f.Computed || !edit.Get(setKey).Has(name) {
			continue
		}
		if err := f.Set(reflect.ValueOf(o), value, field.Context{Dir: r.dir}); err != nil {
			return n.errorf("the %s property: %s: %v", MetadataProperty, name, err)
		}
	}
	return nil
}

// isUnnamed says whether an object should still have no name in Tiled. That is so if its entity has only the automatic
// name that opening gave to it, or to the object that it was copied from.
func (w *writer) isUnnamed(o *mapobject.MapObject) bool {
	kind, labeled := o.Label()
	if !labeled {
		return false
	}
	read := w.record.objects[o.Entity().ID()].original
	original := read.node
	if original.has("template") {
		original = w.templateOf(read.copyFor(w.dir)).applyTo(original)
	}
	return original.get("name") == "" &&
		(kind == o.Class || kind == className(original) || slices.Contains(o.Shape.Options(), kind))
}
