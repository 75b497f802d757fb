package tiled

import (
	"tilewright/physics/fixed"
	"tilewright/world/art/blend"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// file holds the state that reading a map and writing one have in common.
type file struct {
	files disk.FS
	root  *node
	dir   string
	space
	// unit is the pixels in a world unit, for a map in a world, and otherwise 0.
	unit int
	// belowRoot is true while the layers that are drawn below the root entity's cells are visited.
	belowRoot bool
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

// rootName is the name of the root entity, if that does not stand for one of the map's layers.
const rootName = "Map"

// impliedEntity describes the entity that an element implies, without its position, cells and tilesets. The cellLayer
// may be nil, and outer is the effect of the groups around the element.
func (f *file) impliedEntity(elem, cellLayer *node, outer groupEffect) field.Value {
	if elem.tag == objectTag {
		return f.impliedObjectEntity(elem)
	}
	entity, fields := field.Object().With("name", field.TextOf(elem.get("name"))), field.Object()
	if elem.tag == "map" {
		name := rootName
		if cellLayer != nil {
			name = cellLayer.get("name")
		}
		entity, fields = entity.With("name", field.TextOf(name)), f.fields()
		if f.unit != 0 && f.unit != f.cell.X {
			fields.Add("TileSize", field.NumberOf(max(fixed.FromInt(f.cell.X).Div(fixed.FromInt(f.unit)).Decimal(), 0.001)))
		}
	} else if !elem.flag("visible", true) {
		entity.Add("hidden", field.BoolOf(true))
	}
	addUnlessEmpty(&entity, "components", f.impliedComponents(elem, cellLayer, outer))
	if cellLayer == nil && elem.tag != "map" {
		return entity
	}
	if cellLayer != elem {
		outer = outer.with(elem)
		if !cellLayer.flag("visible", true) {
			fields.Add("Visible", field.BoolOf(false))
		}
	}
	if outer.with(cellLayer).locked {
		fields.Add("Locked", field.BoolOf(true))
	}
	if blendOf(cellLayer) != blend.Normal {
		fields.Add("Blend", blendField(cellLayer))
	}
	if tint := outer.with(cellLayer).color(); tint != field.White {
		fields.Add("Tint", field.TextOf(tint.String()))
	}
	return withFields(entity, fields)
}

func fieldsOf(entity field.Value) field.Value { return entity.Get("components").Get("Tilemap") }

func withFields(entity, fields field.Value) field.Value {
	return entity.With("components", entity.Get("components").With("Tilemap", fields))
}

// defaultRootLayer returns the layer whose cells the root entity holds, unless the metadata says otherwise. That is
// the lowest tile layer, if it is in no group and has no offset or parallax. Otherwise it returns nil.
func defaultRootLayer(m *node) *node {
	for _, layer := range m.layers() {
		if layer.tag == tileLayer && offsetOf(layer) == (pixels{}) && layer.integer("x")|layer.integer("y") == 0 && !hasParallax(layer) {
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
