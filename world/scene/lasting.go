package scene

import (
	"slices"
	"strings"
)

// Other editors' formats keep neither entities' ids nor the order of their components. What is here tells
// where those matter, so that a format stores them only there, and the game's hash counts them only there.

// IDIndependent is a component that behaves the same whatever its entity's id. Others, such as a Script, may draw random numbers by it.
type IDIndependent interface{ IgnoresID() }

// DataOnly is a component that only holds values for others to read. Its place among its entity's components means nothing.
type DataOnly interface{ HoldsDataOnly() }

// IsDataOnly says whether the type's components are Passive.
func (t *Type) IsDataOnly() bool { return t.passive }

// NeedsID says whether a file must keep the entity's id: it has a component that is neither Scenery nor Passive, or comes from a prefab.
func (e *Entity) NeedsID() bool {
	return slices.ContainsFunc(e.components, func(c Component) bool {
		_, scenery := c.(IDIndependent)
		return !scenery && !c.Type().passive
	}) || e.PrefabRoot() != nil
}

// idsGiven is the highest id that a scene has given out, and how many entities it has.
type idsGiven struct{ last, count ID }

// StableIDs gives the entities, as they now stand, numbers that are the same after a save in any format:
// an id where that is needed, and otherwise a place in the Hierarchy, from 1. It gives 0 for any other id.
// What a game makes is numbered on from the entities that it began with, since no file says how many were deleted before.
func (s *Scene) StableIDs() func(ID) ID {
	places, place := map[ID]ID{}, ID(0)
	for e := range s.Entities() {
		place++
		if s.recording && e.id > s.beforePlay.last {
			places[e.id] = e.id - s.beforePlay.last + s.beforePlay.count
		} else if place != e.id && !e.NeedsID() {
			places[e.id] = place
		}
	}
	return func(id ID) ID {
		if place, found := places[id]; found {
			return place
		}
		return s.ifAlive(id)
	}
}

// ComponentsInHashOrder is Components with the Passive ones last, by name. The slice must not be changed.
func (e *Entity) ComponentsInHashOrder() []Component {
	if !slices.ContainsFunc(e.components, func(c Component) bool { return c.Type().passive }) {
		return e.components
	}
	key := func(c Component) string {
		if c.Type().passive {
			return c.Type().Name
		}
		return ""
	}
	return slices.SortedStableFunc(slices.Values(e.components), func(a, b Component) int { return strings.Compare(key(a), key(b)) })
}
