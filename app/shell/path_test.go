package shell

import (
	"image"
	"testing"

	"tilewright/world/art"
)

func TestTheSceneViewShowsASelectedMoversPath(t *testing.T) {
	u := openScene(t, `{"entities": [
		{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#000000", "#808080"], "BackgroundTiles": "0",
			"Tiles": ["0001000", "0001000", "0000000", "0000000"]}}},
		{"name": "Guard", "position": [0.5, -0.5], "components": {"GridPatrol": {"Points": ["6 0"]}}}]}`)
	const floor art.Pixel = 0xFF000000
	gap, aside := u.cell(3, 2), u.cell(3, 3)
	clear := func(at image.Point) bool { return u.pixel(at) == floor }
	u.eventually("bare floor in the gap", func() bool { return clear(gap) })
	u.click("row Guard")
	u.eventually("the path through the gap, and not beside it", func() bool { return !clear(gap) && clear(aside) })
}
