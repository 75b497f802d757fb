package types

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"tilewright/world/field"
)

// Resolve returns the defaults of the class with a name, with some lists of properties laid over them in order.
// Members that a class property lacks are filled in from its class.
func (s *Set) Resolve(class string, lists ...PropertyList) PropertyList {
	r := resolver{set: s}
	whole := r.members(s.Class(class))
	for _, list := range lists {
		if len(list) > 0 {
			whole = r.merge(whole, list)
		}
	}
	return whole
}

// resolver fills in the members that properties inherit from their classes.
type resolver struct {
	set *Set
	// expanding lists the classes that are being filled in, to stop a class that contains itself.
	expanding   []string
	memberCount int
}

// mostInherited limits the members filled in, since classes that each hold the next several times would grow
// exponentially.
const mostInherited = 4096

// members returns a class's members, with nested classes filled in. The class may be nil.
func (r *resolver) members(class *Class) PropertyList {
	if class == nil || slices.Contains(r.expanding, class.Name) || r.memberCount > mostInherited {
		return nil
	}
	r.expanding = append(r.expanding, class.Name)
	r.memberCount += len(class.Fields)
	defer func() { r.expanding = r.expanding[:len(r.expanding)-1] }()
	return r.merge(nil, class.Defaults())
}

// merge returns the inherited properties, with those in own replacing or following them.
func (r *resolver) merge(inherited, own PropertyList) PropertyList {
	whole := append(make(PropertyList, 0, max(len(inherited), len(own))), inherited...)
	for i, p := range own {
		at := -1
		if len(inherited) > 0 {
			at = inherited.indexOfSame(own, i)
		}
		switch {
		case p.Type == ClassType && at >= 0 && inherited[at].Type == ClassType && (p.Custom == "" || p.Custom == inherited[at].Custom):
			p.Custom, p.Inside = inherited[at].Custom, r.merge(inherited[at].Inside, p.Inside)
		case p.Type == ClassType:
			p.Inside = r.merge(r.members(r.set.PropertyClass(p.Custom)), p.Inside)
		case p.Type == ListType:
			p.Inside = r.merge(nil, p.Inside)
		}
		if at >= 0 {
			whole[at] = p
		} else {
			whole = append(whole, p)
		}
	}
	return whole
}

// Slot is a property together with where it is and what it may hold.
type Slot struct {
	Property
	// Path is its index at each level of nesting, and Label is its dotted path, such as boss.loot.0.
	Path  []int
	Label string
	// Owner is the class that it is a member of, or nil.
	Owner *Class
	// Field is what its class or its list declares, if Declared is set. Otherwise it only has the property's own type.
	Field    Field
	Declared bool
}

// inside returns the slot of the property at an index inside the outer one.
func (outer Slot) inside(class *Class, i int) Slot {
	p := outer.Inside[i]
	slot := Slot{Property: p, Path: append(slices.Clip(outer.Path), i), Label: cmp.Or(p.Name, strconv.Itoa(i)), Owner: class}
	if len(outer.Path) > 0 {
		slot.Label = outer.Label + "." + slot.Label
	}
	switch declared := class.Field(p.Name); {
	case declared != nil:
		slot.Field, slot.Declared = *declared, true
	case outer.Type == ListType && outer.Field.Item != nil:
		slot.Field, slot.Declared = outer.Field.Element(), true
	default:
		slot.Field.Property = Property{Name: p.Name, Type: p.Type, Custom: p.Custom}
	}
	return slot
}

// classOf returns the class of the members inside a slot, or nil.
func (s *Set) classOf(slot Slot) *Class {
	if slot.Type != ClassType {
		return nil
	}
	return s.PropertyClass(cmp.Or(slot.Custom, slot.Field.Custom))
}

// Slots yields each of the properties of something that has a class, which may be nil. Those inside a class or a list
// follow it.
func (s *Set) Slots(class *Class, list PropertyList) iter.Seq[Slot] {
	return func(yield func(Slot) bool) { s.walk(Slot{Property: Property{Inside: list}}, class, yield) }
}

func (s *Set) walk(outer Slot, class *Class, yield func(Slot) bool) bool {
	for i := range outer.Inside {
		if slot := outer.inside(class, i); !yield(slot) || !s.walk(slot, s.classOf(slot), yield) {
			return false
		}
	}
	return true
}

// Rewrite replaces each property by what a function gives for its slot, from the inside out. If that changes nothing,
// it returns the list itself.
func (s *Set) Rewrite(class *Class, list PropertyList, replace func(Slot) Property) PropertyList {
	return s.rewrite(Slot{Property: Property{Inside: list}}, class, replace)
}

func (s *Set) rewrite(outer Slot, class *Class, replace func(Slot) Property) PropertyList {
	list, copied := outer.Inside, false
	for i := range outer.Inside {
		slot := outer.inside(class, i)
		slot.Inside = s.rewrite(slot, s.classOf(slot), replace)
		if next := replace(slot); !next.Equal(list[i]) {
			if !copied {
				list, copied = slices.Clone(list), true
			}
			list[i] = next
		}
	}
	return list
}

// Conform turns the strings that a class declares as points, paths or tiles into those, for a file that has no such
// types. A string that does not parse stays as it is.
func (s *Set) Conform(class *Class, list PropertyList, c field.Context) PropertyList {
	if len(s.Classes) == 0 {
		return list
	}
	return s.Rewrite(class, list, func(slot Slot) Property {
		if slot.Type != StringType || slot.Field.Type <= ListType {
			return slot.Property
		}
		parsed, err := Property{Name: slot.Name, Type: slot.Field.Type}.Parse(field.TextOf(slot.Value), c)
		if err != nil {
			return slot.Property
		}
		return parsed
	})
}
