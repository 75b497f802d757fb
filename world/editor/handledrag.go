package editor

import (
	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// ObjectHandles returns the selected Map Object and its handles, if it alone is selected and the pointer is not
// painting. room is the space that a handle needs, in screen pixels.
func (v *SceneView) ObjectHandles(room float64) (*mapobject.MapObject, []mapobject.Handle) {
	o := scene.Get[*mapobject.MapObject](v.editor.Selected())
	if o == nil || v.editor.SeveralSelected() || v.Painting() != nil {
		return nil, nil
	}
	return o, o.Handles(fixed.FromFloat(room / v.View.Scale))
}

// HandleDrag is a drag of an object's handle. It is one undo step, and ends as any drag of the Select tool does.
type HandleDrag struct {
	view   *SceneView
	drag   *entityDrag
	object *mapobject.HandleDrag
	// offset is from the pointer to the middle of the handle.
	offset fixed.Vec
	// last is what was asked of the object last, so that a pointer at rest makes no more edits.
	last *dragState
}

type dragState struct {
	to   fixed.Vec
	even bool
}

// PressHandle starts dragging one of the ObjectHandles, with the pointer at a point.
func (v *SceneView) PressHandle(o *mapobject.MapObject, handle mapobject.Handle, at fixed.Vec) *HandleDrag {
	verb := [...]string{mapobject.Resize: "Resize ", mapobject.MovePoint: "Reshape ", mapobject.AddPoint: "Reshape ", mapobject.Rotate: "Rotate "}[handle.Kind]
	e := o.Entity()
	v.drag = &entityDrag{
		entities: []*scene.Entity{e}, starts: []fixed.Vec{e.Position()}, gesture: e.Scene().History.Begin(verb + e.Name()), pressedAt: at, keepSelection: true,
	}
	return &HandleDrag{v, v.drag, o.StartDrag(handle), handle.At.Sub(at), nil}
}

// Drag follows the pointer. With snap the handle goes to half units. For even, see mapobject.HandleDrag.To.
func (r *HandleDrag) Drag(at fixed.Vec, snap, even bool) error {
	m, e := r.drag, r.drag.entities[0]
	if !e.Alive() {
		return nil
	}
	if r.view.drag != m { // Esc has cancelled the drag. During play there was no undo step to take back.
		if m.started && e.Scene().Recording() {
			m.started = false
			return m.gesture.Add(func() error { r.object.Reset(); return nil })
		}
		return nil
	}
	const slackPixels = 2 // A click that wobbles this little is not a drag.
	m.started = m.started || at.Sub(m.pressedAt).Longest().Float()*r.view.View.Scale > slackPixels
	if !m.started {
		return nil
	}
	at = at.Add(r.offset)
	if snap {
		at = fixed.Vec{X: nearestHalf(at.X), Y: nearestHalf(at.Y)}
	}
	if r.last != nil && *r.last == (dragState{at, even}) {
		return nil
	}
	r.last = &dragState{at, even}
	return m.gesture.Replace(func() error { r.object.To(at, even); return nil })
}
