package paint

import (
	"tilewright/physics/fixed"
	"tilewright/world/game/mapobject"
	"tilewright/world/stage"
)

// Arm is a part of the gizmo that moves the selection: its middle, or the arrow for one axis.
type Arm uint8

// The arms.
const (
	NoArm Arm = iota
	FreeArm
	XArm
	YArm
)

// ArmLength is the length of the gizmo's arrows, and gripReach is how near to an arm or a handle the pointer must be to
// take it. Both are in the pixels of a screen at 100%.
const (
	ArmLength = 60
	gripReach = 8
)

// Grip is what the Select tool can take the selection by: an arm of the gizmo, or a handle of the selected object.
type Grip struct {
	Arm    Arm
	Handle *mapobject.Handle
}

// Handles returns the handles of the selected object, if it alone is selected.
func (p *Painter) Handles() []mapobject.Handle {
	if p.Workspace.Selected() == nil || p.Workspace.SeveralSelected() {
		return nil
	}
	return mapobject.HandlesOf(p.Workspace.Selected(), p.screenPixels(gripReach))
}

// gripAt returns the nearest handle that is within reach of the pointer, or else the arm under it.
func (p *Painter) gripAt(at Pointer) (grip Grip) {
	selected := p.Workspace.Selected()
	if selected == nil {
		return grip
	}
	point, reach := at.At.Sub(p.parallaxOf(selected)).Sub(stage.GizmoOffset(selected)), p.screenPixels(gripReach)
	least, toMiddle := reach, mapobject.Middle(selected).Sub(point).Longest()
	for _, handle := range p.Handles() {
		// The corners of a small object reach all of it. Its middle is kept free, for moving it.
		if gap := handle.At.Sub(point).Longest(); gap < least && (handle.Kind != mapobject.Resize || gap <= toMiddle) {
			least, grip.Handle = gap, &handle
		}
	}
	if grip.Handle == nil {
		grip.Arm = armAt(point.Sub(selected.Position()), reach, p.screenPixels(ArmLength))
	}
	return grip
}

// armAt returns the arm at some distance from the gizmo's middle.
func armAt(from fixed.Vec, reach, length fixed.Num) Arm {
	switch {
	case from.Longest() <= reach:
		return FreeArm
	case from.Y.Abs() <= reach && from.X > 0 && from.X <= length:
		return XArm
	case from.X.Abs() <= reach && from.Y > 0 && from.Y <= length:
		return YArm
	}
	return NoArm
}
