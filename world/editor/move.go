package editor

import (
	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// Handle is the part of an entity that a drag took hold of.
type Handle uint8

// The handles.
const (
	NoHandle Handle = iota
	FreeHandle
	XHandle
	YHandle
)

// move is a drag of the Select tool.
type move struct {
	entity      *scene.Entity
	handle      Handle
	grip, start fixed.Vec
	gesture     *scene.Gesture
	underWay    bool
}

func (m *move) cancel() {
	m.gesture.Cancel()
	if m.entity.Alive() {
		m.entity.SetPosition(m.start) // During play there is no step to take back.
	}
}

// PressSelect starts a drag of the Select tool. On one of the selection's handles it takes hold of
// that; with NoHandle it selects whatever is drawn at the point, or nothing.
func (v *SceneView) PressSelect(at fixed.Vec, handle Handle) {
	if handle == NoHandle {
		// A click inside the selection keeps it, so that a group or a whole map can be dragged.
		picked := stage.LensOf(v.View).Pick(v.editor.Scene, at)
		if selected := v.editor.Selected(); !picked.Within(selected) || scene.Get[*tilemap.Tilemap](selected) != nil {
			v.editor.Select(movedWith(picked))
		}
		handle = FreeHandle
	}
	if e := v.editor.Selected(); e != nil {
		v.moving = &move{entity: e, handle: handle, grip: at, start: e.Position(), gesture: e.Scene().Begin("Move " + e.Name())}
	}
}

// movedWith is the map that a layer belongs to: dragging a layer off its map is rarely meant.
func movedWith(e *scene.Entity) *scene.Entity {
	if m := scene.Get[*tilemap.Tilemap](e); m != nil {
		return m.Map().Entity()
	}
	return e
}

// Moving says whether the Select tool has hold of something.
func (v *SceneView) Moving() bool { return v.moving != nil }

// DragSelect moves what the Select tool holds, by whole pixels of the art or, with snap, to half units.
func (v *SceneView) DragSelect(at fixed.Vec, snap bool) error {
	m := v.moving
	if m == nil || !m.entity.Alive() {
		return nil
	}
	moved := at.Sub(m.grip)
	const slackPixels = 3 // A click is not a move.
	if m.underWay = m.underWay || max(moved.X.Abs(), moved.Y.Abs()).Float()*v.View.Scale > slackPixels; !m.underWay {
		return nil
	}
	unit := max(fixed.FromFloat(1/v.pixelsPerUnit()), 1)
	shift := func(start, by fixed.Num) fixed.Num {
		if snap {
			return nearestHalf(start + by)
		}
		return start + unit*fixed.Num(fixed.FloorDiv(by+unit/2, unit))
	}
	to := m.start
	if m.handle != YHandle {
		to.X = shift(to.X, moved.X)
	}
	if m.handle != XHandle {
		to.Y = shift(to.Y, moved.Y)
	}
	if to == m.entity.Position() {
		return nil
	}
	return m.gesture.Replace(func() error { return Place(m.entity, to) })
}

func nearestHalf(n fixed.Num) fixed.Num {
	return fixed.Half * fixed.Num(fixed.FloorDiv(n+fixed.Half/2, fixed.Half))
}

// Place moves an entity as a user does: maps that line up with others settle onto their corners.
func Place(e *scene.Entity, position fixed.Vec) error {
	return e.Scene().Do("Move "+e.Name(), func() error {
		e.SetPosition(position)
		tilemap.SettleAll(e.Scene())
		return nil
	})
}
