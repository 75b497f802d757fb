package editor

import (
	"errors"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// selection is the selected entities of a tab. It holds ids, so that a deleted entity is selected again on undo.
type selection struct {
	// selected is the entity that was picked last. If more are selected, chosen holds them all.
	selected scene.ID
	chosen   map[scene.ID]bool
	// entities and roots cache Selection and SelectedRoots. They are good while the scene's Structure is this.
	structure       uint64
	entities, roots []*scene.Entity
}

var selectionMembers = []*field.Member{
	field.Method("Selection", "Every selected entity, in Hierarchy order. Setting it selects a list, whose last is then Selected."),
	field.Method("SelectAll()", "Selects every entity."),
	field.Method("ToggleSelected(entity)", "Adds an entity to the selection, or takes it out."),
}

var (
	errNoSelection = errors.New("nothing is selected")
	errNoTilemap   = errors.New("select a tilemap first")
)

// Selected is the selected entity, or nil. If several are selected, it is the entity that was picked last.
func (ed *Editor) Selected() *scene.Entity {
	e := ed.Scene.Entity(ed.selected)
	if e.IsParked() { // It is selected again when the game comes back, or stops.
		e = nil
	}
	if e == nil && len(ed.Selection()) > 0 {
		return ed.entities[0]
	}
	return e
}

// Select selects one entity, or with nil nothing.
func (ed *Editor) Select(e *scene.Entity) {
	if e != ed.Selected() {
		ed.SceneView.Painter.EndCellDrag()
	}
	if m := ed.Tilemap(); m != nil {
		ed.lastTileLayer = m.Entity().ID()
	} else if layer := scene.Above[*mapobject.ObjectLayer](ed.Selected()); layer != nil {
		ed.lastObjectLayer = layer.Entity().ID()
	}
	ed.selection = selection{}
	if e != nil {
		ed.selected = e.ID()
	}
}

// IsSelected says whether an entity, which may be nil, is one of the selection.
func (ed *Editor) IsSelected(e *scene.Entity) bool {
	return e != nil && (e.ID() == ed.selected || ed.chosen[e.ID()])
}

// Selection lists the selected entities in Hierarchy order. The slice must not be changed, and
// stays the very same one until the selection or the scene's structure changes.
func (ed *Editor) Selection() []*scene.Entity {
	if ed.structure == ed.Scene.Structure() {
		return ed.entities
	}
	ed.structure = ed.Scene.Structure()
	ed.entities = make([]*scene.Entity, 0, len(ed.chosen))
	ed.roots = nil
	var visit func(entities []*scene.Entity, inside bool)
	visit = func(entities []*scene.Entity, inside bool) {
		for _, e := range entities {
			chosen := ed.chosen[e.ID()]
			if chosen {
				ed.entities = append(ed.entities, e)
			}
			if chosen && !inside {
				ed.roots = append(ed.roots, e)
			}
			visit(e.Children(), inside || chosen)
		}
	}
	if ed.chosen != nil {
		visit(ed.Scene.Roots(), false)
	} else if e := ed.Scene.Entity(ed.selected); e != nil && !e.IsParked() {
		ed.entities, ed.roots = []*scene.Entity{e}, []*scene.Entity{e}
	}
	return ed.entities
}

// SelectedRoots is Selection without the entities that are inside another selected entity, since those move and are
// copied with their parent.
func (ed *Editor) SelectedRoots() []*scene.Entity {
	ed.Selection()
	return ed.roots
}

// SeveralSelected says whether more than one entity is selected.
func (ed *Editor) SeveralSelected() bool { return ed.chosen != nil && len(ed.Selection()) > 1 }

// SetSelection selects some entities. Selected then returns the last of them.
func (ed *Editor) SetSelection(entities []*scene.Entity) {
	ed.Select(nil)
	if len(entities) > 1 {
		ed.chosen = make(map[scene.ID]bool, len(entities))
	}
	for _, e := range entities {
		if e == nil {
			continue
		}
		ed.selected = e.ID()
		if ed.chosen != nil {
			ed.chosen[e.ID()] = true
		}
	}
}

// SelectAll selects every entity, and does not change which entity Selected returns.
func (ed *Editor) SelectAll() {
	if roots := ed.Scene.Roots(); len(roots) > 0 {
		ed.SetSelection(append(ed.Entities(), roots[0], ed.Selected()))
	}
}

// ToggleSelected adds an entity to the selection, or takes it out.
func (ed *Editor) ToggleSelected(e *scene.Entity) {
	next := append(slices.Clone(ed.Selection()), ed.Selected(), e)
	if ed.IsSelected(e) {
		next = slices.DeleteFunc(next, func(other *scene.Entity) bool { return other == e })
	}
	ed.SetSelection(next)
}

// Tilemap is the selected entity's Tilemap component. It is nil if there is none, or if several entities are selected.
func (ed *Editor) Tilemap() *tilemap.Tilemap {
	if ed.SeveralSelected() {
		return nil
	}
	return scene.Get[*tilemap.Tilemap](ed.Selected())
}
