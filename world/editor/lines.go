package editor

import (
	"image"

	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/scene"
)

var lineMembers = []*field.Member{
	field.Method("PaintLine(fromX, fromY, toX, toY)", "Lays a line along the row first: the selected Conveyor's belts, the Line Tiles, or else the brush's tile. The map grows any way that it must."),
	field.Method("DrawBelts", "Whether the Line tool lays belts on an entity that has a Tilemap as well as a Conveyor."),
}

// Conveyor is the selected conveyor, if it has a map that belts can be drawn on.
func (v *SceneView) Conveyor() *conveyor.Conveyor {
	if c := scene.Get[*conveyor.Conveyor](v.editor.Selected()); c != nil && c.Tilemap() != nil && line.Follows(c.Tilemap()) {
		return c
	}
	return nil
}

// PointerFor returns a Pointer with the map, and for the Line tool the conveyor, that a tool would work on. Its Map is
// nil if there is none.
func (v *SceneView) PointerFor(tool paint.Tool) paint.Pointer {
	switch m, c := v.editor.Tilemap(), v.Conveyor(); {
	case !tool.OnCells():
		return paint.Pointer{}
	case tool == paint.Line && c != nil && (v.DrawBelts || m == nil):
		return paint.Pointer{Map: c.Tilemap(), Belts: c}
	default:
		return paint.Pointer{Map: m}
	}
}

// PaintLine lays a line as the Line tool does.
func (v *SceneView) PaintLine(fromX, fromY, toX, toY int) error {
	at := v.PointerFor(paint.Line)
	if at.Map == nil {
		return errNoTilemap
	}
	return v.Painter.PaintLine(at, line.Drag{From: image.Pt(fromX, fromY), To: image.Pt(toX, toY)})
}
