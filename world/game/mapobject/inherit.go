package mapobject

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/tilemap/tilevalue"
)

// Classes is a component on a map that knows which classes the map's file gave its layers and tiles.
type Classes interface {
	// ClassOf returns the class of a layer or, if whole is set, of the layer's map.
	ClassOf(e *scene.Entity, whole bool) string
	// DescribeTile returns what the map's file said about one tile.
	DescribeTile(tileset field.Path, index int) TileDescription
	// DescribesTiles returns false if DescribeTile would return nothing for every tile.
	DescribesTiles() bool
}

// tilesAbove returns what describes the tiles of the map that an entity is in, or nil.
func tilesAbove(e *scene.Entity) Classes {
	for ; e != nil; e = e.Parent() {
		if classes := scene.Get[Classes](e); classes != nil && classes.DescribesTiles() {
			return classes
		}
	}
	return nil
}

// ClassName returns the object's Class or, if that is empty, the class of its tile.
func (o *MapObject) ClassName() string {
	class, _ := o.fromTile()
	return cmp.Or(o.Class, class)
}

// fromTile returns the class and properties that a tile object inherits from its tile.
func (o *MapObject) fromTile() (class string, list types.PropertyList) {
	if o.Shape != Tile || o.Tileset == "" {
		return "", nil
	}
	return describeTile(tilesAbove(o.Entity()), o.pixelSpace().sheet(o.Tileset), o.Index)
}

// PropertiesOf returns an entity's Properties or its Map Properties, whichever t is, or nil if it lacks that component.
func PropertiesOf(e *scene.Entity, t *scene.Type) *Properties {
	if t == MapPropertiesType {
		return (*Properties)(scene.Get[*MapProperties](e))
	}
	return scene.Get[*Properties](e)
}

// Inherits reports whether an entity's Properties or Map Properties would inherit anything.
func Inherits(e *scene.Entity, t *scene.Type) bool { return len(resolved(e, t, nil)) > 0 }

// All returns the component's own properties together with all that it inherits. An overridden property keeps the
// inherited one's position.
func (p *Properties) All() types.PropertyList { return resolved(p.Entity(), p.Type(), p.Rows) }

// Class returns the class that declares the properties, or nil if there is none or the project does not define it.
func (p *Properties) Class() *types.Class {
	name, _ := inheritance(p.Entity(), p.Type())
	return p.Scene().Types().Class(name)
}

// inheritance returns the name of the class of an entity's Properties or Map Properties, and its tile's properties.
func inheritance(e *scene.Entity, t *scene.Type) (class string, tile types.PropertyList) {
	if o := scene.Get[*MapObject](e); o != nil && t == PropertiesType {
		class, tile = o.fromTile()
		return cmp.Or(o.Class, class), tile
	}
	if classes := scene.Get[Classes](e); classes != nil {
		class = classes.ClassOf(e, t == MapPropertiesType)
	}
	return class, nil
}

// resolved merges the properties of an entity's class, then those of its tile, and then its own.
func resolved(e *scene.Entity, t *scene.Type, own types.PropertyList) types.PropertyList {
	class, tile := inheritance(e, t)
	return e.Scene().Types().Resolve(class, tile, own)
}

// TileDescription is what an imported map's file said about a tile.
type TileDescription struct {
	Class      string
	Properties types.PropertyList
	// Values holds the same properties as they were imported into the tileset. Where the tileset now differs, the user
	// has edited it.
	Values tilevalue.Map
}

// TileProperties returns what an object of a tile inherits: the tile's properties, with the defaults of its class.
func TileProperties(set *types.Set, classes Classes, sheet *art.Sheet, index int) types.PropertyList {
	return set.Resolve(describeTile(classes, sheet, index))
}

// describeTile returns a tile's class and its own properties, including the user's edits to the tileset. classes may be
// nil.
func describeTile(classes Classes, sheet *art.Sheet, index int) (class string, list types.PropertyList) {
	var imported TileDescription
	if classes != nil {
		imported = classes.DescribeTile(sheet.Name, index)
	}
	list, values := imported.Properties, sheet.Tileset.Tiles[index].Values
	for name := range imported.Values {
		if indexes, _ := list.Find(name); indexes != nil && values[name] == nil {
			list = list.Without(indexes)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := tilevalue.Decode(values[name])
		indexes, was := list.Find(name)
		if value.Equal(tilevalue.Decode(imported.Values[name])) || namesFile(was, value) {
			continue
		}
		if indexes == nil {
			indexes, was.Name = []int{len(list)}, name
		}
		if p, err := (types.Property{Name: was.Name, Type: types.TypeOf(value)}).Parse(value, field.Context{}); err == nil {
			list = list.With(list, indexes, p)
		}
	}
	return imported.Class, list
}

// namesFile says whether a property is the file that a tile's value names. The value starts from
// the tileset's own folder, which the scene does not know, so only the ends of the paths are compared.
func namesFile(p types.Property, value field.Value) bool {
	end := path.Clean("/" + strings.ReplaceAll(value.Text, `\`, "/"))
	return p.Type == types.FileType && value.Shape == field.TextShape && strings.HasSuffix("/"+strings.TrimPrefix(filepath.ToSlash(p.Value), "/"), end)
}
