package ingame

import (
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/ui/sceneview"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapedit"
)

const (
	setCollisions = "Set Collisions"
	saveMap       = "Save Map…"
	loadMap       = "Load Map…"
	help          = "Keyboard and Mouse"

	undoIcon    ui.Icon = "l 5 6 10 6 12.5 7.3 13.3 9.5 12.5 11.7 10 13 6 13;f 1.5 6 6.5 2 6.5 10"
	redoIcon    ui.Icon = "l 11 6 6 6 3.5 7.3 2.7 9.5 3.5 11.7 6 13 10 13;f 9.5 2 14.5 6 9.5 10"
	blockedIcon ui.Icon = "o 8 8 5.6;l 4.2 4.2 11.8 11.8"
	helpIcon    ui.Icon = "l 5 5.5 5.8 3.6 8 2.8 10.2 3.6 11 5.5 10.2 7.2 8 8.5 8 10.2;d 8 13 1"
)

func (s *session) addActions() {
	e, v := s.component, s.Editor.SceneView
	s.Actions.Add("Edit",
		keymap.Action{Name: "Undo", Help: "Takes back your last change.", Keys: []string{"Ctrl+Z"}, Repeats: true,
			Enabled: func() bool { return e.CanUndo() || e.Waiting() }, Run: func() error { v.EndDrag(); return e.Undo() }},
		keymap.Action{Name: "Redo", Help: "Makes your last undone change again.", Keys: []string{"Ctrl+Shift+Z", "Ctrl+Y"}, Repeats: true,
			Enabled: func() bool { return e.CanRedo() || e.Waiting() }, Run: func() error { v.EndDrag(); return e.Redo() }},
		keymap.Action{Name: "Let Go", Help: "Cancels the current drag, or else clears the cell selection.", Keys: []string{"Esc"}, Run: s.escape},
		keymap.Action{Name: setCollisions, Help: "Click tiles to change what blocks the way.", Keys: []string{"C"},
			Checked: func() bool { return s.collisions.active }, Run: keymap.Do(func() { v.EndDrag(); s.collisions.active = !s.collisions.active })},
		keymap.Action{Name: saveMap, Help: "Saves this map among your own.", Keys: []string{"Ctrl+S"}, Run: keymap.Do(func() { s.files.ask(s, &s.files.saving) })},
		keymap.Action{Name: loadMap, Help: "Loads one of your maps. Undo brings this one back.", Keys: []string{"Ctrl+O"}, Run: keymap.Do(func() { s.files.ask(s, &s.files.loading) })},
	)
	s.Actions.Add("View",
		keymap.Action{Name: "Pan", Help: "Moves the view. You can also drag with the middle button, or use the arrow keys.", Keys: []string{"Space+drag"}},
		keymap.Action{Name: "Zoom at the Pointer", Help: "Zooms the view around the pointer. Over the palette, the wheel scrolls instead.", Keys: []string{"Wheel"}},
		keymap.Action{Name: "Zoom In", Help: "Zooms in to show more detail.", Keys: []string{"=", "KeypadAdd"}, Repeats: true, Run: s.Zoom(1)},
		keymap.Action{Name: "Zoom Out", Help: "Zooms out to show more.", Keys: []string{"-", "KeypadSubtract"}, Repeats: true, Run: s.Zoom(-1)},
		keymap.Action{Name: "Frame All", Help: "Shows the whole map.", Keys: []string{"F"}, Run: keymap.Do(v.FrameAll)},
		keymap.Switch("Show Grid", "Draws the lines between cells.", func() *bool { return &v.ShowGrid }, "Ctrl+G"),
		keymap.Action{Name: "Show Collisions", Help: "Tints red what cannot be walked on.", Keys: []string{"Shift+C"},
			Checked: func() bool { return v.ShowCollisions || s.collisions.active }, Run: keymap.Do(func() { v.ShowCollisions = !v.ShowCollisions })},
		keymap.Action{Name: help, Help: "Lists every shortcut.", Keys: []string{"F1"}, Run: keymap.Do(func() { s.sheet.Open = true })},
	)
}

func (s *session) escape() error {
	switch p := s.Editor.SceneView.Painter; {
	case p.Cancel():
		return s.draft.Cancel()
	case s.collisions.active:
		s.collisions.active = false
	default:
		p.Selection.SelectNone()
	}
	return nil
}

// belowToolbar returns the part of an area that is below the toolbar.
func belowToolbar(area image.Rectangle) image.Rectangle {
	area.Min.Y = min(area.Min.Y+int(imgui.FrameHeight()+ui.Px(10)), area.Max.Y-1)
	return area
}

func (s *session) toolbar(area image.Rectangle) {
	low, high := ui.At(area.Min), ui.V(float32(area.Max.X), float32(belowToolbar(area).Min.Y))
	imgui.WindowDrawList().AddRectFilled(low, high, ui.Surface.U32())
	imgui.SetCursorScreenPos(low.Add(ui.PxV(8, 5)))
	icon := func(name string, icon ui.Icon, gap float32) {
		s.ActionButton(name, icon)
		imgui.SameLineV(0, ui.Px(gap))
	}
	chip := func(name, text string, gap float32) {
		if s.Actions.Has(name) {
			s.ActionChip(name, text)
			imgui.SameLineV(0, ui.Px(gap))
		}
	}
	chip(saveMap, "Save…", 4)
	chip(loadMap, "Load…", 12)
	icon("Undo", undoIcon, 0)
	icon("Redo", redoIcon, 12)
	chip(setCollisions, "Collisions", 4)
	icon("Show Collisions", blockedIcon, 0)
	icon("Show Grid", ui.GridIcon, 0)
	icon("Frame All", ui.FrameIcon, 0)
	icon(help, helpIcon, 12)
	left, done := imgui.CursorScreenPos(), "Done"
	if s.key != "" {
		done += " · " + s.key
	}
	right := max(high.X-ui.ChipWidth(done)-ui.Px(8), left.X)
	if room := right - left.X - ui.Px(12); room > ui.Px(30) {
		text, ink := s.status()
		ui.DrawText(ui.V(left.X, (low.Y+high.Y)/2), ink, ui.Shortened(text, room))
	}
	imgui.SetCursorScreenPos(ui.V(right, left.Y))
	if ui.Chip("done", done, true, "Goes back to the game.") {
		s.local.Open = false
	}
}

