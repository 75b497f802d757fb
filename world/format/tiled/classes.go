package tiled

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

const projectExtension = ".tiled-project"

// project is the classes in a Tiled project, or why they could not be read.
type project struct {
	classes kept
	fault   error
}

// projects remembers the one for each folder.
type projects map[string]project

// above reads the nearest project at or above a folder.
func (known projects) above(dir string) project {
	p, seen := known[dir]
	if seen {
		return p
	}
	files, _ := os.ReadDir(dir) // A folder that cannot be listed has none.
	if i := slices.IndexFunc(files, func(f os.DirEntry) bool { return !f.IsDir() && field.Path(f.Name()).Is(projectExtension) }); i >= 0 {
		p = readProject(filepath.Join(dir, files[i].Name()))
	} else if parent := filepath.Dir(dir); parent != dir {
		p = known.above(parent)
	}
	known[dir] = p
	return p
}

func readProject(path string) project {
	file, err := disk.ReadJSON(path)
	classes := element("types")
	for _, t := range file.Get("propertyTypes").Items {
		if t.Get("type").Text != "class" {
			continue
		}
		class := element("class", "name", t.Get("name").Text)
		for _, member := range t.Get("members").Items {
			if member.Has("propertyType") { // Maps spell it all in small letters.
				member = member.With("propertytype", member.Get("propertyType")).Without("propertyType")
			}
			class.add(property("property", member))
		}
		classes.add(class)
	}
	return project{kept{classes, filepath.Dir(path)}, err}
}

// describedTiles is a tileset with only its tiles' classes and properties.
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

var propertyTypes = []*scene.Type{mapobject.PropertiesType, mapobject.MapPropertiesType}

// inherit keeps with the map what its entities may inherit, and gives those that do a component to show it.
func (r *reader) inherit(known projects) {
	p, types := known.above(r.dir), element("types")
	r.projectFault = p.fault
	types.add(p.classes.in(r.dir).children("class")...)
	for _, set := range r.sets {
		if tiles := set.described.in(r.dir); len(tiles.children("tile")) > 0 {
			tiles.set(nameAttr, set.ref.get(nameAttr))
			types.add(tiles)
		}
	}
	if len(types.kids) > 0 {
		scene.Get[*TiledData](r.parts[0].entity).Types = kept{types, r.dir}
	}
	for _, t := range propertyTypes {
		// All are found first, since each one added would empty the caches that finding uses.
		heirs := slices.DeleteFunc(slices.Concat(r.parts, r.objectParts), func(p *part) bool {
			return p.entity.Component(t) != nil || !mapobject.Inherits(p.entity, t)
		})
		for _, p := range heirs {
			_, _ = p.entity.AddComponent(t.Name, field.Value{}) // It has no fields to be wrong.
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
func (d *TiledData) Members(class string) mapobject.PropertyList {
	for _, n := range d.Types.node.kids {
		if n.tag == "class" && n.get("name") == class {
			return (&file{dir: d.Types.dir}).propertiesOf(n.kids)
		}
	}
	return nil
}

// DescribeTile implements mapobject.Classes.
func (d *TiledData) DescribeTile(tileset field.Path, index int, values tilemap.Values) (class string, typed mapobject.PropertyList) {
	for _, set := range d.Types.node.kids {
		if set.tag != "tileset" || resolve(d.Types.dir, set.get(nameAttr)) != tileset {
			continue
		}
		if i := slices.IndexFunc(set.kids, func(one *node) bool { return one.whole("id") == index }); i >= 0 {
			if one := set.kids[i]; stillHas(one, values) {
				typed = (&file{dir: d.Types.dir}).propertiesOf(propertyNodes(one))
			}
			return className(set.kids[i]), typed
		}
	}
	return "", nil
}

// stillHas says whether a tile's values are those of its element. Files are not compared, since their paths start from another folder.
func stillHas(one *node, values tilemap.Values) bool {
	said, files := valuesOf(one), map[string]bool{}
	for n := range one.tree {
		files[n.get("name")] = n.get("type") == "file"
	}
	for name, value := range said {
		last := name[strings.LastIndex(name, ".")+1:]
		if now, has := values[name]; !has || !files[name] && !files[last] && !tilemap.DecodeValue(now).Equal(tilemap.DecodeValue(value)) {
			return false
		}
	}
	return len(said) == len(values)
}
