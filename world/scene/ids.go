package scene

import (
	"slices"
	"strings"

	"tilewright/world/scene/history"
)

// IDCounters says which ids a scene has given out.
type IDCounters struct {
	// LastBeforePlay and CountBeforePlay are the highest id and the number of entities when the game started.
	LastBeforePlay, CountBeforePlay ID
	// Last is the highest id so far.
	Last ID
}

// IDCounters returns the scene's counters, for copying them to another machine.
func (s *Scene) IDCounters() IDCounters { return s.ids }

// SetIDCounters replaces the scene's counters, as a change that can be undone.
func (s *Scene) SetIDCounters(ids IDCounters) {
	s.Apply("", &history.Assignment[IDCounters]{Target: &s.ids, Value: ids})
}

// LastID is the highest id that has been given out.
func (s *Scene) LastID() ID { return s.ids.Last }

// SetLastID makes the next new entity get the id after this one. No entity in the scene may have a higher id.
func (s *Scene) SetLastID(last ID) { s.ids.Last = last }

// Reserve keeps new entities from getting any id up to this one. Undo does not free ids, so that a stale id never
// finds a different entity. A rewind does free them, so that a replay gives out the same ids again.
func (s *Scene) Reserve(id ID) {
	if id > s.ids.Last && s.Recording() {
		s.Apply("", &history.Assignment[ID]{Target: &s.ids.Last, Value: id})
	}
	s.ids.Last = max(s.ids.Last, id)
}

// Other editors' formats keep neither the ids of entities nor the order of their components. The functions below say
// where those matter, so that such a file stores them only there, and the game's hash counts them only there.

// NeedsID reports whether a file must keep the entity's id: the entity comes from a prefab, or has a component
// that is neither IDIndependent nor DataOnly.
func (e *Entity) NeedsID() bool {
	return slices.ContainsFunc(e.components, func(c Component) bool {
		_, independent := c.(IDIndependent)
		return !independent && !c.Type().dataOnly
	}) || e.PrefabRoot() != nil
}

// StableIDs returns a function that maps each id to a number which stays the same after a save in any format.
// That is the id itself where NeedsID says so, and otherwise the entity's place in the Hierarchy, from 1. An id with no
// entity maps to 0. Entities spawned during play are numbered on from the count that the game started with,
// because no file says how many entities were deleted before.
func (s *Scene) StableIDs() func(ID) ID {
	numbers, place := map[ID]ID{}, ID(0)
	for e := range s.Entities() {
		place++
		if s.Recording() && e.id > s.ids.LastBeforePlay {
			numbers[e.id] = e.id - s.ids.LastBeforePlay + s.ids.CountBeforePlay
		} else if place != e.id && !e.NeedsID() {
			numbers[e.id] = place
		}
	}
	return func(id ID) ID {
		if number, found := numbers[id]; found {
			return number
		}
		return s.ifAlive(id)
	}
}

// ComponentsInHashOrder is Components with the DataOnly ones last, sorted by name. The slice must not be changed.
func (e *Entity) ComponentsInHashOrder() []Component {
	if !slices.ContainsFunc(e.components, func(c Component) bool { return c.Type().dataOnly }) {
		return e.components
	}
	key := func(c Component) string {
		if c.Type().dataOnly {
			return c.Type().Name
		}
		return ""
	}
	return slices.SortedStableFunc(slices.Values(e.components), func(a, b Component) int { return strings.Compare(key(a), key(b)) })
}
