package tilemap_test

import (
	"bytes"
	"image/png"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tile"
)

func TestATurnedHexagonStillCoversItsCell(t *testing.T) {
	for _, axis := range []string{"Rows", "Columns"} {
		ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Shape": "Hex", "StaggerAxis": "`+axis+`"}}}`)
		hexagon, _ := ed.Tilemap().Appearance().Picture(tile.Of(0, tile.AsDrawn))
		var data bytes.Buffer
		wt.OK(t, png.Encode(&data, hexagon))
		wt.Must(ed.Tilemap().Tilesets().Add(wt.Write(t, ed.Scene.Dir, "hex.png", data.String()), 1, 1))
		for turn := tile.Turn(8); turn < tile.TurnCount; turn++ {
			face, left := ed.Tilemap().Appearance().Picture(tile.Of(0, turn))
			wt.Equal(t, left, tile.AsDrawn)
			for i, pixel := range hexagon.Pix {
				if pixel != 0 && face.Pix[i] == 0 {
					t.Fatalf("%s, %v: pixel %d is bare", axis, turn, i)
				}
			}
		}
	}
}