func (s *session) status() (string, ui.Color) {
	if g := s.overlay.game; g.Paused() || g.Time.Scale() == 0 {
		return "Paused: edits show when play goes on", ui.Caution
	}
	text := sceneview.Percent(s.Editor.SceneView.Zoom())
	if s.local.MapName != "" {
		text = s.local.MapName + "  ·  " + text
	}
	return text, ui.DimInk
}

// toast shows the latest notice at the foot of a box for a while.
func (s *session) toast(area image.Rectangle) {
	if s.local.Notice.Text != "" {
		const seconds = 5
		s.notice, s.noticeLeft, s.local.Notice = s.local.Notice, seconds, mapedit.Notice{}
	}
	if s.noticeLeft <= 0 {
		return
	}
	const longestFrame = .05 // A game that stalls does not use up the time to read it.
	s.noticeLeft -= min(imgui.CurrentIO().DeltaTime(), longestFrame)
	ink := ui.Ink
	if s.notice.Failed {
		ink = ui.Caution
	}
	imgui.SetNextWindowPosV(ui.At(area.Max).Sub(ui.PxV(12, 12)), imgui.CondAlways, ui.V(1, 1))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(12, 8))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, ui.Px(1))
	if imgui.BeginV("Map editor's notice", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoInputs|imgui.WindowFlagsAlwaysAutoResize|
		imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoFocusOnAppearing) {
		imgui.PushTextWrapPosV(ui.Px(400))
		ui.ColoredText(ink, sentence(s.notice.Text))
		ui.Observe(sentence(s.notice.Text))
		imgui.PopTextWrapPos()
	}
	imgui.End()
	imgui.PopStyleVarV(2)
}

// permissions is what the game's author lets players do.
type permissions struct{ layers, collisions, saving, loading bool }

// forPlayers names the palette's actions that players get. They change only the brush, the selection or tiles, because
// no other change to a draft is sent to the game.
var forPlayers = []string{
	"Smart Brush", "Erase", "Pick Up a Tile", "Pick Up a Stamp", "Previous Tile", "Next Tile", "Next Layer", "Previous Layer",
	"Turn Clockwise", "Turn Back", "Flip Left to Right", "Flip Upside Down",
	"Random", "Scatter", "Larger Brush", "Smaller Brush", "Round Brush", "Outline Only", "Terrain Corners",
	"Mirror Left and Right", "Mirror Up and Down", "Mirror Flips Tiles", "Center the Mirrors",
	"Cut Cells", "Copy Cells", "Paste Cells", "Delete Cells", "Select All Cells", "Select No Cells", "Invert Selection",
	"All Layers", "Use as Stamp", "Move Cells Left", "Move Cells Right", "Move Cells Up", "Move Cells Down",
}

// allows reports whether players get one of the palette's actions.
func (may permissions) allows(action *keymap.Action) bool {
	return slices.Contains(forPlayers, action.Name) || action.Group == "Saved Brushes" || may.layers && action.Name == "Add Layer to Tilemap" ||
		slices.ContainsFunc(paint.Tools(), func(tool paint.Tool) bool {
			return tool.OnCells() && !tool.ShapesGround() && tool.Title() == action.Name
		})
}

// chooseActions rebuilds the actions when the permissions change, as they may when the component is tuned during play.
func (s *session) chooseActions() {
	e := s.component
	may := permissions{e.MaxNewLayers > 0, e.AllowCollisions, e.AllowSaving, e.AllowLoading}
	if s.Actions != nil && may == s.permissions {
		return
	}
	s.permissions, s.collisions.active = may, false
	chosen := new(keymap.Map)
	choose := func(add func(), offered func(*keymap.Action) bool) {
		s.Actions = new(keymap.Map)
		add()
		for _, action := range s.Actions.Actions {
			if offered(action) {
				action.Help = strings.TrimSuffix(action.Help, " It is saved with the scene.") // A player's brushes last until play ends.
				chosen.Add(action.Group, *action)
			}
		}
	}
	choose(func() {
		palette.AddActions(s.Context)
		for name, chord := range map[string]string{"Delete Cells": "Delete", "Cut Cells": "Ctrl+X", "Copy Cells": "Ctrl+C", "Paste Cells": "Ctrl+V", "Select All Cells": "Ctrl+A"} {
			s.Actions.Named(name).Keys = []string{chord} // In the editor, the Edit menu's own actions lead to these.
		}
	}, may.allows)
	withheld := map[string]bool{setCollisions: !may.collisions, saveMap: !may.saving, loadMap: !may.loading}
	choose(s.addActions, func(action *keymap.Action) bool { return !withheld[action.Name] })
	s.Actions = chosen
	if s.overlay.ChangedKeys != nil {
		_ = s.Actions.Apply(s.overlay.ChangedKeys()) // Players lack most of the editor's actions.
	}
}
