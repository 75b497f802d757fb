package scene

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/world/field"
)

// originalFor finds what an entity in the data takes after, and the prefab that it names.
func (b *builder) originalFor(data field.Value, part *Entity) (*Entity, field.Path, error) {
	written := data.Get("prefab")
	if part != nil {
		written = field.TextOf(string(part.prefab))
	}
	text, err := written.AsText()
	if err != nil {
		return nil, "", err
	}
	path, err := b.context.Resolve(text)
	if err != nil || path == "" || part != nil {
		return part, path, written.WrapError(err)
	}
	b.sawCopy = true
	original, err := b.scene.model(path)
	if !b.strict && !b.scene.modelling {
		err = nil // The copy keeps its overrides until the prefab is mended.
	}
	return original, path, err
}

func lists(names field.Value, name string) bool {
	return slices.ContainsFunc(names.Items, func(item field.Value) bool { return item.Text == name })
}

// inheritComponents plans the components that an entity has from its prefab, and takes away those it no longer has.
func (b *builder) inheritComponents(e, original *Entity, data field.Value, given map[*Type]field.Value) {
	var wanted []*Type
	for _, c := range original.components {
		if _, overridden := given[c.Type()]; overridden || !lists(data.Get("removed").Get("components"), c.Type().Name) {
			wanted = append(wanted, c.Type())
			b.planned = append(b.planned, plannedComponent{e.Attach(c.Type()), c, given[c.Type()], b.scope})
		}
	}
	for _, c := range e.components {
		if _, added := given[c.Type()]; !added && !slices.Contains(wanted, c.Type()) {
			e.detach(c.Type())
		}
	}
}

// orderComponents puts a copy's components in its prefab's order, before those added. That is
// the order that they take a step in, so it must be the same when the scene is opened again.
func (e *Entity) orderComponents() {
	original := e.original()
	if original == nil {
		return
	}
	place := func(c Component) uint { return uint(slices.Index(original.components, original.Component(c.Type()))) }
	byPlace := func(a, b Component) int { return cmp.Compare(place(a), place(b)) }
	if !slices.IsSortedFunc(e.components, byPlace) {
		e.LogCommand(func(e *Entity) error { e.orderComponents(); return nil })
		e.scene.Apply("", &componentsChange{e, slices.SortedStableFunc(slices.Values(e.components), byPlace)})
	}
}

// entry is one child of a copy: as the data gives it, and its part of the prefab if it is one.
type entry struct {
	data field.Value
	part *Entity
}

// entries lines a copy's children up with its prefab's. Orphans override parts that the prefab lacks.
func entries(original *Entity, data field.Value) (all []entry, orphans []field.Value) {
	var children []*Entity
	if original != nil {
		children = original.children
	}
	unused, order := make(map[string]*Entity, len(children)), make(map[*Entity]int, len(children))
	for i, child := range children {
		unused[child.key], order[child] = child, i
	}
	var parts []entry
	afterParts := 0
	for _, item := range data.Get("children").Items {
		item = FoldKeys(item, entityKeys)
		switch part := unused[item.Get("part").Text]; {
		case !item.Has("part"):
			all = append(all, entry{data: item})
		case part != nil:
			delete(unused, part.key)
			all, parts, afterParts = append(all, entry{item, part}), append(parts, entry{item, part}), len(all)+1
		case original == nil || len(item.Without("id", "part").Keys) > 0:
			orphans = append(orphans, item)
		}
	}
	listed := len(parts)
	for _, part := range children {
		if unused[part.key] != nil && !lists(data.Get("removed").Get("children"), part.key) {
			parts = append(parts, entry{field.Object(), part})
		}
	}
	all = slices.Insert(all, afterParts, parts[listed:]...)
	if !data.Get("reordered").Bool {
		slices.SortFunc(parts, func(a, b entry) int { return cmp.Compare(order[a.part], order[b.part]) })
	}
	for i := range all {
		if all[i].part != nil {
			all[i], parts = parts[0], parts[1:]
		}
	}
	return all, orphans
}

