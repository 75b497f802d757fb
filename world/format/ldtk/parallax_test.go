package ldtk_test

import (
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapobject"
	"tilewright/world/tilemap"
)

// From the level's middle, LDtk draws a scaled layer at its offset plus half the level times its factor.
func TestParallaxScalesALayerButNotItsOffset(t *testing.T) {
	ed := Must(editor.New(t.TempDir()))
	OK(t, ed.Open(Write(t, ed.Scene.Dir, "game.ldtk", `{"jsonVersion": "1.5.3",
		"defs": {"layers": [{"uid": 1, "parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "parallaxScaling": true}]},
		"levels": [{"identifier": "One", "pxWid": 64, "pxHei": 64, "layerInstances": [
			{"__identifier": "Sky", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 8, "__cWid": 8, "__cHei": 8, "__pxTotalOffsetX": 8, "__pxTotalOffsetY": 16}]}]}`)))
	sky := On[*tilemap.Tilemap](ed, "Sky")
	Equal(t, sky.Entity().Position(), fixed.V(3, -3))
	Equal(t, sky.TileSize, fixed.Half)
}

func TestParallaxScalesEntities(t *testing.T) {
	ed := Must(editor.New(t.TempDir()))
	OK(t, ed.Open(Write(t, ed.Scene.Dir, "game.ldtk", `{"jsonVersion": "1.5.3",
		"defs": {"layers": [{"uid": 1, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true}]},
		"levels": [{"identifier": "One", "pxWid": 64, "pxHei": 64, "layerInstances": [
			{"__identifier": "Far", "__type": "Entities", "layerDefUid": 1, "__gridSize": 16, "__cWid": 4, "__cHei": 4,
				"entityInstances": [{"__identifier": "Cloud", "px": [32, 0], "width": 32, "height": 32}]}]}]}`)))
	box := fixed.Around(On[*mapobject.MapObject](ed, "Cloud").Outline()...)
	Equal(t, box, fixed.Around(fixed.V(2, -1), fixed.V(3, -2)))
}
