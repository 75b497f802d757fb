package scene

import (
	"iter"
	"slices"
)

// A game parks the scenes and levels that are out of play. A parked entity is alive, and fields can still refer to it. But it
// is not Active, and is left out of Roots, Entities, Find and All.

// Parked lists the parked entities that are not inside another. The slice must not be changed.
func (s *Scene) Parked() []*Entity { return s.parked.children }

// WithParked yields the Entities, and then the parked ones and all inside those.
func (s *Scene) WithParked() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, root := range slices.Concat(s.Roots(), s.Parked()) {
			if !root.walk(yield) {
				return
			}
		}
	}
}

// Park parks some of the Roots, given in Hierarchy order. Only a game's own step may call it.
func (s *Scene) Park(roots []*Entity) { s.moveRoots(roots, &s.parked, len(s.parked.children)) }

// Unpark puts some of the Parked entities, given in their order there, at an index among the Roots.
func (s *Scene) Unpark(parked []*Entity, index int) { s.moveRoots(parked, &s.root, index) }

func (s *Scene) moveRoots(entities []*Entity, to *Entity, index int) {
	if len(entities) == 0 {
		return
	}
	change := detaching(entities, to)
	change.children[to] = slices.Concat(to.children[:index], entities, to.children[index:])
	s.Apply("", change)
}

// IsParked reports whether the entity, which may be nil, is parked or inside one that is.
func (e *Entity) IsParked() bool { return e != nil && e.Top().parent == &e.scene.parked }

// Top is the entity at the top of the Hierarchy, or the parked one, that the entity is or is inside.
func (e *Entity) Top() *Entity {
	for e.Parent() != nil {
		e = e.parent
	}
	return e
}

// Clear destroys every entity, including those that are parked.
func (s *Scene) Clear() { s.DestroyAll("", slices.Concat(s.Roots(), s.Parked())) }
