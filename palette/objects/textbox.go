package objects

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// TextBox is the box that opens at the pointer to type in, when a text of one line is selected while the Draw Text tool
// is in hand.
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
	if o == nil || o.Shape != mapobject.Text || len(o.Text) > 1 || c.Editor.SceneView.Tool() != paint.DrawText {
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
	ui.FocusOnAppear()
	done = form.TextBox("text to write", "", &b.text, ui.Px(220), imgui.InputTextFlagsEnterReturnsTrue)
	ui.Tooltip("What the text says. The Inspector can add more lines.", "Enter")
	if b.text != strings.Join(b.object.Text, "\n") {
		c.Report(b.gesture.Replace(func() error { b.object.Retype(field.Rows{b.text}); return nil }))
	}
	return done
}
