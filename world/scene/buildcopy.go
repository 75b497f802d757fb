package scene

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene/prefab"
)

// originalFor returns the original of the entity that some data describes, and the path of the prefab that it names.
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
	if !b.strict && !b.scene.buildingPrefab {
		err = nil // The copy keeps its overrides until the prefab is mended.
	}
	return original, path, err
}

// inheritComponents plans the components that an entity gets from its original, and removes those that it should no longer have.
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

// orderComponents sorts a copy's components into its prefab's order, with added ones last. Components run in this
// order during play, so it must be the same after the scene is saved and opened again.
func (e *Entity) orderComponents() {
	original := e.original()
	if original == nil {
		return
	}
	place := func(c Component) uint { return uint(slices.Index(original.components, original.Component(c.Type()))) } // As a uint, -1 sorts last.
	byPlace := func(a, b Component) int { return cmp.Compare(place(a), place(b)) }
	if !slices.IsSortedFunc(e.components, byPlace) {
		e.LogCommand(func(e *Entity) error { e.orderComponents(); return nil })
		e.scene.Apply("", &componentsChange{e, slices.SortedStableFunc(slices.Values(e.components), byPlace)})
	}
}

// children builds an entity's children, or updates those that it has. It returns the orphans that prefab.MatchChildren found.
func (b *builder) children(e, original *Entity, data field.Value) ([]field.Value, error) {
	if err := checkEntityList(data.Get("children")); err != nil {
		return nil, err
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
			child.changeSettings("", func(t *settings) { t.key = "" }) // An added child must not be mistaken for a new part with the same key.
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

// existing returns the entity that some data describes if copies are being updated in place, and otherwise nil.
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

// keepUnapplied stores in an entity the overrides that have nothing to apply to at present, so that saving loses none.
func (b *builder) keepUnapplied(e, original *Entity, data field.Value, orphans []field.Value) {
	unapplied := prefab.Unapplied(data, orphans, original == nil && e.prefab != "")
	var rebased *field.Value
	if len(unapplied.Keys) > 0 {
		rebased = new(prefab.Rebase(unapplied, b.context.Dir, "", registeredField))
	}
	if rebased != e.unapplied {
		e.changeSettings("", func(t *settings) { t.unapplied = rebased })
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
