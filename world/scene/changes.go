package scene

import (
	"slices"

	"tilewright/physics/bitset"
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
		case *snapshot:
			e.Entities = append(e.Entities, change.live.Entity())
		default:
			e.Outside = true
		}
	}
}

// AwakeSet runs a function on a list of components in every step, but lets idle ones sleep: a component that
// reports being idle is skipped until its entity moves or one of the entity's components is written to.
type AwakeSet[T Component] struct {
	all       []T
	structure uint64
	feed      ChangeFeed
	awake     bitset.Set
	// anyIdle means that some components may be asleep.
	anyIdle bool
	// first maps an entity's id to the index of its first component in all. It is built when first needed.
	first map[ID]int
}

// Each calls act on the components that are awake. all must be in Hierarchy order, and stay the same until the Structure changes.
func (a *AwakeSet[T]) Each(s *Scene, all []T, act func(T) (idle bool, err error)) error {
	if a.structure != s.structure {
		*a = AwakeSet[T]{all: all, structure: s.structure, feed: a.feed, awake: a.awake}
		a.awake.Fill(len(all))
	} else {
		a.wake(s)
	}
	for i := a.awake.Next(0); i >= 0; i = a.awake.Next(i + 1) {
		idle, err := act(all[i])
		if err != nil {
			return err
		}
		a.wake(s)
		if idle {
			a.awake.Remove(i)
			a.anyIdle = true
		}
	}
	return nil
}

// wake wakes the components whose entities have changed since the last call.
func (a *AwakeSet[T]) wake(s *Scene) {
	if !a.anyIdle || a.feed == s.feedEnd() {
		a.feed.Skip(s)
	} else if !a.feed.CatchUp(s, a.wakeEntity) {
		a.awake.Fill(len(a.all))
		a.anyIdle = false
	}
}

func (a *AwakeSet[T]) wakeEntity(id ID) {
	if a.first == nil {
		a.first = make(map[ID]int, len(a.all))
		for i, c := range slices.Backward(a.all) {
			a.first[c.Entity().id] = i
		}
	}
	i, listed := a.first[id]
	for ; listed && i < len(a.all) && a.all[i].Entity().id == id; i++ {
		a.awake.Add(i)
	}
}

// ChangeTracker tells a game step which components and positions have changed since it last looked, so that it
// does not have to check thousands of idle ones. It reads the game's log, so unlike a ChangeFeed it works only
// during play, but has no limit on the number of changes.
type ChangeTracker struct {
	epoch history.Epoch
	// read is how many changes of the log have been reported.
	read    int
	version uint64
}

// Track makes sure that ChangeTrackers hear of the next change to a component, even if it has already been recorded in this epoch.
func Track(c Component) { c.base().mark = 0 }

// Track makes sure that ChangeTrackers hear of the entity's next move.
func (e *Entity) Track() { e.moveMark = 0 }

// Current reports whether there is nothing new to tell.
func (t *ChangeTracker) Current(s *Scene) bool {
	return t.epoch == s.Changes.Epoch() && t.read == len(s.Changes.Log())
}

// SkipToNow passes over everything that has changed so far.
func (t *ChangeTracker) SkipToNow(s *Scene) {
	*t = ChangeTracker{s.Changes.Epoch(), len(s.Changes.Log()), s.Version()}
}

// CatchUp reports the changes since the last look, including some that were not tracked. It returns false when anything
// may have changed: after a rewind, or after a keyframe took changes from the log before they were read.
func (t *ChangeTracker) CatchUp(s *Scene, changed func(Component), moved func(*Entity)) bool {
	known := t.epoch == s.Changes.Epoch()
	if t.version == s.Version() {
		t.SkipToNow(s)
		return true
	}
	for i := t.read; known && i < len(s.Changes.Log()); i++ {
		switch change := s.Changes.Log()[i].(type) {
		case *moveChange:
			moved(change.entity)
		case *snapshot:
			changed(change.live)
		}
	}
	t.SkipToNow(s)
	return known
}

// RepeatedTouch lets a game step write to one component many times for the price of one Touch in each epoch,
// while ChangeTrackers still hear of writes by anyone else.
type RepeatedTouch struct{ epoch history.Epoch }

// Touch must be called before each write. With force it records the component even if it already has in this epoch.
// It reports whether it made a snapshot, which shares the component's slices: copy those before writing to them.
func (t *RepeatedTouch) Touch(s *Scene, c Component, force bool) bool {
	s.Changes.BumpVersion()
	if t.epoch == s.Changes.Epoch() && !force {
		return false
	}
	t.epoch = s.Changes.Epoch()
	Touch(c)
	Track(c)
	return true
}
