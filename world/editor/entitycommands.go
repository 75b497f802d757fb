package editor

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/progress"
	"tilewright/world/scene"
)

var selectedEntityMembers = []*field.Member{
	field.Method("MoveSelection(by)", "Moves the selected entities by so much."),
	field.Method("PlaceSelection(x=None, y=None)", "Gives the selected entities one x, one y or both, in the world."),
	field.Method("Reparent(parent, index=None)", "Puts the selected entities at a place among a parent's children, or with None the scene's."),
	field.Method("HideSelection(hidden=True)", "Hides or shows the selected entities."),
	field.Method("EnableSelection(on=True)", "Turns the selected entities on or off."),
	field.Method("SetForSelection(type, field, value)", "Sets a field for the selected entities that have a component. Where a pair has None, each keeps its own."),
	field.Method("AddToSelection(type)", "Adds a component to the selected entities that lack it."),
	field.Method("RemoveFromSelection(type)", "Takes a component off the selected entities that have it."),
}

// describeEntities names some entities for an undo step's label.
func describeEntities(entities []*scene.Entity) string {
	if len(entities) == 1 {
		return entities[0].Name()
	}
	return fmt.Sprint(len(entities), " Entities")
}

// ForSelection edits each selected entity, as one undo step. If the edit fails for any entity, nothing changes.
func (ed *Editor) ForSelection(label string, edit func(*scene.Entity) error) error {
	all := ed.Selection()
	if len(all) == 0 {
		return errNoSelection
	}
	progress.Begin(ed.Scene.WorkContext(), "Editing", int64(len(all)))
	return ed.Scene.Do(label, func() error {
		for _, e := range all {
			if err := progress.Advance(ed.Scene.WorkContext(), 1); err != nil {
				return err
			}
			if err := edit(e); err != nil && len(all) > 1 {
				return fmt.Errorf("%s: %w", e.Name(), err)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

// Duplicate copies the selected entities, selects the copies, and gives the last.
func (ed *Editor) Duplicate() (*scene.Entity, error) {
	roots := ed.SelectedRoots()
	if len(roots) == 0 {
		return nil, errNoSelection
	}
	if l := ed.World.Current(); len(roots) == 1 && l != nil && l.Entity() == roots[0] {
		return ed.World.DuplicateLevel(roots[0], "", nil)
	}
	copies, err := ed.Scene.DuplicateAll("Duplicate "+describeEntities(roots), roots)
	if err != nil {
		return nil, err
	}
	ed.SetSelection(copies)
	return ed.Selected(), nil
}

// Delete deletes the selected entities. Undo brings them back selected.
func (ed *Editor) Delete() error { return ed.remove("Delete ") }

func (ed *Editor) remove(verb string) error {
	if len(ed.SelectedRoots()) == 0 {
		return errNoSelection
	}
	ed.Scene.DestroyAll(verb+describeEntities(ed.roots), ed.roots)
	return nil
}

// MoveSelection moves the selected entities by so much.
func (ed *Editor) MoveSelection(by fixed.Vec) error {
	return ed.place(ed.SelectedRoots(), func(at fixed.Vec) fixed.Vec { return at.Add(by) })
}

// PlaceSelection gives all the selected entities the same x, the same y or both. Where x or y is nil, each entity
// keeps its own.
func (ed *Editor) PlaceSelection(x, y *fixed.Num) error {
	return ed.place(ed.Selection(), func(at fixed.Vec) fixed.Vec {
		if x != nil {
			at.X = *x
		}
		if y != nil {
			at.Y = *y
		}
		return at
	})
}

func (ed *Editor) place(entities []*scene.Entity, to func(fixed.Vec) fixed.Vec) error {
	if len(entities) == 0 {
		return errNoSelection
	}
	return placeAll(entities, func(i int) fixed.Vec { return to(entities[i].Position()) })
}

// Reparent puts the selected entities before a parent's child, or with no index after the last.
func (ed *Editor) Reparent(parent *scene.Entity, index *int) error {
	if len(ed.SelectedRoots()) == 0 {
		return errNoSelection
	}
	if index == nil {
		index = new(scene.MaxEntities)
	}
	return ed.Scene.MoveAll(ed.roots, parent, *index)
}

// HideSelection hides or shows the selected entities.
func (ed *Editor) HideSelection(hidden bool) error {
	return ed.ForSelection("Hide or Show", func(e *scene.Entity) error { e.SetHidden(hidden); return nil })
}

// EnableSelection turns the selected entities on or off.
func (ed *Editor) EnableSelection(on bool) error {
	return ed.ForSelection("Turn On or Off", func(e *scene.Entity) error { e.SetEnabled(on); return nil })
}

// SelectedComponents lists the selected entities' components of a type.
func (ed *Editor) SelectedComponents(t *scene.Type) []scene.Component {
	found := make([]scene.Component, 0, len(ed.Selection()))
	for _, e := range ed.Selection() {
		if c := e.Component(t); c != nil {
			found = append(found, c)
		}
	}
	return found
}

// SharedTypes lists the kinds of component that every selected entity has.
func (ed *Editor) SharedTypes() (shared []*scene.Type) {
	if ed.Selected() == nil {
		return nil
	}
	for _, c := range ed.Selected().Components() {
		if t := c.Type(); !slices.ContainsFunc(ed.Selection(), func(e *scene.Entity) bool { return e.Component(t) == nil }) {
			shared = append(shared, t)
		}
	}
	return shared
}

// SetForSelection sets a field for the selected entities that have a component.
func (ed *Editor) SetForSelection(component, name string, value field.Value) error {
	t, err := scene.TypeNamed(component)
	if err != nil {
		return err
	}
	all := ed.SelectedComponents(t)
	if len(all) == 0 {
		return fmt.Errorf("no selected entity has a %s", t.Name)
	}
	return scene.SetAll(all, name, value)
}

// AddToSelection adds a component to the selected entities that lack it.
func (ed *Editor) AddToSelection(component string) error {
	return ed.forType("Add ", component, false, func(e *scene.Entity, t *scene.Type) error {
		_, err := e.AddComponent(t.Name, field.Value{})
		return err
	})
}

// RemoveFromSelection takes a component off the selected entities that have it.
func (ed *Editor) RemoveFromSelection(component string) error {
	return ed.forType("Remove ", component, true, func(e *scene.Entity, t *scene.Type) error { return e.RemoveComponent(t.Name) })
}

// forType edits the selected entities that have a component or, if having is false, those that lack it.
func (ed *Editor) forType(verb, component string, having bool, edit func(*scene.Entity, *scene.Type) error) error {
	t, err := scene.TypeNamed(component)
	if err != nil {
		return err
	}
	return ed.ForSelection(verb+field.Label(t.Name), func(e *scene.Entity) error {
		if (e.Component(t) != nil) != having {
			return nil
		}
		return edit(e, t)
	})
}
