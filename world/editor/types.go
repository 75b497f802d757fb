package editor

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// Types holds the Types panel's commands, which scripts call on Project. Each is one undo step.
type Types struct{ editor *Editor }

var _ = field.Declare[*Types]("Project", "The project's enums and classes. They are saved with the scene.",
	field.Method("GameName", "The game's name, which names the folder of its saved games until it has an id. It starts as the project folder's name."),
	field.Method("Enums", "The names of the enums."),
	field.Method("Classes", "The names of the classes."),
	field.Method("Values(enum)", "An enum's values."),
	field.Method("Fields(class)", "A class's fields, as rows."),
	field.Method("DefineEnum(name, values, flags=False)", "Adds an enum, or gives one other values. With flags, a property holds any number of them."),
	field.Method("DefineClass(name, fields)", "Adds a class, or gives one other fields. Each is a row such as hp: int 1..10 = 3, facing: Direction or loot: list of file."),
	field.Method("AddField(class, row)", "Adds a field to the end of a class."),
	field.Method("SetDefault(class, name, value)", "Sets the value that a field has on objects that have none of their own."),
	field.Method("RemoveField(class, name)", "Takes a field out of a class. Objects that gave it a value keep that as a property of their own."),
	field.Method("RemoveValue(enum, value)", "Takes a value out of an enum. Objects that still have it are reported by check."),
	field.Method("Remove(name)", "Removes an enum or a class that no field uses."),
	field.Method("Rename(old, new)", "Renames an enum or a class, in every level and prefab of the project."),
	field.Method("RenameField(class, old, new)", "Renames a field, in every level and prefab of the project."),
	field.Method("RenameValue(enum, old, new)", "Renames an enum's value, in every level and prefab of the project."),
	field.Method("SetColor(class, color)", "Sets the color that marks a class's objects."),
	field.Method("SetShape(class, shape)", "Gives a class's new objects a shape, such as Ellipse, in place of a tile."),
	field.Method("SetTile(class, tile)", "Gives a class's new objects one of the selected map's tiles, or with -1 their shape again."),
	field.Method("SetSize(class, size)", "Sets the size of a class's new objects in the map's pixels. With 0, 0 they fill a cell."),
	field.Method("SetMost(class, count)", "Sets how many objects of a class a level may have, or with 0 any number."),
	field.Method("SetPrefab(class, prefab=None)", "Sets the prefab whose components and children a class's objects get when play begins."),
)

func (t *Types) set() *types.Set { return t.editor.Scene.Types() }

// GameName is the project's name for its game.
func (t *Types) GameName() string { return t.editor.Project.GameName() }

// SetGameName takes "" for the project folder's name.
func (t *Types) SetGameName(name string) error {
	settings := *t.editor.Project.Settings
	if settings.Name = disk.NormalName(name); settings.Name != "" {
		if _, err := disk.EncodeName(settings.Name); err != nil {
			return err
		}
	}
	scene.Assign(t.editor.Scene, "Name the Game", &t.editor.Project.Settings, &settings)
	return nil
}

// Enums lists the names of the enums.
func (t *Types) Enums() []string { return t.set().EnumNames() }

// Classes lists the names of the classes.
func (t *Types) Classes() []string { return t.set().ClassNames() }

func (t *Types) enum(name string) (*types.Enum, error) {
	if enum := t.set().Enum(name); enum != nil {
		return enum, nil
	}
	return new(types.Enum), field.Unknown("enum", name, t.Enums())
}

func (t *Types) class(name string) (*types.Class, error) {
	if class := t.set().Class(name); class != nil {
		return class, nil
	}
	return new(types.Class), field.Unknown("class", name, t.Classes())
}

// Values lists an enum's values.
func (t *Types) Values(name string) ([]string, error) {
	enum, err := t.enum(name)
	return slices.Clone(enum.Values), err
}

// Fields lists a class's fields as rows.
func (t *Types) Fields(name string) ([]string, error) {
	class, err := t.class(name)
	return class.Rows(t.editor.Scene.Context()), err
}

// errPlayingTypes keeps the types fixed during play, since a replay does not repeat their edits.
var errPlayingTypes = errors.New("stop the game before changing the project's types")

// use makes a set the project's types, and brings the scene's objects up to date with it.
func (t *Types) use(label string, set *types.Set) error {
	s, old := t.editor.Scene, t.set()
	if t.editor.Playing() {
		return errPlayingTypes
	}
	if set.Encode(field.Context{}).Equal(old.Encode(field.Context{})) {
		return nil
	}
	return s.Do(label, func() error {
		scene.Assign(s, label, &s.Project().Settings, s.Project().Settings.WithTypes(set))
		return mapobject.FollowTypes(s, old)
	})
}

