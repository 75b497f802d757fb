package scene

import (
	"maps"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene/prefab"
)

// Form says how to write entities as data.
type Form struct {
	// Dir is the folder that paths are relative to. With none they are absolute.
	Dir string
	// NoIDs leaves out ids.
	NoIDs bool
	// Expanded writes a prefab's copy in full, as an ordinary entity, not as its differences.
	Expanded bool
	// Omit, if set, leaves out the fields that it says true of.
	Omit func(Component, *field.Field) bool

	prefab *prefabForm
	alone  bool
	// among is the entities that are being copied together, and leaving means that they may go to another scene.
	among   map[ID]bool
	leaving bool
}

// prefabForm is set while a prefab's own file is written.
type prefabForm struct {
	// old is the prefab that is being replaced, or nil.
	root, old *Entity
	ids       map[ID]int
	names     map[string]int
}

// Describe writes an entity and all inside it as a scene file does.
func (e *Entity) Describe(form Form) field.Value {
	if form.Expanded {
		return e.describe(form, nil, false)
	}
	return e.describe(form, e.ownModel(), false)
}

// DescribeAll describes a list of entities.
func DescribeAll(entities []*Entity, form Form) field.Value {
	list := make([]field.Value, len(entities))
	for i, e := range entities {
		list[i] = e.Describe(form)
	}
	return field.ListOf(list...)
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

// describe writes how an entity differs from its original, or from nothing.
func (e *Entity) describe(form Form, original *Entity, isPart bool) field.Value {
	data := e.describeTraits(form, original, isPart)
	extra, extraComponents := e.extra, e.extraComponents
	if old := form.replaced(e); old != nil {
		extra, extraComponents = extra.WithMissing(old.extra), extraComponents.WithMissing(old.extraComponents)
	}
	data = data.WithMissing(extra)
	var components, children field.Value
	for _, c := range e.components {
		var from Component
		if original != nil {
			from = original.Component(c.Type())
		}
		if fields := describeFields(c, from, form); from == nil || len(fields.Keys) > 0 {
			components.Add(c.Type().Name, fields)
		}
	}
	components = components.WithMissing(extraComponents)
	if !form.alone {
		children = e.describeChildren(form, original, &data)
	}
	if e.kept != nil && !form.Expanded {
		kept := prefab.Rebase(*e.kept, "", form.Dir, registeredField)
		components, children.Items = components.WithMissing(kept.Get("components")), append(kept.Get("children").Items, children.Items...)
		data = data.WithMissing(kept.Without("components", "children"))
	}
	if len(components.Keys) > 0 {
		data.Add("components", components)
	}
	if len(children.Items) > 0 {
		data.Add("children", children)
	}
	return data
}

// replaced is the entity that e replaces in a prefab's file. What is unknown in that is carried over.
func (form Form) replaced(e *Entity) *Entity {
	switch {
	case form.prefab == nil:
		return nil
	case e.id == form.prefab.root.id:
		return form.prefab.old
	}
	return form.replaced(e.parent).part(e.key)
}

func (e *Entity) describeTraits(form Form, original *Entity, isPart bool) field.Value {
	data := field.Object()
	if form.prefab != nil {
		data.Add("id", field.NumberOf(form.prefab.ids[e.id]))
	} else if !form.NoIDs {
		data.Add("id", field.NumberOf(e.id))
	}
	var usual traits
	var usualPlace fixed.Vec
	if original != nil {
		usual = original.traits
	}
	if isPart {
		data.Add("part", field.TextOf(e.key))
		usualPlace = original.local
	}
	if !isPart || e.name != usual.name {
		data.Add("name", field.TextOf(e.name))
	}
	if !isPart && form.prefab != nil && e.key != "" && e.key != e.name {
		data.Add("key", field.TextOf(e.key))
	}
	if e.local != usualPlace {
		data.Add("position", field.VecOf(e.local))
	}
	if e.off != usual.off {
		data.Add("enabled", field.BoolOf(!e.off))
	}
	if e.hidden != usual.hidden {
		data.Add("hidden", field.BoolOf(e.hidden))
	}
	if e.prefab != "" && !isPart && !form.Expanded {
		data.Add("prefab", field.TextOf(field.Context{Dir: form.Dir}.Relative(e.prefab)))
	}
	return data
}

// describeChildren lists the children, and adds to data what the entity lacks of its original's.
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
			order, children.Items = append(order, place), append(children.Items, child.describe(form, original.children[place], true))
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

// describeFields writes the fields of a component that differ from an original's, or with none from their defaults.
func describeFields(c, original Component, form Form) field.Value {
	s := c.Entity().scene
	data := field.Object()
	abridger, abridges := c.(FieldOmitter)
	var was Component
	if old := form.replaced(c.Entity()); old != nil {
		was = old.Component(c.Type())
	}
	for _, f := range c.Type().Fields {
		if !s.saves(f) || form.Omit != nil && form.Omit(c, f) ||
			original == nil && abridges && abridger.OmitsField(f) || original != nil && !differs(c, original, f) {
			continue
		}
		context := field.Context{Dir: form.Dir, Entities: s, Renumber: s.ifAlive}
		value := f.Get(reflect.ValueOf(c), context)
		if value.Shape == field.EntityShape {
			value = s.reference(ID(value.Number), form)
		} else if f.Kind == field.EntityKind && was != nil {
			value = s.absentee(was, f)
		}
		if value.Shape == field.NullShape && namesDeleted(c, f) {
			value = field.DeletedEntity()
		}
		if parts, divisible := divisibleIn(c, f); divisible && original != nil {
			inherited, _ := divisibleIn(original, f)
			value = parts.EncodeOver(inherited, context)
		}
		if original != nil || f.Always || !value.Equal(f.Default) {
			data.Add(f.Name, value)
		}
	}
	if extra := c.base().extra; extra != nil {
		data = data.WithMissing(*extra)
	}
	if was != nil && was.base().extra != nil {
		data = data.WithMissing(*was.base().extra)
	}
	return data
}

// saves says whether files hold a field. Play state is left out, unless a user has set it outside play.
func (s *Scene) saves(f *field.Field) bool {
	return !f.Unsaved || !f.ReadOnly && !f.Computed && !s.Recording()
}

// namesDeleted says whether a field holds an entity that is no longer in the scene.
func namesDeleted(c Component, f *field.Field) bool {
	if f.Kind != field.EntityKind || f.Computed {
		return false
	}
	id := ID(storage(c, f).Uint())
	return id != 0 && c.Entity().scene.byID[id] == nil
}

// ifAlive keeps the ids of deleted entities out of files, where a new entity could be given one.
func (s *Scene) ifAlive(id ID) ID {
	if s.byID[id] == nil {
		return 0
	}
	return id
}

// absentee is the name in a prefab's field if that means an outside entity which this scene lacks.
// Applying must keep it for the scenes that have one.
func (s *Scene) absentee(inPrefab Component, f *field.Field) field.Value {
	own := inPrefab.Entity().scene
	if target := own.byID[ID(ownValue(inPrefab, f).Number)]; slices.Contains(own.Roots()[1:], target) && s.Find(target.name) == nil {
		return field.TextOf(target.name)
	}
	return field.Value{}
}

// reference is an entity's name where that is enough to find it, else its id.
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
