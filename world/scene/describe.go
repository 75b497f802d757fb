package scene

import (
	"maps"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene/prefab"
)

// Form holds the options for writing entities as data.
type Form struct {
	// Dir is the folder that paths are relative to. With none they are absolute.
	Dir string
	// NoIDs leaves out ids.
	NoIDs bool
	// Expanded writes a prefab's copy in full, as an ordinary entity, instead of writing only its overrides.
	Expanded bool
	// Omit, if set, leaves out the fields for which it returns true.
	Omit func(Component, *field.Field) bool
	// Section is set if the entities are only one of the scene's files.
	Section *Section
	// Renumber, if set, gives the number to write for each reference to an entity, which is then never written as a name.
	Renumber func(ID) ID

	prefab *prefabForm
	// alone leaves out the children.
	alone bool
	// among holds the entities that are being copied together, which refer to each other by id.
	among map[ID]bool
	// leaving means that the data may be pasted into another scene, so it refers to other entities by name.
	leaving bool
}

// prefabForm holds what is needed while an entity is written as a prefab file.
type prefabForm struct {
	// root is the entity that is being written, and old is the model of the prefab that it replaces, or nil.
	root, old *Entity
	// ids numbers the entities in the file from 1, and names counts how many of them have each name.
	ids   map[ID]int
	names map[string]int
	// fromScene is true when root is in a scene, and false when it is in a prefab's model.
	fromScene bool
}

// Describe writes an entity and its descendants in the form that scene files use.
func (e *Entity) Describe(form Form) field.Value {
	if form.Expanded {
		return e.describe(form, nil, false)
	}
	return e.describe(form, e.ownModel(), false)
}

// DescribeAll describes a list of entities.
func DescribeAll(entities []*Entity, form Form) field.Value {
	return field.ListFrom(entities, func(e *Entity) field.Value { return e.Describe(form) })
}

// DescribeAlone is Describe without the children. A prefab's copy is written in full.
func (e *Entity) DescribeAlone(form Form) field.Value {
	form.Expanded, form.alone = true, true
	return e.Describe(form)
}

// DescribeOwn is Describe without the children, unless the entity is a prefab's copy.
func (e *Entity) DescribeOwn(form Form) field.Value {
	form.alone = e.prefab == ""
	return e.Describe(form)
}

// describe writes how an entity differs from its original or, if that is nil, from an empty entity.
func (e *Entity) describe(form Form, original *Entity, isPart bool) field.Value {
	data := e.describeSettings(form, original, isPart)
	extra, extraComponents := e.unknownMembers, e.unknownComponents
	if old := form.replaced(e); old != nil {
		extra, extraComponents = extra.WithMissing(old.unknownMembers), extraComponents.WithMissing(old.unknownComponents)
	}
	data = data.WithMissing(extra)
	var components, children field.Value
	for _, c := range e.components {
		from := original.Component(c.Type())
		if fields := describeFields(c, from, form); from == nil || len(fields.Keys) > 0 {
			components.Add(c.Type().Name, fields)
		}
	}
	components = components.WithMissing(extraComponents)
	if !form.alone {
		children = e.describeChildren(form, original, &data)
	}
	if e.unapplied != nil && !form.Expanded {
		unapplied := prefab.Rebase(*e.unapplied, "", form.Dir, registeredField)
		components = components.WithMissing(unapplied.Get("components"))
		children.Items = append(unapplied.Get("children").Items, children.Items...)
		data = data.WithMissing(unapplied.Without("components", "children"))
	}
	if len(components.Keys) > 0 {
		data.Add("components", components)
	}
	if len(children.Items) > 0 {
		data.Add("children", children)
	}
	return data
}

// replaced returns the entity that e replaces in a prefab's file, or nil. Its unknown members are carried over.
func (form Form) replaced(e *Entity) *Entity {
	switch {
	case form.prefab == nil:
		return nil
	case e.id == form.prefab.root.id:
		return form.prefab.old
	}
	return form.replaced(e.parent).part(e.key)
}

// idOf is the id to write for an entity.
func (form Form) idOf(e *Entity) ID {
	if form.Section != nil {
		return form.Section.ids[e.id]
	}
	return e.id
}

