package types

import (
	"errors"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
)

// PropertyType is what a property holds.
type PropertyType uint8

// The types.
const (
	StringType PropertyType = iota
	IntType
	FloatType
	BoolType
	ColorType
	FileType
	ObjectType
	ClassType
	ListType
	PointType
	PathType
	TileType
)

// TypeNames has the name of each PropertyType, as written in rows of text. Tiled's files have those up to list.
var TypeNames = []string{"string", "int", "float", "bool", "color", "file", "object", "class", "list", "point", "path", "tile"}

// Property is a named value. Undo shares properties, so one that a component holds is replaced and never changed.
type Property struct {
	// Name is empty for an item of a list.
	Name string
	Type PropertyType
	// Custom names its class or enum, if it has one.
	Custom string
	// Value is in the form that Parse gives: a color as #RRGGBBAA, a file as an absolute path or a URL, and an object
	// as its entity's id. For a point and a path see Points, and for a tile see Tile. Those six may be empty.
	// An enum's value is its name, and flags have commas between their names. See Enum for the numbered ones.
	Value string
	// Inside are a class's members or a list's items.
	Inside PropertyList
}

// PropertyList is an ordered list of properties. As a field, it has a row of text for each.
type PropertyList []Property

// Equal compares two properties, including everything inside them.
func (p Property) Equal(other Property) bool {
	return p.Name == other.Name && p.Type == other.Type && p.Custom == other.Custom && p.Value == other.Value &&
		slices.EqualFunc(p.Inside, other.Inside, Property.Equal)
}

// IsContainer says whether the property is a class or a list.
func (p Property) IsContainer() bool { return p.Type == ClassType || p.Type == ListType }

// foreignPath matches a URL, a file built into Tiled, or a path on a Windows drive or share.
var foreignPath = regexp.MustCompile(`^(?::/|\\\\|[A-Za-z][\w+.-]*:)`)

// isForeignPath reports whether a path names nothing on this machine, and so must be kept as it is written.
func isForeignPath(path string) bool { return foreignPath.MatchString(path) && !filepath.IsAbs(path) }

// Parse checks a value against the property's type, and returns the property with that value.
func (p Property) Parse(v field.Value, c field.Context) (Property, error) {
	text, err := v.AsText()
	blank := v.Shape != field.EntityShape && err == nil && strings.TrimSpace(text) == ""
	switch {
	case p.Type == StringType:
	case p.IsContainer() && !blank:
		err = errors.New("a " + TypeNames[p.Type] + " has no value of its own, only those inside it")
	case blank:
		text = map[PropertyType]string{IntType: "0", FloatType: "0", BoolType: "false"}[p.Type]
	case p.Type == IntType || p.Type == FloatType:
		text, err = p.parseNumber(v)
	case p.Type == BoolType:
		var on bool
		on, err = v.AsBool()
		text = strconv.FormatBool(on)
	case p.Type == ColorType:
		var color field.Color
		color, err = v.AsColor()
		text = color.String()
	case p.Type == ObjectType:
		text, err = parseEntity(v, c)
	case p.Type == PointType || p.Type == PathType:
		text, err = p.parsePoints(v)
	case p.Type == TileType:
		var tile Tile
		tile, err = ParseTile(v, c)
		text = tile.value()
	case err == nil && !isForeignPath(text):
		var path field.Path
		path, err = c.Resolve(text)
		text = string(path)
	}
	p.Value = text
	return p, err
}

func (p Property) parseNumber(v field.Value) (string, error) {
	if whole, err := strconv.ParseInt(strings.TrimSpace(v.Text), 10, 64); err == nil {
		return strconv.FormatInt(whole, 10), nil
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		number, err = v.AsFloat()
	}
	if err == nil && p.Type == IntType && number != math.Trunc(number) {
		err = v.Wants("a whole number")
	}
	return strconv.FormatFloat(number, 'f', -1, 64), err
}

// idMapper is scene.IDMapper, which lies above this package.
type idMapper interface {
	MapID(field.EntityID) field.EntityID
}

// parseEntity accepts any id, since its entity may have been deleted, or may not have been loaded yet.
func parseEntity(v field.Value, c field.Context) (string, error) {
	if id, linked := c.ParseLink(v); linked {
		return strconv.Itoa(int(id)), nil
	}
	if v.Shape == field.EntityShape {
		v = field.NumberOf(v.Number)
	}
	id, err := v.AsInt()
	numbered := err == nil
	if err != nil && c.Entities != nil {
		var found field.EntityID
		found, err = v.AsEntity(c.Entities)
		id = int(found)
	}
	if copying, ok := c.Entities.(idMapper); ok && numbered && id > 0 {
		id = int(copying.MapID(field.EntityID(id)))
	}
	if id <= 0 {
		return "", err
	}
	return strconv.Itoa(id), err
}

// Entity is the id that an object property holds, or 0.
func (p Property) Entity() field.EntityID {
	id, _ := strconv.ParseUint(p.Value, 10, 32) // An empty value is 0.
	return field.EntityID(id)
}

// DisplayValue is the value as users see it.
func (p Property) DisplayValue(c field.Context) string {
	if p.Type == FileType && !isForeignPath(p.Value) {
		return c.Relative(field.Path(p.Value))
	}
	if p.Type == TileType {
		return p.Tile().Text(c)
	}
	if p.Type != ObjectType {
		return p.Value
	}
	if link, linked := c.FormatLink(p.Entity()); linked {
		return link
	}
	if c.Renumber == nil {
		return p.Value
	}
	if id := c.Renumber(p.Entity()); id != 0 {
		return strconv.Itoa(int(id))
	}
	return ""
}

// Data is the value as a script gets it.
func (p Property) Data(c field.Context) field.Value {
	switch p.Type {
	case IntType, FloatType:
		number, _ := strconv.ParseFloat(p.Value, 64) // Parse checked it.
		return field.NumberOf(number)
	case BoolType:
		return field.BoolOf(p.Value == "true")
	case ObjectType:
		if name, alive := c.Entities.NameOf(p.Entity()); alive {
			return field.Value{Shape: field.EntityShape, Number: float64(p.Entity()), Text: name}
		}
		return field.Value{}
	case PointType:
		if points := p.Points(); len(points) > 0 {
			return field.VecOf(points[0])
		}
		return field.Value{}
	case PathType:
		return field.ListFrom(p.Points(), field.VecOf)
	case ClassType, ListType:
		data := field.ListOf()
		for _, inside := range p.Inside {
			data.Items = append(data.Items, inside.Data(c))
			if p.Type == ClassType {
				data.Keys = append(data.Keys, inside.Name)
			}
		}
		if p.Type == ClassType {
			data.Shape = field.ObjectShape
		}
		return data
	}
	return field.TextOf(p.DisplayValue(c))
}

// TypeOf returns the type that a new property gets for a value.
func TypeOf(v field.Value) PropertyType {
	switch {
	case v.Shape == field.BoolShape:
		return BoolType
	case v.Shape == field.EntityShape:
		return ObjectType
	case v.Shape == field.ListShape:
		return ListType
	case v.Shape == field.ObjectShape:
		return ClassType
	case v.Shape != field.NumberShape:
		return StringType
	case v.Number == math.Trunc(v.Number) && !strings.Contains(v.Text, "."):
		return IntType
	}
	return FloatType
}
