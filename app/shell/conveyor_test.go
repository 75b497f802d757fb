package shell

import "testing"

func TestTheSceneViewShadesABackedUpBelt(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {
		"Tilemap": {"PlaceholderColors": ["#000000"], "Tiles": ["000000", "000000", "000000"]},
		"Conveyor": {"ShowBelts": false, "ItemColor": "#000000", "Belts": ["4 1 right", "5 1 right"], "Items": ["5 1 Box"]}}}]}`)
	u.open("level.scene.json")
	red := func(x int) bool { pixel := u.pixel(u.cell(x, 1)); return pixel>>16&255 > pixel&255+20 }
	if red(5) {
		t.Fatal("shaded before play")
	}
	u.click("Play", "Scene")
	u.waitUntilIdle()
	if !red(5) || red(4) {
		t.Errorf("the full cell is shaded: %v; the empty one: %v", red(5), red(4))
	}
}
