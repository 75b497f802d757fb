package tiled

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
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
