package objects

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// TextBox is the box that opens at the pointer to type in, when a text is selected while the Draw Text tool is in hand.
type TextBox struct {
	// object is the text that the box was last opened for.
	object  *mapobject.MapObject
	text    string
	gesture *history.Gesture
}

// Draw implements ui.Panel.
func (b *TextBox) Draw(c *ui.Context) {
	const id = "type a text"
	o := scene.Get[*mapobject.MapObject](c.Editor.Selected())
	if o == nil || o.Shape != mapobject.Text || c.Editor.SceneView.Tool() != paint.DrawText {
		o = nil
	}
	if o != nil && o != b.object && !ui.PopupOpen() {
		b.text, b.gesture = strings.Join(o.Text, "\n"), o.Scene().History.Begin("Type Text")
		imgui.OpenPopupStr(id)
		imgui.SetNextWindowPos(imgui.MousePos().Add(ui.PxV(0, 36)))
	}
	b.object = o
	ui.Popup(id, func() {
		if o == nil || b.edit(c) {
			imgui.CloseCurrentPopup()
		}
	})
}

// edit draws the box, changes the object as the user types, and returns true when the user is done.
func (b *TextBox) edit(c *ui.Context) (done bool) {
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsCtrlEnterForNewLine | imgui.InputTextFlagsAutoSelectAll
	ui.FocusOnAppear()
	done = imgui.InputTextMultiline("##text", &b.text, ui.PxV(240, 60), flags, nil)
	ui.Observe("text to write")
	ui.Dim("Enter ends. Ctrl+Enter adds a line.")
	if b.text != strings.Join(b.object.Text, "\n") {
		c.Report(b.gesture.Replace(func() error { b.object.Retype(strings.Split(b.text, "\n")); return nil }))
	}
	return done
}
