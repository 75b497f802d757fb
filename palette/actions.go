package palette

import (
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
)

// AddActions gives a Context the painting actions, which the palette's buttons run.
// Without a PickFile, it gets none that adds a tileset.
func AddActions(c *ui.Context) {
	ed, v := c.Editor, c.Editor.SceneView
	onMap := func() bool { return ed.Tilemap() != nil }
	turnable := func() bool { return onMap() || v.Conveyor() != nil }
	for _, tool := range paint.Tools() {
		c.Actions.Add("Painting", keymap.Action{
			Name: tool.Title(), Help: tool.Help(), Keys: []string{tool.Shortcut()},
			Run: keymap.Do(func() { v.SetTool(tool) }), Checked: func() bool { return v.Tool() == tool && !v.Painter.Erasing() },
		})
	}
	c.Actions.Add("Painting",
		keymap.Action{Name: "Eraser", Help: "Empties the cells that you drag over. Holding Shift makes any tool erase.", Keys: []string{"E"}, Checked: func() bool { return v.Painter.Erasing() }, Run: keymap.Do(func() { v.Painter.ChooseEraser() })},
		keymap.Action{Name: "Smart Brush", Help: "Every tool picks the layer for each tile, and erases the topmost.", Keys: []string{"M"}, Checked: v.SmartBrush, Run: keymap.Do(func() { v.SetSmartBrush(!v.SmartBrush()) })},
		keymap.Action{Name: "Erase", Help: "With any painting tool.", Keys: []string{"Hold Shift"}},
		keymap.Action{Name: "Pick Up a Tile", Help: "Takes a painted cell's tile and turn.", Keys: []string{"Ctrl+click"}},
		keymap.Action{Name: "Pick Up a Stamp", Help: "Takes a box of the layer's cells to paint with or, with All Layers, of every layer's.", Keys: []string{"Right drag"}},
		keymap.Action{Name: "Previous Tile", Help: "Picks the tile before.", Keys: []string{"["}, Repeats: true, Enabled: onMap, Run: keymap.Do(func() { v.Painter.StepTile(ed.Tilemap(), -1) })},
		keymap.Action{Name: "Next Tile", Help: "Picks the tile after.", Keys: []string{"]"}, Repeats: true, Enabled: onMap, Run: keymap.Do(func() { v.Painter.StepTile(ed.Tilemap(), 1) })},
		keymap.Action{Name: "Turn Clockwise", Help: "Turns the brush a quarter, or on hexagons a sixth. While dragging a line, swaps its corner.", Keys: []string{"Z"}, Enabled: turnable, Run: keymap.Do(func() { v.Painter.Rotate(false) })},
		keymap.Action{Name: "Turn Back", Help: "Turns the brush the other way.", Keys: []string{"Shift+Z"}, Enabled: turnable, Run: keymap.Do(func() { v.Painter.Rotate(true) })},
		keymap.Action{Name: "Flip Left to Right", Help: "Mirrors the brush.", Keys: []string{"X"}, Enabled: onMap, Run: keymap.Do(func() { v.Painter.Flip(false) })},
		keymap.Action{Name: "Flip Upside Down", Help: "Flips the brush top to bottom.", Keys: []string{"Shift+X"}, Enabled: onMap, Run: keymap.Do(func() { v.Painter.Flip(true) })},
		keymap.Action{Name: "Next Layer", Help: "Paints on the next layer up.", Keys: []string{"PageUp"}, Enabled: onMap, Run: func() error { return v.StepLayer(1) }},
		keymap.Action{Name: "Previous Layer", Help: "Paints on the next layer down.", Keys: []string{"PageDown"}, Enabled: onMap, Run: func() error { return v.StepLayer(-1) }},
	)
	c.Actions.Add("Art",
		keymap.Action{Name: "Add Layer to Tilemap", Help: "Adds a layer over the others, and paints on it.", Keys: []string{"Ctrl+L"}, Enabled: onMap, Run: func() error { _, err := ed.Art.AddTilemapLayer(); return err }},
		keymap.Action{Name: "Bake Layer", Help: "Paints this layer's autotiles and variants as they show, and stops them joining.", Enabled: onMap, Run: keymap.Do(func() { c.Edit(true, "Baking", func() error { return bake(ed.Tilemap()) }) })},
	)
	addBrushActions(c)
	addLayerActions(c)
	addSelectionActions(c)
	addSavedActions(c)
	if c.PickFile != nil {
		c.Actions.Add("Art", keymap.Action{Name: addTileset, Help: "Adds one of the project's images as a tileset.", Keys: []string{"Ctrl+T"}, Enabled: onMap, Run: keymap.Do(func() {
			c.PickFile("Add Tileset", art.TilesetExtensions, func(path field.Path) { AddTileset(c, path) })
		})})
	}
}
