package tiled

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

const projectExtension = ".tiled-project"

// usesAttr lists the kinds of things that a class is for, like "useAs" in a project file.
const usesAttr = "useas"

// project is the classes in a Tiled project, and why some could not be read.
type project struct {
	classes preserved
	err     error
}

// projects caches the project that applies to each folder.
type projects map[string]project

// above reads the nearest project at or above a folder.
func (known projects) above(fsys disk.FS, dir string) project {
	p, seen := known[dir]
	if seen {
		return p
	}
	files, _ := fsys.ReadDir(dir) // A folder that cannot be listed has none.
	if i := slices.IndexFunc(files, func(f fs.DirEntry) bool { return !f.IsDir() && field.Path(f.Name()).Is(projectExtension) }); i >= 0 {
		p = readProject(fsys, filepath.Join(dir, files[i].Name()))
	} else if parent := filepath.Dir(dir); parent != dir {
		p = known.above(fsys, parent)
	}
	known[dir] = p
	return p
}

func readProject(fsys disk.FS, path string) project {
	file, err := fsys.ReadJSON(path)
	classes, dir := element("types"), filepath.Dir(path)
	for _, t := range file.Get("propertyTypes").Items {
		if t.Get("type").Text != "class" {
			continue
		}
		var uses []string
		for _, use := range t.Get("useAs").Items {
			uses = append(uses, use.Text)
		}
		classes.add(classFromJSON(t.Get("name").Text, cmp.Or(strings.Join(uses, " "), "property"), t.Get("members")))
	}
	typeMembers(classes, func() *node { return classes })
	if name := resolve(dir, file.Get("objectTypesFile").Text); name != "" {
		var types *node
		types, err = readObjectTypes(fsys, name)
		typeMembers(types, func() *node { return classes })
		classes.add(preserved{types, filepath.Dir(string(name))}.copyFor(dir).children...)
	}
	return project{preserved{classes, dir}, err}
}

func classFromJSON(name, uses string, members field.Value) *node {
	class := element("class", "name", name, usesAttr, uses)
	for _, member := range members.Items {
		class.add(property("property", member))
	}
	for n := range class.tree {
		if i := n.index("propertyType"); i >= 0 { // Maps spell it all in small letters.
			n.attrs[i].name = "propertytype"
		}
	}
	return class
}

// readObjectTypes reads, as classes, the file in which Tiled 1.8 and older keep objects' defaults. On an error there are none.
func readObjectTypes(fsys disk.FS, path field.Path) (*node, error) {
	const uses = "object tile"
	types := element("types")
	if path.Is(".json") {
		file, err := fsys.ReadJSON(string(path))
		if err == nil && file.Shape != field.ListShape {
			return types, file.Locate(file.Wants("a list of object types"))
		}
		for _, t := range file.Items {
			types.add(classFromJSON(t.Get("name").Text, uses, t.Get("properties")))
		}
		return types, err
	}
	root, _, err := readDocument(fsys, path, "objecttypes")
	if err != nil {
		return types, err
	}
	for _, t := range root.findAll("objecttype") {
		class := element("class", "name", t.get("name"), usesAttr, uses)
		for _, member := range t.findAll("property") {
			member.set("value", member.get("default"))
			member.unset("default")
			class.add(member)
		}
		types.add(class)
	}
	return types, nil
}

// classNamed finds a class by name, or returns nil. Two classes may share a name, one for properties and one for
// objects, and asProperty chooses between them.
func classNamed(types *node, name string, asProperty bool) *node {
	named := types.filter(func(n *node) bool { return n.tag == "class" && n.get("name") == name })
	for _, class := range named {
		if slices.ContainsFunc(strings.Fields(class.get(usesAttr)), func(use string) bool { return (use == "property") == asProperty }) {
			return class
		}
	}
	return cmp.Or(named...) // The first, or nil.
}

// typeMembers gives the members of each class property in a tree the types that their class declares, since JSON
// stores only their values. It calls classes only if the tree has such a property.
func typeMembers(root *node, classes func() *node) {
	for n := range root.tree { // A member gets its class before the walk goes into it.
		if n.get("type") != "class" || n.child("properties") == nil || n.tag != "property" && n.tag != "item" {
			continue
		}
		class := classNamed(classes(), n.get("propertytype"), true)
		for _, member := range n.child("properties").children {
			for _, declared := range class.filter(func(d *node) bool { return d.get("name") == member.get("name") }) {
				retype(member, declared)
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

// classes returns the classes of the map's project, or nil.
func (f *file) classes() *node { return f.projects.above(f.files, f.dir).classes.node }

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
		if i := slices.IndexFunc(set.children, func(tileNode *node) bool { return tileNode.id() == index }); i >= 0 {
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
