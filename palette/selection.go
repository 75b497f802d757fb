package palette

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor/paint"
)

// sceneHasArrows is false while a panel that walks its rows with the arrow keys has the focus, or a game runs.
func sceneHasArrows(c *ui.Context) bool {
	focused := imgui.CurrentContext().NavWindow()
	return (focused.CData == nil || focused.RootWindow().Name() != "Hierarchy") && (!c.Editor.Game.Playing() || c.Editor.Game.Paused())
}

func addSelectionActions(c *ui.Context) {
	ed, v := c.Editor, c.Editor.SceneView
	onMap := func() bool { return ed.Tilemap() != nil }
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
	// Cut, Copy, Paste and Select All lead to the first of these. In the Edit group, keys are a text box's own while it is typed in.
	c.Actions.Add("Edit",
		keymap.Action{Name: "Cut Cells", Help: "Copies the selected cells and empties them.", Enabled: some, Run: cut},
		keymap.Action{Name: "Copy Cells", Help: "Copies the selected cells, for any map, and as text for other programs.", Enabled: some, Run: copyCells},
		keymap.Action{Name: "Paste Cells", Help: "Puts copied cells, or text of tiles or numbers, under the pointer. Click to drop them.", Enabled: onMap, Run: paste},
		keymap.Action{Name: "Delete Cells", Help: "Empties the selected cells. Delete does this while there are any.", Enabled: some, Run: edit("Deleting", v.DeleteCells)},
		keymap.Action{Name: "Select All Cells", Help: "Selects every cell of the map.", Enabled: onMap, Run: v.SelectAll},
		keymap.Action{Name: "Select No Cells", Help: "Lets the tools paint anywhere again. So does Esc.", Keys: []string{"Ctrl+Shift+A"}, Enabled: some, Run: keymap.Do(v.SelectNone)},
		keymap.Action{Name: "Invert Selection", Help: "Selects the cells that are not selected.", Keys: []string{"Ctrl+I"}, Enabled: onMap, Run: v.InvertSelection},
	)
	c.Actions.Add("Selected Cells",
		keymap.Switch("All Layers", "Stamps, moves, copies and deletes take every layer that is visible and not locked.", func() *bool { return &v.Painter.AllLayers }, "Shift+S"),
		keymap.Action{Name: "Use as Stamp", Help: "Paints with the selected cells.", Keys: []string{"Shift+E"}, Enabled: some, Run: v.StampSelection},
	)
	for i, key := range []string{"Left", "Right", "Up", "Down"} {
		press := []image.Point{{X: -1}, {X: 1}, {Y: 1}, {Y: -1}}[i]
		c.Actions.Add("Selected Cells", keymap.Action{
			Name: "Move Cells " + key, Help: "Moves the selected cells by one.", Keys: []string{key}, Repeats: true,
			Enabled: func() bool { return some() && sceneHasArrows(c) }, Run: edit("Moving", func() error { return v.Painter.Selection.Nudge(ed.Tilemap(), press) }),
		})
	}
}
