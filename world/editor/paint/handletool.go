package paint

import (
	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

var handleHints = [...]string{
	mapobject.Resize:    "Drag to resize. Shift keeps the proportions.",
	mapobject.MovePoint: "Drag to move the point. Right-click removes it.",
	mapobject.AddPoint:  "Drag to add a point.",
	mapobject.Rotate:    "Drag to rotate. Shift goes in steps of 15°.",
}

var handleVerbs = [...]string{mapobject.Resize: "Resize", mapobject.MovePoint: "Reshape", mapobject.AddPoint: "Reshape", mapobject.Rotate: "Rotate"}

// handleTool drags one of the selected object's handles, as one undo step. It is not in the list of tools: it stands in
// for the Select tool during the drag.
type handleTool struct {
	entityTool
	entity    *scene.Entity
	handle    mapobject.Handle
	drag      mapobject.HandleDrag
	gesture   *history.Gesture
	pressedAt fixed.Vec
	// last is what was asked of the object last, so that a pointer at rest makes no more edits. It is nil at first.
	last *handleMove
}

type handleMove struct {
	to        fixed.Vec
	constrain bool
}

func newHandleTool(p *Painter, handle mapobject.Handle, at Pointer) handler {
	e := p.Workspace.Selected()
	return &handleTool{
		entityTool: entityTool{p}, entity: e, handle: handle, pressedAt: at.At,
		drag: handle.StartDrag(e), gesture: e.Scene().History.Begin(handleVerbs[handle.Kind] + " " + e.Name()),
	}
}

func (*handleTool) press(Pointer) (bool, error) { return true, nil }

func (t *handleTool) move(at Pointer) error {
	if !t.entity.Alive() || t.last == nil && t.isClick(t.pressedAt, at.At) {
		return nil
	}
	next := handleMove{t.handle.Snapped(t.gridAt(t.entity.Parent(), at), t.handle.At.Add(at.At.Sub(t.pressedAt))), at.Shift}
	if t.last != nil && *t.last == next {
		return nil
	}
	t.last = &next
	return t.gesture.Replace(func() error { return t.drag.To(next.to, next.constrain) })
}

func (t *handleTool) cancel() {
	t.gesture.Cancel()
	if t.last != nil && t.entity.Alive() && t.entity.Scene().Recording() { // During play there is no step to take back.
		_ = t.gesture.Add(t.drag.Reset) // What was there before cannot be refused.
	}
}

func (*handleTool) sketch(Pointer) Sketch { return Sketch{Gizmo: true} }
