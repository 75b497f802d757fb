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
	"tilewright/world/scene"
	"tilewright/world/tilemap/tilevalue"
)

// Classes is a component on a map that knows the custom classes that were imported with the map.
type Classes interface {
	// ClassOf returns the class of a layer or, if whole is set, of the layer's map.
	ClassOf(e *scene.Entity, whole bool) string
	// Members returns a class's properties, with their defaults. If two classes share the name, asProperty picks the
	// one that can be a property's type.
	Members(class string, asProperty bool) PropertyList
	// DescribeTile returns what the map's file said about one tile.
	DescribeTile(tileset field.Path, index int) TileDescription
	// HasClasses returns false if the other methods would all return nothing.
	HasClasses() bool
}

// classesAbove returns the classes of the map that an entity is in, or nil if there are none.
func classesAbove(e *scene.Entity) Classes {
	for ; e != nil; e = e.Parent() {
		if classes := scene.Get[Classes](e); classes != nil && classes.HasClasses() {
			return classes
		}
	}
	return nil
}

// ClassName returns the object's Class or, if that is empty, the class of its tile.
func (o *MapObject) ClassName() string {
	class, _ := o.fromTile(classesAbove(o.Entity()))
	return cmp.Or(o.Class, class)
}

// fromTile returns the class and properties that a tile object inherits from its tile.
func (o *MapObject) fromTile(classes Classes) (class string, list PropertyList) {
	if o.Shape != Tile || o.Tileset == "" {
		return "", nil
	}
	return describeTile(classes, o.pixelSpace().sheet(o.Tileset), o.Index)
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

// withInherited returns the component's own properties together with all that it inherits. An overridden property keeps
// the inherited one's position.
func (p *Properties) withInherited() PropertyList { return resolved(p.Entity(), p.Type(), p.Rows) }

// resolved merges the properties of an entity's class, then those of its tile, and then its own.
func resolved(e *scene.Entity, t *scene.Type, own PropertyList) PropertyList {
	r := resolver{classes: classesAbove(e)}
	var class string
	var tile PropertyList
	if o := scene.Get[*MapObject](e); o != nil && t == PropertiesType {
		class, tile = o.fromTile(r.classes)
		class = cmp.Or(o.Class, class)
	} else if r.classes != nil {
		class = r.classes.ClassOf(e, t == MapPropertiesType)
	}
	if r.classes == nil && tile == nil {
		return own
	}
	return r.merge(r.merge(r.members(class, false), tile), own)
}

// resolver fills in the members that properties inherit from their classes.
type resolver struct {
	classes Classes
	// expanding lists the classes that are being filled in, to stop a class that contains itself.
	expanding   []string
	memberCount int
}

// mostInherited limits the members filled in, since classes that each hold the next several times would grow
// exponentially.
const mostInherited = 4096

// members returns a class's members, with nested classes filled in.
func (r *resolver) members(class string, asProperty bool) PropertyList {
	if r.classes == nil || class == "" || slices.Contains(r.expanding, class) || r.memberCount > mostInherited {
		return nil
	}
	members := r.classes.Members(class, asProperty)
	r.expanding = append(r.expanding, class)
	r.memberCount += len(members)
	defer func() { r.expanding = r.expanding[:len(r.expanding)-1] }()
	return r.merge(nil, members)
}

// merge returns the inherited properties, with those in own replacing or following them.
func (r *resolver) merge(inherited, own PropertyList) PropertyList {
	whole := slices.Clone(inherited)
	for i, p := range own {
		at := -1
		if len(inherited) > 0 {
			at = inherited.indexOfSame(own, i)
		}
		switch {
		case p.Type == ClassType && at >= 0 && inherited[at].Type == ClassType && (p.Custom == "" || p.Custom == inherited[at].Custom):
			p.Custom, p.Inside = inherited[at].Custom, r.merge(inherited[at].Inside, p.Inside)
		case p.Type == ClassType:
			p.Inside = r.merge(r.members(p.Custom, true), p.Inside)
		case p.Type == ListType:
			p.Inside = r.merge(nil, p.Inside)
		}
		if at >= 0 {
			whole[at] = p
		} else {
			whole = append(whole, p)
		}
	}
	return whole
}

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
