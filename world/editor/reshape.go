package editor

import (
	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// ObjectHandles gives the selected Map Object and its handles, if it is selected alone and the pointer does not paint.
// Room is what a handle needs, in screen pixels.
func (v *SceneView) ObjectHandles(room float64) (*mapobject.MapObject, []mapobject.Handle) {
	o := scene.Get[*mapobject.MapObject](v.editor.Selected())
	if o == nil || v.editor.SeveralSelected() || v.Painting() != nil {
		return nil, nil
	}
	return o, o.Handles(fixed.FromFloat(room / v.View.Scale))
}

// HandleDrag is a drag of an object's handle. It is one undo step, and ends as any drag of the Select tool does.
type HandleDrag struct {
	view *SceneView
	drag *entityDrag
	pull *mapobject.HandleDrag
	// offset is from the pointer to the handle, which it need not have hit in the middle.
	offset fixed.Vec
	last   *dragState
}

type dragState struct {
	to   fixed.Vec
	even bool
}

// PressHandle takes hold of one of Grips, with the pointer at a point.
func (v *SceneView) PressHandle(o *mapobject.MapObject, grip mapobject.Handle, at fixed.Vec) *HandleDrag {
	verb := [...]string{mapobject.Resize: "Resize ", mapobject.MovePoint: "Reshape ", mapobject.AddPoint: "Reshape ", mapobject.Rotate: "Rotate "}[grip.Kind]
	e := o.Entity()
	v.drag = &entityDrag{
		entities: []*scene.Entity{e}, starts: []fixed.Vec{e.Position()}, gesture: e.Scene().History.Begin(verb + e.Name()), pressedAt: at, keepSelection: true,
	}
	return &HandleDrag{v, v.drag, o.StartDrag(grip), grip.At.Sub(at), nil}
}

// Drag follows the pointer. With snap the handle goes to half units. For even, see Pull.To.
func (r *HandleDrag) Drag(at fixed.Vec, snap, even bool) error {
	m, e := r.drag, r.drag.entities[0]
	if !e.Alive() {
		return nil
	}
	if r.view.drag != m { // Let go with Esc. During play there was no step to take back.
		if m.started && e.Scene().Recording() {
			m.started = false
			return m.gesture.Add(func() error { r.pull.Reset(); return nil })
		}
		return nil
	}
	const slackPixels = 2 // A click is not a pull.
	if m.started = m.started || at.Sub(m.pressedAt).Longest().Float()*r.view.View.Scale > slackPixels; !m.started {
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
	return m.gesture.Replace(func() error { r.pull.To(at, even); return nil })
}
