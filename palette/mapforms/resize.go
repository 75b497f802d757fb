// Package mapforms draws the dialogs that change a whole map: Resize changes its size, and Replace puts one tile in
// place of another.
package mapforms

import (
	"errors"
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/tilemap"
)

// Resize is the Resize Map dialog.
type Resize struct {
	open   bool
	size   image.Point
	anchor editor.Anchor
	// content is the box round what the map holds.
	content image.Rectangle
}

// Open shows the dialog for the selected map.
func (r *Resize) Open(c *ui.Context) {
	m := c.Editor.Tilemap()
	c.RunTask("Measuring the map", func() error {
		r.open, r.size, r.content = true, m.Size(), m.Edges().Content()
		return nil
	})
}

// Draw draws the dialog while it is open.
func (r *Resize) Draw(c *ui.Context) {
	m := c.Editor.Tilemap()
	r.open = r.open && m != nil
	ui.Modal("Resize Map", &r.open, ui.Px(420), func() {
		ui.FocusOnAppear()
		form.Pair("Cells", "Columns and rows.", &r.size)
		form.Label("Anchor")
		r.anchors()
		err, frame := tilemap.CheckSize(r.size), r.anchor.Frame(m, r.size)
		if err == nil && frame.Empty() {
			err = errors.New("a map needs at least one cell")
		}
		imgui.SameLineV(0, ui.Px(10))
		r.diagram(image.Rectangle{Max: m.Size()}, frame, ui.V(imgui.ContentRegionAvail().X, imgui.ItemRectSize().Y))
		outcome := fmt.Sprintf("It is %d×%d now. Every layer changes, and nothing moves on screen.", m.Width(), m.Height())
		if err == nil && !r.content.In(frame) {
			outcome = "What lies outside the new edges is cut off, on every layer. Undo brings it back."
		}
		form.Outcome(outcome, err)
		if ui.Confirm(&r.open, "Resize") && err == nil {
			r.open = false
			c.RunTask("Resizing the map", func() error { return c.Editor.Art.ResizeMap(r.size.X, r.size.Y, r.anchor) })
		}
	})
}

// anchors is three rows of three buttons.
func (r *Resize) anchors() {
	imgui.BeginGroup()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(3, 3))
	for i, name := range r.anchor.Options() {
		ui.SameLineAfterFirst(i%3, ui.DefaultGap)
		color, ink, radius := ui.Raised, ui.DimInk, ui.Px(2)
		if editor.Anchor(i) == r.anchor {
			color, ink, radius = ui.Selection, ui.White, ui.Px(5)
		}
		imgui.PushStyleColorVec4(imgui.ColButton, color.Vec())
		if imgui.ButtonV("##"+name, ui.PxV(32, 32)) {
			r.anchor = editor.Anchor(i)
		}
		imgui.PopStyleColor()
		imgui.WindowDrawList().AddCircleFilled(ui.ItemCenter(), radius, ink.U32())
		ui.Tooltip(field.Label(name)+": this part of the map stays, and the other edges move.", "")
	}
	imgui.PopStyleVar()
	imgui.EndGroup()
}

// diagram shows the old edges, the new ones and what is between them.
func (r *Resize) diagram(old, frame image.Rectangle, size imgui.Vec2) {
	low, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	imgui.Dummy(size)
	ui.Tooltip("The new edges in blue, over the map as it is. What would be cut off is red.", "")
	list.AddRectFilledV(low, low.Add(size), ui.Backdrop.U32(), ui.Px(4), 0)
	all, room := old.Union(frame), size.Sub(ui.PxV(16, 16))
	scale := min(room.X/float32(max(all.Dx(), 1)), room.Y/float32(max(all.Dy(), 1)))
	at := func(cell image.Point) imgui.Vec2 {
		p := low.Add(size.Div(2)).Add(ui.At(cell.Mul(2).Sub(all.Min).Sub(all.Max)).Mul(scale / 2))
		return ui.V(float32(int(p.X)), float32(int(p.Y)))
	}
	fill := func(box image.Rectangle, color ui.Color) {
		if !box.Empty() {
			list.AddRectFilled(at(box.Min), at(box.Max), color.U32())
		}
	}
	fill(frame, ui.Accent.Alpha(.12))
	fill(old, ui.Hovered)
	fill(r.content.Intersect(old), ui.Danger.Alpha(.75))
	fill(r.content.Intersect(frame), 0x6F768AFF)
	if !frame.Empty() {
		list.AddRectV(at(frame.Min), at(frame.Max), ui.Accent.U32(), 0, 0, ui.Px(2))
	}
}
