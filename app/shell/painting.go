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
	// Delete takes the selected cells before it takes their map.
	entities, cells := *s.Actions.Named("Delete"), s.Actions.Named("Delete Cells")
	s.Actions.Named("Delete").Run = func() error {
		if cells.IsEnabled() {
			return cells.Run()
		}
		return entities.Run()
	}
	s.addToMenu("Edit", func() {
		menu("Select Cells", func() {
			s.items("Box Select", "Wand", "Same Tile", "All Layers", "", "Select All Cells", "Select No Cells", "Invert Selection", "", "Use as Stamp", "Delete Cells")
		})
	})
	s.addToMenu("Art", func() {
		menu("Tool", func() {
			s.items("Select", "Brush", "Rectangle", "Ellipse", "Fill", "Line", "", "Box Select", "Wand", "Same Tile")
		})
		menu("Brush", func() {
			s.items("Smart Brush", "Random", "Scatter", "Paint a Prefab…", "Terrain Corners", "", "Larger Brush", "Smaller Brush", "Round Brush", "Outline Only", "",
				"Turn Clockwise", "Turn Back", "Flip Left to Right", "Flip Upside Down")
		})
		menu("Mirror", func() {
			s.items("Mirror Left and Right", "Mirror Up and Down", "Mirror Flips Tiles", "Center the Mirrors")
		})
		menu("Layer", func() { s.items("Lock Layer", "More Opaque", "Less Opaque", "", "Next Layer", "Previous Layer") })
	})
}
