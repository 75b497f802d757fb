package scene

import (
	"tilewright/world/scene/history"
	"tilewright/world/tile"
)

// ringSize is how many changes a ChangeFeed can fall behind and still be told of each.
const ringSize = 1024

// changeRing is a ring buffer of the entities that changed most recently.
type changeRing struct {
	count   uint64
	entries [ringSize]ringEntry
}

type ringEntry struct {
	id    ID
	moved bool
}

func (r *changeRing) add(e *Entity, moved bool) {
	r.entries[r.count%ringSize] = ringEntry{e.id, moved}
	r.count++
}

// ChangeFeed tells a cache which entities have moved or had a component written to, both in and out of play.
// It does not report changes of Structure.
type ChangeFeed struct{ read, invalidations uint64 }

func (s *Scene) feedEnd() ChangeFeed { return ChangeFeed{s.recent.count, s.Changes.Invalidations()} }

// Skip passes over everything that has changed so far.
func (f *ChangeFeed) Skip(s *Scene) { *f = s.feedEnd() }

// CatchUp reports the entities that have changed since the last look, some more than once. If there are too
// many to list, or changes were undone, it reports none and returns false.
func (f *ChangeFeed) CatchUp(s *Scene, changed func(ID)) bool {
	from := *f
	f.Skip(s)
	if f.read-from.read > ringSize || f.invalidations != from.invalidations {
		return false
	}
	for i := from.read; i < f.read; i++ {
		entry := s.recent.entries[i%ringSize]
		changed(entry.id)
		if !entry.moved {
			continue
		}
		if e := s.byID[entry.id]; e != nil && len(e.children) > 0 {
			for inside := range e.Descendants() {
				changed(inside.id)
			}
		}
	}
	return true
}

// Edited is what the undo steps after a bookmark changed. It leaves out cells, which have versions of their own.
type Edited struct {
	Entities []*Entity
	// Outside means that something changed which is not in a component's struct: a computed field, a tileset, a prefab or the controls.
	Outside bool
	// Unknown means that the undo stack has forgotten some of the steps, so anything may have changed.
	Unknown bool
}

// EditedSince moves a bookmark to the present, and returns what was edited in between. Call it outside play and outside Do.
func (s *Scene) EditedSince(bookmark *history.Bookmark) (edited Edited) {
	complete := bookmark.Advance(s.History, edited.add)
	edited.Unknown = !complete
	return edited
}

func (e *Edited) add(changes []history.Change) {
	for _, change := range changes {
		switch change := change.(type) {
		case *tile.Patch, *tile.BoundsChange, *parentsChange:
		case *moveChange:
			e.Entities = append(e.Entities, change.entity)
		case *settingsChange:
			e.Entities = append(e.Entities, change.entity)
		case *componentsChange:
			e.Entities = append(e.Entities, change.entity)
		case *parentChange:
			e.Entities = append(e.Entities, change.entity)
		case snapshot:
			e.Entities = append(e.Entities, change.live().Entity())
		default:
			e.Outside = true
		}
	}
}
