package editor

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// Handle is the part of the Select tool's move gizmo that was pressed: the middle, or the arrow for one axis.
type Handle uint8

// The handles.
const (
	NoHandle Handle = iota
	FreeHandle
	XHandle
	YHandle
)

// ClickMode is how a press of the Select tool changes the selection, which depends on the keys that are held.
type ClickMode uint8

// The ways to press.
const (
	// ClickReplaces selects just the clicked entity.
	ClickReplaces ClickMode = iota
	// ClickToggles adds the clicked entity to the selection, or takes it out.
	ClickToggles
	// ClickExtends is like ClickToggles, and a drag is always a rubber band that adds to the selection.
	ClickExtends
)

// entityDrag is a drag of the Select tool, which either moves entities or draws a rubber band.
type entityDrag struct {
	// entities are being moved, and starts are their positions before the drag. lead is the start of the entity that
	// has the handles.
	entities []*scene.Entity
	starts   []fixed.Vec
	lead     fixed.Vec
	// picked is the entity that a click would select, or nil.
	picked *scene.Entity
	mode   ClickMode
	handle Handle
	// pressedAt and draggedTo are the pointer's first and latest positions. by is how far the entities have moved.
	pressedAt, draggedTo, by fixed.Vec
	gesture                  *history.Gesture
	// started is true once the pointer has gone far enough for the press not to be a click.
	rubberBand, started bool
	// keepSelection is true if a click leaves the selection as it is.
	keepSelection bool
}

func (m *entityDrag) cancel() {
	if m.gesture == nil {
		return
	}
	m.gesture.Cancel()
	for i, e := range m.entities {
		if e.Alive() {
			e.SetPosition(m.starts[i]) // During play there is no step to take back.
		}
	}
}

// PressSelect starts a drag of the Select tool. On a handle, the drag moves the selection. With NoHandle it moves what
// is drawn at the point. On empty space, or on a map that is not selected, it draws a rubber band.
func (v *SceneView) PressSelect(at fixed.Vec, handle Handle, mode ClickMode) {
	ed, m := v.editor, &entityDrag{handle: handle, mode: mode, pressedAt: at, keepSelection: true}
	v.drag = m
	if handle == XHandle || handle == YHandle || handle == FreeHandle && mode == ClickReplaces {
		return
	}
	drawn := stage.EditorContext(v.View).Pick(ed.Scene, at)
	m.picked = dragTarget(drawn)
	// A press inside the selection keeps it, so that a group or many entities can be dragged.
	held := ed.IsSelected(m.picked)
	for e := drawn; e != nil && !held; e = e.Parent() {
		held = ed.IsSelected(e) && (e == drawn || scene.Get[*tilemap.Tilemap](e) == nil)
	}
	held = held || handle == FreeHandle
	m.rubberBand = mode == ClickExtends || !held && (m.picked == nil || scene.Get[*tilemap.Tilemap](m.picked) != nil)
	m.keepSelection = mode == ClickReplaces && held && !ed.SeveralSelected()
	if mode == ClickReplaces && !m.rubberBand && (!held || ed.Tilemap() != nil) {
		ed.Select(m.picked)
	}
}

// ReleaseSelect ends a drag of the Select tool. A click or a rubber band changes the selection now.
func (v *SceneView) ReleaseSelect() {
	m := v.drag
	v.drag = nil
	switch {
	case m == nil:
	case m.started && m.rubberBand:
		v.SelectEntitiesIn(m.pressedAt, m.draggedTo, m.mode != ClickReplaces)
	case m.started || m.keepSelection:
	case m.mode == ClickReplaces:
		v.editor.Select(m.picked)
	default:
		v.editor.ToggleSelected(m.picked)
	}
}

// beginMove opens the undo step and notes where the selected entities are, once a press has become a move.
func (m *entityDrag) beginMove(ed *Editor) {
	if m.mode == ClickToggles && m.picked != nil && m.handle == NoHandle && !slices.ContainsFunc(ed.SelectedRoots(), m.picked.Within) {
		ed.ToggleSelected(m.picked)
	}
	m.entities = ed.SelectedRoots()
	if len(m.entities) == 0 {
		return
	}
	m.lead = ed.Selected().Position()
	m.gesture = ed.Scene.History.Begin("Move " + describeEntities(m.entities))
	for _, e := range m.entities {
		m.starts = append(m.starts, e.Position())
	}
}

// dragTarget returns the entity that moves when one is dragged. For a layer that is its map, since dragging a layer
// off its map is rarely meant.
func dragTarget(e *scene.Entity) *scene.Entity {
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return m.Map().Entity()
	}
	return e
}

// Moving says whether a drag of the Select tool is under way.
func (v *SceneView) Moving() bool { return v.drag != nil }

