package tiled

import (
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// tileClassesOf copies a tileset's element, with nothing but its tiles' classes and properties.
func describedTiles(set *node) *node {
	described := element("tileset")
	for _, one := range set.children("tile") {
		if className(one) != "" || len(propertyNodes(one)) > 0 {
			n := element("tile", "id", one.get("id"), "type", className(one))
			n.add(one.children("properties")...)
			described.add(n)
		}
	}
	return described
}

// tilesIn returns the element that stands for the tileset in the Types of a map in a folder. The list is empty if no
// tile has a class or properties.
func (t *tileset) tilesIn(dir, name string, classes func() *node) []*node {
	if t.described.node.child("tile") == nil {
		return nil
	}
	if t.json {
		typeMembers(t.described.node, classes)
	}
	tiles := t.described.in(dir)
	tiles.set(nameAttr, name)
	return []*node{tiles}
}

var propertyTypes = []*scene.Type{mapobject.PropertiesType, mapobject.MapPropertiesType}

// attachClasses stores the project's classes and the tiles' properties on the map. Each entity that inherits
// properties from them gets a component that shows those properties.
func (r *reader) inherit() {
	p, types := r.projects.above(r.files, r.dir), element("types")
	r.projectFault = p.fault
	types.add(p.classes.in(r.dir).children("class")...)
	for _, set := range r.sets {
		types.add(set.tilesIn(r.dir, set.ref.get(nameAttr), r.classes)...)
	}
	if len(types.kids) > 0 {
		scene.Get[*TiledData](r.parts[0].entity).Types = kept{types, r.dir}
	}
	for _, t := range propertyTypes {
		// The entities are all found first, because adding a component empties the caches that the search uses.
		heirs := slices.DeleteFunc(slices.Concat(r.parts, r.objectParts), func(p *part) bool {
			return p.entity.Component(t) != nil || !mapobject.Inherits(p.entity, t)
		})
		for _, p := range heirs {
			_, _ = p.entity.AddComponent(t.Name, field.Value{}) // With no fields given, it cannot fail.
		}
	}
}

// HasClasses implements mapobject.Classes.
func (d *TiledData) HasClasses() bool { return d.Types.node != nil }

// ClassOf implements mapobject.Classes.
func (*TiledData) ClassOf(e *scene.Entity, whole bool) string {
	if whole {
		return keptOn(e).Map.node.get("class")
	}
	return keptOn(e).Layer.node.get("class")
}

// Members implements mapobject.Classes.
func (d *TiledData) Members(class string, asProperty bool) mapobject.PropertyList {
	return (&file{dir: d.Types.dir}).propertiesOf(classNamed(d.Types.node, class, asProperty).children("property"))
}

// DescribeTile implements mapobject.Classes.
func (d *TiledData) DescribeTile(tileset field.Path, index int) mapobject.TileDescription {
	for _, set := range d.Types.node.kids {
		if set.tag != "tileset" || resolve(d.Types.dir, set.get(nameAttr)) != tileset {
			continue
		}
		if i := slices.IndexFunc(set.kids, func(one *node) bool { return one.whole("id") == index }); i >= 0 {
			one := set.kids[i]
			return mapobject.TileDescription{Class: className(one), Properties: (&file{dir: d.Types.dir}).propertiesOf(propertyNodes(one)), Values: valuesOf(one)}
		}
	}
	return mapobject.TileDescription{}
}

// tileKey holds all that a tile's properties depend on. The node and the tileset are immutable, so comparing their
// addresses is enough.
type tileKey struct {
	types   *node
	tileset *art.Tileset
	name    field.Path
	index   int
}

// tileProperties caches each tile's properties, since a script may read a cell's value in every step.
var tileProperties = scene.NewCache[map[tileKey]mapobject.PropertyList]()

// TileValue implements tilemap.ValueSource.
func (d *TiledData) TileValue(sheet *art.Sheet, index int, name string) (field.Value, bool) {
	const mostKept = 1 << 16
	known, key := tileProperties.Of(d.Scene()), tileKey{d.Types.node, sheet.Tileset, sheet.Name, index}
	list, seen := (*known)[key]
	if !seen {
		if *known == nil || len(*known) >= mostKept {
			*known = map[tileKey]mapobject.PropertyList{}
		}
		list = mapobject.TileProperties(d, sheet, index)
		(*known)[key] = list
	}
	return list.Value(name, d.Scene().Context())
}

var _ tilemap.ValueSource = (*TiledData)(nil)
