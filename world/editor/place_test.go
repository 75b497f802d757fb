package editor_test

import (
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapobject"
)

func TestADraggedBoardStaysOnItsLevelsCorners(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"TileSize": 2, "Tiles": ["0"]}}},
		{"name": "Board", "position": [4, 0], "components": {"Tilemap": {"LinesUpWith": "Level", "Tiles": ["1"]}}}`)
	view, board := ed.SceneView, ed.Scene.Find("Board")
	view.SetTool(paint.Select)
	ed.Objects.SetSnap(mapobject.SnapToPixel)
	wt.Drag(t, ed, paint.Pointer{}, fixed.V(5, -1))
	wt.Drag(t, ed, paint.Pointer{}, fixed.V(5, -1), fixed.V(6.4, -1), fixed.V(8.6, -2.7))
	wt.Equal(t, ed.Selected() == board, true)
	wt.Equal(t, board.Position(), fixed.V(8, -2))
	ed.Undo()
	wt.Equal(t, board.Position(), fixed.V(4, 0))
	wt.Equal(t, ed.Modified(), false)
}
