package tiled

import (
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// typeMembers gives the members of each class property in a tree the types that their class declares, since JSON
// stores only their values.
func typeMembers(root *node, set *types.Set) {
	for n := range root.tree { // A member gets its class before the walk goes into it.
		if n.get("type") != "class" || n.child("properties") == nil || n.tag != "property" && n.tag != "item" {
			continue
		}
		class := set.PropertyClass(n.get("propertytype"))
		for _, member := range n.child("properties").children {
			if declared := class.Field(member.get("name")); declared != nil {
				retype(member, typedElement("property", asTiledHolds(declared.Property)))
			}
		}
	}
}

// retype gives a member its declared type, unless its value is of another kind, as after the class was changed.
func retype(member, declared *node) {
	kind := func(n *node) string {
		switch name := n.get("type"); name {
		case "int", "float", "object":
			return "number"
		case "bool", "class", "list":
			return name
		}
		return "text"
	}
	if kind(member) != kind(declared) || declared.get("type") == "int" && member.get("type") == "float" {
		return
	}
	typed := element(member.tag, "name", member.get("name"))
	for _, name := range []string{"type", "propertytype"} {
		if declared.has(name) {
			typed.set(name, declared.get(name))
		}
	}
	member.unset("name", "type", "propertytype")
	member.attrs = append(typed.attrs, member.attrs...)
}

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
func (t *tileset) tilesIn(dir, name string, set *types.Set) []*node {
	if t.tileClasses.node.child("tile") == nil {
		return nil
	}
	if t.json {
		typeMembers(t.tileClasses.node, set)
	}
	tiles := t.tileClasses.copyFor(dir)
	tiles.set(nameAttr, name)
	return []*node{tiles}
}

var propertyTypes = []*scene.Type{mapobject.PropertiesType, mapobject.MapPropertiesType}

// attachClasses stores the tiles' classes and properties on the map. Each entity that inherits properties gets a
// component that shows them.
func (r *reader) attachClasses() {
	described := element("types")
	for _, set := range r.sets {
		described.add(set.tilesIn(r.dir, set.ref.get(nameAttr), r.scene.Types())...)
	}
	if len(described.children) > 0 {
		scene.Get[*TiledData](r.bindings[0].entity).Types = preserved{described, r.dir}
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

// DescribesTiles implements mapobject.Classes and tilemap.ValueSource.
func (d *TiledData) DescribesTiles() bool { return d.Types.node != nil }

// ClassOf implements mapobject.Classes.
func (*TiledData) ClassOf(e *scene.Entity, whole bool) string {
	if whole {
		return tiledDataOf(e).Map.node.get("class")
	}
	return tiledDataOf(e).Layer.node.get("class")
}

// DescribeTile implements mapobject.Classes.
func (d *TiledData) DescribeTile(tileset field.Path, index int) mapobject.TileDescription {
	for _, set := range d.Types.node.children {
		if set.tag != "tileset" || resolve(d.Types.dir, set.get(nameAttr)) != tileset {
			continue
		}
		if i := slices.IndexFunc(set.children, func(tileNode *node) bool { return tileNode.id() == index }); i >= 0 {
			tileNode := set.children[i]
			return mapobject.TileDescription{Class: className(tileNode), Properties: (&file{dir: d.Types.dir}).propertiesOf(propertyNodes(tileNode)), Values: valuesOf(tileNode)}
		}
	}
	return mapobject.TileDescription{}
}

// tileKey holds all that a tile's properties depend on. The node, the types and the tileset are immutable, so comparing their
// addresses is enough.
type tileKey struct {
	tiles   *node
	types   *types.Set
	tileset *art.Tileset
	name    field.Path
	index   int
}

// tileProperties caches each tile's properties, since a script may read a cell's value in every step.
var tileProperties = scene.NewCache[map[tileKey]types.PropertyList]()

// TileValue implements tilemap.ValueSource.
func (d *TiledData) TileValue(sheet *art.Sheet, index int, name string) (field.Value, bool) {
	const maxCached = 1 << 16
	known, key := tileProperties.Of(d.Scene()), tileKey{d.Types.node, d.Scene().Types(), sheet.Tileset, sheet.Name, index}
	list, seen := (*known)[key]
	if !seen {
		if *known == nil || len(*known) >= maxCached {
			*known = map[tileKey]types.PropertyList{}
		}
		list = mapobject.TileProperties(key.types, d, sheet, index)
		(*known)[key] = list
	}
	return list.Value(name, d.Scene().Context())
}
