package scene

import (
	"tilewright/world/field"
	"tilewright/world/progress"
)

// Duplicate makes a copy of the entity and all inside it, just after it.
func (e *Entity) Duplicate() (*Entity, error) {
	if err := e.gone(); err != nil {
		return nil, err
	}
	twins, err := e.scene.DuplicateAll("Duplicate "+e.name, []*Entity{e})
	if err != nil {
		return nil, err
	}
	return twins[0], nil
}

// DuplicateAll is Duplicate for many entities. Where one of them names another, its copy names the other's.
func (s *Scene) DuplicateAll(label string, entities []*Entity) (twins []*Entity, err error) {
	// During play, a change must be one that can be made again from its description.
	shared := func(e *Entity) bool { return !s.Recording() && e.PrefabRoot() == nil }
	list, err := s.describeAmong(entities, Form{Omit: func(c Component, f *field.Field) bool {
		sharer, ok := c.(MemorySharer)
		return ok && sharer.SharesField(f) && shared(c.Entity())
	}})
	if err != nil {
		return nil, err
	}
	err = s.Do(label, func() error {
		b, twinOf := builder{scene: s, renamed: map[ID]ID{}}, make(map[*Entity]*Entity, len(entities))
		progress.Begin(s.ctx, "Building", 2*int64(len(entities)))
		for i, e := range entities {
			twin, err := b.entity(e.parent, list.Items[i], nil)
			if err != nil {
				return err
			}
			twins, twinOf[e] = append(twins, twin), twin
		}
		if err := b.finish(); err != nil {
			return err
		}
		for i, twin := range twins {
			share(twin, entities[i], shared)
		}
		s.nameFreely(twins)
		change := taking(twins, nil)
		var parents []*Entity
		for i, e := range entities {
			change.parents[i] = e.parent
			if len(change.children[e.parent]) < len(e.parent.children) {
				change.children[e.parent], parents = interleaved(change.children[e.parent], twinOf), append(parents, e.parent)
			}
		}
		s.rearrange(change, parents...)
		return nil
	})
	return twins, err
}

// Clone is a scene with the same entities, ids, art and prefabs. Edits to its entities leave this scene alone.
func (s *Scene) Clone() (*Scene, error) {
	twin := s.Loader.NewScene(s.Dir)
	twin.Art, twin.Extra, twin.Prefabs = s.Art, s.Extra, s.Prefabs
	twin.Reserve(s.ids.Last)
	_, err := twin.Build(nil, DescribeAll(s.Roots(), Form{Dir: s.Dir}), Source{Context: twin.Context(), Stored: true})
	return twin, err
}

func share(twin, original *Entity, shared func(*Entity) bool) {
	if !shared(original) {
		return
	}
	for _, c := range twin.components {
		if sharer, ok := c.(MemorySharer); ok {
			sharer.ShareFrom(original.Component(c.Type()))
		}
	}
	for i, child := range twin.children {
		share(child, original.children[i], shared)
	}
}

func interleaved(entities []*Entity, twinOf map[*Entity]*Entity) (both []*Entity) {
	for _, e := range entities {
		both = append(both, e)
		if twinOf[e] != nil {
			both = append(both, twinOf[e])
		}
	}
	return both
}

func (s *Scene) describeAmong(entities []*Entity, form Form) (field.Value, error) {
	form.among = map[ID]bool{}
	for _, top := range entities {
		for e := range top.Tree() {
			form.among[e.id] = true
		}
	}
	progress.Begin(s.ctx, "Copying", int64(len(entities)))
	list := make([]field.Value, len(entities))
	for i, e := range entities {
		if err := progress.Advance(s.ctx, 1); err != nil {
			return field.Value{}, err
		}
		list[i] = e.Describe(form)
	}
	return field.ListOf(list...), nil
}

// Copy describes entities for Paste, in this scene or another: with absolute paths, and their places in the world.
func (s *Scene) Copy(entities []*Entity) (field.Value, error) {
	list, err := s.describeAmong(entities, Form{leaving: true})
	for i := range list.Items {
		if e := entities[i]; e.Position() != e.local {
			list.Items[i] = list.Items[i].With("position", field.VecOf(e.Position()))
		}
	}
	return list, err
}

// PasteOrigin is where pasted entities come from, which decides what the ids in their data mean.
type PasteOrigin uint8

// The provenances.
const (
	// FromAnotherScene entities can name only each other by id.
	FromAnotherScene PasteOrigin = iota
	// CopiedHere entities go on naming the others in the scene.
	CopiedHere
	// CutHere entities also get their own ids back if those are free, so that what named them does again.
	CutHere
)

// Paste builds what Copy gave as the last children of a parent. A name that is taken gets a number.
func (s *Scene) Paste(parent *Entity, list field.Value, from PasteOrigin) (built []*Entity, err error) {
	err = s.Do("Paste", func() error {
		progress.Begin(s.ctx, "Building", 2*int64(len(list.Items)))
		b := builder{scene: s, context: s.Context(), restoreIDs: from == CutHere, foreign: from == FromAnotherScene}
		if built, err = b.build(parent, list); err != nil {
			return err
		}
		for _, e := range built {
			e.SetPosition(e.local)
		}
		s.nameFreely(built)
		return nil
	})
	return built, err
}
