package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// placeChange puts an entity somewhere in the tree, or with no parent takes it out of the scene.
type placeChange struct {
	entity, parent *Entity
	index          int
}

func (c *placeChange) Swap() {
	e, s := c.entity, c.entity.scene
	parent, index := c.parent, c.index
	c.parent = e.parent
	if e.parent != nil {
		c.index = e.Index()
		e.parent.children = slices.Delete(e.parent.children, c.index, c.index+1)
	}
	e.parent = parent
	if parent != nil {
		parent.children = slices.Insert(parent.children, index, e)
	}
	if (parent == nil) != (c.parent == nil) {
		e.enrol(parent != nil)
	}
	s.structure++
}

// enrol makes the entity, and all inside it, alive or not.
func (e *Entity) enrol(alive bool) {
	for inside := range e.Tree() {
		if alive {
			e.scene.byID[inside.id] = inside
		} else {
			delete(e.scene.byID, inside.id)
		}
	}
}

// Index is the entity's place among its parent's children.
func (e *Entity) Index() int {
	for i, sibling := range slices.Backward(e.parent.children) { // The newest come and go most.
		if sibling == e {
			return i
		}
	}
	return -1
}

func (e *Entity) depth() int {
	if e.parent == nil {
		return 0
	}
	return e.parent.depth() + 1
}

func (e *Entity) height() int {
	below := 0
	for _, child := range e.children {
		below = max(below, child.height())
	}
	return below + 1
}

var (
	errTooDeep = fmt.Errorf("entities nest at most %d deep", MaxDepth)
	errTooMany = fmt.Errorf("a scene holds at most %d entities", MaxEntities)
)

func (e *Entity) gone() error {
	if e == &e.scene.root || e.Alive() {
		return nil
	}
	return fmt.Errorf("%s is no longer in the scene", e.name)
}

func (s *Scene) orRoot(parent *Entity) *Entity {
	if parent == nil {
		return &s.root
	}
	return parent
}

// entityOrRoot finds an entity by id, where 0 means the root. It returns nil if there is none.
func (s *Scene) entityOrRoot(id ID) *Entity {
	if id == 0 {
		return &s.root
	}
	return s.byID[id]
}

// Spawn makes an empty entity on a parent, as its last child. A nil parent is the top of the Hierarchy.
func (s *Scene) Spawn(name string, parent *Entity) (*Entity, error) {
	return s.spawn(name, s.orRoot(parent), 0)
}

// SpawnWithState is Spawn for an entity that was copied from another machine.
func (s *Scene) SpawnWithState(state EntityState, parent *Entity) (*Entity, error) {
	e, err := s.spawn(state.Name, s.orRoot(parent), state.ID)
	if err == nil {
		e.key, e.hidden, e.off, e.prefab = state.Key, state.Hidden, state.Off, state.Prefab
		e.SetLocalPosition(state.Local)
	}
	return e, err
}

// spawn uses the id wanted if that is free.
func (s *Scene) spawn(name string, parent *Entity, id ID) (*Entity, error) {
	switch {
	case parent.gone() != nil:
		return nil, parent.gone()
	case parent.depth() >= MaxDepth:
		return nil, errTooDeep
	case len(s.byID) >= MaxEntities:
		return nil, errTooMany
	case id == 0 || s.byID[id] != nil:
		id = s.ids.Last + 1
	}
	parent.LogCommand(func(parent *Entity) error { _, err := s.spawn(name, parent, id); return err })
	s.Reserve(id)
	e := &Entity{scene: s, id: id, traits: traits{name: name}}
	s.Apply("Create "+name, &placeChange{e, parent, len(parent.children)})
	return e, nil
}

// Destroy takes the entity, and all inside it, out of the scene.
func (e *Entity) Destroy() {
	if e.Alive() {
		e.LogCommand(func(e *Entity) error { e.Destroy(); return nil })
		e.scene.Apply("Delete "+e.name, &placeChange{entity: e})
	}
}

// SetParent moves the entity to the end of another's children, or of the scene's with nil.
func (e *Entity) SetParent(parent *Entity) error {
	if e.Parent() == parent {
		return nil
	}
	return e.MoveTo(parent, len(e.scene.orRoot(parent).children))
}

// MoveTo puts the entity before the child that now has an index. It keeps its place in the world.
func (e *Entity) MoveTo(parent *Entity, index int) error {
	parent = e.scene.orRoot(parent)
	if err := e.fits(parent); err != nil {
		return err
	}
	place := min(max(index, 0), len(parent.children))
	if parent == e.parent && place > e.Index() {
		place--
	}
	if parent == e.parent && place == e.Index() {
		return nil
	}
	return e.scene.Do("Move in Hierarchy", func() error {
		position, parentID := e.Position(), parent.id
		e.LogCommand(func(e *Entity) error {
			if parent := e.scene.entityOrRoot(parentID); parent != nil {
				return e.MoveTo(parent, index)
			}
			return nil
		})
		if parent != e.parent {
			e.setTraits("", func(t *traits) { t.key = "" }) // It is no longer that part of a prefab.
		}
		e.scene.Apply("", &placeChange{e, parent, place})
		e.SetPosition(position)
		return nil
	})
}

// fits says why an entity cannot go inside a parent, if it cannot.
func (e *Entity) fits(parent *Entity) error {
	switch {
	case e.gone() != nil || parent.gone() != nil:
		return cmp.Or(e.gone(), parent.gone())
	case parent.Within(e):
		return errors.New("an entity cannot go inside itself")
	case parent.depth()+e.height() > MaxDepth:
		return errTooDeep
	}
	return nil
}
