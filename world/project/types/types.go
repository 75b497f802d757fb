// Package types holds a project's enums and classes, and the properties that they describe.
//
// A Property is a named value on an entity. A Class lists Fields, each of which is a property's default together with
// the values that it may take. A Set holds all the enums and classes of a project. None of them is ever changed in
// place, since undo shares them: an edit makes a new Set.
//
// Set.Resolve fills in what properties inherit, Set.Slots pairs each property with its field, and Set.Assign and
// Set.Check refuse values that a field does not allow.
package types

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Set is the enums and classes of a project.
type Set struct {
	Enums   []*Enum
	Classes []*Class
}

// Enum is a list of names to choose from. A property of an enum has the enum's name as its Custom.
type Enum struct {
	Name   string
	Values []string
	// Flags lets a property hold any number of the values.
	Flags bool
	// Numbered makes a property an int, as some Tiled enums do: the value's index, or for flags a bit for each value.
	Numbered bool
}

// Class is a kind of object, or of a property that has members.
type Class struct {
	Name   string
	Fields []Field
	// Color marks the class's objects in the editor. It is see-through if the class has none.
	Color field.Color
	// Shape is one of Shapes, or "" for a rectangle. A class that has a Tile has no use for it.
	Shape string
	// Tile, if set, is what a new object shows.
	Tile *Tile
	// Size is a new object's, in the map's pixels. With none, an object is as large as a cell or its tile.
	Size fixed.Vec
	// Most is how many objects of the class a level may hold, or 0 for any number.
	Most int
	// Prefab, if set, gives its components and children to each object of the class when play begins.
	Prefab field.Path
	Use    Use
	Look   Look
}

// Look is how another editor draws a class's objects, where Shape and Tile cannot say it. It is not saved with the class.
type Look struct {
	// Tile is the class's Tile when the look was read. The look lapses once the class gets another.
	Tile *Tile
	// Pivot is the part of an object's box that is at its entity.
	Pivot *fixed.Vec
	// Patch has the fields of the Patch that shows the tile, or is null.
	Patch field.Value
}

// Shapes are the shapes that a class can give its objects, named as Map Object names them.
var Shapes = []string{"Rectangle", "Ellipse", "Capsule", "Point", "Polygon", "Polyline", "Text"}

// Use says what a class is for. A Tiled project may have two classes of one name, if they are for different things.
type Use uint8

// The uses.
const (
	ForAnything Use = iota
	ForObjects
	ForProperties
)

// Field is one of a class's properties. Its Property is the default.
type Field struct {
	Property
	// Item has the Type and Custom of a list's items. It is nil if they may be of any type.
	Item *Property
	// Min and Max, if set, limit a number, or the numbers in a list.
	Min, Max *float64
	// Optional means that an object has no value for the field until it is given one, as in LDtk. In a list, it
	// means that an item may be empty.
	Optional bool
	// Help is the tooltip of a field that a script declares. It is not saved with a class.
	Help string
}

// IsEmpty says whether the set has no types.
func (s *Set) IsEmpty() bool { return len(s.Enums)+len(s.Classes) == 0 }

// Enum finds an enum by name, or returns nil.
func (s *Set) Enum(name string) *Enum {
	if at := slices.IndexFunc(s.Enums, func(e *Enum) bool { return e.Name == name }); at >= 0 {
		return s.Enums[at]
	}
	return nil
}

// Class finds the class that objects, tiles, layers and maps mean by a name, or returns nil.
func (s *Set) Class(name string) *Class { return s.class(name, ForObjects) }

// PropertyClass finds the class that a property means by a name, or returns nil.
func (s *Set) PropertyClass(name string) *Class { return s.class(name, ForProperties) }

// class finds a class that is for just one use or, failing that, the first of the name.
func (s *Set) class(name string, use Use) (first *Class) {
	for _, c := range s.Classes {
		if c.Name != name {
			continue
		}
		if c.Use == use {
			return c
		}
		if first == nil || c.Use == ForAnything && first.Use != ForAnything {
			first = c
		}
	}
	return first
}

// Has says whether an enum or a class has a name.
func (s *Set) Has(name string) bool { return s.Enum(name) != nil || s.Class(name) != nil }

// EnumNames lists the names of the enums.
func (s *Set) EnumNames() (names []string) {
	for _, e := range s.Enums {
		names = append(names, e.Name)
	}
	return names
}

// ClassNames lists the names of the classes.
func (s *Set) ClassNames() (names []string) {
	for _, c := range s.Classes {
		if s.Class(c.Name) == c {
			names = append(names, c.Name)
		}
	}
	return names
}

// Without returns the types whose names another set does not have.
func (s *Set) Without(other *Set) *Set {
	return &Set{
		slices.DeleteFunc(slices.Clone(s.Enums), func(e *Enum) bool { return other.Has(e.Name) }),
		slices.DeleteFunc(slices.Clone(s.Classes), func(c *Class) bool { return other.Has(c.Name) }),
	}
}

// WithMissing adds the types of another set whose names are not taken. If there are none, it returns the set itself.
func (s *Set) WithMissing(other *Set) *Set {
	missing := other.Without(s)
	if missing.IsEmpty() {
		return s
	}
	return &Set{slices.Concat(s.Enums, missing.Enums), slices.Concat(s.Classes, missing.Classes)}
}

// Field finds a field by name, or returns nil. The class may be nil. The field must not be changed.
func (c *Class) Field(name string) *Field {
	if c == nil {
		return nil
	}
	for i := range c.Fields {
		if c.Fields[i].Name == name {
			return &c.Fields[i]
		}
	}
	return nil
}

// FieldNames lists the names of the class's fields.
func (c *Class) FieldNames() (names []string) {
	for _, f := range c.Fields {
		names = append(names, f.Name)
	}
	return names
}

// Defaults lists the fields' defaults.
func (c *Class) Defaults() PropertyList {
	list := make(PropertyList, len(c.Fields))
	for i, f := range c.Fields {
		list[i] = f.Property
	}
	return list
}

// Element returns the field for each item of a list that has an Item, and any other field itself.
func (f Field) Element() Field {
	if f.Item == nil {
		return f
	}
	return Field{Property: *f.Item, Min: f.Min, Max: f.Max, Optional: f.Optional}
}

// IsNumber says whether the field holds a number or a list of numbers, and so can have a range.
func (f Field) IsNumber() bool {
	element := f.Element()
	return (element.Type == IntType || element.Type == FloatType) && element.Custom == ""
}
