package scene

import (
	"iter"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// Entity is a named place in a scene that holds components. A pointer to an entity stays valid across undo
// and redo, and Alive says whether the entity is in the scene at present.
type Entity struct {
	scene  *Scene
	parent *Entity
	placement
	id         ID
	children   []*Entity
	components []Component
	settings
	// unknownMembers and unknownComponents hold what the entity's file has that this version does not know, to be saved again.
	unknownMembers, unknownComponents field.Value
	// anchor is what Anchor returns. fileID is the id that the entity has in its Section's file, or 0.
	anchor string
	fileID ID
	// unloaded and outOfView are what Unloaded and OutOfView return.
	unloaded, outOfView bool
	// alive says that the scene's table of ids has this entity.
	alive bool
	// trail follows local.
	trail Trail
}

// settings are an entity's own values apart from its position. They are recorded together, as one change.
type settings struct {
	name        string
	hidden, off bool
	prefab      field.Path
	// key identifies the entity among its siblings in a prefab, and in copies of that prefab. Renaming does not change it.
	key string
	// unapplied holds overrides of things that the prefab lacks at present, with absolute paths. See prefab.Unapplied.
	unapplied *field.Value
}

// EntityState is an entity without its components and children, for copying it to another machine.
type EntityState struct {
	ID          ID
	Local       fixed.Vec
	Name, Key   string
	Anchor      string
	Hidden, Off bool
	Prefab      field.Path
}

// State returns the entity's own state.
func (e *Entity) State() EntityState {
	return EntityState{e.id, e.local, e.name, e.key, e.anchor, e.hidden, e.off, e.prefab}
}

// Scene is the scene that the entity belongs to.
func (e *Entity) Scene() *Scene { return e.scene }

// ID is the entity's id, which never changes.
func (e *Entity) ID() ID { return e.id }

// AsValue returns the entity in the form that a message or an event carries. A nil entity gives None.
func (e *Entity) AsValue() field.Value {
	if e == nil {
		return field.Value{}
	}
	return field.Value{Shape: field.EntityShape, Number: float64(e.id), Text: e.name}
}

// Alive says whether the entity is in its scene.
func (e *Entity) Alive() bool { return e != nil && e.alive }

// Name is the entity's name, which need not be unique.
func (e *Entity) Name() string { return e.name }

// Enabled reports whether the entity itself is turned on. Active also looks at its ancestors.
func (e *Entity) Enabled() bool { return !e.off }

// Hidden reports whether the entity itself is hidden in the Hierarchy. Shown also looks at its ancestors.
func (e *Entity) Hidden() bool { return e.hidden }

// Active reports whether the entity and all its ancestors are turned on.
func (e *Entity) Active() bool { return e == nil || !e.off && e.parent.Active() }

// Shown reports whether the entity and all its ancestors are turned on and not hidden.
func (e *Entity) Shown() bool {
	return e == nil || !e.off && !e.hidden && !e.outOfView && e.parent.Shown()
}

// changeSettings edits the entity's settings, and records the edit if it changed anything.
func (e *Entity) changeSettings(label string, change func(*settings)) {
	next := e.settings
	change(&next)
	if next == e.settings {
		return
	}
	e.LogCommand(func(e *Entity) error { e.changeSettings(label, change); return nil })
	e.scene.Apply(label, &settingsChange{e, next})
}

type settingsChange struct {
	entity   *Entity
	settings settings
}

func (c *settingsChange) Swap() {
	c.entity.settings, c.settings = c.settings, c.entity.settings
	c.entity.scene.structure++
	if c.entity.name != c.settings.name && c.entity.Alive() {
		c.entity.scene.names.add(c.entity.name)
		c.entity.scene.names.remove(c.settings.name)
	}
}

// SetName renames the entity.
func (e *Entity) SetName(name string) {
	e.changeSettings("Rename", func(t *settings) { t.name = name })
}

// SetEnabled turns the entity and its descendants on or off.
func (e *Entity) SetEnabled(on bool) {
	e.changeSettings("Turn On or Off", func(t *settings) { t.off = !on })
}

// SetHidden hides or shows the entity and its descendants. Hidden entities still take part in play.
func (e *Entity) SetHidden(hidden bool) {
	e.changeSettings("Hide or Show", func(t *settings) { t.hidden = hidden })
}

// Parent is the entity that this one is inside, or nil at the top of the Hierarchy.
func (e *Entity) Parent() *Entity {
	if e.parent == &e.scene.root || e.parent == &e.scene.parked {
		return nil
	}
	return e.parent
}

// Children lists the entities directly inside this one, in Hierarchy order. The slice must not be changed.
func (e *Entity) Children() []*Entity { return e.children }

// Descendants yields every entity inside this one, at any depth, in Hierarchy order.
func (e *Entity) Descendants() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		e.walk(func(inside *Entity) bool { return inside == e || yield(inside) })
	}
}

