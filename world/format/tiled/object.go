package tiled

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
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
		name = fmt.Sprintf("%s #%d", cmp.Or(className(merged), shape.Options()[shape]), n.id())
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

// template is an object in a separate file, from which other objects inherit.
type template struct {
	// object has its paths relative to the map's folder. It is nil if the file could not be read.
	object  *node
	tileset namedSet
	err     error
}

// namedSet is a tileset's first gid, and its name in the scene.
type namedSet struct {
	first int
	name  field.Path
}

// templateOf returns an object's template, and reads each file only once. An object with no template gets an empty
// one.
func (f *file) templateOf(object *node) *template {
	path := resolve(f.dir, object.get("template"))
	if known := f.templates[path]; known != nil {
		return known
	}
	t := new(template)
	f.templates[path] = t
	if path == "" {
		return t
	}
	root, text, err := readDocument(f.files, path, "template")
	if err == nil && root.child("object") == nil {
		err = disk.Locate(string(path), text, root.errorf("the template has no object"))
	}
	t.err = err
	if err != nil {
		return t
	}
	if isJSON(text) {
		typeMembers(root, f.types)
	}
	if f.project != nil {
		followRenames(root, f.project.UnsavedRenames(), f.project.SavedTypes())
	}
	root = preserved{root, filepath.Dir(string(path))}.copyFor(f.dir)
	t.object = root.child("object")
	t.tileset = namedSet{max(root.child("tileset").integer("firstgid"), 1), resolve(f.dir, root.child("tileset").get("source"))}
	return t
}

// tilesetOf returns a template's tileset. If the map has the same tileset, it returns the name that the map uses.
func (f *file) tilesetOf(t *template) namedSet {
	for _, ref := range f.root.findAll("tileset") {
		if ref.has(nameAttr) && ref.has("source") && resolve(f.dir, ref.get("source")) == t.tileset.name {
			return namedSet{t.tileset.first, resolve(f.dir, ref.get(nameAttr))}
		}
	}
	return t.tileset
}

func isShape(n *node) bool { return slices.Contains(shapeTags, n.tag) }

// applyTo returns an object with all that it inherits from the template filled in. The result shares its child
// elements with both.
func (t *template) applyTo(object *node) *node {
	if t.object == nil {
		return object
	}
	merged := &node{tag: object.tag, at: object.at, attrs: slices.Clone(t.object.attrs)}
	merged.unset("id", "x", "y", "template")
	sized := object.number("width", 0) != 0 || object.number("height", 0) != 0
	if sized { // A size is overridden whole.
		merged.unset("width", "height")
	}
	if className(object) != "" {
		merged.unset("type", "class")
	}
	for _, a := range object.attrs {
		if unsized := !sized && (a.name == "width" || a.name == "height"); a.value != "" && !unsized && (a.name != "gid" || a.value != "0") {
			merged.set(a.name, a.value)
		}
	}
	properties := propertyNodes(t.object)
	for _, own := range propertyNodes(object) {
		if i := slices.IndexFunc(properties, func(p *node) bool { return p.get("name") == own.get("name") }); i >= 0 {
			properties[i] = own
		} else {
			properties = append(properties, own)
		}
	}
	if len(properties) > 0 {
		merged.add(&node{tag: "properties", children: properties})
	}
	merged.add(object.filter(func(child *node) bool { return child.tag != "properties" })...)
	if !slices.ContainsFunc(object.children, isShape) {
		merged.add(t.object.filter(isShape)...)
	}
	return merged
}
