package shell

import (
	"strings"

	"tilewright/palette"
	"tilewright/ui/keymap"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/paint"
	"tilewright/world/tile"
)

func keys(chords ...string) []string { return chords }

// do is an action that cannot fail.
func do(work func()) func() error {
	return func() error {
		work()
		return nil
	}
}

// forEffect is an action whose result is of no use.
func forEffect[T any](work func() (T, error)) func() error {
	return func() error {
		_, err := work()
		return err
	}
}

func (s *Shell) addActions() {
	s.fileActions()
	s.editActions()
	s.paintActions()
	s.exchangeActions()
	s.viewActions()
	s.gameActions()
	s.Actions.Add("Help",
		keymap.Action{Name: "Keyboard and Mouse", Help: "Lists every shortcut.", Keys: keys("F1"), Run: do(func() { s.showStart, s.showShortcuts = false, true })},
		keymap.Action{Name: "Start Screen", Help: "Shows the examples and recent files.", Run: do(func() { s.showStart = true })},
	)
}

func (s *Shell) fileActions() {
	// During play the scene is the game's, so saving is a question of what to keep first.
	stopped := func(work func(then func())) func() error { return do(func() { s.stop(func() { work(func() {}) }) }) }
	s.Actions.Add("File",
		keymap.Action{Name: "New Map", Help: "Starts a scene with one empty map, ready to paint.", Keys: keys("Ctrl+N"), Run: do(s.newMap)},
		keymap.Action{Name: "Open…", Help: "Opens a scene, a Tiled map, an LDtk project or a CSV file.", Keys: keys("Ctrl+O"), Run: do(s.askToOpen)},
		keymap.Action{Name: "Save", Help: "Saves the scene in its own format.", Keys: keys("Ctrl+S"), Run: stopped(s.save)},
		keymap.Action{Name: "Save As…", Help: "Saves as a scene or a Tiled map, by the name's ending.", Keys: keys("Ctrl+Shift+S"), Run: stopped(s.saveAs)},
		keymap.Action{Name: "Quit", Help: "Closes the editor.", Keys: keys("Ctrl+Q"), Run: do(s.quit)},
	)
}

func (s *Shell) editActions() {
	ed := s.Editor
	selected := func() bool { return ed.Selected() != nil }
	step := func(name, help string, chords []string, label func() (string, bool), run func() bool) keymap.Action {
		return keymap.Action{
			Name: name, Help: help, Keys: chords, Repeats: true, Run: do(func() { run() }),
			Enabled: func() bool { _, can := label(); return can },
			Caption: func() string { what, _ := label(); return strings.TrimSpace(name + " " + what) },
		}
	}
	s.Actions.Add("Edit",
		step("Undo", "Takes back the last change. During play, drag the timeline instead.", keys("Ctrl+Z"), func() (string, bool) { return ed.Scene.UndoLabel() }, ed.Undo),
		step("Redo", "Makes the last undone change again.", keys("Ctrl+Shift+Z", "Ctrl+Y"), func() (string, bool) { return ed.Scene.RedoLabel() }, ed.Redo),
		keymap.Action{Name: "Duplicate", Help: "Copies the selected entity.", Keys: keys("Ctrl+D"), Enabled: selected, Run: forEffect(ed.Duplicate)},
		keymap.Action{Name: "Delete", Help: "Deletes the selected entity.", Keys: keys("Delete"), Enabled: selected, Run: ed.Delete},
		keymap.Action{Name: "Deselect", Help: "Lets go of a drag, or else stops painting and selects nothing.", Keys: keys("Esc"), Enabled: selected, Run: do(ed.SceneView.Escape)},
	)
}

