package app

import (
	"image"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/combat"
	"tilewright/world/game/conflict"
	"tilewright/world/tilemap"
)

func TestStoredConflictsStillTakeTheirSide(t *testing.T) {
	ed := openStored(t, "format1d/merge", "conflicts.scene.json")
	for _, c := range conflict.All(ed.Scene) {
		wt.OK(t, c.TakeTheirs())
	}
	wt.Equal(t, wt.On[*tilemap.Tilemap](ed, "Level").GetTile(image.Pt(1, 0)), 2)
	wt.Equal(t, wt.On[*combat.Health](ed, "Hero").Max, 8)
	wt.Equal(t, []bool{ed.Scene.Find("Key") != nil, ed.Scene.Find("Door") != nil}, []bool{true, false})
}
