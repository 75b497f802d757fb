package shell

import (
	"tilewright/palette"
	"tilewright/ui/keymap"
	"tilewright/ui/sceneview"
	"tilewright/world/tile"
)

func (s *Shell) addPainting() {
	palette.AddActions(s.Context)
	tiles := palette.New()
	s.view.Palette, s.view.BrushBar = tiles.Draw, tiles.Bar
	s.addClearView()
	s.Actions.Add("View", keymap.Action{
		Name: sceneview.FadeAction, Help: "Fades the layers that are not being painted. Turn it off to see the map as it is.", Keys: []string{"Shift+H"},
		Checked: func() bool { return !s.view.Unfaded }, Run: keymap.Do(func() { s.view.Unfaded = !s.view.Unfaded }),
	})
	v, onMap := s.Editor.SceneView, func() bool { return s.Editor.Tilemap() != nil }
	s.Actions.Add("Painting",
		keymap.Action{Name: "Pin or Unpin a Piece", Help: "Keeps the autotile under the pointer as it looks, whatever is painted round it.", Keys: []string{"P"}, Enabled: onMap, Run: func() error { return s.pin(tile.None) }},
		keymap.Action{Name: "Pin the Brush's Tile", Help: "Makes the autotile under the pointer show the brush's tile.", Keys: []string{"Shift+P"}, Enabled: onMap, Run: func() error { return s.pin(v.Tile()) }},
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
}
