package render_test

import (
	"image"
	"strings"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/world/art"
	"tilewright/world/editor/worldtest"
	"tilewright/world/game/rooms"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

func TestShowTintsEachClosedRoomAsItIsPainted(t *testing.T) {
	for _, shape := range []string{"Square", "Isometric", "Hex", "Staggered"} {
		walls, inside := `"`+strings.Repeat("1", 40)+`",`, `"11`+strings.Repeat("0", 36)+`11",`
		ed := worldtest.Open(t, `{"name": "Level", "components": {"WallRooms": {"Show": true}, "Tilemap": {"Shape": "`+shape+`",
			"PlaceholderColors": ["#000000"], "BackgroundTiles": "0", "Tiles": [`+walls+strings.Repeat(inside, 5)+strings.TrimSuffix(walls, ",")+`]}}},
			{"name": "Crate", "components": {"Sprite": {"Size": [0.4, 0.4]}}}`)
		m, device := worldtest.On[*tilemap.Tilemap](ed, "Level"), cpu.New()
		ed.Scene.Find("Crate").SetPosition(m.CellCenter(image.Pt(5, 3)))
		renderer, v := render.New(device), view.Centered(m.Bounds().Center(), 16, image.Pt(700, 240))
		// seen has a letter for each of some cells: . for the art's own black, # for the crate, and a or b for tints.
		seen := func() (letters string) {
			device.Draw(renderer.Build(ed.Scene, v, render.Options{}))
			names := map[art.Pixel]string{0xFF000000: ".", 0xFFFFFFFF: "#"}
			for _, column := range []int{0, 3, 5, 20, 35} {
				x, y := v.ToScreen(m.CellCenter(image.Pt(column, 3))).Elem()
				pixel := device.Frame.Row(int(y))[int(x)]
				if names[pixel] == "" {
					names[pixel] = string(rune('a' + len(names) - 2))
				}
				letters += names[pixel]
			}
			return letters
		}
		worldtest.Equal(t, seen(), ".a#aa")
		worldtest.OK(t, m.FillRect(20, 0, 1, 7, 1, 0))
		worldtest.Equal(t, seen(), ".a#.b")
		worldtest.OK(t, ed.Game.Start())
		worldtest.OK(t, m.FillRect(25, 0, 2, 1, 0, 0)) // In another chunk than the cell looked at, and with no step run.
		worldtest.Equal(t, seen(), ".a#..")
		worldtest.OK(t, ed.Game.Stop(false))
		worldtest.Equal(t, seen(), ".a#.b")
		worldtest.Set(t, worldtest.On[*rooms.WallRooms](ed, "Level"), "Show", "false")
		worldtest.Equal(t, seen(), "..#..")
	}
}
