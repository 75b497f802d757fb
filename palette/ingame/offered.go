package ingame

import (
	"slices"
	"strings"

	"tilewright/palette"
	"tilewright/ui/keymap"
	"tilewright/world/editor/paint"
)

// abilities is what the maker lets players do.
type abilities struct{ layers, collisions, saving, loading bool }

// forPlayers names the palette's actions that change only the brush, the selection of cells or tiles. Nothing else that is done to a draft is sent.
var forPlayers = []string{
	"Smart Brush", "Erase", "Pick Up a Tile", "Pick Up a Stamp", "Previous Tile", "Next Tile", "Next Layer", "Previous Layer",
	"Turn Clockwise", "Turn Back", "Flip Left to Right", "Flip Upside Down",
	"Random", "Scatter", "Larger Brush", "Smaller Brush", "Round Brush", "Outline Only", "Terrain Corners",
	"Mirror Left and Right", "Mirror Up and Down", "Mirror Flips Tiles", "Center the Mirrors",
	"Cut Cells", "Copy Cells", "Paste Cells", "Delete Cells", "Select All Cells", "Select No Cells", "Invert Selection",
	"All Layers", "Use as Stamp", "Move Cells Left", "Move Cells Right", "Move Cells Up", "Move Cells Down",
}

// borrows says whether players get one of the palette's actions.
func (may abilities) borrows(action *keymap.Action) bool {
	return slices.Contains(forPlayers, action.Name) || action.Group == "Saved Brushes" || may.layers && action.Name == "Add Layer to Tilemap" ||
		slices.ContainsFunc(paint.Tools(), func(tool paint.Tool) bool { return tool.OnCells() && tool.Title() == action.Name })
}

// chooseActions makes the actions anew when the maker tunes what players may do.
func (d *desk) chooseActions() {
	e := d.component
	may := abilities{e.MaxNewLayers > 0, e.AllowCollisions, e.AllowSaving, e.AllowLoading}
	if d.Actions != nil && may == d.abilities {
		return
	}
	d.abilities, d.collisions.setting = may, false
	chosen := new(keymap.Map)
	choose := func(add func(), offered func(*keymap.Action) bool) {
		d.Actions = new(keymap.Map)
		add()
		for _, action := range d.Actions.Actions {
			if offered(action) {
				action.Help = strings.TrimSuffix(action.Help, " It is saved with the scene.") // A player's brushes last until play ends.
				chosen.Add(action.Group, *action)
			}
		}
	}
	choose(func() {
		palette.AddActions(d.Context)
		for name, chord := range map[string]string{"Delete Cells": "Delete", "Cut Cells": "Ctrl+X", "Copy Cells": "Ctrl+C", "Paste Cells": "Ctrl+V", "Select All Cells": "Ctrl+A"} {
			d.Actions.Named(name).Keys = []string{chord} // In the editor, the Edit menu's own actions lead to these.
		}
	}, may.borrows)
	withheld := map[string]bool{setCollisions: !may.collisions, saveMap: !may.saving, loadMap: !may.loading}
	choose(d.addActions, func(action *keymap.Action) bool { return !withheld[action.Name] })
	d.Actions = chosen
	if d.overlay.Rebound != nil {
		_ = d.Actions.Apply(d.overlay.Rebound()) // Players lack most of the editor's actions.
	}
}
