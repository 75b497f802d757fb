package shell

import (
	"errors"
	"fmt"

	"tilewright/palette"
	"tilewright/ui/keymap"
	"tilewright/ui/sceneview"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
)

func (s *Shell) addPainting() {
	palette.AddActions(s.Context)
	s.view.Palette, s.view.BrushBar = s.tiles.Draw, s.tiles.Bar
	s.addPanelHider()
	s.Actions.Add("View", keymap.Action{
		Name: sceneview.FadeAction, Help: "Fades the layers that are not being painted. Turn it off to see the map as it is.", Keys: []string{"Shift+H"},
		Checked: func() bool { return !s.view.Unfaded }, Run: keymap.Do(func() { s.view.Unfaded = !s.view.Unfaded }),
	})
	v := s.Editor.SceneView
	s.Actions.Add("Painting",
		keymap.Action{Name: "Pin or Unpin a Piece", Help: "Locks the look of the autotile under the pointer, whatever you paint around it.", Keys: []string{"P"}, Enabled: s.MapSelected, Run: func() error { return s.pin(tile.None) }},
		keymap.Action{Name: "Pin the Brush's Tile", Help: "Makes the autotile under the pointer show the brush's tile.", Keys: []string{"Shift+P"}, Enabled: s.MapSelected, Run: func() error { return s.pin(v.Tile()) }},
	)
	// While cells are selected, Delete empties them instead of deleting their map.
	entities, cells := *s.Actions.Named("Delete"), s.Actions.Named("Delete Cells")
	s.Actions.Named("Delete").Run = func() error {
		if cells.IsEnabled() {
			return cells.Run()
		}
		return entities.Run()
	}
	s.addToMenu("Edit", func() {
		menu("Select Cells", func() {
			s.ActionItems("Box Select", "Wand", "Same Tile", "All Layers", "", "Select All Cells", "Select No Cells", "Invert Selection", "", "Use as Stamp", "Delete Cells")
		})
	})
}

// pin pins the autotile under the pointer so that it shows a given tile. With tile.None, it pins the piece that the
// cell shows now, or unpins a cell that is pinned already.
func (s *Shell) pin(number int) error {
	if !s.view.Hovered {
		return errors.New("point at a cell to pin it")
	}
	m := s.Editor.Tilemap()
	cell, done := m.CellSeenAt(s.view.Pointer), "Pinned"
	err := brush.CheckUnlocked(m)
	if err != nil {
		return err
	}
	if number == tile.None && m.IsPinned(cell) {
		done, err = "Unpinned", m.Unpin(cell)
	} else {
		err = m.Pin(cell, number)
	}
	if err == nil {
		s.Editor.Log.Print(fmt.Sprintf("%s cell %d, %d.", done, cell.X, cell.Y))
	}
	return err
}
