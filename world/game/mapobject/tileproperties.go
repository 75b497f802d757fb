package mapobject

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tilemap/tilevalue"
)

// TileDescription is what an imported map's file said about a tile.
type TileDescription struct {
	Class      string
	Properties PropertyList
	// Values holds the same properties as they were imported into the tileset. Where the tileset now differs, the user
	// has edited it.
	Values tilevalue.Map
}

// TileProperties returns what an object of a tile inherits: the tile's properties, with the defaults of its class.
func TileProperties(classes Classes, sheet *art.Sheet, index int) PropertyList {
	r := resolver{classes: classes}
	class, own := describeTile(classes, sheet, index)
	return r.merge(r.members(class, false), own)
}

// describeTile returns a tile's class and its own properties, including the user's edits to the tileset. classes may be
// nil.
func describeTile(classes Classes, sheet *art.Sheet, index int) (class string, list PropertyList) {
	var imported TileDescription
	if classes != nil {
		imported = classes.DescribeTile(sheet.Name, index)
	}
	list, values := imported.Properties, sheet.Tileset.Tiles[index].Values
	for name := range imported.Values {
		if indexes, _ := list.find(name); indexes != nil && values[name] == nil {
			list = list.without(indexes)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := tilevalue.Decode(values[name])
		indexes, was := list.find(name)
		if value.Equal(tilevalue.Decode(imported.Values[name])) || was.namesFile(value) {
			continue
		}
		if indexes == nil {
			indexes, was.Name = []int{len(list)}, name
		}
		if p, err := (Property{Name: was.Name, Type: typeOf(value)}).Parse(value, field.Context{}); err == nil {
			list = list.with(list, indexes, p)
		}
	}
	return imported.Class, list
}

// namesFile says whether the property is the file that a tile's value names. The value starts from
// the tileset's own folder, which the scene does not know, so only the ends of the paths are compared.
func (p Property) namesFile(value field.Value) bool {
	end := path.Clean("/" + strings.ReplaceAll(value.Text, `\`, "/"))
	return p.Type == FileType && value.Shape == field.TextShape && strings.HasSuffix("/"+strings.TrimPrefix(filepath.ToSlash(p.Value), "/"), end)
}

// without returns a copy of the list without the property at some indexes, as find returns them.
func (list PropertyList) without(indexes []int) PropertyList {
	list = slices.Clone(list)
	if len(indexes) == 1 {
		return slices.Delete(list, indexes[0], indexes[0]+1)
	}
	list[indexes[0]].Inside = list[indexes[0]].Inside.without(indexes[1:])
	return list
}

// Value returns the value of the property with a name or a dotted path, as a script gets it.
func (list PropertyList) Value(name string, c field.Context) (field.Value, bool) {
	indexes, found := list.find(name)
	return found.Data(c), indexes != nil
}