// children builds an entity's children, or brings those that it has into line, and gives the orphans.
func (b *builder) children(e, original *Entity, data field.Value) ([]field.Value, error) {
	if list := data.Get("children"); list.Shape != field.ListShape && list.Shape != field.NullShape {
		return nil, list.Wants("a list of entities")
	}
	all, orphans := entries(original, data)
	for i, wanted := range all {
		child := b.existing(e, wanted.data, wanted.part)
		if child == nil || wanted.part != nil {
			var err error
			if child, err = b.entity(e, wanted.data, wanted.part); err != nil {
				return nil, err
			}
		} else {
			child.setTraits("", func(t *traits) { t.key = "" }) // So that it cannot pass for a new part.
		}
		if e.children[i] != child {
			if err := child.MoveTo(e, i); err != nil {
				return nil, err
			}
		}
	}
	for len(e.children) > len(all) {
		e.children[len(e.children)-1].Destroy()
	}
	if b.dropOrphans && original != nil {
		return nil, nil
	}
	return orphans, nil
}

// existing is the entity that the data describes, when copies are updated in place.
func (b *builder) existing(parent *Entity, data field.Value, part *Entity) *Entity {
	if !b.inPlace {
		return nil
	}
	if e := b.scene.byID[ID(data.Get("id").Number)]; e != nil && e.parent == parent {
		return e
	}
	if part != nil && b.reverting {
		return parent.part(part.key)
	}
	return nil
}

// keep holds on to the overrides that have nothing to override at present, so that saving loses none.
func (b *builder) keep(e, original *Entity, data field.Value, orphans []field.Value) {
	var kept field.Value
	for _, key := range []string{"enabled", "hidden", "removed", "reordered", "components"} {
		if original == nil && e.prefab != "" && data.Has(key) {
			kept.Add(key, data.Get(key))
		}
	}
	if len(orphans) > 0 {
		kept.Add("children", field.ListOf(orphans...))
	}
	var held *field.Value
	if len(kept.Keys) > 0 {
		held = new(rebased(kept, b.context.Dir, ""))
	}
	if held != e.kept {
		e.setTraits("", func(t *traits) { t.kept = held })
	}
}

// rebased is an entity's data with its paths made relative to another folder.
func rebased(data field.Value, from, to string) field.Value {
	data.Items = slices.Clone(data.Items)
	for i, key := range data.Keys {
		value := &data.Items[i]
		value.Items = slices.Clone(value.Items)
		for j, item := range value.Items {
			if key == "children" {
				value.Items[j] = rebased(item, from, to)
			} else if key == "components" && value.Shape == field.ObjectShape {
				value.Items[j] = rebasedFields(value.Keys[j], item, from, to)
			}
		}
		if key == "prefab" {
			path, _ := field.Context{Dir: from}.Resolve(value.Text) // Only a confined context fails.
			value.Text = field.Context{Dir: to}.Relative(path)
		}
	}
	return data
}

func rebasedFields(component string, fields field.Value, from, to string) field.Value {
	t, err := TypeNamed(component)
	if err != nil {
		return fields
	}
	for name, value := range fields.Members {
		if f := t.Field(name); f != nil && (f.Kind == field.FileKind || f.Kind == field.RowsKind && !f.Computed) {
			if parsed, err := f.Parse(value, field.Context{Dir: from}); err == nil {
				value, _ = field.Encode(parsed, field.Context{Dir: to})
				fields = fields.With(name, value)
			}
		}
	}
	return fields
}

// prefabFaults explains a prefab that cannot be read, and overrides that have nothing to override.
func (e *Entity) prefabFaults() (found []error) {
	if e.prefab != "" && !e.inherited() {
		original, err := e.scene.model(e.prefab)
		if err != nil {
			return []error{fmt.Errorf("prefab: %s", err)} // Not wrapped: the fault is placed in the scene's file.
		}
		for _, outside := range original.scene.Roots()[1:] {
			if e.scene.Find(outside.name) == nil {
				found = append(found, fmt.Errorf("prefab %s: no entity is named %q", e.scene.Context().Relative(e.prefab), outside.name))
			}
		}
		for part := range original.Tree() {
			for _, err := range part.LoadWarnings() {
				found = append(found, fmt.Errorf("prefab %s: %s: %s", e.scene.Context().Relative(e.prefab), part.name, err))
			}
		}
	}
	if e.kept != nil {
		for _, orphan := range e.kept.Get("children").Items {
			found = append(found, orphan.Errorf("overrides the part %q, which its prefab does not have", orphan.Get("part").Text))
		}
	}
	return found
}
