// Package ingame shows a MapEditor to the player, over the game: in a window of its own or in the Game tab.
// It is the editor's own palette, actions and Scene view, at work on a draft of the map.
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
	// Trail gives the pointer's way since the last frame.
	Trail func() []imgui.Vec2
	// Rebound, if set, gives the shortcuts that the user has changed.
	Rebound func() map[string][]string

	game *play.Game
	// desk is nil while the game has no MapEditor.
	desk *desk
	// onButton says that the pointer is on the button that opens the editor.
	onButton bool
}

// Open says whether the editor was showing in the last frame.
func (o *Overlay) Open() bool { return o.live() && o.desk.showing }

func (o *Overlay) live() bool {
	return o.desk != nil && o.game.Playing() && mapedit.Of(o.game) == o.desk.component && o.desk.component.Local() == o.desk.local
}

// Leaves says whether a key or button is left for the game.
func (o *Overlay) Leaves(button string) bool {
	mouse := strings.HasPrefix(button, "Mouse ")
	switch {
	case !o.live():
		return true
	case ui.PopupOpen():
		return false
	case !o.desk.showing:
		return !mouse || !o.onButton
	}
	return !mouse && !o.desk.component.PausesControls && !imgui.CurrentIO().KeyCtrl()
}

// MayLeave says whether the game can end now. If the player's map is not saved, it asks them, and calls leave if they still want to.
func (o *Overlay) MayLeave(leave func()) bool {
	if !o.live() || !o.desk.component.AllowSaving || !o.desk.component.Unsaved() {
		return true
	}
	o.desk.files, o.desk.sheet.Open = files{leaving: true, leave: leave}, false
	return false
}

// Draw draws over a box of the current window. pressed is the buttons that went down in this frame. While the
// editor is open, it gives its own frame in place of the game's.
func (o *Overlay) Draw(g *play.Game, pressed []string, area image.Rectangle, game render.Frame) (frame render.Frame, open bool) {
	if o.game != g || !o.live() {
		o.game, o.desk = g, nil
		e := mapedit.Of(g)
		if e == nil || !g.Playing() {
			return game, false
		}
		o.desk = &desk{overlay: o, component: e, local: e.Local()}
	}
	d, io, toggles := o.desk, imgui.CurrentIO(), o.toggles()
	if !ui.PopupOpen() && !io.WantTextInput() && !io.KeyCtrl() && !io.KeyAlt() && shares(pressed, toggles) {
		d.local.Open = !d.local.Open
	}
	d.key = ""
	if len(toggles) > 0 {
		d.key = toggles[0]
	}
	imgui.PushIDStr("map editor")
	defer imgui.PopID()
	frame = game
	if d.show(area, game) {
		gameKey := shares(pressed, toggles)
		for _, action := range g.Project().Settings.Controls {
			gameKey = gameKey || !d.component.PausesControls && shares(pressed, action.Bindings)
		}
		frame = d.draw(area, game, gameKey)
	} else {
		o.button(area)
	}
	d.files.draw(d)
	d.toast(area)
	return frame, d.showing
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// toggles lists the buttons that open and close the editor.
func (o *Overlay) toggles() []string {
	action := strings.TrimSpace(o.desk.component.ToggleAction)
	if bindings, err := o.game.Bindings(action); err == nil {
		return bindings
	}
	return []string{"Tab"}
}

// button tells the player that there is an editor, and opens it.
func (o *Overlay) button(area image.Rectangle) {
	text := "Edit Map"
	if o.desk.key != "" {
		text += " · " + o.desk.key
	}
	imgui.SetCursorScreenPos(ui.V(float32(area.Max.X)-ui.ChipWidth(text)-ui.Px(8), float32(area.Min.Y)+ui.Px(8)))
	imgui.PushStyleVarFloat(imgui.StyleVarAlpha, .85)
	if ui.Chip("open", text, false, "") {
		o.desk.local.Open = true
	}
	imgui.PopStyleVar()
	o.onButton = imgui.IsItemHovered() || imgui.IsItemActive()
}
