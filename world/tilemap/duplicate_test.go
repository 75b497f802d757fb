package tilemap_test

import (
	"image"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

func TestADuplicateHasTheSameCellsAndThenItsOwn(t *testing.T) {
	row := strings.Repeat(".", 1100) + "À" + strings.Repeat(".", 40)
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["01", "`+row+`"], "Turns": ["1"]}}, "children": [{"name": "Top", "components": {"Tilemap": {"Tiles": [".2"]}}}]}`)
	level := wt.On[*tilemap.Tilemap](ed, "Level")
	wt.Equal(t, level.Tiles()[1], row)
	wt.Must(level.Grow(image.Rect(-3, -1, 1, 1)))
	copied := scene.Get[*tilemap.Tilemap](wt.Must(level.Entity().Duplicate()))
	for i, layer := range level.Layers() {
		wt.Equal(t, copied.Layers()[i].Tiles(), layer.Tiles())
		wt.Equal(t, copied.Layers()[i].Turns(), layer.Turns())
	}
	wt.OK(t, copied.SetTile(image.Pt(3, 1), 7, tile.AsDrawn))
	wt.OK(t, level.SetTile(image.Pt(4, 1), 8, tile.AsDrawn))
	wt.Equal(t, []string{level.Tiles()[1][:5], copied.Tiles()[1][:5]}, []string{"...08", "...71"})
}
