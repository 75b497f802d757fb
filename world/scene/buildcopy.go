package scene

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene/prefab"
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

// inheritComponents plans the components that an entity has from its prefab, and takes away those it no longer has.
func (b *builder) inheritComponents(e, original *Entity, data field.Value, given map[*Type]field.Value) {
	var wanted []*Type
	for _, c := range original.components {
		if _, overridden := given[c.Type()]; overridden || !prefab.Removes(data, "components", c.Type().Name) {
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

// children builds an entity's children, or brings those that it has into line, and gives the orphans.
func (b *builder) children(e, original *Entity, data field.Value) ([]field.Value, error) {
	list := data.Get("children")
	if list.Shape != field.ListShape && list.Shape != field.NullShape {
		return nil, list.Wants("a list of entities")
	}
	all, orphans := prefab.MatchChildren(data, entityKeys, original.childKeys(), original == nil)
	for i, wanted := range all {
		var part *Entity
		if wanted.Part != prefab.Added {
			part = original.children[wanted.Part]
		}
		child := b.existing(e, wanted.Data, part)
		if child == nil || part != nil {
			var err error
			if child, err = b.entity(e, wanted.Data, part); err != nil {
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
	kept := prefab.Unapplied(data, orphans, original == nil && e.prefab != "")
	var held *field.Value
	if len(kept.Keys) > 0 {
		held = new(prefab.Rebase(kept, b.context.Dir, "", registeredField))
	}
	if held != e.kept {
		e.setTraits("", func(t *traits) { t.kept = held })
	}
}

// registeredField finds a field of a type of component by their names, or returns nil.
func registeredField(component, name string) *field.Field {
	t, err := TypeNamed(component)
	if err != nil {
		return nil
	}
	return t.Field(name)
}
