package tiled

import (
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// tileClassesOf copies a tileset's element, with nothing but its tiles' classes and properties.
func tileClassesOf(set *node) *node {
	described := element("tileset")
	for _, tileNode := range set.findAll("tile") {
		if className(tileNode) != "" || len(propertyNodes(tileNode)) > 0 {
			n := element("tile", "id", tileNode.get("id"), "type", className(tileNode))
			n.add(tileNode.findAll("properties")...)
			described.add(n)
		}
	}
	return described
}

// tilesIn returns the element that stands for the tileset in the Types of a map in a folder. The list is empty if no
// tile has a class or properties.
func (t *tileset) tilesIn(dir, name string, classes func() *node) []*node {
	if t.tileClasses.node.child("tile") == nil {
		return nil
	}
	if t.json {
		typeMembers(t.tileClasses.node, classes)
	}
	tiles := t.tileClasses.copyFor(dir)
	tiles.set(nameAttr, name)
	return []*node{tiles}
}

var propertyTypes = []*scene.Type{mapobject.PropertiesType, mapobject.MapPropertiesType}

// attachClasses stores the project's classes and the tiles' properties on the map. Each entity that inherits
// properties from them gets a component that shows those properties.
func (r *reader) attachClasses() {
	p, types := r.projects.above(r.files, r.dir), element("types")
	r.projectErr = p.err
	types.add(p.classes.copyFor(r.dir).findAll("class")...)
	for _, set := range r.sets {
		types.add(set.tilesIn(r.dir, set.ref.get(nameAttr), r.classes)...)
	}
	if len(types.children) > 0 {
		scene.Get[*TiledData](r.bindings[0].entity).Types = preserved{types, r.dir}
	}
	for _, t := range propertyTypes {
		// The entities are all found first, because adding a component empties the caches that the search uses.
		inheritors := slices.DeleteFunc(slices.Concat(r.bindings, r.objectBindings), func(p *binding) bool {
			return p.entity.Component(t) != nil || !mapobject.Inherits(p.entity, t)
		})
		for _, p := range inheritors {
			_, _ = p.entity.AddComponent(t.Name, field.Value{}) // With no fields given, it cannot fail.
		}
	}
}

// HasClasses implements mapobject.Classes.
func (d *TiledData) HasClasses() bool { return d.Types.node != nil }

// ClassOf implements mapobject.Classes.
func (*TiledData) ClassOf(e *scene.Entity, whole bool) string {
	if whole {
		return tiledDataOf(e).Map.node.get("class")
	}
	return tiledDataOf(e).Layer.node.get("class")
}

// Members implements mapobject.Classes.
func (d *TiledData) Members(class string, asProperty bool) mapobject.PropertyList {
	return (&file{dir: d.Types.dir}).propertiesOf(classNamed(d.Types.node, class, asProperty).findAll("property"))
}

// DescribeTile implements mapobject.Classes.
func (d *TiledData) DescribeTile(tileset field.Path, index int) mapobject.TileDescription {
	for _, set := range d.Types.node.children {
		if set.tag != "tileset" || resolve(d.Types.dir, set.get(nameAttr)) != tileset {
			continue
		}
		if i := slices.IndexFunc(set.children, func(tileNode *node) bool { return tileNode.integer("id") == index }); i >= 0 {
			tileNode := set.children[i]
			return mapobject.TileDescription{Class: className(tileNode), Properties: (&file{dir: d.Types.dir}).propertiesOf(propertyNodes(tileNode)), Values: valuesOf(tileNode)}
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
	const maxCached = 1 << 16
	known, key := tileProperties.Of(d.Scene()), tileKey{d.Types.node, sheet.Tileset, sheet.Name, index}
	list, seen := (*known)[key]
	if !seen {
		if *known == nil || len(*known) >= maxCached {
			*known = map[tileKey]mapobject.PropertyList{}
		}
		list = mapobject.TileProperties(d, sheet, index)
		(*known)[key] = list
	}
	return list.Value(name, d.Scene().Context())
}
