package types

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Limits on a project's types, set above real use.
const (
	// MaxTypes counts enums and classes together.
	MaxTypes = 4096
	// MaxMembers is the most fields in a class, and the most values in an enum.
	MaxMembers = 4096
)

var useNames = []string{"anything", "objects", "properties"}

// Encode writes the set as files hold it, leaving out what is at its default.
func (s *Set) Encode(c field.Context) field.Value {
	set := field.Object()
	if len(s.Enums) > 0 {
		set.Add("enums", field.ListFrom(s.Enums, (*Enum).encode))
	}
	if len(s.Classes) > 0 {
		set.Add("classes", field.ListFrom(s.Classes, func(class *Class) field.Value { return class.encode(c) }))
	}
	return set
}

func (e *Enum) encode() field.Value {
	v := field.Object().With("name", field.TextOf(e.Name)).With("values", field.TextsOf(e.Values))
	if e.Flags {
		v.Add("flags", field.BoolOf(true))
	}
	if e.Numbered {
		v.Add("numbered", field.BoolOf(true))
	}
	return v
}

func (c *Class) encode(context field.Context) field.Value {
	v := field.Object().With("name", field.TextOf(c.Name))
	add := func(key string, value field.Value, needed bool) {
		if needed {
			v.Add(key, value)
		}
	}
	add("color", field.TextOf(c.Color.String()), c.Color != field.Color{})
	add("shape", field.TextOf(c.Shape), c.Shape != "")
	if c.Tile != nil {
		v.Add("tile", field.TextOf(c.Tile.Text(context)))
	}
	add("size", field.VecOf(c.Size), c.Size != fixed.Vec{})
	add("most", field.NumberOf(c.Most), c.Most != 0)
	add("prefab", field.TextOf(context.Relative(c.Prefab)), c.Prefab != "")
	add("for", field.TextOf(useNames[c.Use]), c.Use != ForAnything)
	add("fields", field.TextsOf(c.Rows(context)), len(c.Fields) > 0)
	optional := slices.DeleteFunc(slices.Clone(c.Fields), func(f Field) bool { return !f.Optional })
	add("optional", field.ListFrom(optional, func(f Field) field.Value { return field.TextOf(f.Name) }), len(optional) > 0)
	return v
}

// Equal compares two enums, either of which may be nil.
func (e *Enum) Equal(other *Enum) bool {
	return e == other || e != nil && other != nil && e.encode().Equal(other.encode())
}

// Equal compares two classes, either of which may be nil.
func (c *Class) Equal(other *Class) bool {
	return c == other || c != nil && other != nil && c.encode(field.Context{}).Equal(other.encode(field.Context{}))
}

// Decode reads what Encode wrote. Null is an empty set.
func Decode(v field.Value, c field.Context) (*Set, error) {
	set := new(Set)
	if v.Shape != field.ObjectShape && v.Shape != field.NullShape {
		return nil, v.Wants("an object with enums and classes")
	}
	for key, list := range v.Members {
		if known := []string{"enums", "classes"}; !slices.Contains(known, key) {
			return nil, list.WrapError(field.Unknown("member", key, known))
		}
		if list.Shape != field.ListShape || len(list.Items) > MaxTypes {
			return nil, list.Wants(fmt.Sprintf("a list of at most %d %s", MaxTypes, key))
		}
	}
	for _, item := range v.Get("enums").Items {
		values, err := item.Get("values").AsRows()
		if err != nil {
			return nil, err
		}
		set.Enums = append(set.Enums, &Enum{item.Get("name").Text, values, item.Get("flags").Bool, item.Get("numbered").Bool})
	}
	classes := v.Get("classes").Items
	for _, item := range classes { // A field may name a class that comes after its own.
		set.Classes = append(set.Classes, &Class{Name: item.Get("name").Text})
	}
	for _, item := range slices.Concat(v.Get("enums").Items, classes) {
		if item.Get("name").Text == "" {
			return nil, item.Errorf("a type needs a name")
		}
	}
	for i, item := range classes {
		settings := item.Without("name")
		if settings.Has("optional") { // It names fields, so it is applied after them.
			settings = settings.Without("optional").With("optional", item.Get("optional"))
		}
		for key, value := range settings.Members {
			if err := set.Configure(set.Classes[i], key, value, c); err != nil {
				return nil, value.Errorf("class %s: %s: %v", set.Classes[i].Name, key, err)
			}
		}
	}
	return set, nil
}

// Configure sets one of the settings of a class that is still being made, by the name that files give it.
func (s *Set) Configure(class *Class, key string, v field.Value, c field.Context) (err error) {
	switch key {
	case "color":
		class.Color, err = v.AsColor()
	case "shape":
		var shape int
		if shape, err = v.AsChoice(Shapes); err == nil {
			class.Shape = Shapes[shape]
		}
	case "tile":
		var tile Tile
		class.Tile = nil
		if v.Shape == field.NullShape {
			break
		}
		if tile, err = ParseTile(v, c); tile.Index >= 0 {
			class.Tile = &tile
		}
	case "size":
		if class.Size, err = v.AsVec(); min(class.Size.X, class.Size.Y) < 0 {
			err = v.Wants("a width and a height of at least 0")
		}
	case "most":
		if class.Most, err = v.AsInt(); class.Most < 0 {
			err = v.Wants("a count of at least 0")
		}
	case "prefab":
		var path string
		if path, err = v.AsText(); err == nil {
			class.Prefab, err = c.Resolve(path)
		}
	case "optional":
		for i := range class.Fields {
			class.Fields[i].Optional = slices.ContainsFunc(v.Items, field.TextOf(class.Fields[i].Name).Equal)
		}
	case "for":
		var use int
		use, err = v.AsChoice(useNames)
		class.Use = Use(max(use, 0))
	case "fields":
		if class.Fields, err = s.ParseFields(v, c); len(class.Fields) > MaxMembers {
			err = fmt.Errorf("a class has at most %d fields", MaxMembers)
		}
	default:
		err = field.Unknown("setting", key, []string{"color", "shape", "tile", "size", "most", "prefab", "for", "fields"})
	}
	return err
}
