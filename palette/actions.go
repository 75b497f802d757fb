package palette

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/objects"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// AddActions adds the painting actions to a Context. Actions that need a file are left out if the Context has no
// PickFile.
func AddActions(c *ui.Context) {
	ed, v := c.Editor, c.Editor.SceneView
	inMap := func() bool { return scene.Above[*tilemap.Tilemap](ed.Selected()) != nil }
	turnable := func() bool { return c.MapSelected() || v.Conveyor() != nil }
	for _, tool := range paint.Tools() {
		group := "Painting"
		if tool.OnObjects() {
			group = objects.Group
		}
		c.Actions.Add(group, keymap.Action{
			Name: tool.Title(), Help: tool.Help(), Keys: []string{tool.Shortcut()},
			Run: keymap.Do(func() { v.SetTool(tool); ed.Objects.ReturnToTiles() }), Checked: func() bool { return v.Tool() == tool && !v.Painter.Erasing() },
		})
	}
	c.Actions.Add("Painting",
		keymap.Action{Name: "Eraser", Help: "Empties the cells that you drag over. Holding Shift makes any tool erase.", Keys: []string{"E"}, Checked: func() bool { return v.Painter.Erasing() }, Run: keymap.Do(func() { v.Painter.ChooseEraser(); ed.Objects.ReturnToTiles() })},
		keymap.Action{Name: "Smart Brush", Help: "Chooses the right layer for each tile that you paint. Erasing removes the topmost tile.", Keys: []string{"M"}, Checked: v.SmartBrush, Run: keymap.Do(func() { v.SetSmartBrush(!v.SmartBrush()) })},
		keymap.Action{Name: "Erase", Help: "Hold Shift to erase with any painting tool.", Keys: []string{"Hold Shift"}},
		keymap.Action{Name: "Pick Up a Tile", Help: "Copies the tile in a cell to the brush, turned the same way.", Keys: []string{"Ctrl+click"}},
		keymap.Action{Name: "Pick Up a Stamp", Help: "Copies a rectangle of cells to the brush. With All Layers on, it copies every layer.", Keys: []string{"Right drag"}},
		keymap.Action{Name: "Previous Tile", Help: "Picks the previous tile in the palette.", Keys: []string{"["}, Repeats: true, Enabled: c.MapSelected, Run: keymap.Do(func() { v.Painter.StepTile(ed.Tilemap(), -1) })},
		keymap.Action{Name: "Next Tile", Help: "Picks the next tile in the palette.", Keys: []string{"]"}, Repeats: true, Enabled: c.MapSelected, Run: keymap.Do(func() { v.Painter.StepTile(ed.Tilemap(), 1) })},
		keymap.Action{Name: "Turn Clockwise", Help: "Rotates the brush by 90°, or 60° on hex maps. While you drag a line, it flips the corner.", Keys: []string{"Z"}, Enabled: turnable, Run: keymap.Do(func() { v.Painter.Rotate(false) })},
		keymap.Action{Name: "Turn Back", Help: "Rotates the brush counterclockwise.", Keys: []string{"Shift+Z"}, Enabled: turnable, Run: keymap.Do(func() { v.Painter.Rotate(true) })},
		keymap.Action{Name: "Flip Left to Right", Help: "Mirrors the brush.", Keys: []string{"X"}, Enabled: c.MapSelected, Run: keymap.Do(func() { v.Painter.Flip(false) })},
		keymap.Action{Name: "Flip Upside Down", Help: "Flips the brush top to bottom.", Keys: []string{"Shift+X"}, Enabled: c.MapSelected, Run: keymap.Do(func() { v.Painter.Flip(true) })},
		keymap.Action{Name: "Next Layer", Help: "Paints on the next layer up.", Keys: []string{"PageUp"}, Enabled: c.MapSelected, Run: func() error { return v.StepLayer(1) }},
		keymap.Action{Name: "Previous Layer", Help: "Paints on the next layer down.", Keys: []string{"PageDown"}, Enabled: c.MapSelected, Run: func() error { return v.StepLayer(-1) }},
	)
	c.Actions.Add("Art",
		keymap.Action{Name: "Add Layer to Tilemap", Help: "Adds a layer on top of the others, and switches to painting on it.", Keys: []string{"Ctrl+L"}, Enabled: inMap, Run: func() error { _, err := ed.Art.AddTilemapLayer(); return err }},
		keymap.Action{Name: "Bake Layer", Help: "Freezes this layer's autotiles and variants as they look now. They no longer join up.", Enabled: c.MapSelected, Run: keymap.Do(func() { c.Edit(true, "Baking", func() error { return bake(ed.Tilemap()) }) })},
	)
	addBrushActions(c)
	addLayerActions(c)
	addSelectionActions(c)
	addSavedActions(c)
	if c.PickFile != nil {
		c.Actions.Add("Art", keymap.Action{Name: addTileset, Help: "Adds one of the project's images as a tileset.", Keys: []string{"Ctrl+T"}, Enabled: c.MapSelected, Run: keymap.Do(func() {
			c.PickFile("Add Tileset", art.TilesetExtensions, func(path field.Path) { AddTileset(c, path) })
		})})
	}
}

