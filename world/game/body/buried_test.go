package body_test

import (
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
)

func TestABodyInsideAWallIsExplained(t *testing.T) {
	for fields, want := range map[string]string{
		`"Solid": true`:            "Hero starts inside a wall of Level, so it is moved out. If that is meant to be ground to walk on, untick",
		`"Collision": "Tileset"`:   "Passable",
		`"Solid": false`:           "",
		`"BackgroundTiles": "0-3"`: "",
	} {
		dir := t.TempDir()
		wt.Image(t, dir, "land.png", 16, 16)
		wt.Write(t, dir, "land.tileset.json", `{"columns": 1, "rows": 1, "tiles": {"0": {"collision": "Block"}}}`)
		ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Tiles": ["000", "000"], `+fields+`}}},
			{"name": "Hero", "position": [1.5, -0.5], "components": {"Collider": {}, "Body": {}}}`)
		if got := body.Buried(ed.Scene); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("with %s: %q", fields, got)
		}
	}
}
