package shell

import (
	"tilewright/palette"
	"tilewright/ui/keymap"
	"tilewright/world/tile"
)

func (s *Shell) addPainting() {
	palette.AddActions(s.Context)
	v, onMap := s.Editor.SceneView, func() bool { return s.Editor.Tilemap() != nil }
	s.Actions.Add("Painting",
		keymap.Action{Name: "Pin or Unpin a Piece", Help: "Keeps the autotile under the pointer as it looks, whatever is painted round it.", Keys: keys("P"), Enabled: onMap, Run: func() error { return s.pin(tile.None) }},
		keymap.Action{Name: "Pin the Brush's Tile", Help: "Makes the autotile under the pointer show the brush's tile.", Keys: keys("Shift+P"), Enabled: onMap, Run: func() error { return s.pin(v.Tile()) }},
	)
	s.addToMenu("Art", func() {
		s.items("Select", "Brush", "Rectangle", "Fill", "Line", "Smart Brush", "", "Turn Clockwise", "Turn Back", "Flip Left to Right", "Flip Upside Down")
	})
}
