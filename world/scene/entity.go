package scene

import (
	"iter"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Entity is a named place in a scene that holds components. A pointer to one stays good
// across undo and redo; Alive says whether it is in the scene now.
type Entity struct {
	scene  *Scene
	parent *Entity
	placement
	id         ID
	children   []*Entity
	components []Component
	traits
	// extra holds the members and components in its file that this version does not know.
	extra, extraComponents field.Value
}

// traits are an entity's own settings, apart from its position.
type traits struct {
	name        string
	hidden, off bool
	prefab      field.Path
	// key says which child of its parent's prefab it is.
	key string
	// kept holds, with absolute paths, overrides of what a prefab lacks at present.
	kept *field.Value
}

// EntityState is an entity without its components and children, for copying it to another machine.
type EntityState struct {
	ID          ID
	Local       fixed.Vec
	Name, Key   string
	Hidden, Off bool
	Prefab      field.Path
}

// State returns the entity's own state.
func (e *Entity) State() EntityState {
	return EntityState{e.id, e.local, e.name, e.key, e.hidden, e.off, e.prefab}
}

// Scene is the scene that the entity belongs to.
func (e *Entity) Scene() *Scene { return e.scene }

// ID never changes.
func (e *Entity) ID() ID { return e.id }

// AsValue is the entity as a message or an event carries it. A nil one is None.
func (e *Entity) AsValue() field.Value {
	if e == nil {
		return field.Value{}
	}
	return field.Value{Shape: field.EntityShape, Number: float64(e.id), Text: e.name}
}

// Alive says whether the entity is in its scene.
func (e *Entity) Alive() bool { return e != nil && e.scene.byID[e.id] == e }

// Name need not be unique.
func (e *Entity) Name() string { return e.name }

// Enabled is the entity's own switch. See Active.
func (e *Entity) Enabled() bool { return !e.off }

// Hidden is the entity's own eye. See Shown.
func (e *Entity) Hidden() bool { return e.hidden }

// Active says whether the entity and all that it is inside are on.
func (e *Entity) Active() bool { return e == nil || !e.off && e.parent.Active() }

// Shown says whether the entity and all that it is inside are on and not hidden.
func (e *Entity) Shown() bool { return e == nil || !e.off && !e.hidden && e.parent.Shown() }

func (e *Entity) setTraits(label string, change func(*traits)) {
	next := e.traits
	change(&next)
	if next == e.traits {
		return
	}
	e.LogCommand(func(e *Entity) error { e.setTraits(label, change); return nil })
	e.scene.Apply(label, &traitsChange{e, next})
}

type traitsChange struct {
	entity *Entity
	traits traits
}

func (c *traitsChange) Swap() {
	c.entity.traits, c.traits = c.traits, c.entity.traits
	c.entity.scene.structure++
}

// SetName renames the entity.
func (e *Entity) SetName(name string) { e.setTraits("Rename", func(t *traits) { t.name = name }) }

// SetEnabled turns the entity, and all inside it, on or off.
func (e *Entity) SetEnabled(on bool) { e.setTraits("Turn On or Off", func(t *traits) { t.off = !on }) }

// SetHidden hides or shows the entity and all inside it. Hidden things still take part in play.
func (e *Entity) SetHidden(hidden bool) {
	e.setTraits("Hide or Show", func(t *traits) { t.hidden = hidden })
}

// Parent is the entity that this one is inside, or nil.
func (e *Entity) Parent() *Entity {
	if e.parent == &e.scene.root {
		return nil
	}
	return e.parent
}

// Children are in Hierarchy order. The slice must not be changed.
func (e *Entity) Children() []*Entity { return e.children }

// Descendants yields all inside the entity, in Hierarchy order.
func (e *Entity) Descendants() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		e.walk(func(inside *Entity) bool { return inside == e || yield(inside) })
	}
}

// Tree yields the entity and then all inside it.
func (e *Entity) Tree() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) { e.walk(yield) }
}

func (e *Entity) walk(yield func(*Entity) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Find is the first entity inside this one with a name, or nil.
func (e *Entity) Find(name string) *Entity {
	for inside := range e.Descendants() {
		if inside.name == name {
			return inside
		}
	}
	return nil
}

// Within says whether the entity is another, or is inside it.
func (e *Entity) Within(other *Entity) bool {
	return e != nil && (e == other || e.parent.Within(other))
}

// LocalPosition is measured from the parent's position.
func (e *Entity) LocalPosition() fixed.Vec { return e.local }

// Position is in world space.
func (e *Entity) Position() fixed.Vec {
	var position fixed.Vec
	for ; e != nil; e = e.parent {
		position = position.Add(e.local)
	}
	return position
}

// SetPosition moves the entity, and all inside it, in world space.
func (e *Entity) SetPosition(position fixed.Vec) {
	e.SetLocalPosition(position.Sub(e.parent.Position()))
}

// SetLocalPosition moves the entity, and all inside it, relative to its parent.
func (e *Entity) SetLocalPosition(local fixed.Vec) {
	if local = local.Limited(); local == e.local {
		return
	}
	if e.scene.Commands.Enabled() {
		e.logMove(local)
	}
	e.scene.recent.add(e, true)
	if e.scene.Changes.FirstTouch(&e.moveMark) {
		change := e.scene.pool.move()
		*change = moveChange{e, placement{local: local}}
		e.scene.Apply("Move", change)
		return
	}
	e.local = local
	e.scene.Changes.BumpVersion()
}

func (e *Entity) logMove(local fixed.Vec) {
	e.LogCommand(func(e *Entity) error { e.SetLocalPosition(local); return nil })
}
