package tilemap_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/movers"
)

func TestRenumberingReachesWhatUsesTheMapAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.png", "b.png", "c.png"} {
		wt.Image(t, dir, name, 64, 64)
	}
	const tilemap = `"components": {"Tilemap": {` + threeSets + `, "AnimatedTiles": "0-1 @2, 100-103 @6", "Tiles": ["00", "00"]}}`
	ed := wt.OpenIn(t, dir, `{"name": "Sea", `+tilemap+`}, {"name": "Lake", "position": [10, 0], `+tilemap+`},
		{"name": "Ship", "position": [1, -1], "components": {"Vehicle": {"Tiles": "101"}}},
		{"name": "Canoe", "position": [11, -1], "components": {"Vehicle": {"Tiles": "101"}}}`)
	lists := func() []string {
		return []string{wt.On[*movers.Vehicle](ed, "Ship").Tiles.String(), wt.On[*movers.Vehicle](ed, "Canoe").Tiles.String(), ed.Tilemap().AnimatedTiles.String()}
	}
	before := wt.Text(ed.Scene)
	wt.Set(t, ed.Tilemap(), "Rows", "26")
	wt.Equal(t, lists(), []string{"201", "101", "0-1 @2, 200-203 @6"})
	wt.Set(t, ed.Tilemap(), "MoreTilesets", `["c.png 2x2"]`)
	wt.Equal(t, lists(), []string{"", "101", "0-1 @2"})
	ed.Undo()
	ed.Undo()
	wt.Equal(t, wt.Text(ed.Scene), before)
}
