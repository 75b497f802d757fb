// Package ingame shows a MapEditor to the player, over the game, in an exported game's window or in the editor's Game
// view. Overlay is the entry point. It reuses the editor's palette, actions and Scene view, which work on a draft copy
// of the map.
package ingame

import (
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/render"
	"tilewright/ui"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
)

// Overlay is all that a MapEditor puts on screen.
type Overlay struct {
	Pictures *ui.Pictures
	// PointerPath returns the positions that the pointer has passed through since the last frame.
	PointerPath func() []imgui.Vec2
	// ChangedKeys returns the shortcuts that the user has changed. It may be nil.
	ChangedKeys func() map[string][]string

	game *play.Game
	// session is nil while the game has no MapEditor.
	session *session
	// onButton is true if the pointer is on the button that opens the editor.
	onButton bool
}

// Open reports whether the editor was showing in the last frame.
func (o *Overlay) Open() bool { return o.hasSession() && o.session.showing }

func (o *Overlay) hasSession() bool {
	return o.session != nil && o.game.Playing() && mapedit.Of(o.game) == o.session.component && o.session.component.Local() == o.session.local
}

// PassesToGame reports whether a key or button is passed to the game, rather than used by the map editor.
func (o *Overlay) PassesToGame(button string) bool {
	mouse := strings.HasPrefix(button, "Mouse ")
	switch {
	case !o.hasSession():
		return true
	case ui.PopupOpen():
		return false
	case !o.session.showing:
		return !mouse || !o.onButton
	}
	return !mouse && !o.session.component.PausesControls && !imgui.CurrentIO().KeyCtrl()
}

// MayLeave reports whether the game can end now. If the player's map is not saved, it asks the player, and calls leave
// later if they still want to quit.
func (o *Overlay) MayLeave(leave func()) bool {
	if !o.hasSession() || !o.session.component.AllowSaving || !o.session.component.Unsaved() {
		return true
	}
	o.session.files, o.session.sheet.Open = fileDialogs{leaving: true, leave: leave}, false
	return false
}

// Draw draws the overlay over an area of the current window. pressed lists the buttons that went down in this frame.
// While the editor is open, Draw returns the editor's frame to render in place of the game's.
func (o *Overlay) Draw(g *play.Game, pressed []string, area image.Rectangle, game render.Frame) (frame render.Frame, open bool) {
	if o.game != g || !o.hasSession() {
		o.game, o.session = g, nil
		e := mapedit.Of(g)
		if e == nil || !g.Playing() {
			return game, false
		}
		o.session = &session{overlay: o, component: e, local: e.Local()}
	}
	s, io, toggles := o.session, imgui.CurrentIO(), o.toggles()
	if !ui.PopupOpen() && !io.WantTextInput() && !io.KeyCtrl() && !io.KeyAlt() && overlap(pressed, toggles) {
		s.local.Open = !s.local.Open
	}
	s.key = ""
	if len(toggles) > 0 {
		s.key = toggles[0]
	}
	imgui.PushIDStr("map editor")
	defer imgui.PopID()
	frame = game
	if s.show(area, game) {
		gameKey := overlap(pressed, toggles)
		for _, action := range g.Project().Settings.Controls {
			gameKey = gameKey || !s.component.PausesControls && overlap(pressed, action.Bindings)
		}
		frame = s.draw(area, game, gameKey)
	} else {
		o.button(area)
	}
	s.files.draw(s)
	s.toast(area)
	return frame, s.showing
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// toggles lists the buttons that open and close the editor.
func (o *Overlay) toggles() []string {
	action := strings.TrimSpace(o.session.component.ToggleAction)
	if bindings, err := o.game.Bindings(action); err == nil {
		return bindings
	}
	return []string{"Tab"}
}

// button draws the button that opens the editor.
func (o *Overlay) button(area image.Rectangle) {
	text := "Edit Map"
	if o.session.key != "" {
		text += " · " + o.session.key
	}
	imgui.SetCursorScreenPos(ui.V(float32(area.Max.X)-ui.ChipWidth(text)-ui.Px(8), float32(area.Min.Y)+ui.Px(8)))
	imgui.PushStyleVarFloat(imgui.StyleVarAlpha, .85)
	if ui.Chip("open", text, false, "") {
		o.session.local.Open = true
	}
	imgui.PopStyleVar()
	o.onButton = imgui.IsItemHovered() || imgui.IsItemActive()
}
