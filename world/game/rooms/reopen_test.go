package rooms_test

import (
	"image"
	"testing"

	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rooms"
	"tilewright/world/tile"
)

func reopened(t *testing.T, ed *editor.Editor) *editor.Editor {
	OK(t, ed.Save(""))
	again := Must(editor.New(ed.Scene.Dir))
	OK(t, again.Open(field.Path(ed.Path())))
	return again
}

func TestGrowthOutsidePlayDoesNotReachAGame(t *testing.T) {
	ed, m, _ := level(t, hall, ``, `, {"name": "Off", "enabled": false, "components": {"WallRooms": {}}}`)
	OK(t, ed.Scene.Find("Off").SetParent(m.Entity()))
	ed.Select(m.Entity())
	OK(t, ed.Art.ResizeMap(11, 8, editor.Anchor(4)))
	again := reopened(t, ed)
	OK(t, ed.Game.Start())
	OK(t, again.Game.Start())
	Equal(t, ed.Game.Hash(), again.Game.Hash())
}

func TestTintsOutsidePlayDependOnlyOnTheWalls(t *testing.T) {
	tints := func(w *rooms.WallRooms) []tile.Cell {
		row := make([]tile.Cell, 7)
		w.Tints(image.Rect(0, 0, 7, 4)).Cells.ReadRow(1, row)
		return row
	}
	ed, m, w := level(t, hall, `"Show": true`, "")
	tints(w)
	Equal(t, summary(w), "1:10")
	OK(t, m.FillRect(2, 1, 1, 2, wall, 0))
	Equal(t, tints(w), tints(On[*rooms.WallRooms](reopened(t, ed), "Level")))
	Equal(t, summary(w), "1:6 2:2")
}
