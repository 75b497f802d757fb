package shell

import (
	"testing"
	"time"

	"tilewright/world/art"
)

func TestAnimateTilesPlaysWithNoInputAndThenRests(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {
		"PlaceholderColors": ["#FF0000", "#0000FF"], "PlaceholderGrid": false, "AnimatedTiles": "0-1 @5", "Tiles": ["00", "00"]}}}]}`)
	at := u.cell(0, 0)
	u.click("View", "Animate Tiles")
	u.moveTo(u.cell(1, 1))
	frames := func() int { return running.frames }
	before := inEditor(frames)
	time.Sleep(3 * time.Second) // The loop comes to rest, having drawn a few frames for tooltips.
	if drawn := inEditor(frames) - before; drawn < 12 || drawn > 40 {
		t.Errorf("15 changes took %d frames", drawn)
	}
	seen := map[art.Pixel]bool{}
	for deadline := time.Now().Add(5 * time.Second); len(seen) < 2 && time.Now().Before(deadline); {
		seen[u.pixel(at)] = true
	}
	if !seen[0xFFFF0000] || !seen[0xFF0000FF] {
		t.Errorf("the cell showed %v", seen)
	}
	u.click("View", "Animate Tiles")
	assertEqual(u, "a frame being due", true, func() bool { return running.tilesChange.IsZero() })
}
