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

// TileDescription is what a map's file said of a tile.
type TileDescription struct {
	Class      string
	Properties PropertyList
	// Values are the same properties as the tileset got them. Where it now has others, the user has edited them.
	Values tilevalue.Map
}

// TileProperties are all that a tile has, with its class's defaults: what an object of that tile inherits.
func TileProperties(classes Classes, sheet *art.Sheet, index int) PropertyList {
	h := heritage{classes: classes}
	class, own := describeTile(classes, sheet, index)
	return h.over(h.members(class, false), own)
}

// describeTile gives a tile's class and its own properties, as edited. Classes may be nil.
func describeTile(classes Classes, sheet *art.Sheet, index int) (class string, list PropertyList) {
	var said TileDescription
	if classes != nil {
		said = classes.DescribeTile(sheet.Name, index)
	}
	list, values := said.Properties, sheet.Tileset.Tiles[index].Values
	for name := range said.Values {
		if places, _ := list.find(name); places != nil && values[name] == nil {
			list = list.without(places)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := tilevalue.Decode(values[name])
		places, was := list.find(name)
		if value.Equal(tilevalue.Decode(said.Values[name])) || was.namesFile(value) {
			continue
		}
		if places == nil {
			places, was.Name = []int{len(list)}, name
		}
		if p, err := (Property{Name: was.Name, Type: typeOf(value)}).Parse(value, field.Context{}); err == nil {
			list = list.with(list, places, p)
		}
	}
	return said.Class, list
}

// namesFile says whether the property is the file that a tile's value names. The value starts from
// the tileset's own folder, which the scene does not know, so only the ends of the paths are compared.
func (p Property) namesFile(value field.Value) bool {
	end := path.Clean("/" + strings.ReplaceAll(value.Text, `\`, "/"))
	return p.Type == FileType && value.Shape == field.TextShape && strings.HasSuffix("/"+strings.TrimPrefix(filepath.ToSlash(p.Value), "/"), end)
}

// without is a copy less the property at some places, as find gives them.
func (list PropertyList) without(places []int) PropertyList {
	list = slices.Clone(list)
	if len(places) == 1 {
		return slices.Delete(list, places[0], places[0]+1)
	}
	list[places[0]].Inside = list[places[0]].Inside.without(places[1:])
	return list
}

// Value is the property with a name or a dotted path, as a script gets it.
func (list PropertyList) Value(name string, c field.Context) (field.Value, bool) {
	places, found := list.find(name)
	return found.Data(c), places != nil
}
