package merge

import (
	"fmt"
	"slices"

	"tilewright/world/disk"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// match gives the entities of the three versions their common ids. Ours keep the ids that they have, and so do the others
// where those are free. It returns the entities that only theirs has.
func match(base, ours, theirs *version) (added []*scene.Entity) {
	last := max(base.Scene.LastID(), ours.Scene.LastID(), theirs.Scene.LastID())
	taken := map[scene.ID]bool{}
	freeID := func(e *scene.Entity) scene.ID {
		id := e.ID()
		if taken[id] {
			last++
			id = last
		}
		taken[id] = true
		return id
	}
	for e := range ours.Scene.Entities() {
		ours.assign(e, freeID(e))
	}
	inOurs := pair(base, ours)
	for e := range base.Scene.Entities() {
		if same := inOurs[e]; same != nil {
			base.assign(e, ours.ids[same])
		} else {
			base.assign(e, freeID(e))
		}
	}
	addedByUs := map[string][]scene.ID{}
	for e := range ours.Scene.Entities() {
		if id := ours.ids[e]; base.entities[id] == nil {
			addedByUs[ours.content(e)] = append(addedByUs[ours.content(e)], id)
		}
	}
	inBase := pair(theirs, base)
	for e := range theirs.Scene.Entities() {
		if same := inBase[e]; same != nil {
			theirs.assign(e, base.ids[same])
			continue
		}
		// Both sides may have added the very same thing, as by taking one commit into two branches.
		if content := theirs.content(e); len(addedByUs[content]) > 0 {
			theirs.assign(e, addedByUs[content][0])
			addedByUs[content] = addedByUs[content][1:]
			continue
		}
		theirs.assign(e, freeID(e))
		added = append(added, e)
	}
	return added
}

// content is the same for two entities with the same parent, values and cells. It leaves out what they link to.
func (v *version) content(e *scene.Entity) string {
	data := e.DescribeAlone(scene.Form{Dir: v.Scene.Dir, NoIDs: true, Omit: holdsCells, Renumber: func(scene.ID) scene.ID { return 0 }})
	var cells uint64
	if layer := scene.Get[*tilemap.Tilemap](e); layer != nil {
		cells = layer.HashState()
	}
	return fmt.Sprint(v.ids[e.Parent()], cells, string(disk.FormatJSON(data)))
}

// identity is what a file stores to tell an entity from the others, or "" if it stores nothing.
func (v *version) identity(e *scene.Entity) string {
	switch {
	case v.Extension == scene.PrefabExtension && e.Parent() != nil: // A prefab's ids change with every write.
		return v.identity(e.Parent()) + "/" + e.State().Key
	case v.Extension == scene.PrefabExtension && e.Index() == 0:
		return "prefab"
	case v.Extension == scene.PrefabExtension:
		return ""
	case v.IsTiled() && (tiled.Identity(e) != "" || !e.NeedsID()):
		return tiled.Identity(e)
	}
	return fmt.Sprint(e.ID())
}

// pair finds, for each entity of one version, the same entity in another.
//
// An identity is not always enough. A file that was typed by hand has no ids, so they move along when an entity is put in.
// And the id of an entity that was deleted may be given to a new one after the file is next opened.
func pair(from, to *version) map[*scene.Entity]*scene.Entity {
	found, used := map[*scene.Entity]*scene.Entity{}, map[*scene.Entity]bool{}
	// pairBy pairs, in order, the remaining entities that have the same key. An empty key pairs with nothing.
	pairBy := func(keyOf func(*version, *scene.Entity) string) {
		waiting := map[string][]*scene.Entity{}
		for e := range to.Scene.Entities() {
			if !used[e] {
				key := keyOf(to, e)
				waiting[key] = append(waiting[key], e)
			}
		}
		for e := range from.Scene.Entities() {
			if found[e] != nil {
				continue
			}
			if key := keyOf(from, e); key != "" && len(waiting[key]) > 0 {
				found[e], used[waiting[key][0]] = waiting[key][0], true
				waiting[key] = waiting[key][1:]
			}
		}
	}
	withIdentity := func(more func(*scene.Entity) string) func(*version, *scene.Entity) string {
		return func(v *version, e *scene.Entity) string {
			if identity := v.identity(e); identity != "" {
				return identity + " " + more(e)
			}
			return ""
		}
	}
	withoutID := func(keyOf func(*scene.Entity) string) func(*version, *scene.Entity) string {
		return func(v *version, e *scene.Entity) string {
			// In a Tiled map, an entity that is neither a layer nor a Map Object has an object, and so an id, only at times.
			unsteady := v.IsTiled() && e.Component(mapobject.Type) == nil && e.Component(tiled.Type) == nil
			if v.identity(e) == "" || unsteady || from.LacksIDs || to.LacksIDs || from.IsTiled() != to.IsTiled() {
				return keyOf(e)
			}
			return ""
		}
	}
	if from.IsTiled() || from.Extension == scene.PrefabExtension {
		pairBy(withIdentity(func(*scene.Entity) string { return "" }))
	}
	pairBy(withIdentity((*scene.Entity).Name))
	pairBy(withoutID(func(e *scene.Entity) string { return pathOf(e) + fmt.Sprint(e.LocalPosition()) }))
	pairBy(withoutID(pathOf))
	pairBy(withIdentity(componentNames))
	pairBy(withIdentity(func(e *scene.Entity) string { return fmt.Sprint(e.LocalPosition()) }))
	pairBy(withoutID(func(e *scene.Entity) string {
		return pathOf(e.Parent()) + fmt.Sprint(e.LocalPosition()) + componentNames(e)
	}))
	return found
}

func pathOf(e *scene.Entity) string {
	if e == nil {
		return ""
	}
	return pathOf(e.Parent()) + "/" + e.Name()
}

func componentNames(e *scene.Entity) string {
	var names []string
	for _, c := range e.Components() {
		names = append(names, c.Type().Name)
	}
	slices.Sort(names)
	return fmt.Sprint(names)
}
