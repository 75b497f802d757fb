package types

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tilewright/world/field"
)

// mostNumberedFlags is how many flags fit in the ints of a Tiled map.
const mostNumberedFlags = 31

var errCommaInFlag = errors.New("the name of a flag cannot have a comma")

// checkNames refuses an empty name, and a name that is listed twice.
func checkNames(what string, names []string) error {
	if len(names) > MaxMembers {
		return fmt.Errorf("there can be at most %d %ss", MaxMembers, what)
	}
	seen := map[string]bool{}
	for _, name := range names {
		if strings.TrimSpace(name) == "" {
			return fmt.Errorf("a %s needs a name", what)
		}
		if seen[name] {
			return fmt.Errorf("there is already a %s named %s", what, name)
		}
		seen[name] = true
	}
	return nil
}

// checkNewName refuses a name that a new type cannot have.
func (s *Set) checkNewName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a type needs a name")
	case slices.Contains(TypeNames, name):
		return fmt.Errorf("%s is a built-in type; choose another name", name)
	case s.Has(name):
		return fmt.Errorf("there is already a type named %s", name)
	case len(s.Enums)+len(s.Classes) >= MaxTypes:
		return fmt.Errorf("a project has at most %d types", MaxTypes)
	}
	return nil
}

// replaced returns a copy of a list with next in place of old, or at the end if old is nil.
func replaced[T any](list []*T, old, next *T) []*T {
	if at := slices.Index(list, old); at >= 0 {
		return slices.Replace(slices.Clone(list), at, at+1, next)
	}
	return append(slices.Clip(list), next)
}

// WithEnum returns a set in which an enum is added, or replaces the one of its name. A default that the enum no longer
// allows becomes its first value.
func (s *Set) WithEnum(enum *Enum) (*Set, error) {
	old := s.Enum(enum.Name)
	if err := checkNames("value", enum.Values); err != nil {
		return nil, err
	}
	if err := s.checkNewName(enum.Name); old == nil && err != nil {
		return nil, err
	}
	switch {
	case enum.Flags && strings.Contains(strings.Join(enum.Values, ""), ","):
		return nil, errCommaInFlag
	case enum.Numbered && enum.Flags && len(enum.Values) > mostNumberedFlags:
		return nil, fmt.Errorf("flags that are stored as a number have at most %d values", mostNumberedFlags)
	case old != nil && old.Numbered && (old.Flags != enum.Flags || !sharePrefix(old.Values, enum.Values)):
		return nil, fmt.Errorf("maps store %s by number, so values can only be added or removed at its end", enum.Name)
	}
	next := &Set{replaced(s.Enums, old, enum), s.Classes}
	return next.withDefaults(func(slot Slot) Property {
		if slot.Field.Custom == enum.Name && next.Check(slot.Field, slot.Property) != nil {
			slot.Value = next.FirstValue(slot.Field).Value
		}
		return slot.Property
	}), nil
}

// sharePrefix reports whether the shorter list is the start of the longer.
func sharePrefix(a, b []string) bool {
	shared := min(len(a), len(b))
	return slices.Equal(a[:shared], b[:shared])
}

// withDefaults returns a set in which every class's defaults have been rewritten.
func (s *Set) withDefaults(replace func(Slot) Property) *Set {
	next := &Set{s.Enums, slices.Clone(s.Classes)}
	for i, class := range s.Classes {
		edited := *class
		edited.Fields = slices.Clone(class.Fields)
		for at, p := range s.Rewrite(class, class.Defaults(), replace) {
			edited.Fields[at].Property = p
		}
		next.Classes[i] = &edited
	}
	return next
}

// WithClass returns a set in which a class replaces an old one, or with nil is added.
func (s *Set) WithClass(old, class *Class) (*Set, error) {
	if err := s.checkNewName(class.Name); old == nil && err != nil {
		return nil, err
	}
	if err := checkNames("field", class.FieldNames()); err != nil {
		return nil, err
	}
	next := &Set{s.Enums, replaced(s.Classes, old, class)}
	for _, f := range class.Fields {
		// A fault that came from another editor's file does not stand in the way of other edits.
		if was := old.Field(f.Name); was != nil && was.Equal(f) {
			continue
		}
		if err := next.CheckField(class, f); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return next, nil
}

// Equal compares two fields, with their defaults and ranges.
func (f Field) Equal(other Field) bool {
	return (&Class{Fields: []Field{f}}).Equal(&Class{Fields: []Field{other}})
}

// CheckField says why a class cannot have one of its fields, or returns nil.
func (s *Set) CheckField(class *Class, f Field) error {
	low, high := f.Range()
	switch element := f.Element(); {
	case (f.Min != nil || f.Max != nil) && !f.IsNumber():
		return errors.New("only an int or a float can have a range")
	case low > high || element.Type == IntType && math.Ceil(low) > high:
		return fmt.Errorf("no %s is %s", element.TypeName(), f.rangeText())
	case element.Custom != "" && !s.Has(element.Custom):
		return fmt.Errorf("there is no enum or class named %s", element.Custom)
	case f.Type == ObjectType && f.Value != "":
		return errors.New("a link has no default, since each level has objects of its own")
	case f.Type == ClassType && s.holds(s.PropertyClass(f.Custom), class, map[*Class]bool{}):
		return fmt.Errorf("%s would hold itself without end; use a list or a link", class.Name)
	}
	for slot := range s.Slots(class, PropertyList{f.Property}) {
		if err := s.Check(slot.Field, slot.Property); err != nil {
			return err
		}
	}
	return nil
}

// holds says whether a class, which may be nil, is another or has it as a member at any depth.
func (s *Set) holds(outer, inner *Class, seen map[*Class]bool) bool {
	if outer == nil || outer == inner || seen[outer] {
		return outer == inner
	}
	seen[outer] = true
	return slices.ContainsFunc(outer.Fields, func(f Field) bool {
		return f.Type == ClassType && s.holds(s.PropertyClass(f.Custom), inner, seen)
	})
}

// Remove returns a set without the type of a name. It refuses while another class has a field of that type.
func (s *Set) Remove(name string) (*Set, error) {
	if !s.Has(name) {
		return nil, s.unknown(name)
	}
	for _, class := range s.Classes {
		for _, f := range class.Fields {
			if f.Element().Custom == name && class.Name != name {
				return nil, fmt.Errorf("the field %s of %s is a %s; change or remove it first", f.Name, class.Name, name)
			}
		}
	}
	return s.Without(&Set{Enums: []*Enum{{Name: name}}}), nil
}

// classColors are far enough apart to tell at a glance.
var classColors = []field.Color{
	{R: 0xF2, G: 0xA6, B: 0x3B, A: 255}, {R: 0x4F, G: 0xB4, B: 0xF0, A: 255}, {R: 0xE8, G: 0x5D, B: 0x75, A: 255}, {R: 0x6F, G: 0xCF, B: 0x72, A: 255},
	{R: 0xB4, G: 0x84, B: 0xF5, A: 255}, {R: 0xF0, G: 0xDB, B: 0x5A, A: 255}, {R: 0x45, G: 0xD0, B: 0xC0, A: 255}, {R: 0xF0, G: 0x8F, B: 0xD0, A: 255},
}

// FreeColor returns a color for a new class, which no other class has as long as there is one left.
func (s *Set) FreeColor() field.Color {
	for _, color := range classColors {
		if !slices.ContainsFunc(s.Classes, func(c *Class) bool { return c.Color == color }) {
			return color
		}
	}
	return classColors[len(s.Classes)%len(classColors)]
}
