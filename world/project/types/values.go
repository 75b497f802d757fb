package types

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/field"
)

// Assign returns a property with a value from a user, or says why its field does not allow that value. A list takes a
// list, and a class takes an object with the members to change.
func (s *Set) Assign(f Field, old Property, v field.Value, c field.Context) (Property, error) {
	next, err := s.convert(f, old, v, c, 0)
	if err != nil {
		return old, err
	}
	if err := s.Check(f, next); err != nil {
		return old, err
	}
	whole := Slot{Property: next, Field: f}
	s.walk(whole, s.classOf(whole), func(slot Slot) bool {
		if err = s.Check(slot.Field, slot.Property); err != nil {
			err = fmt.Errorf("%s: %w", slot.Label, err)
		}
		return err == nil
	})
	return next, err
}

// convert gives a property its field's type and a value, without checking what the field allows.
func (s *Set) convert(f Field, old Property, v field.Value, c field.Context, depth int) (Property, error) {
	p := Property{Name: old.Name, Type: f.Type, Custom: f.Custom}
	switch enum := s.Enum(f.Custom); {
	case depth > deepestProperty:
		return p, errTooDeep
	case f.Type == ListType:
		return s.convertList(f, old, v, c, depth)
	case f.Type == ClassType && v.Shape == field.ObjectShape:
		return s.convertMembers(f, old, v, c, depth)
	case enum != nil && v.Shape == field.ListShape && enum.Flags:
		names, err := v.AsRows()
		return enum.withNames(p, names), cmp.Or(err, enum.check(names))
	case enum != nil && v.Shape == field.TextShape && f.Type <= IntType:
		if names := enum.split(v.Text); enum.check(names) == nil {
			return enum.withNames(p, names), nil
		} else if _, err := v.AsInt(); err != nil && f.Type == IntType {
			return p, enum.check(names)
		}
	}
	return p.Parse(v, c)
}

func (s *Set) convertList(f Field, old Property, v field.Value, c field.Context, depth int) (Property, error) {
	p := Property{Name: old.Name, Type: ListType, Custom: f.Custom}
	items, err := v.AsList()
	for i, item := range items {
		element := f.Element()
		if f.Item == nil && i < len(old.Inside) && old.Inside[i].Type > BoolType {
			element = Field{Property: old.Inside[i]}
		} else if f.Item == nil {
			element = Field{Property: Property{Type: TypeOf(item)}}
		}
		inside, err := s.convert(element, Property{}, item, c, depth+1)
		if err != nil {
			return p, fmt.Errorf("%d: %w", i, err)
		}
		p.Inside = append(p.Inside, inside)
	}
	return p, err
}

func (s *Set) convertMembers(f Field, old Property, v field.Value, c field.Context, depth int) (Property, error) {
	p, class := Property{Name: old.Name, Type: ClassType, Custom: f.Custom, Inside: slices.Clone(old.Inside)}, s.PropertyClass(f.Custom)
	for name, value := range v.Members {
		at := slices.IndexFunc(p.Inside, func(member Property) bool { return member.Name == name })
		if at < 0 {
			at, p.Inside = len(p.Inside), append(p.Inside, Property{Name: name, Type: TypeOf(value)})
		}
		member := cmp.Or(class.Field(name), &Field{Property: p.Inside[at]})
		var err error
		if p.Inside[at], err = s.convert(*member, p.Inside[at], value, c, depth+1); err != nil {
			return p, fmt.Errorf("%s: %w", name, err)
		}
	}
	return p, nil
}

// FarLinkClass is the class of a link to an entity in an LDtk level that is not open.
const FarLinkClass = "EntityRef"

