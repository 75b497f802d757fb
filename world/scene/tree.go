package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// parentChange puts an entity at an index among a parent's children or, with a nil parent, takes it out of the scene.
type parentChange struct {
	entity, parent *Entity
	index          int
}

func (c *parentChange) Swap() {
	e, s := c.entity, c.entity.scene
	parent, index := c.parent, c.index
	c.parent = e.parent
	if e.parent != nil {
		c.index = e.Index()
		e.parent.children = slices.Delete(e.parent.children, c.index, c.index+1)
	}
	e.parent = parent
	e.trail.Break(s)
	if parent != nil {
		parent.children = slices.Insert(parent.children, index, e)
	}
	if (parent == nil) != (c.parent == nil) {
		e.setAlive(parent != nil)
	}
	s.structure++
}

// setAlive adds the entity and its descendants to the scene's table of ids, or removes them.
func (e *Entity) setAlive(alive bool) {
	for inside := range e.Tree() {
		if old := e.scene.byID[inside.id]; old != nil {
			e.scene.names.remove(old.name)
			old.alive = false
		}
		inside.alive = alive
		if alive {
			e.scene.byID[inside.id] = inside
			e.scene.names.add(inside.name)
		} else {
			delete(e.scene.byID, inside.id)
		}
	}
}

// Index is the entity's place among its parent's children.
func (e *Entity) Index() int {
	for i, sibling := range slices.Backward(e.parent.children) { // The newest children are added and removed most often.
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

// height is how many levels the entity and its descendants take up.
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

// checkAlive returns an error if the entity has been deleted.
func (e *Entity) checkAlive() error {
	if e == &e.scene.root || e.Alive() {
		return nil
	}
	return fmt.Errorf("%s is no longer in the scene", e.name)
}

// checkOpen returns an error if no entity can be put inside this one.
func (e *Entity) checkOpen() error {
	if e.unloaded {
		return fmt.Errorf("%s has not been loaded, so nothing can go inside it", e.name)
	}
	return e.checkAlive()
}

// orRoot returns a parent or, for nil, the hidden root.
func (s *Scene) orRoot(parent *Entity) *Entity { return cmp.Or(parent, &s.root) }

// entityOrRoot finds an entity by id, where 0 means the root. It returns nil if there is none.
func (s *Scene) entityOrRoot(id ID) *Entity {
	if id == 0 {
		return &s.root
	}
	return s.byID[id]
}

// Spawn makes an empty entity as the last child of a parent. A nil parent means the top of the Hierarchy.
func (s *Scene) Spawn(name string, parent *Entity) (*Entity, error) {
	return s.spawn(name, s.orRoot(parent), 0)
}

// SpawnWithState is Spawn for an entity that was copied from another machine.
func (s *Scene) SpawnWithState(state EntityState, parent *Entity) (*Entity, error) {
	e, err := s.spawn(state.Name, s.orRoot(parent), state.ID)
	if err == nil {
		e.key, e.hidden, e.off, e.prefab = state.Key, state.Hidden, state.Off, state.Prefab
		e.anchor = state.Anchor
		e.SetLocalPosition(state.Local)
	}
	return e, err
}

// spawn is Spawn with a chosen id. If that id is 0 or taken, the entity gets a new one.
func (s *Scene) spawn(name string, parent *Entity, id ID) (*Entity, error) {
	if err := parent.checkOpen(); err != nil {
		return nil, err
	}
	switch {
	case parent.depth() >= MaxDepth:
		return nil, errTooDeep
	case len(s.byID) >= MaxEntities:
		return nil, errTooMany
	case id == 0 || s.byID[id] != nil:
		id = s.ids.Last + 1
	}
	parent.LogCommand(func(parent *Entity) error { _, err := s.spawn(name, parent, id); return err })
	s.Reserve(id)
	e := &Entity{scene: s, id: id, settings: settings{name: name}}
	s.Apply("Create "+name, &parentChange{e, parent, len(parent.children)})
	return e, nil
}

// Destroy takes the entity and its descendants out of the scene.
func (e *Entity) Destroy() {
	if e.Alive() {
		e.LogCommand(func(e *Entity) error { e.Destroy(); return nil })
		e.scene.Apply("Delete "+e.name, &parentChange{entity: e})
	}
}

// SetParent makes the entity the last child of a parent, or with nil of the scene. Its position in the world stays.
func (e *Entity) SetParent(parent *Entity) error {
	if e.Parent() == parent {
		return nil
	}
	return e.MoveTo(parent, len(e.scene.orRoot(parent).children))
}

// MoveTo puts the entity before the child that now has an index in a parent. Its position in the world stays.
func (e *Entity) MoveTo(parent *Entity, index int) error {
	parent = e.scene.orRoot(parent)
	if err := e.checkParent(parent); err != nil {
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
			e.changeSettings("", func(t *settings) { t.key = "" }) // Under another parent it is no longer a part of the prefab's copy.
		}
		e.scene.Apply("", &parentChange{e, parent, place})
		e.SetPosition(position)
		return nil
	})
}

// checkParent returns an error if the entity cannot go inside a parent.
func (e *Entity) checkParent(parent *Entity) error {
	switch err := cmp.Or(e.checkAlive(), parent.checkOpen()); {
	case err != nil:
		return err
	case parent.Within(e):
		return errors.New("an entity cannot go inside itself")
	case parent.depth()+e.height() > MaxDepth:
		return errTooDeep
	}
	return nil
}