// describeSettings writes the entity's id, position and settings.
func (e *Entity) describeSettings(form Form, original *Entity, isPart bool) field.Value {
	data := field.Object()
	if form.prefab != nil {
		data.Add("id", field.NumberOf(form.prefab.ids[e.id]))
	} else if !form.NoIDs {
		data.Add("id", field.NumberOf(form.idOf(e)))
	}
	if e.anchor != "" && form.prefab == nil && !form.NoIDs {
		data.Add("anchor", field.TextOf(e.anchor))
	}
	var inherited settings
	var inheritedPosition fixed.Vec
	if original != nil {
		inherited = original.settings
	}
	if isPart {
		data.Add("part", field.TextOf(e.key))
		inheritedPosition = original.local
	}
	if !isPart || e.name != inherited.name {
		data.Add("name", field.TextOf(e.name))
	}
	if !isPart && form.prefab != nil && e.key != "" && e.key != e.name {
		data.Add("key", field.TextOf(e.key))
	}
	if e.local != inheritedPosition {
		data.Add("position", field.VecOf(e.local))
	}
	if e.off != inherited.off {
		data.Add("enabled", field.BoolOf(!e.off))
	}
	if e.hidden != inherited.hidden {
		data.Add("hidden", field.BoolOf(e.hidden))
	}
	if e.prefab != "" && !isPart && !form.Expanded {
		data.Add("prefab", field.TextOf(field.Context{Dir: form.Dir}.Relative(e.prefab)))
	}
	return data
}

// describeChildren returns the list of children, and adds "removed" and "reordered" to data where the entity needs them.
func (e *Entity) describeChildren(form Form, original *Entity, data *field.Value) field.Value {
	if original == nil {
		return DescribeAll(e.children, form)
	}
	places := make(map[string]int, len(original.children))
	for i, part := range original.children {
		places[part.key] = i
	}
	children := field.ListOf()
	var order []int
	for _, child := range e.children {
		if place, isPart := places[child.key]; isPart {
			delete(places, child.key)
			order = append(order, place)
			children.Items = append(children.Items, child.describe(form, original.children[place], true))
		} else {
			children.Items = append(children.Items, child.Describe(form))
		}
	}
	var removed field.Value
	var types, keys []string
	for _, c := range original.components {
		if e.Component(c.Type()) == nil {
			types = append(types, c.Type().Name)
		}
	}
	for _, place := range slices.Sorted(maps.Values(places)) {
		keys = append(keys, original.children[place].key)
	}
	if len(types) > 0 {
		removed.Add("components", field.TextsOf(types))
	}
	if len(keys) > 0 {
		removed.Add("children", field.TextsOf(keys))
	}
	if len(removed.Keys) > 0 {
		data.Add("removed", removed)
	}
	if !slices.IsSorted(order) {
		data.Add("reordered", field.BoolOf(true))
	}
	return children
}

// describeFields writes the fields of a component that differ from its original's or, if that is nil, from their defaults.
func describeFields(c, original Component, form Form) field.Value {
	s := c.Entity().scene
	data, context := field.Object(), form.Context(s)
	omitter, omits := c.(FieldOmitter)
	replaced := form.replaced(c.Entity()).Component(c.Type())
	for _, f := range c.Type().Fields {
		if !s.saves(f) || form.Omit != nil && form.Omit(c, f) ||
			original == nil && omits && omitter.OmitsField(f) || original != nil && !differs(c, original, f) {
			continue
		}
		value, target := f.Get(reflect.ValueOf(c), context), ReferenceIn(c, f)
		if link, linked := context.FormatLink(target); linked {
			value = field.TextOf(link)
		} else if value.Shape == field.EntityShape {
			value = s.reference(target, form)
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
	id := ReferenceIn(c, f)
	return id != 0 && c.Entity().scene.byID[id] == nil
}

// SetReference makes a stored field that names an entity hold an id. It tells no FieldObserver.
func SetReference(c Component, f *field.Field, id ID) {
	Modify(c, func() { storage(c, f).SetUint(uint64(id)) })
}

// ReferenceIn returns the id that a field holds, whether or not an entity has it. It is 0 for any other kind of field.
func ReferenceIn(c Component, f *field.Field) ID {
	switch {
	case f.Kind != field.EntityKind:
		return 0
	case f.Computed:
		return ID(f.Get(reflect.ValueOf(c), c.Entity().scene.Context()).Number)
	}
	return ID(storage(c, f).Uint())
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
	if form.Renumber != nil {
		return field.NumberOf(form.Renumber(id))
	}
	if section := form.Section; section != nil {
		if name := s.byID[id].name; section.names[name] == 1 {
			return field.TextOf(name)
		}
		return field.NumberOf(section.ids[id])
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
