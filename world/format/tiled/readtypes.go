package tiled

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

const projectExtension = ".tiled-project"

// UseProjectTypes makes the nearest Tiled project at or above a folder the place where a project keeps its types. On an
// error the project gets the types that could be read.
func UseProjectTypes(files disk.FS, dir string, p *project.Project) error {
	path := findProject(files, dir)
	if path == "" {
		return nil
	}
	read, err := readProject(files, path)
	p.UseTypeStore(read.store(files), read.types)
	return err
}

// findProject returns the nearest Tiled project at or above a folder, or "".
func findProject(files disk.FS, dir string) string {
	for {
		listed, _ := files.ReadDir(dir) // A folder that cannot be listed has none.
		if i := slices.IndexFunc(listed, func(f fs.DirEntry) bool { return !f.IsDir() && field.Path(f.Name()).Is(projectExtension) }); i >= 0 {
			return filepath.Join(dir, listed[i].Name())
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// projectFile is a Tiled project as it was read.
type projectFile struct {
	path  string
	json  disk.JSON
	types *types.Set
	// older has the classes that came from the file in which Tiled 1.8 and older keep objects' defaults.
	older []*types.Class
}

func readProject(files disk.FS, path string) (*projectFile, error) {
	json, err := files.ReadJSON(path)
	p, dir := &projectFile{path: path, json: json, types: new(types.Set)}, filepath.Dir(path)
	listed := json.Get("propertyTypes")
	if len(listed.Items) > types.MaxTypes {
		return p, json.Locate(listed.Errorf("a project has at most %d types", types.MaxTypes))
	}
	classes := element("types")
	for _, t := range listed.Items {
		if t.Get("type").Text == "class" {
			classes.add(classFromJSON(t, t.Get("members")))
		} else {
			p.types.Enums = append(p.types.Enums, enumFromJSON(t))
		}
	}
	p.types.Classes = classesOf(classes, dir)
	if name := resolve(dir, json.Get("objectTypesFile").Text); name != "" {
		var older *node
		older, err = readObjectTypes(files, name)
		typeMembers(older, p.types)
		for _, class := range classesOf(older, filepath.Dir(string(name))) {
			if own := p.types.Class(class.Name); own == nil || own.Use == types.ForProperties {
				p.older = append(p.older, class)
			}
		}
		p.types.Classes = append(p.types.Classes, p.older...)
	}
	return p, cmp.Or(err, p.readExtras())
}

func enumFromJSON(t field.Value) *types.Enum {
	enum := &types.Enum{Name: t.Get("name").Text, Flags: t.Get("valuesAsFlags").Bool, Numbered: t.Get("storageType").Text == "int"}
	for _, value := range t.Get("values").Items {
		enum.Values = append(enum.Values, value.Text)
	}
	return enum
}

// usesAttr lists the kinds of things that a class is for, like "useAs" in a project file.
const usesAttr = "useas"

// classFromJSON makes an element of a class, so that its members can be read as a map's properties are.
func classFromJSON(t, members field.Value) *node {
	uses, _ := t.Get("useAs").AsRows() // A class that lists none is for anything.
	class := element("class", "name", t.Get("name").Text, usesAttr, strings.Join(uses, " "), "color", t.Get("color").Text)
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

// classesOf reads the class elements inside an element, whose paths start from a folder.
func classesOf(root *node, dir string) []*types.Class {
	read := func() (classes []*types.Class) {
		for _, n := range root.findAll("class") {
			class := &types.Class{Name: n.get("name"), Color: n.colorOr("color", field.Color{}), Use: useOf(n.get(usesAttr))}
			for _, p := range (&file{dir: dir}).propertiesOf(n.findAll("property")) {
				class.Fields = append(class.Fields, types.Field{Property: p})
			}
			classes = append(classes, class)
		}
		return classes
	}
	typeMembers(root, &types.Set{Classes: read()}) // A default that is a class needs the types of the other classes' members.
	return read()
}

func useOf(uses string) types.Use {
	switch listed := strings.Fields(uses); {
	case len(listed) > 0 && !slices.Contains(listed, "property"):
		return types.ForObjects
	case len(listed) == 1:
		return types.ForProperties
	}
	return types.ForAnything
}

// readObjectTypes reads, as classes, the file in which Tiled 1.8 and older keep objects' defaults. On an error there are none.
func readObjectTypes(files disk.FS, path field.Path) (*node, error) {
	const uses = "object tile"
	classes := element("types")
	if path.Is(".json") {
		file, err := files.ReadJSON(string(path))
		if err == nil && file.Shape != field.ListShape {
			return classes, file.Locate(file.Wants("a list of object types"))
		}
		for _, t := range file.Items {
			classes.add(classFromJSON(t.With("useAs", field.TextOf(uses)), t.Get("properties")))
		}
		return classes, err
	}
	root, _, err := readDocument(files, path, "objecttypes")
	if err != nil {
		return classes, err
	}
	for _, t := range root.findAll("objecttype") {
		class := element("class", "name", t.get("name"), usesAttr, uses, "color", t.get("color"))
		for _, member := range t.findAll("property") {
			member.set("value", member.get("default"))
			member.unset("default")
			class.add(member)
		}
		classes.add(class)
	}
	return classes, nil
}

// extrasAt returns the index, among a project's own properties, of the one that holds what Tiled's classes have no
// place for, or -1.
func extrasAt(project field.Value) int {
	return slices.IndexFunc(project.Get("properties").Items, func(p field.Value) bool { return p.Get("name").Text == MetadataProperty })
}

// readExtras gives the classes their ranges, looks and other settings. What was changed in Tiled since then wins.
func (p *projectFile) readExtras() error {
	at := extrasAt(p.json.Value)
	if at < 0 {
		return nil
	}
	context, text := field.Context{Dir: filepath.Dir(p.path)}, p.json.Get("properties").Items[at].Get("value")
	parsed, err := disk.ParseJSON("", []byte(text.Text))
	var extras *types.Set
	if err == nil {
		extras, err = types.Decode(parsed.Value, context)
	}
	if err != nil {
		return p.json.Locate(text.Errorf("the property %s: %v", MetadataProperty, err))
	}
	for _, extra := range extras.Classes {
		class := namesake(p.types, extra)
		if class == nil {
			continue
		}
		class.Shape, class.Tile, class.Size, class.Most, class.Prefab = extra.Shape, extra.Tile, extra.Size, extra.Most, extra.Prefab
		for i, f := range class.Fields {
			if declared := extra.Field(f.Name); declared != nil && asTiledHolds(declared.Property).Type == f.Type {
				class.Fields[i].Item, class.Fields[i].Min, class.Fields[i].Max = declared.Item, declared.Min, declared.Max
				class.Fields[i].Type = declared.Type
			}
		}
	}
	for _, class := range p.types.Classes {
		defaults := class.Defaults()
		for i := range defaults {
			defaults[i] = asTiledHolds(defaults[i])
		}
		for i, conformed := range p.types.Conform(class, defaults, context) {
			class.Fields[i].Property = conformed
		}
	}
	return nil
}

// namesake returns the class of a set that has the same name as another class and is for the same things, or nil.
func namesake(set *types.Set, class *types.Class) *types.Class {
	if class.Use == types.ForProperties {
		return set.PropertyClass(class.Name)
	}
	return set.Class(class.Name)
}

// TakeStoredClasses removes and returns the classes that earlier versions kept in a scene's TiledData.
func TakeStoredClasses(s *scene.Scene) *types.Set {
	taken := new(types.Set)
	for _, d := range scene.AllIncludingOff[*TiledData](s) {
		if d.Types.node.child("class") == nil {
			continue
		}
		described := d.Types.copyFor(d.Types.dir)
		taken = taken.WithMissing(&types.Set{Classes: classesOf(described, d.Types.dir)})
		described.remove(func(n *node) bool { return n.tag == "class" })
		d.Types.node = described
	}
	return taken
}