// DefineEnum adds an enum, or replaces the values of the one with its name.
func (t *Types) DefineEnum(name string, values field.Rows, flags bool) error {
	enum := &types.Enum{Name: name, Values: values, Flags: flags}
	if old := t.set().Enum(name); old != nil {
		enum.Numbered = old.Numbered
	}
	set, err := t.set().WithEnum(enum)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return t.use("Define "+name, set)
}

// RemoveValue takes a value out of an enum.
func (t *Types) RemoveValue(name, value string) error {
	enum, err := t.enum(name)
	if err != nil {
		return err
	}
	at := slices.Index(enum.Values, value)
	if at < 0 {
		return field.Unknown("value", value, enum.Values)
	}
	return t.DefineEnum(name, slices.Delete(slices.Clone(enum.Values), at, at+1), enum.Flags)
}

// DefineClass adds a class, or replaces the fields of the one with its name.
func (t *Types) DefineClass(name string, fields field.Rows) error {
	old := t.set().Class(name)
	class := types.Class{Name: name, Color: t.set().FreeColor()}
	if old != nil {
		class = *old
	}
	// The class is known while its fields are read, since one may be a list of it.
	known := t.set().WithMissing(&types.Set{Classes: []*types.Class{{Name: name}}})
	if err := known.Configure(&class, "fields", field.TextsOf(fields), t.editor.Scene.Context()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return t.Replace(old, &class)
}

// Replace puts a class, which has the same name, in place of an old one. With nil it adds the class.
func (t *Types) Replace(old, class *types.Class) error {
	set, err := t.set().WithClass(old, class)
	if err != nil {
		return fmt.Errorf("%s: %w", class.Name, err)
	}
	return t.use("Define "+class.Name, set)
}

// edit changes a copy of a class, and puts that in its place.
func (t *Types) edit(name string, change func(*types.Class) error) error {
	old, err := t.class(name)
	if err != nil {
		return err
	}
	class := *old
	class.Fields = slices.Clone(old.Fields)
	if err := change(&class); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return t.Replace(old, &class)
}

// AddField adds a field, given as a row, to the end of a class.
func (t *Types) AddField(name, row string) error {
	return t.edit(name, func(class *types.Class) error {
		added, err := t.set().ParseFields(field.TextOf(row), t.editor.Scene.Context())
		class.Fields = append(class.Fields, added...)
		return err
	})
}

// RemoveField takes a field out of a class.
func (t *Types) RemoveField(name, fieldName string) error {
	return t.edit(name, func(class *types.Class) error {
		if class.Field(fieldName) == nil {
			return field.Unknown("field", fieldName, class.FieldNames())
		}
		class.Fields = slices.DeleteFunc(class.Fields, func(f types.Field) bool { return f.Name == fieldName })
		return nil
	})
}

// Remove removes an enum or a class.
func (t *Types) Remove(name string) error {
	set, err := t.set().Remove(name)
	if err != nil {
		return err
	}
	return t.use("Remove "+name, set)
}

// SetField puts a field at an index of a class, or after the last. It keeps the default that is there if the field can
// hold that, or the nearest number in its range.
func (t *Types) SetField(name string, index int, f types.Field) error {
	return t.edit(name, func(class *types.Class) error {
		f.Property = t.set().FirstValue(f)
		if index == len(class.Fields) {
			class.Fields = append(class.Fields, f)
		}
		if was := class.Fields[index]; was.Type == f.Type && was.Element().TypeName() == f.Element().TypeName() {
			f.Property = f.Clamp(was.Property)
		}
		class.Fields[index] = f
		return nil
	})
}

// Defaults returns an editor for the defaults of a class's fields.
func (t *Types) Defaults(class *types.Class) mapobject.PropertyEditor {
	editor := mapobject.PropertyEditor{Scene: t.editor.Scene, Class: class, Own: class.Defaults(), All: t.set().Resolve(class.Name)}
	if m := t.TileMap(); m != nil {
		editor.On = m.Entity()
	}
	editor.Store = func(defaults types.PropertyList) error {
		return t.edit(class.Name, func(class *types.Class) error {
			for i, p := range defaults {
				class.Fields[i].Property = p
			}
			return nil
		})
	}
	return editor
}

// SetDefault sets the default of a class's field, which may be given by a dotted path.
func (t *Types) SetDefault(name, fieldName string, value field.Value) error {
	class, err := t.class(name)
	if err != nil {
		return err
	}
	defaults := t.Defaults(class)
	slot, found := defaults.Find(fieldName)
	if !found {
		return field.Unknown("field", fieldName, class.FieldNames())
	}
	return defaults.Set(slot, value)
}
