package tiled

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/project/types"
)

// typeStore is a Tiled project as the place where a project keeps its types.
type typeStore struct {
	files disk.FS
	path  string
	// checksum is the file's when it was last read or saved.
	checksum disk.Checksum
}

func (p *projectFile) store(files disk.FS) *typeStore {
	store := &typeStore{files: files, path: p.path}
	if files.IsOS() {
		store.checksum = disk.ChecksumOf(p.path)
	}
	return store
}

// Path implements project.TypeStore.
func (s *typeStore) Path() string { return s.path }

// ChangedOnDisk implements project.TypeStore.
func (s *typeStore) ChangedOnDisk() bool {
	return s.files.IsOS() && disk.ChecksumOf(s.path) != s.checksum
}

// Read implements project.TypeStore.
func (s *typeStore) Read() (project.TypeStore, *types.Set, error) {
	read, err := readProject(s.files, s.path)
	return read.store(s.files), read.types, err
}

// Stage implements project.TypeStore.
func (s *typeStore) Stage(tx *disk.Transaction, set *types.Set, renames []types.Rename) error {
	read, err := readProject(s.files, s.path)
	if err != nil {
		return err
	}
	old := newOldFile(s.path, read.json.Source())
	if old.json, err = disk.ParseJSON(s.path, old.Text); err != nil {
		return err
	}
	w := typeWriter{writer: writer{file: file{dir: filepath.Dir(s.path), types: set}, record: new(mapRecord)}, read: read, renames: renames}
	var saved disk.Checksum
	tx.Check(func() error {
		saved = tx.ChecksumOf(s.path)
		return nil
	})
	tx.OnCommit(func() { s.checksum = saved })
	return tx.Write(s.path, func(out io.Writer) error {
		return old.Write(out, func(out io.Writer) error { return patchJSON(out, old, old.json.Value, w.updated(old.json.Value)) })
	})
}

// typeWriter brings the JSON of a Tiled project up to date with the writer's types.
type typeWriter struct {
	writer
	read    *projectFile
	renames []types.Rename
	lastID  float64
}

// updated returns the project's JSON with each type that it has in its old place, and the new ones after them.
func (w *typeWriter) updated(old field.Value) field.Value {
	enums, classes := slices.Clone(w.types.Enums), slices.Clone(w.types.Classes)
	oldEnums, oldClasses := w.read.types.Enums, w.read.types.Classes
	listed := field.ListOf()
	for _, t := range old.Get("propertyTypes").Items {
		w.lastID = max(w.lastID, t.Get("id").Number)
		name := t.Get("name").Text
		for _, r := range w.renames {
			name = r.TypeName(name)
		}
		if t.Get("type").Text == "class" {
			was := oldClasses[0]
			oldClasses = oldClasses[1:]
			if class := take(&classes, func(c *types.Class) bool { return c.Name == name && c.Use == was.Use }); class != nil {
				listed.Items = append(listed.Items, w.class(t, was, class))
			}
			continue
		}
		was := oldEnums[0]
		oldEnums = oldEnums[1:]
		if enum := take(&enums, func(e *types.Enum) bool { return e.Name == name }); enum.Equal(was) {
			listed.Items = append(listed.Items, t)
		} else if enum != nil {
			listed.Items = append(listed.Items, enumJSON(t, enum))
		}
	}
	// The object types file is left alone until one of its classes is edited. Then they all move in, as Tiled 1.9 moves them.
	if slices.ContainsFunc(w.read.older, func(older *types.Class) bool { return !slices.ContainsFunc(classes, older.Equal) }) {
		old = old.Without("objectTypesFile")
	} else {
		classes = slices.DeleteFunc(classes, func(c *types.Class) bool { return slices.ContainsFunc(w.read.older, c.Equal) })
	}
	for _, enum := range enums {
		listed.Items = append(listed.Items, enumJSON(w.newType("id", "name", "storageType", "type", "values", "valuesAsFlags"), enum))
	}
	for _, class := range classes {
		blank := w.newType("color", "drawFill", "id", "members", "name", "type", "useAs").With("drawFill", field.BoolOf(true))
		listed.Items = append(listed.Items, w.class(blank.With("useAs", field.TextsOf(usesFor[class.Use])), nil, class))
	}
	return w.withExtras(old.With("propertyTypes", listed))
}

