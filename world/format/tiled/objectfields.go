package tiled

import (
	"reflect"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
)

// An object's element has no place for some fields, such as a Pivot, or the Text of what is now a rectangle. Those are carried.

// objectFields are an object's stored fields.
func (f *file) objectFields(o *mapobject.MapObject) (fields field.Value) {
	for _, one := range mapobject.Type.Fields {
		if !one.Computed {
			fields.Add(one.Name, one.Get(reflect.ValueOf(o), field.Context{Dir: f.dir}))
		}
	}
	return fields
}

// carryFields carries how an object differs from what its element says.
func (w *writer) carryFields(n *node, o *mapobject.MapObject) {
	said := w.objectOf(n)
	said.Base, said.Number = o.Base, o.Number
	if samePath(w.dir, said.Template, o.Template) {
		said.Template = o.Template
	}
	if o.Shape != mapobject.Text { // A shape's Color is carried with the entity.
		said.Color = o.Color
	}
	if o.Shape == mapobject.Tile && (o.Tileset != "" || n.has("gid")) { // The gid is written later, and will say these.
		said.Shape, said.Tileset, said.Index = o.Shape, o.Tileset, o.Index
		said.FlipX, said.FlipY, said.FlipDiagonal = o.FlipX, o.FlipY, o.FlipDiagonal
	}
	if reflect.DeepEqual(&said, o) {
		return
	}
	var edit field.Value
	set, was := differences(w.objectFields(&said), w.objectFields(o))
	put(&edit, setKey, set)
	put(&edit, wasKey, was)
	put(w.carry(n), fieldsKey, edit)
}

// restoreFields undoes carryFields, but for the fields that have since been changed in Tiled.
func (r *reader) restoreFields(n *node, o *mapobject.MapObject) error {
	edit := r.carried[n].Get(fieldsKey)
	if len(edit.Keys) == 0 {
		return nil
	}
	for name, value := range patched(r.objectFields(o), edit.Get(setKey), edit.Get(wasKey)).Members {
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

// goesByLabel says whether an object is still without a name in Tiled, and only has the label that opening gave it or its original.
func (w *writer) goesByLabel(o *mapobject.MapObject) bool {
	kind, labeled := o.Label()
	if !labeled {
		return false
	}
	read := w.record.objects[o.Entity().ID()].original
	original := read.node
	if original.has("template") {
		original = w.templateOf(read.in(w.dir)).over(original)
	}
	return original.get("name") == "" &&
		(kind == o.Class || kind == className(original) || slices.Contains(o.Shape.Options(), kind))
}
