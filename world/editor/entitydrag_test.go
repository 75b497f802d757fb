package editor_test

import (
	"errors"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
)

func TestADraggedBoardStaysOnItsLevelsCorners(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"TileSize": 2, "Tiles": ["0"]}}},
		{"name": "Board", "position": [4, 0], "components": {"Tilemap": {"LinesUpWith": "Level", "Tiles": ["1"]}}}`)
	view, board := ed.SceneView, ed.Scene.Find("Board")
	view.PressSelect(fixed.V(5, -1), editor.NoHandle, editor.ClickReplaces)
	view.ReleaseSelect()
	view.PressSelect(fixed.V(5, -1), editor.NoHandle, editor.ClickReplaces)
	wt.OK(t, errors.Join(view.DragSelect(fixed.V(6.4, -1), false), view.DragSelect(fixed.V(8.6, -2.7), false)))
	wt.Equal(t, ed.Selected() == board, true)
	wt.Equal(t, board.Position(), fixed.V(8, -2))
	ed.Undo()
	wt.Equal(t, board.Position(), fixed.V(4, 0))
	wt.Equal(t, ed.Modified(), false)
}