func (s *Shell) paintActions() {
	ed, v := s.Editor, s.Editor.SceneView
	onMap := func() bool { return ed.Tilemap() != nil }
	turnable := func() bool { return onMap() || v.Conveyor() != nil }
	for i, tool := range []struct{ key, help string }{
		{"V", "Selects and moves things."},
		{"B", "Paints the cells that you drag over."},
		{"R", "Fills the box that you drag out."},
		{"G", "Fills the joined cells that hold the same tile."},
		{"L", "Lays a line round a corner, each tile turned the way it runs."},
	} {
		s.Actions.Add("Painting", keymap.Action{
			Name: paint.Tool(i).String(), Help: tool.help, Keys: keys(tool.key),
			Run: do(func() { v.SetTool(paint.Tool(i)) }), Checked: func() bool { return v.Tool() == paint.Tool(i) },
		})
	}
	s.Actions.Add("Painting",
		keymap.Action{Name: "Smart Brush", Help: "Every tool picks the layer for each tile, and erases the topmost.", Keys: keys("M"), Checked: v.SmartBrush, Run: do(func() { v.SetSmartBrush(!v.SmartBrush()) })},
		keymap.Action{Name: "Erase", Help: "With any painting tool.", Keys: keys("Hold Shift")},
		keymap.Action{Name: "Pick Up a Tile", Help: "Takes a painted cell's tile and turn.", Keys: keys("Ctrl+click")},
		keymap.Action{Name: "Pick Up a Stamp", Help: "Takes a box of the layer's cells to paint with.", Keys: keys("Right drag")},
		keymap.Action{Name: "Previous Tile", Help: "Picks the tile before.", Keys: keys("["), Repeats: true, Enabled: onMap, Run: do(func() { v.Painter.StepTile(ed.Tilemap(), -1) })},
		keymap.Action{Name: "Next Tile", Help: "Picks the tile after.", Keys: keys("]"), Repeats: true, Enabled: onMap, Run: do(func() { v.Painter.StepTile(ed.Tilemap(), 1) })},
		keymap.Action{Name: "Turn Clockwise", Help: "Turns the brush a quarter, or on hexagons a sixth. While dragging a line, swaps its corner.", Keys: keys("Z"), Enabled: turnable, Run: do(func() { v.Painter.Rotate(false) })},
		keymap.Action{Name: "Turn Back", Help: "Turns the brush the other way.", Keys: keys("Shift+Z"), Enabled: turnable, Run: do(func() { v.Painter.Rotate(true) })},
		keymap.Action{Name: "Flip Left to Right", Help: "Mirrors the brush.", Keys: keys("X"), Enabled: onMap, Run: do(func() { v.Painter.Flip(false) })},
		keymap.Action{Name: "Flip Upside Down", Help: "Flips the brush top to bottom.", Keys: keys("Shift+X"), Enabled: onMap, Run: do(func() { v.Painter.Flip(true) })},
		keymap.Action{Name: "Pin or Unpin a Piece", Help: "Keeps the autotile under the pointer as it looks, whatever is painted round it.", Keys: keys("P"), Enabled: onMap, Run: func() error { return s.pin(tile.None) }},
		keymap.Action{Name: "Pin the Brush's Tile", Help: "Makes the autotile under the pointer show the brush's tile.", Keys: keys("Shift+P"), Enabled: onMap, Run: func() error { return s.pin(v.Tile()) }},
		keymap.Action{Name: "Next Layer", Help: "Paints on the next layer up.", Keys: keys("PageUp"), Enabled: onMap, Run: func() error { return v.StepLayer(1) }},
		keymap.Action{Name: "Previous Layer", Help: "Paints on the next layer down.", Keys: keys("PageDown"), Enabled: onMap, Run: func() error { return v.StepLayer(-1) }},
	)
	s.Actions.Add("Art",
		keymap.Action{Name: "Add Layer to Tilemap", Help: "Adds a layer over the others, and paints on it.", Keys: keys("Ctrl+L"), Enabled: onMap, Run: forEffect(ed.Art.AddTilemapLayer)},
		keymap.Action{Name: "Bake Layer", Help: "Paints this layer's autotiles and variants as they show, and stops them joining.", Enabled: onMap, Run: func() error { return ed.Tilemap().Bake() }},
		keymap.Action{Name: "Add Tileset to Tilemap…", Help: "Adds one of the project's images as a tileset.", Keys: keys("Ctrl+T"), Enabled: onMap, Run: do(func() {
			s.PickFile("Add Tileset", art.TilesetExtensions, func(path field.Path) { palette.AddTileset(s.Context, path) })
		})},
	)
}

func (s *Shell) viewActions() {
	v := s.Editor.SceneView
	zoom := func(stops int) func() error {
		return do(func() { v.ZoomBy(stops, float64(v.View.Size.X/2), float64(v.View.Size.Y/2)) })
	}
	s.Actions.Add("View",
		keymap.Action{Name: "Pan", Help: "Or drag with the middle button.", Keys: keys("Space+drag")},
		keymap.Action{Name: "Zoom at the Pointer", Help: "Over the palette, the wheel scrolls.", Keys: keys("Wheel")},
		keymap.Action{Name: "Move by Half Units", Help: "With the Select tool. Otherwise things move by whole pixels of the art.", Keys: keys("Ctrl+drag")},
		keymap.Action{Name: "Zoom In", Help: "Goes closer.", Keys: keys("=", "Ctrl+=", "KeypadAdd"), Repeats: true, Run: zoom(1)},
		keymap.Action{Name: "Zoom Out", Help: "Goes further off.", Keys: keys("-", "Ctrl+-", "KeypadSubtract"), Repeats: true, Run: zoom(-1)},
		keymap.Action{Name: "Actual Size", Help: "Shows the art at 100%.", Keys: keys("Ctrl+0"), Run: func() error { return v.SetZoom(1) }},
		keymap.Action{Name: "Frame Selection", Help: "Shows all of the selected entity.", Keys: keys("F"), Run: do(v.FrameSelection)},
		keymap.Action{Name: "Frame All", Help: "Shows the whole scene.", Keys: keys("Shift+F"), Run: do(v.FrameAll)},
		keymap.Action{Name: "Show Grid", Help: "Draws the lines between cells.", Keys: keys("Ctrl+G"), Checked: func() bool { return v.ShowGrid }, Run: do(func() { v.ShowGrid = !v.ShowGrid })},
		keymap.Action{Name: "Animate Tiles", Help: "Plays animated tiles while the game is stopped.", Checked: func() bool { return v.PreviewAnimation }, Run: do(func() { v.PreviewAnimation = !v.PreviewAnimation })},
		keymap.Action{Name: "Show Lights", Help: "Draws lights and shadows in the Scene view. Turn it off to paint in full light.", Keys: keys("Shift+L"), Checked: func() bool { return !v.FullLight }, Run: do(func() { v.FullLight = !v.FullLight })},
		keymap.Action{Name: "Game View", Help: "Looks through the game's camera.", Keys: keys("F4"), Checked: func() bool { return s.view.ShowGame }, Run: do(func() { s.view.ShowGame = !s.view.ShowGame })},
		keymap.Action{Name: "Reset Layout", Help: "Puts the panels back where they first were.", Run: do(func() { s.rearrange = true })},
	)
	for _, d := range s.docked {
		s.Actions.Add("Panels", keymap.Action{Name: d.name, Help: "Shows or hides the panel.", Checked: func() bool { return d.shown }, Run: do(func() {
			if d.open = !d.shown; d.open {
				s.focus = d.name
			}
		})})
	}
}