// sceneHasArrows reports whether the arrow keys are free to move cells. They are not while the Hierarchy has the focus
// or a game is running.
func sceneHasArrows(c *ui.Context) bool {
	focused := imgui.CurrentContext().NavWindow()
	return (focused.CData == nil || focused.RootWindow().Name() != "Hierarchy") && (!c.Editor.Game.Playing() || c.Editor.Game.Paused())
}

func addSelectionActions(c *ui.Context) {
	ed, v := c.Editor, c.Editor.SceneView
	some := func() bool { return v.SelectedCells() != nil && !v.Painter.Dragging() }
	edit := func(title string, work func() error) func() error {
		return keymap.Do(func() { c.Edit(v.Painter.Selection.Slow(ed.Tilemap()), title, work) })
	}
	copying := func(title string, take func() (string, error)) func() error {
		return func() error {
			if v.Painter.Selection.Slow(ed.Tilemap()) { // Only the window's own thread may set the clipboard.
				imgui.SetClipboardText(paint.PlaceholderText(v.SelectedCells().Bounds().Size()))
				return edit(title, func() error { _, err := take(); return err })()
			}
			text, err := take()
			if err == nil {
				imgui.SetClipboardText(text)
			}
			return err
		}
	}
	cut, copyCells := copying("Cutting", v.CutCells), copying("Copying", v.CopyCells)
	paste := keymap.Do(func() {
		text := imgui.ClipboardText()
		c.Edit(v.SlowPaste(text), "Pasting", func() error { return v.BeginPaste(text) })
	})
	// The window's Cut, Copy, Paste and Select All call these actions. They are in the Edit group so that a text box
	// keeps their keys while the user types.
	c.Actions.Add("Edit",
		keymap.Action{Name: "Cut Cells", Help: "Copies the selected cells and empties them.", Enabled: some, Run: cut},
		keymap.Action{Name: "Copy Cells", Help: "Copies the selected cells. You can paste them in any map, or as text in other programs.", Enabled: some, Run: copyCells},
		keymap.Action{Name: "Paste Cells", Help: "Pastes copied cells, or tiles or numbers copied as text. Click to place them.", Enabled: c.MapSelected, Run: paste},
		keymap.Action{Name: "Delete Cells", Help: "Erases the selected cells. The Delete key does this too while cells are selected.", Enabled: some, Run: edit("Deleting", v.DeleteCells)},
		keymap.Action{Name: "Select All Cells", Help: "Selects every cell of the map.", Enabled: c.MapSelected, Run: v.SelectAll},
		keymap.Action{Name: "Select No Cells", Help: "Clears the cell selection, so that you can paint anywhere again. Esc does this too.", Keys: []string{"Ctrl+Shift+A"}, Enabled: some, Run: keymap.Do(v.SelectNone)},
		keymap.Action{Name: "Invert Selection", Help: "Selects the cells that are not selected.", Keys: []string{"Ctrl+I"}, Enabled: c.MapSelected, Run: v.InvertSelection},
	)
	c.Actions.Add("Selected Cells",
		keymap.Switch("All Layers", "Makes stamping, moving, copying and deleting work on every visible, unlocked layer.", func() *bool { return &v.Painter.AllLayers }, "Shift+S"),
		keymap.Action{Name: "Use as Stamp", Help: "Turns the selected cells into a brush to paint with.", Keys: []string{"Shift+E"}, Enabled: some, Run: v.StampSelection},
	)
	for i, key := range []string{"Left", "Right", "Up", "Down"} {
		press := []image.Point{{X: -1}, {X: 1}, {Y: 1}, {Y: -1}}[i]
		c.Actions.Add("Selected Cells", keymap.Action{
			Name: "Move Cells " + key, Help: "Moves the selected cells by one cell.", Keys: []string{key}, Repeats: true,
			Enabled: func() bool { return some() && sceneHasArrows(c) }, Run: edit("Moving", func() error { return v.Painter.Selection.Nudge(ed.Tilemap(), press) }),
		})
	}
}