// DragSelect carries the Select tool's drag on. Entities move by whole pixels of the art or, with snap, to half units.
func (v *SceneView) DragSelect(at fixed.Vec, snap bool) error {
	m := v.drag
	if m == nil {
		return nil
	}
	m.draggedTo = at
	moved := at.Sub(m.pressedAt)
	const slackPixels = 3 // A click is not a move.
	m.started = m.started || moved.Longest().Float()*v.View.Scale > slackPixels
	if !m.started || m.rubberBand {
		return nil
	}
	if m.gesture == nil {
		m.beginMove(v.editor)
	}
	unit := max(fixed.FromFloat(1/v.pixelsPerUnit()), 1)
	shift := func(start, by fixed.Num) fixed.Num {
		if snap {
			return nearestHalf(start + by)
		}
		return start + unit*fixed.Num(fixed.FloorDiv(by+unit/2, unit))
	}
	to := m.lead
	if m.handle != YHandle {
		to.X = shift(to.X, moved.X)
	}
	if m.handle != XHandle {
		to.Y = shift(to.Y, moved.Y)
	}
	if m.gesture == nil || to.Sub(m.lead) == m.by {
		return nil
	}
	m.by = to.Sub(m.lead)
	return m.gesture.Replace(func() error {
		return placeAll(m.entities, func(i int) fixed.Vec { return m.starts[i].Add(m.by) })
	})
}

func nearestHalf(n fixed.Num) fixed.Num {
	return fixed.Half * fixed.Num(fixed.FloorDiv(n+fixed.Half/2, fixed.Half))
}

// Place moves an entity as a user does: a map that nearly lines up with another snaps to that map's corner.
func Place(e *scene.Entity, position fixed.Vec) error {
	return placeAll([]*scene.Entity{e}, func(int) fixed.Vec { return position })
}

// placeAll is Place for several entities. It works out every position before it moves anything, since one entity may
// be inside another.
func placeAll(entities []*scene.Entity, to func(i int) fixed.Vec) error {
	positions := make([]fixed.Vec, len(entities))
	for i := range entities {
		positions[i] = to(i)
	}
	s := entities[0].Scene()
	return s.Do("Move "+describeEntities(entities), func() error {
		for i, e := range entities {
			if !s.Recording() || e.Alive() { // A game may destroy what is being dragged.
				e.SetPosition(positions[i])
			}
		}
		if slices.ContainsFunc(entities, holdsMap) { // Listing the maps is slow while a script is making entities.
			tilemap.SnapAll(s)
		}
		return nil
	})
}

// MoveAndSettle runs a function that moves an entity, and then snaps maps into line as Place does.
func MoveAndSettle(e *scene.Entity, move func() error) error {
	if !holdsMap(e) {
		return move()
	}
	return e.Scene().Do("Move", func() error {
		defer tilemap.SnapAll(e.Scene())
		return move()
	})
}

func holdsMap(e *scene.Entity) bool {
	return scene.Get[*tilemap.Tilemap](e) != nil || slices.ContainsFunc(e.Children(), holdsMap)
}

var bandMembers = []*field.Member{
	field.Method("SelectEntitiesIn(corner, opposite, add=False)", "Selects the entities that a box in the world touches, as the Select tool's band does. A map or a camera must be wholly inside."),
}

// RubberBand returns the box that the Select tool is dragging out, or false if there is none.
func (v *SceneView) RubberBand() (fixed.Box, bool) {
	if m := v.drag; m != nil && m.rubberBand && m.started {
		return fixed.Around(m.pressedAt, m.draggedTo), true
	}
	return fixed.Box{}, false
}

// SelectEntitiesIn selects the entities that are shown in the box between two corners.
func (v *SceneView) SelectEntitiesIn(corner, opposite fixed.Vec, add bool) {
	var found []*scene.Entity
	if add {
		found = slices.Clone(v.editor.Selection())
	}
	band, context := fixed.Around(corner, opposite), stage.EditorContext(v.View)
	var visit func([]*scene.Entity)
	visit = func(entities []*scene.Entity) {
		for _, e := range entities {
			if e.Hidden() || !e.Enabled() {
				continue
			}
			if inRubberBand(band.Moved(context.ParallaxOffset(e).Neg()), e) {
				found = append(found, e)
			}
			visit(e.Children())
		}
	}
	visit(v.editor.Scene.Roots())
	v.editor.SetSelection(found)
}

// inRubberBand says whether a rubber band selects an entity. Groups and layers are never selected, and maps and
// cameras only if they are wholly inside, since they lie behind everything else.
func inRubberBand(band fixed.Box, e *scene.Entity) bool {
	encloses := func(box fixed.Box) bool { return band.Union(box) == band }
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return !m.IsLayer() && encloses(m.Bounds())
	}
	if drawer := scene.Get[stage.Drawer](e); drawer != nil {
		if drawable := drawer.Drawable(e.Position()); drawable.Picture != nil {
			return encloses(drawable.Box) || scene.Get[*stage.Sprite](e) != nil && band.Touches(drawable.Box)
		}
	}
	return len(e.Children()) == 0 && (encloses(Extent(e)) || scene.Get[*stage.Camera](e) == nil && band.Contains(e.Position()))
}
