package layers

import (
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/field"
)

// The names of the actions on layers. The palette adds addTileLayer.
const (
	AddObjectLayer = "New Object Layer"
	AddImageLayer  = "New Image Layer…"
	Raise          = "Raise Layer"
	Lower          = "Lower Layer"

	addTileLayer = "Add Layer to Tilemap"
)

// Actions returns the commands that add layers other than those of tiles, and that reorder all layers.
func Actions(c *ui.Context) []keymap.Action {
	ed := c.Editor
	hasMap := func() bool { return ed.MapInHand() != nil }
	return []keymap.Action{
		{Name: AddObjectLayer, Help: "Adds a layer for objects, on top of the other layers.", Enabled: hasMap, Run: keymap.IgnoreResult(ed.Art.AddObjectLayer)},
		{Name: AddImageLayer, Help: "Adds a layer that shows one picture, such as a sky.", Enabled: hasMap, Run: keymap.Do(func() {
			c.PickFile("New Image Layer", field.ImageExtensions, func(path field.Path) {
				_, err := ed.Art.AddImageLayer(path)
				c.Report(err)
			})
		})},
		moveAction(ed, Raise, "Moves the selected layer up, so that it is drawn over the one above it.", "Shift+PageUp", 1),
		moveAction(ed, Lower, "Moves the selected layer down, so that it is drawn under the one below it.", "Shift+PageDown", -1),
	}
}

func moveAction(ed *editor.Editor, name, help, key string, by int) keymap.Action {
	return keymap.Action{
		Name: name, Help: help, Keys: []string{key},
		Enabled: func() bool {
			if ed.MapInHand() == nil {
				return false
			}
			layers := editor.LayersOf(ed.MapInHand())
			at := currentIndex(ed, layers)
			return at >= 0 && 0 <= at+by && at+by < len(layers)
		},
		Run: func() error {
			layers := editor.LayersOf(ed.MapInHand())
			at := currentIndex(ed, layers)
			return ed.Art.MoveLayer(layers[at].Entity(), at+by)
		},
	}
}
