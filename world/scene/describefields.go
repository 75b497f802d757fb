package scene

import (
	"reflect"
	"slices"

	"tilewright/world/field"
)

// describeFields writes the fields of a component that differ from its original's or, if that is nil, from their defaults.
func describeFields(c, original Component, form Form) field.Value {
	s := c.Entity().scene
	data := field.Object()
	omitter, omits := c.(FieldOmitter)
	replaced := form.replaced(c.Entity()).Component(c.Type())
	for _, f := range c.Type().Fields {
		if !s.saves(f) || form.Omit != nil && form.Omit(c, f) ||
			original == nil && omits && omitter.OmitsField(f) || original != nil && !differs(c, original, f) {
			continue
		}
		context := field.Context{Dir: form.Dir, Entities: s, Renumber: s.ifAlive}
		value := f.Get(reflect.ValueOf(c), context)
		if value.Shape == field.EntityShape {
			value = s.reference(ID(value.Number), form)
		} else if f.Kind == field.EntityKind && replaced != nil {
			value = s.missingReference(replaced, f)
		}
		if value.Shape == field.NullShape && namesDeleted(c, f) {
			value = field.DeletedEntity()
		}
		if parts, partly := asPartlyOverridable(c, f); partly && original != nil {
			inherited, _ := asPartlyOverridable(original, f)
			value = parts.EncodeOver(inherited, context)
		}
		if original != nil || f.Always || !value.Equal(f.Default) {
			data.Add(f.Name, value)
		}
	}
	if extra := c.base().unknownFields; extra != nil {
		data = data.WithMissing(*extra)
	}
	if replaced != nil && replaced.base().unknownFields != nil {
		data = data.WithMissing(*replaced.base().unknownFields)
	}
	return data
}

// saves reports whether files hold a field. Play state is left out, unless users can set it and no game is playing.
func (s *Scene) saves(f *field.Field) bool {
	return !f.Unsaved || !f.ReadOnly && !f.Computed && !s.Recording()
}

// namesDeleted reports whether a field refers to an entity that is no longer in the scene.
func namesDeleted(c Component, f *field.Field) bool {
	if f.Kind != field.EntityKind || f.Computed {
		return false
	}
	id := ID(storage(c, f).Uint())
	return id != 0 && c.Entity().scene.byID[id] == nil
}

// ifAlive returns an id, or 0 if its entity has been deleted. A file must not hold such an id, since a new entity could be given it.
func (s *Scene) ifAlive(id ID) ID {
	if s.byID[id] == nil {
		return 0
	}
	return id
}

// missingReference handles a prefab's field that names an entity outside the prefab. If this scene has no such entity,
// it returns the name, which Apply to Prefab must keep for the scenes that do have one. Otherwise it returns None.
func (s *Scene) missingReference(inPrefab Component, f *field.Field) field.Value {
	own := inPrefab.Entity().scene
	if target := own.byID[ID(ownValue(inPrefab, f).Number)]; slices.Contains(own.Roots()[1:], target) && s.Find(target.name) == nil {
		return field.TextOf(target.name)
	}
	return field.Value{}
}

// reference writes a reference to an entity: its name if that is enough to find it, and otherwise its id.
func (s *Scene) reference(id ID, form Form) field.Value {
	if inside := form.prefab; inside != nil {
		if name := s.byID[id].name; inside.ids[id] == 0 || id != inside.root.id && name != "" && inside.names[name] == 1 {
			return field.TextOf(name)
		}
		return field.NumberOf(inside.ids[id])
	}
	if form.among[id] {
		return field.NumberOf(id)
	}
	index := s.indexed()
	if index.nameCounts == nil {
		index.nameCounts = map[string]int{"": 1}
		for e := range s.Entities() {
			index.nameCounts[e.name]++
		}
	}
	if name := s.byID[id].name; form.NoIDs || form.leaving || index.nameCounts[name] == 1 {
		return field.TextOf(name)
	}
	return field.NumberOf(id)
}
