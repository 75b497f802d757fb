package scene

import (
	"reflect"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Form says how to write entities as data.
type Form struct {
	// Dir is the folder that paths are relative to. With none they are absolute.
	Dir string
	// NoIDs leaves out ids, as in a prefab.
	NoIDs bool
	// Expanded writes a prefab's copy in full, not as its differences.
	Expanded bool
	// Omit, if set, leaves out the fields that it says true of.
	Omit func(Component, *field.Field) bool
}

// Describe writes an entity and all inside it as a scene file does.
func (e *Entity) Describe(form Form) field.Value {
	data := e.DescribeAlone(form)
	if len(e.children) > 0 {
		data.Add("children", DescribeAll(e.children, form))
	}
	return data
}

// DescribeAll describes a list of entities.
func DescribeAll(entities []*Entity, form Form) field.Value {
	list := make([]field.Value, len(entities))
	for i, e := range entities {
		list[i] = e.Describe(form)
	}
	return field.ListOf(list...)
}

// DescribeAlone is Describe without the children.
func (e *Entity) DescribeAlone(form Form) field.Value {
	data := field.Object()
	if !form.NoIDs {
		data.Add("id", field.NumberOf(e.id))
	}
	data.Add("name", field.TextOf(e.name))
	if e.local != (fixed.Vec{}) {
		data.Add("position", field.VecOf(e.local))
	}
	if e.off {
		data.Add("enabled", field.BoolOf(false))
	}
	if e.hidden {
		data.Add("hidden", field.BoolOf(true))
	}
	if e.prefab != "" {
		data.Add("prefab", field.TextOf(field.Context{Dir: form.Dir}.Relative(e.prefab)))
	}
	for key, value := range e.extra.Members {
		data.Add(key, value)
	}
	components := field.Object()
	for _, c := range e.components {
		components.Add(c.Type().Name, DescribeFields(c, form))
	}
	for name, fields := range e.extraComponents.Members {
		components.Add(name, fields)
	}
	if len(components.Keys) > 0 {
		data.Add("components", components)
	}
	return data
}

// Abridger is a component with fields that can be left out of a file though not at their defaults.
type Abridger interface{ Implied(f *field.Field) bool }

// DescribeFields writes the fields of a component that are not at their defaults.
func DescribeFields(c Component, form Form) field.Value {
	s := c.Entity().scene
	data := field.Object()
	abridger, abridges := c.(Abridger)
	for _, f := range c.Type().Fields {
		if f.Unsaved || form.Omit != nil && form.Omit(c, f) || abridges && abridger.Implied(f) {
			continue
		}
		value := f.Get(reflect.ValueOf(c), field.Context{Dir: form.Dir, Entities: s})
		if value.Shape == field.EntityShape {
			value = s.reference(ID(value.Number), form)
		}
		if f.Always || !value.Equal(f.Default) {
			data.Add(f.Name, value)
		}
	}
	if extra := c.base().extra; extra != nil {
		for key, value := range extra.Members {
			data.Add(key, value)
		}
	}
	return data
}

// reference is an entity's name where that is enough to find it, else its id.
func (s *Scene) reference(id ID, form Form) field.Value {
	index := s.indexed()
	if index.nameCounts == nil {
		index.nameCounts = map[string]int{"": 1}
		for e := range s.Entities() {
			index.nameCounts[e.name]++
		}
	}
	if name := s.byID[id].name; form.NoIDs || index.nameCounts[name] == 1 {
		return field.TextOf(name)
	}
	return field.NumberOf(id)
}
