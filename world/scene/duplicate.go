package scene

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/progress"
)

// Duplicate makes a copy of the entity and its descendants, just after it in the Hierarchy.
func (e *Entity) Duplicate() (*Entity, error) {
	if err := e.checkAlive(); err != nil {
		return nil, err
	}
	duplicates, err := e.scene.DuplicateAll("Duplicate "+e.name, []*Entity{e})
	if err != nil {
		return nil, err
	}
	return duplicates[0], nil
}

// DuplicateAll is Duplicate for many entities. Where one of them refers to another, its duplicate refers to the other's duplicate.
func (s *Scene) DuplicateAll(label string, entities []*Entity) (duplicates []*Entity, err error) {
	// Memory is not shared during play, when a replay must be able to repeat the edit from the description alone.
	shared := func(e *Entity) bool { return !s.Recording() && e.PrefabRoot() == nil }
	list, err := s.describeAmong(entities, Form{Omit: func(c Component, f *field.Field) bool {
		sharer, ok := c.(MemorySharer)
		return ok && sharer.SharesField(f) && shared(c.Entity())
	}})
	if err != nil {
		return nil, err
	}
	err = s.Do(label, func() error {
		b, duplicateOf := builder{scene: s, builtIDs: map[ID]ID{}}, make(map[*Entity]*Entity, len(entities))
		progress.Begin(s.ctx, "Building", 2*int64(len(entities)))
		for i, e := range entities {
			duplicate, err := b.entity(e.parent, list.Items[i], nil)
			if err != nil {
				return err
			}
			duplicates = append(duplicates, duplicate)
			duplicateOf[e] = duplicate
		}
		if err := b.finish(); err != nil {
			return err
		}
		for i, duplicate := range duplicates {
			share(duplicate, entities[i], shared)
		}
		s.renameClashes(duplicates)
		if len(entities) == 1 { // The change below keeps a copy of the whole list of siblings.
			return duplicates[0].MoveTo(entities[0].parent, entities[0].Index()+1)
		}
		change := detaching(duplicates, nil)
		var parents []*Entity
		for i, e := range entities {
			change.parents[i] = e.parent
			if len(change.children[e.parent]) < len(e.parent.children) {
				change.children[e.parent] = interleaved(change.children[e.parent], duplicateOf)
				parents = append(parents, e.parent)
			}
		}
		s.rearrange(change, parents...)
		return nil
	})
	return duplicates, err
}

// Clone returns a scene with the same entities, ids, art and prefabs. Editing its entities does not affect this scene.
func (s *Scene) Clone() (*Scene, error) {
	clone := s.Loader.NewScene(s.Dir)
	clone.Art, clone.Extra, clone.Prefabs = s.Art, s.Extra, s.Prefabs
	clone.Reserve(s.ids.Last)
	_, err := clone.Build(nil, DescribeAll(s.Roots(), Form{Dir: s.Dir}), Source{Context: clone.Context(), Stored: true})
	return clone, err
}

// share gives each MemorySharer in a duplicate the large fields that its description left out.
func share(duplicate, original *Entity, shared func(*Entity) bool) {
	if !shared(original) {
		return
	}
	for _, c := range duplicate.components {
		if sharer, ok := c.(MemorySharer); ok {
			sharer.ShareFrom(original.Component(c.Type()))
		}
	}
	for i, child := range duplicate.children {
		share(child, original.children[i], shared)
	}
}

// interleaved returns a list of entities with each one's duplicate, if it has one, just after it.
func interleaved(entities []*Entity, duplicateOf map[*Entity]*Entity) (both []*Entity) {
	for _, e := range entities {
		both = append(both, e)
		if duplicateOf[e] != nil {
			both = append(both, duplicateOf[e])
		}
	}
	return both
}

// describeAmong describes entities that are copied together, and so refer to each other by id.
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

// Copy describes entities for Paste into this scene or another, with absolute paths and their positions in the world.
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

// The origins.
const (
	// FromAnotherScene means that an id can refer only to another pasted entity.
	FromAnotherScene PasteOrigin = iota
	// CopiedHere means that an id can also refer to an entity that is already in the scene.
	CopiedHere
	// CutHere also gives the entities their old ids if those are free, so that references to them work again.
	CutHere
)

// Paste builds the result of Copy as the last children of a parent. A name that is already taken gets a number.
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
		s.renameClashes(built)
		return nil
	})
	return built, err
}

// renameClashes gives a free name to each new entity whose name an older entity already has.
func (s *Scene) renameClashes(entities []*Entity) {
	newUsers := map[string]int{}
	for _, top := range entities {
		for e := range top.Tree() {
			newUsers[e.name]++
		}
	}
	users := s.countedNames().users
	for _, e := range slices.DeleteFunc(slices.Clone(entities), func(e *Entity) bool { return users[e.name] == newUsers[e.name] }) {
		e.SetName(s.FreeName(e.name))
	}
}
