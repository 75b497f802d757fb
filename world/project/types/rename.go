package types

import (
	"fmt"
	"slices"
	"strings"

	"tilewright/world/field"
)

// Rename is a change of name that properties must follow. It renames a type or, if In is set, a field of the class or
// a value of the enum with that name.
type Rename struct {
	In   string `json:"in,omitempty"`
	From string `json:"from"`
	To   string `json:"to"`
}

func (s *Set) unknown(name string) error {
	return field.Unknown("type", name, slices.Concat(s.EnumNames(), s.ClassNames()))
}

// CheckRename says why the set's types cannot be renamed so, or returns nil.
func (s *Set) CheckRename(r Rename) error {
	what, names := "value", []string(nil)
	switch enum := s.Enum(r.In); {
	case r.In == "" && !s.Has(r.From):
		return s.unknown(r.From)
	case r.In == "":
		return s.checkNewName(r.To)
	case !s.Has(r.In):
		return s.unknown(r.In)
	case enum != nil && enum.Flags && strings.Contains(r.To, ","):
		return errCommaInFlag
	case enum != nil:
		names = slices.Clone(enum.Values)
	default:
		what = "field"
		for _, class := range s.Classes {
			for _, f := range class.Fields {
				if class.Name == r.In && !slices.Contains(names, f.Name) {
					names = append(names, f.Name)
				}
			}
		}
	}
	at := slices.Index(names, r.From)
	if at < 0 {
		return fmt.Errorf("%s: %w", r.In, field.Unknown(what, r.From, names))
	}
	names[at] = r.To
	return checkNames(what, names)
}

// Renamed returns the set after a rename.
func (s *Set) Renamed(r Rename) *Set {
	next := s.withDefaults(func(slot Slot) Property { return s.follow(r, slot) })
	next.Enums = slices.Clone(s.Enums)
	for i, enum := range s.Enums {
		edited := *enum
		edited.Name = r.TypeName(enum.Name)
		if at := slices.Index(enum.Values, r.From); at >= 0 && enum.Name == r.In {
			edited.Values = slices.Replace(slices.Clone(enum.Values), at, at+1, r.To)
		}
		next.Enums[i] = &edited
	}
	for _, class := range next.Classes { // These are the copies that withDefaults made.
		class.Name = r.TypeName(class.Name)
		for i, f := range class.Fields {
			if f.Item != nil {
				class.Fields[i].Item = &Property{Type: f.Item.Type, Custom: r.TypeName(f.Item.Custom)}
			}
		}
	}
	return next
}

// TypeName returns the name that a type has after the rename.
func (r Rename) TypeName(name string) string {
	if r.In == "" && name == r.From {
		return r.To
	}
	return name
}

// Follow returns the properties of something that has a class, as they are after a rename. The set is the one from
// before. It fails if a field's new name is taken by a property that was added by hand, since one would hide the other.
func (s *Set) Follow(r Rename, class string, list PropertyList) (_ PropertyList, err error) {
	owner := s.Class(class)
	if owner == nil && class != "" {
		owner = &Class{Name: class} // A closed level may be older than the class's definition.
	}
	return s.Rewrite(owner, list, func(slot Slot) Property {
		if slot.Owner != nil && slot.Owner.Name == r.In && slot.Name == r.To {
			err = fmt.Errorf("it already has a property named %s", slot.Label)
		}
		return s.follow(r, slot)
	}), err
}

// follow returns one property as it is after a rename.
func (s *Set) follow(r Rename, slot Slot) Property {
	p := slot.Property
	p.Custom = r.TypeName(p.Custom)
	if slot.Owner != nil && slot.Owner.Name == r.In && p.Name == r.From {
		p.Name = r.To
	}
	if r.In != "" && p.Type == StringType && (p.Custom == r.In || p.Custom == "" && slot.Field.Custom == r.In) {
		names := []string{p.Value}
		if enum := s.Enum(r.In); enum != nil {
			names = enum.split(p.Value)
		}
		if at := slices.Index(names, r.From); at >= 0 {
			names[at] = r.To
			p.Value = strings.Join(names, ",")
		}
	}
	return p
}