// Tree yields the entity and then its descendants.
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

// Find returns the first descendant with a name, or nil.
func (e *Entity) Find(name string) *Entity {
	for inside := range e.Descendants() {
		if inside.name == name {
			return inside
		}
	}
	return nil
}

// Within reports whether the entity is other or one of its descendants.
func (e *Entity) Within(other *Entity) bool {
	return e != nil && (e == other || e.parent.Within(other))
}

// LocalPosition is the entity's position relative to its parent.
func (e *Entity) LocalPosition() fixed.Vec { return e.local }

// Position is the entity's position in the world.
func (e *Entity) Position() fixed.Vec {
	var position fixed.Vec
	for ; e != nil; e = e.parent {
		position = position.Add(e.local)
	}
	return position
}

// SetPosition moves the entity to a position in the world. Its descendants move with it.
func (e *Entity) SetPosition(position fixed.Vec) {
	e.SetLocalPosition(position.Sub(e.parent.Position()))
}

// SetLocalPosition moves the entity relative to its parent. Its descendants move with it.
func (e *Entity) SetLocalPosition(local fixed.Vec) {
	local = local.Limited()
	if local == e.local {
		return
	}
	if e.scene.Commands.Enabled() {
		e.logMove(local)
	}
	e.scene.recent.add(e, true)
	e.trail.Note(e.scene, e.local)
	if e.scene.Changes.FirstTouch(&e.moveMark) {
		change := e.scene.pool.move()
		*change = moveChange{e, placement{local: local}}
		e.scene.Apply("Move", change)
		return
	}
	e.local = local
	e.scene.Changes.BumpVersion()
}

// logMove is apart from SetLocalPosition so that a move inside a step allocates no closure.
func (e *Entity) logMove(local fixed.Vec) {
	e.LogCommand(func(e *Entity) error { e.SetLocalPosition(local); return nil })
}

var _ = field.Declare[*Entity]("Entity", "A named place in the scene that holds components.",
	field.Method("Name", "Its name, which need not be unique."),
	field.Method("ID", "A number that never changes."),
	field.Method("Position", "Where it is in the world. What is inside it moves with it."),
	field.Method("Teleport(position)", "Sets Position instantly, so that the entity is never drawn partway there."),
	field.Method("LocalPosition", "Its position relative to its parent."),
	field.Method("Parent", "The entity that it is inside, or None. Setting it keeps its place in the world."),
	field.Method("Children", "The entities directly inside it."),
	field.Method("Enabled", "Whether it is on. One that is off is not drawn and takes no part in play."),
	field.Method("Hidden", "Whether it is hidden, as set by its eye icon in the Hierarchy. A hidden entity is still active in the game."),
	field.Method("Components", "Its components."),
	field.Method("AddComponent(type, fields)", "Adds a component, with fields given by name, and returns it."),
	field.Method("GetComponent(type)", "Its component of a type, or None."),
	field.Method("RemoveComponent(type)", "Takes a component away."),
	field.Method("Find(name)", "The first entity inside it with a name, or None."),
	field.Method("MoveTo(parent, index)", "Puts it at a place among a parent's children, or with None the scene's."),
	field.Method("Duplicate()", "Makes a copy just after it, and returns that."),
	field.Method("Prefab", "The prefab file that it is a copy of, if any."),
	field.Method("PrefabRoot", "The prefab copy that it is, or is a part of, or None."),
	field.Method("MakePrefab(path)", "Writes it to a new .prefab.json, and makes it a copy of that."),
	field.Method("ApplyPrefab()", "Updates its prefab, and the prefab's other copies, to match this copy. Save writes the file."),
	field.Method("RevertPrefab()", "Makes this copy match its prefab again. It keeps its name and position."),
	field.Method("UnlinkPrefab()", "Disconnects this copy from its prefab, so that it is an ordinary entity."),
	field.Method("IsOverridden(type, field)", "Whether a field of one of its components differs from the prefab's."),
	field.Method("RevertField(type, field)", "Gives a field the prefab's value again."),
	field.Method("Destroy()", "Takes it, and all inside it, out of the scene."),
)
