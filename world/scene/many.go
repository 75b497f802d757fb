package scene

import (
	"slices"

	"tilewright/physics/fixed"
)

// What is here edits many entities in time that grows with their number, and not with its square.
// Lists of entities are in Hierarchy order, and none is inside another.

// placesChange is a placeChange for many entities at once.
type placesChange struct {
	entities, parents []*Entity
	children          map[*Entity][]*Entity
}

func (c *placesChange) Swap() {
	for parent, children := range c.children {
		parent.children, c.children[parent] = children, parent.children
	}
	for i, e := range c.entities {
		if e.parent, c.parents[i] = c.parents[i], e.parent; (e.parent == nil) != (c.parents[i] == nil) {
			e.enrol(e.parent != nil)
		}
	}
	c.entities[0].scene.structure++
}

// taking starts a change that gives entities another parent, or none. They are not yet among its children.
func taking(entities []*Entity, to *Entity) *placesChange {
	c := &placesChange{slices.Clone(entities), slices.Repeat([]*Entity{to}, len(entities)), map[*Entity][]*Entity{}}
	leaving := map[*Entity][]*Entity{}
	for _, e := range entities {
		leaving[e.parent] = append(leaving[e.parent], e)
	}
	for parent, gone := range leaving {
		rest := make([]*Entity, 0, len(parent.children)-len(gone))
		for _, child := range parent.children {
			if len(gone) > 0 && gone[0] == child {
				gone = gone[1:]
			} else {
				rest = append(rest, child)
			}
		}
		c.children[parent] = rest
	}
	return c
}

// DestroyAll is Destroy for many entities.
func (s *Scene) DestroyAll(label string, entities []*Entity) {
	if len(entities) == 0 {
		return
	}
	for i := 0; s.Commands.Enabled() && i < len(entities); i++ {
		entities[len(entities)-1-i].LogCommand(func(e *Entity) error { e.Destroy(); return nil })
	}
	s.Apply(label, taking(entities, nil))
}

// MoveAll is MoveTo for many entities, which end up side by side.
func (s *Scene) MoveAll(entities []*Entity, parent *Entity, index int) error {
	parent = s.orRoot(parent)
	for _, e := range entities {
		if err := e.fits(parent); err != nil {
			return err
		}
	}
	if len(entities) == 0 {
		return nil
	}
	change, siblings := taking(entities, parent), parent.children
	index = min(max(index, 0), len(siblings))
	rest, someAreThere := change.children[parent]
	if !someAreThere {
		rest = siblings
	}
	place := 0
	for _, sibling := range siblings[:index] {
		if place < len(rest) && rest[place] == sibling {
			place++
		}
	}
	if change.children[parent] = slices.Concat(rest[:place], entities, rest[place:]); slices.Equal(change.children[parent], siblings) {
		return nil
	}
	return s.Do("Move in Hierarchy", func() error {
		positions := make([]fixed.Vec, len(entities))
		for i, e := range entities {
			positions[i] = e.Position()
			if e.parent != parent {
				e.setTraits("", func(t *traits) { t.key = "" }) // It is no longer that part of a prefab.
			}
		}
		s.rearrange(change, parent)
		for i, e := range entities {
			e.SetPosition(positions[i])
		}
		return nil
	})
}

// rearrange applies a change that gives some parents new children. A replay moves them one by one.
func (s *Scene) rearrange(change *placesChange, parents ...*Entity) {
	s.Apply("", change)
	if !s.Commands.Enabled() {
		return
	}
	moved := make(map[*Entity]bool, len(change.entities))
	for _, e := range change.entities {
		moved[e] = true
	}
	for _, parent := range parents {
		var next ID
		for _, child := range slices.Backward(parent.children) {
			if parentID, before := parent.id, next; moved[child] {
				child.LogCommand(func(e *Entity) error { return e.moveBefore(parentID, before) })
			}
			next = child.id
		}
	}
}

func (e *Entity) moveBefore(parentID, siblingID ID) error {
	parent := e.scene.byID[parentID]
	if parent == nil && parentID != 0 {
		return nil
	}
	index := len(e.scene.orRoot(parent).children)
	if sibling := e.scene.byID[siblingID]; sibling != nil && sibling.Parent() == parent {
		index = sibling.Index()
	}
	return e.MoveTo(parent, index)
}
