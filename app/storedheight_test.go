package app

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
)

func TestHeightsTileNamesAndFormerPiecesOpenWhole(t *testing.T) {
	m := wt.On[*tilemap.Tilemap](openStored(t, "format1d/height", "level.scene.json"), "Level")
	left, right := image.Pt(0, 0), image.Pt(1, 0)
	wt.Equal(t, []relief.Cell{m.Heights.Of(left), m.Heights.Of(right)}, []relief.Cell{{Height: 3}, {Ramp: relief.UpLeft}})
	wt.Equal(t, m.StepHeight, fixed.One/4)
	wt.Equal(t, m.MaxStep, 2)
	wt.Equal(t, m.SideColor.String(), "#A8794E")
	wt.Equal(t, []string{m.NameAt(left), m.NameAt(right)}, []string{"Grass", "Deep water"})
	wt.Equal(t, m.ShownTile(right), 0)
}
