package app

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/tilemap"
)

// The map has objects for its entities, a dual grid, RPG Maker pieces and shapes for its Solid layer.
func TestATiledMapForEnginesOpensAsItsScene(t *testing.T) {
	fromMap, fromScene := openStored(t, "format1d/tiled", "level.tmx"), openStored(t, "format1d/tiled", "level.scene.json")
	level := wt.On[*tilemap.Tilemap](fromMap, "Level")
	wt.Equal(t, level.Tiles(), wt.On[*tilemap.Tilemap](fromScene, "Level").Tiles())
	wt.Equal(t, level.Solid, true)
	wt.Equal(t, fromMap.Scene.Count(), fromScene.Scene.Count())
	wt.Equal(t, fromMap.Scene.Find("Ann").Position(), fromScene.Scene.Find("Ann").Position())
	wt.Equal(t, wt.On[*body.Collider](fromMap, "Ann").Shape, body.Circle)
	wt.Equal(t, wt.On[*body.Collider](fromMap, "Exit").Message, "win")
}
