package paint

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// selectTool selects and moves entities. A drag from the gizmo moves the selection, and a drag from an entity moves
// that. From empty space, or from a map that is not selected, it draws a rubber band.
type selectTool struct {
	entityTool
	// pressed is the pointer as it was at the press. With Ctrl a click adds an entity to the selection or takes it out.
	// So it does with Shift, which also makes any drag a rubber band.
	pressed   Pointer
	draggedTo fixed.Vec
	arm       Arm
	// picked is the entity that a click would select, or nil.
	picked *scene.Entity
	// started is true once the pointer has gone far enough for the press not to be a click.
	started, rubberBand bool
	// keepSelection is true if a click leaves the selection as it is.
	keepSelection bool
	moving        *entityMove
}

// entityMove is a move of the selected entities that is under way.
type entityMove struct {
	entities []*scene.Entity
	starts   []fixed.Vec
	// lead is the start of the entity that snaps. The others keep their distances from it.
	lead fixed.Vec
	// snap and ctrlSnap are made before the move, since the map that they snap to may be among what moves.
	snap, ctrlSnap func(fixed.Vec) fixed.Vec
	// by is how far the entities have moved so far.
	by      fixed.Vec
	gesture *history.Gesture
}

func newSelectTool(p *Painter) handler { return &selectTool{entityTool: entityTool{p}} }

// toggles says whether a click changes one entity of the selection, and does not replace it all.
func (t *selectTool) toggles() bool { return t.pressed.Ctrl || t.pressed.Shift }

func (t *selectTool) press(at Pointer) (bool, error) {
	w, grip := t.Workspace, t.gripAt(at)
	if grip.Handle != nil {
		t.handler = newHandleTool(t.Painter, *grip.Handle, at)
		return true, nil
	}
	t.pressed, t.arm, t.keepSelection = at, grip.Arm, true
	if t.arm == XArm || t.arm == YArm || t.arm == FreeArm && !t.toggles() {
		return true, nil
	}
	drawn := t.drawnAt(at)
	t.picked = DragTarget(drawn)
	// A press inside the selection keeps it, so that a group or many entities can be dragged.
	held := t.arm == FreeArm || w.IsSelected(t.picked)
	for e := drawn; e != nil && !held; e = e.Parent() {
		held = w.IsSelected(e) && (e == drawn || !isLayer(e) && !stage.OnScreen(e))
	}
	t.rubberBand = at.Shift || !held && (t.picked == nil || isMap(t.picked))
	t.keepSelection = !t.toggles() && held && !w.SeveralSelected()
	if !t.toggles() && !t.rubberBand && (!held || isMap(w.Selected()) && !w.SeveralSelected()) {
		w.Select(t.picked)
	}
	return true, nil
}

// isLayer says whether an entity is a layer of tiles or of objects. A click inside a selected layer is not for the layer.
func isLayer(e *scene.Entity) bool { return isMap(e) || scene.Get[*mapobject.ObjectLayer](e) != nil }

// DragTarget returns the entity that moves when one is dragged. For a layer that is its map, since dragging a layer
// off its map is rarely meant.
func DragTarget(e *scene.Entity) *scene.Entity {
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return m.Map().Entity()
	}
	return e
}

func (t *selectTool) move(at Pointer) error {
	t.draggedTo = at.At
	t.started = t.started || !t.isClick(t.pressed.At, at.At)
	if !t.started || t.rubberBand {
		return nil
	}
	if t.moving == nil {
		t.moving = t.beginMove()
	}
	m := t.moving
	if m == nil {
		return nil
	}
	snap := m.snap
	if at.Ctrl {
		snap = m.ctrlSnap
	}
	by := snap(m.lead.Add(t.alongArm(at.At.Sub(t.pressed.At)))).Sub(m.lead)
	by = t.alongArm(by)
	if by == m.by {
		return nil
	}
	m.by = by
	return m.gesture.Replace(func() error {
		return t.Workspace.MoveEntities(m.entities, func(i int) fixed.Vec { return m.starts[i].Add(stage.DraggedBy(m.entities[i], by)) })
	})
}

// alongArm returns the part of a distance that lies along the arrow that is being dragged, if one is.
func (t *selectTool) alongArm(by fixed.Vec) fixed.Vec {
	switch t.arm {
	case XArm:
		by.Y = 0
	case YArm:
		by.X = 0
	}
	return by
}

// beginMove opens the undo step and notes where the selected entities are. It returns nil if nothing is selected.
func (t *selectTool) beginMove() *entityMove {
	w := t.Workspace
	if t.pressed.Ctrl && t.picked != nil && t.arm == NoArm && !slices.ContainsFunc(w.SelectedRoots(), t.picked.Within) {
		w.ToggleSelected(t.picked)
	}
	lead := w.Selected()
	if lead == nil {
		return nil
	}
	m := &entityMove{
		entities: w.SelectedRoots(), lead: lead.Position(), gesture: lead.Scene().History.Begin(w.MoveLabel(w.SelectedRoots())),
		snap: t.gridAt(lead.Parent(), Pointer{}).Snapper(lead), ctrlSnap: t.gridAt(lead.Parent(), Pointer{Ctrl: true}).Snapper(lead),
	}
	if stage.OnScreen(lead) { // It keeps to the screen's pixels, and not to the map's grid.
		m.snap = func(at fixed.Vec) fixed.Vec { return at }
		m.ctrlSnap = m.snap
	}
	for _, e := range m.entities {
		m.starts = append(m.starts, e.Position())
	}
	return m
}

func (t *selectTool) release(Pointer) error {
	switch {
	case t.started && t.rubberBand:
		t.Workspace.SelectEntitiesIn(t.pressed.At, t.draggedTo, t.toggles())
	case t.started || t.keepSelection:
	case t.toggles():
		t.Workspace.ToggleSelected(t.picked)
	default:
		t.Workspace.Select(t.picked)
	}
	return nil
}

func (t *selectTool) cancel() {
	if t.moving == nil {
		return
	}
	t.moving.gesture.Cancel()
	for i, e := range t.moving.entities {
		if e.Alive() {
			e.SetPosition(t.moving.starts[i]) // During play there is no step to take back.
		}
	}
}

// rightClick removes the point under the pointer from the selected object.
func (t *selectTool) rightClick(at Pointer) error {
	if handle := t.gripAt(at).Handle; handle != nil && handle.Kind == mapobject.MovePoint {
		return handle.RemovePoint(t.Workspace.Selected())
	}
	return nil
}

func (t *selectTool) sketch(at Pointer) Sketch {
	sketch := Sketch{Gizmo: true}
	if t.dragging {
		sketch.Grip.Arm = t.arm
		if t.started && t.rubberBand {
			sketch.Band = new(fixed.Around(t.pressed.At, t.draggedTo))
		}
		return sketch
	}
	sketch.Grip = t.gripAt(at)
	if sketch.Grip.Handle != nil {
		sketch.Hint = handleHints[sketch.Grip.Handle.Kind]
	} else if sketch.Grip.Arm == NoArm {
		if under := t.drawnAt(at); under != t.Workspace.Selected() && !isMap(under) {
			sketch.Target = under
		}
	}
	return sketch
}