// take removes and returns the first match in a list, or nil.
func take[T any](list *[]*T, matches func(*T) bool) (found *T) {
	if at := slices.IndexFunc(*list, matches); at >= 0 {
		found = (*list)[at]
		*list = slices.Delete(*list, at, at+1)
	}
	return found
}

var usesFor = map[types.Use][]string{
	types.ForAnything:   {"property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset"},
	types.ForObjects:    {"object", "tile"},
	types.ForProperties: {"property"},
}

// newType returns an object with the next free id, and with its members in Tiled's order.
func (w *typeWriter) newType(keys ...string) field.Value {
	t := field.Object()
	for _, key := range keys {
		t.Add(key, field.Value{})
	}
	w.lastID++
	return t.With("id", field.NumberOf(w.lastID))
}

func enumJSON(old field.Value, enum *types.Enum) field.Value {
	storage := "string"
	if enum.Numbered {
		storage = "int"
	}
	return old.With("name", field.TextOf(enum.Name)).With("storageType", field.TextOf(storage)).With("type", field.TextOf("enum")).
		With("values", field.TextsOf(enum.Values)).With("valuesAsFlags", field.BoolOf(enum.Flags))
}

// class updates the JSON of a class that was read as was, which is nil for a new one.
func (w *typeWriter) class(old field.Value, was, class *types.Class) field.Value {
	if class.Equal(was) {
		return old
	}
	members := field.ListOf()
	for i, p := range w.declaredAsText(class, class.Defaults()) {
		member := propertyJSON(w.propertyNode("property", p, nil))
		if at := slices.Index(member.Keys, "propertytype"); at >= 0 {
			member.Keys[at] = "propertyType"
		}
		if f := was.Field(p.Name); f != nil && f.Property.Equal(class.Fields[i].Property) {
			member = old.Get("members").Items[slices.IndexFunc(was.Fields, func(f types.Field) bool { return f.Name == p.Name })]
		}
		members.Items = append(members.Items, member)
	}
	if was == nil || was.Color != class.Color {
		color := class.Color
		if color == (field.Color{}) {
			color = defaultObjectColor
		}
		old = old.With("color", field.TextOf(alphaColorText(color)))
	}
	return old.With("members", members).With("name", field.TextOf(class.Name)).With("type", field.TextOf("class"))
}

// withExtras stores, in a property of the project, what its classes have that Tiled has no place for.
func (w *typeWriter) withExtras(project field.Value) field.Value {
	extras := new(types.Set)
	for _, class := range w.types.Classes {
		extra := *class
		extra.Color, extra.Fields = field.Color{}, nil
		for _, f := range class.Fields {
			if f.Item != nil || f.Min != nil || f.Max != nil || f.Type > types.ListType {
				f.Value, f.Inside = "", nil
				extra.Fields = append(extra.Fields, f)
			}
		}
		if !extra.Equal(&types.Class{Name: class.Name, Use: class.Use}) {
			extras.Classes = append(extras.Classes, &extra)
		}
	}
	properties := slices.Clone(project.Get("properties").Items)
	at := extrasAt(project)
	switch {
	case at >= 0:
		properties = slices.Delete(properties, at, at+1)
	case extras.IsEmpty():
		return project
	default:
		at = len(properties)
	}
	if !extras.IsEmpty() {
		text := bytes.TrimSpace(disk.FormatJSON(extras.Encode(field.Context{Dir: w.dir})))
		properties = slices.Insert(properties, at, field.Object().
			With("name", field.TextOf(MetadataProperty)).With("type", field.TextOf("string")).With("value", field.TextOf(string(text))))
	}
	return project.With("properties", field.ListOf(properties...))
}