// Check says why a field does not allow a property's value, or returns nil. It does not look inside a class or a list.
func (s *Set) Check(f Field, p Property) error {
	enum := s.Enum(f.Custom)
	wholeForFloat := f.Type == FloatType && p.Type == IntType
	switch {
	case f.Optional && p.Type == ObjectType && p.Value == "", f.Type == ObjectType && p.Custom == FarLinkClass:
		return nil
	case p.Type != f.Type && !wholeForFloat && (enum == nil || p.Type > IntType), p.Custom != f.Custom && p.Custom != "" && f.Custom != "":
		return fmt.Errorf("needs the type %s, not %s", f.TypeName(), p.TypeName())
	case enum != nil && p.Type <= IntType:
		return enum.check(enum.NamesIn(p))
	case p.Type != IntType && p.Type != FloatType:
		return nil
	}
	number, _ := strconv.ParseFloat(p.Value, 64) // Parse checked it.
	if low, high := f.Range(); number < low || number > high {
		return fmt.Errorf("must be %s, not %s", f.rangeText(), p.Value)
	}
	return nil
}

// TypeName is the name of the property's enum or class, or else of its type.
func (p Property) TypeName() string { return cmp.Or(p.Custom, TypeNames[p.Type]) }

// Range returns the lowest and highest numbers that the field allows, which may be infinite.
func (f Field) Range() (low, high float64) {
	return *cmp.Or(f.Min, new(math.Inf(-1))), *cmp.Or(f.Max, new(math.Inf(1)))
}

func (f Field) rangeText() string {
	switch {
	case f.Max == nil:
		return "at least " + boundText(f.Min)
	case f.Min == nil:
		return "at most " + boundText(f.Max)
	}
	return "from " + boundText(f.Min) + " to " + boundText(f.Max)
}

// FirstValue returns the value that a new property of a field has: an enum's first value, the allowed number that is
// nearest to 0, and otherwise nothing.
func (s *Set) FirstValue(f Field) Property {
	p, _ := Property{Name: f.Name, Type: f.Type, Custom: f.Custom}.Parse(field.TextOf(""), field.Context{}) // Every type takes an empty text.
	if enum := s.Enum(f.Custom); enum != nil && !enum.Flags && len(enum.Values) > 0 && f.Type <= IntType {
		return enum.withNames(p, enum.Values[:1])
	}
	return f.Clamp(p)
}

// Clamp returns a number as the nearest one in the field's range, and any other property as it is.
func (f Field) Clamp(p Property) Property {
	number, err := strconv.ParseFloat(p.Value, 64)
	low, high := f.Range()
	if p.Type == IntType {
		low, high = math.Ceil(low), math.Floor(high)
	}
	if err == nil && (p.Type == IntType || p.Type == FloatType) && (number < low || number > high) {
		p.Value = boundText(new(min(max(number, low), high)))
	}
	return p
}

// NamesIn returns the values of the enum that a property holds. Those that the enum lacks are given as they are stored.
func (e *Enum) NamesIn(p Property) (names []string) {
	if p.Type != IntType {
		return e.split(p.Value)
	}
	number, _ := strconv.ParseInt(p.Value, 10, 64) // Parse checked it.
	for i, name := range e.Values {
		if !e.Flags && number == int64(i) {
			return []string{name}
		} else if e.Flags && number&(1<<i) != 0 {
			names, number = append(names, name), number&^(1<<i)
		}
	}
	if number != 0 || !e.Flags {
		names = append(names, "number "+p.Value)
	}
	return names
}

// split reads the names in a text. An empty text has none.
func (e *Enum) split(text string) (names []string) {
	parts := []string{text}
	if e.Flags {
		parts = strings.Split(text, ",")
	}
	for _, part := range parts {
		if !slices.Contains(e.Values, part) {
			part = strings.TrimSpace(part)
		}
		if part != "" {
			names = append(names, part)
		}
	}
	return names
}

func (e *Enum) check(names []string) error {
	for _, name := range names {
		if !slices.Contains(e.Values, name) {
			return field.Unknown(e.Name, name, e.Values)
		}
	}
	return nil
}

// withNames returns a property that holds some of the enum's values, in the enum's order.
func (e *Enum) withNames(p Property, names []string) Property {
	var held []string
	var number int64
	for i, name := range e.Values {
		if !slices.Contains(names, name) {
			continue
		}
		held = append(held, name)
		if e.Flags {
			number |= 1 << i
		} else {
			number = int64(i)
		}
	}
	p.Value = strings.Join(held, ",")
	if p.Type == IntType {
		p.Value = strconv.FormatInt(number, 10)
	}
	return p
}
