package tilemap_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
)

func TestAMapStaysLinedUpWhenItsGuidesCellsChange(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {}}},
		{"name": "Board", "position": [4, -1], "components": {"Tilemap": {"LinesUpWith": "Level"}}}`)
	wt.Set(t, ed.Tilemap(), "TileSize", "3")
	wt.Near(t, ed.Scene.Find("Board").Position(), 3, 0, 0)
	ed.Undo()
	wt.Near(t, ed.Scene.Find("Board").Position(), 4, -1, 0)
}
