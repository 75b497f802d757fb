package tiled

import (
	"tilewright/physics/fixed"
	"tilewright/world/art/blend"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// file is what reading a map and writing one share.
type file struct {
	files disk.FS
	root  *node
	dir   string
	space
	// unit is the pixels in a world unit, for a map in a world, and otherwise 0.
	unit int
	// under is true among the layers that are drawn below the root's own.
	under     bool
	templates map[field.Path]*template
	projects  projects
	// names are the map's tilesets, in order of gid. Only reading needs them.
	names []namedSet
	// objects are by their ids in the file.
	objects map[int]*scene.Entity
}

func newFile(files disk.FS, root *node, dir string) file {
	return file{files: files, root: root, dir: dir, projects: projects{}, templates: map[field.Path]*template{}, objects: map[int]*scene.Entity{}}
}

// rootName is the root entity's name where it is not one of the map's layers.
const rootName = "Map"

// said describes the entity that the file alone gives, less its place, cells and tilesets.
// The holder is the map or a layer. Own, if not nil, is the layer with the entity's cells.
// Outer is what the holder's groups pass down.
func (f *file) said(holder, own *node, outer shade) field.Value {
	if holder.tag == objectTag {
		return f.saidOfObject(holder)
	}
	entity, fields := field.Object().With("name", field.TextOf(holder.get("name"))), field.Object()
	if holder.tag == "map" {
		name := rootName
		if own != nil {
			name = own.get("name")
		}
		entity, fields = entity.With("name", field.TextOf(name)), f.fields()
		if f.unit != 0 && f.unit != f.cell.X {
			fields.Add("TileSize", field.NumberOf(max(fixed.FromInt(f.cell.X).Div(fixed.FromInt(f.unit)).Decimal(), 0.001)))
		}
	} else if !holder.flag("visible", true) {
		entity.Add("hidden", field.BoolOf(true))
	}
	put(&entity, "components", f.dressing(holder, own, outer))
	if own == nil && holder.tag != "map" {
		return entity
	}
	if own != holder {
		outer = outer.under(holder)
		if !own.flag("visible", true) {
			fields.Add("Visible", field.BoolOf(false))
		}
	}
	if outer.under(own).locked {
		fields.Add("Locked", field.BoolOf(true))
	}
	if blendOf(own) != blend.Normal {
		fields.Add("Blend", blendField(own))
	}
	if tint := outer.under(own).color(); tint != field.White {
		fields.Add("Tint", field.TextOf(tint.String()))
	}
	return withFields(entity, fields)
}

func fieldsOf(entity field.Value) field.Value { return entity.Get("components").Get("Tilemap") }

func withFields(entity, fields field.Value) field.Value {
	return entity.With("components", entity.Get("components").With("Tilemap", fields))
}

// firstPlain is the layer that the root entity is, unless the file says otherwise: the
// lowest that is drawn, if that is a tile layer with no offset or parallax. It may be nil.
func firstPlain(m *node) *node {
	for _, layer := range m.layers() {
		if layer.tag == tileLayer && offsetOf(layer) == (pixels{}) && layer.whole("x")|layer.whole("y") == 0 && scrollsPlainly(layer) {
			return layer
		}
		for inside := range layer.tree {
			if inside.tag == tileLayer {
				return nil
			}
		}
	}
	return nil
}
