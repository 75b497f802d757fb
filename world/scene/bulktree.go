package scene

import (
	"slices"

	"tilewright/physics/fixed"
)

// The functions in this file edit many entities in linear time, where editing them one by one would take quadratic time.
// The lists that they take must be in Hierarchy order, and no entity in a list may be inside another.

// parentsChange gives each of many entities a new parent, and replaces the lists of children that this affects.
type parentsChange struct {
	entities, parents []*Entity
	children          map[*Entity][]*Entity
}

func (c *parentsChange) Swap() {
	for parent, children := range c.children {
		parent.children, c.children[parent] = children, parent.children
	}
	for i, e := range c.entities {
		e.parent, c.parents[i] = c.parents[i], e.parent
		e.trail.Break(e.scene)
		if (e.parent == nil) != (c.parents[i] == nil) {
			e.setAlive(e.parent != nil)
		}
	}
	c.entities[0].scene.structure++
}

// detaching starts a change that takes entities from their parents and gives them a new one, or with nil deletes them.
// The caller must still add them to the new parent's list of children.
func detaching(entities []*Entity, to *Entity) *parentsChange {
	c := &parentsChange{slices.Clone(entities), slices.Repeat([]*Entity{to}, len(entities)), map[*Entity][]*Entity{}}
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
	for _, e := range slices.Backward(entities) {
		e.LogCommand(func(e *Entity) error { e.Destroy(); return nil })
	}
	s.Apply(label, detaching(entities, nil))
}

// MoveAll is MoveTo for many entities, which end up side by side.
func (s *Scene) MoveAll(entities []*Entity, parent *Entity, index int) error {
	parent = s.orRoot(parent)
	for _, e := range entities {
		if err := e.checkParent(parent); err != nil {
			return err
		}
	}
	if len(entities) == 0 {
		return nil
	}
	change, siblings := detaching(entities, parent), parent.children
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
	change.children[parent] = slices.Concat(rest[:place], entities, rest[place:])
	if slices.Equal(change.children[parent], siblings) {
		return nil
	}
	return s.Do("Move in Hierarchy", func() error {
		positions := make([]fixed.Vec, len(entities))
		for i, e := range entities {
			positions[i] = e.Position()
			if e.parent != parent {
				e.changeSettings("", func(t *settings) { t.key = "" }) // Under another parent it is no longer a part of the prefab's copy.
			}
		}
		s.rearrange(change, parent)
		for i, e := range entities {
			e.SetPosition(positions[i])
		}
		return nil
	})
}

// rearrange applies a change that gives some parents new children, and logs commands that move them one by one.
func (s *Scene) rearrange(change *parentsChange, parents ...*Entity) {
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

// moveBefore replays one move of rearrange. If the sibling is gone, the entity goes last.
func (e *Entity) moveBefore(parentID, siblingID ID) error {
	parent := e.scene.entityOrRoot(parentID)
	if parent == nil {
		return nil
	}
	index := len(parent.children)
	if sibling := e.scene.byID[siblingID]; sibling != nil && sibling.parent == parent {
		index = sibling.Index()
	}
	return e.MoveTo(parent, index)
}
