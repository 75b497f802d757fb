package editor_test

import (
	"image"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/stage/view"
)

func TestNewEntitiesLineUpWithTheMap(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": ["......", "......", "......", "......"]}}}`)
	for _, test := range []struct {
		component    string
		middle, want fixed.Vec
	}{
		{"Sprite", fixed.V(1.1, -2.9), fixed.V(1.5, -2.5)},
		{"Camera", fixed.V(1.1, -2.9), fixed.V(3, -2)},
		{"Sprite", fixed.V(20.2, 3.7), fixed.V(20, 4)},
	} {
		ed.SceneView.View = view.Centered(test.middle, 16, image.Pt(640, 360))
		wt.Equal(t, wt.Must(ed.Create.With(test.component, nil)).Position(), test.want)
	}
}
