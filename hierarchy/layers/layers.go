// Package layers draws the Layers list (Panel): a map's tile, object and image layers from the top down, without the
// objects in them.
package layers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

// Title names the panel.
const Title = "Layers"

// Panel is the Layers list.
type Panel struct {
	*ui.Context
	// revealed is the layer that was last scrolled to.
	revealed    *scene.Entity
	dragged     *scene.Entity
	opacityDrag ui.Gesture

	renaming *scene.Entity
	newName  string
	// renameStarts is true until the box for the new name has been given the keyboard.
	renameStarts bool
}

// Draw implements ui.Panel.
func (p *Panel) Draw(c *ui.Context) {
	p.Context = c
	m := c.Editor.MapInHand()
	if m == nil {
		ui.EmptyState(ui.LayerIcon, "The scene has no map")
		return
	}
	layers := editor.LayersOf(m)
	current := currentIndex(c.Editor, layers)
	p.toolbar(layers, current)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
	defer imgui.PopStyleVar()
	ui.Child("rows", ui.V(0, 0), func() {
		for i, layer := range slices.Backward(layers) {
			imgui.PushIDStr(fmt.Sprint(layer.Entity().ID()))
			p.row(layer, i, i == current)
			imgui.PopID()
		}
	})
}

// currentIndex returns the index of the layer that the selected entity is, or is inside, or -1.
func currentIndex(ed *editor.Editor, layers []editor.Layer) int {
	for e := ed.Selected(); e != nil; e = e.Parent() {
		if layer, isLayer := editor.LayerOf(e); isLayer {
			return slices.Index(layers, layer)
		}
	}
	return -1
}

func (p *Panel) toolbar(layers []editor.Layer, current int) {
	if ui.IconButton("add layer", ui.PlusIcon, false, "Adds a layer for tiles, objects or an image.") {
		imgui.OpenPopupStr("add")
	}
	ui.Menu("add", func() { p.ActionItems(addTileLayer, AddObjectLayer, AddImageLayer) })
	imgui.SameLineV(0, 0)
	p.ActionButton(Raise, ui.UpIcon)
	imgui.SameLineV(0, 0)
	p.ActionButton(Lower, lowerIcon)
	imgui.SameLineV(0, ui.Px(6))
	percent := 100
	if current >= 0 {
		percent = layers[current].Opacity()
	}
	imgui.BeginDisabledV(current < 0)
	changed := form.Slider("layer opacity", &percent, 0, 100, "Opacity %d%%", imgui.ContentRegionAvail().X, 0)
	imgui.EndDisabled()
	p.opacityDrag.Track(p.Editor.Scene, "Set Opacity")
	if changed {
		p.Report(p.opacityDrag.Replace(func() error { return layers[current].SetOpacity(percent) }))
	}
	ui.Tooltip("The selected layer's opacity, in the editor and in the game. Ctrl+click to type a number.", p.KeysOf("Less Opaque", "More Opaque"))
}

const (
	lowerIcon    ui.Icon = "l 3.5 8.5 8 13 12.5 8.5;l 8 13 8 2.5"
	unlockedIcon ui.Icon = "p 4 8 12 8 12 13.5 4 13.5;l 5.5 8 5.5 4 6.7 2.3 9.3 2.3 10.5 4"

	dragType = "layer"
)

// row draws the layer that has an index among its map's.
func (p *Panel) row(layer editor.Layer, index int, current bool) {
	e, buttons := layer.Entity(), 2*ui.IconButtonWidth()
	low, size := imgui.CursorScreenPos(), ui.V(max(imgui.ContentRegionAvail().X, 1), imgui.FrameHeight())
	imgui.SetNextItemAllowOverlap()
	if imgui.InvisibleButton("row", size) {
		p.Editor.Select(e)
	}
	ui.Observe("layer " + e.Name())
	if current {
		ui.FillItem(ui.Selection, ui.Selection, ui.Px(4))
	} else {
		ui.FillItem(0, ui.Raised, ui.Px(4))
	}
	if current && e != p.revealed {
		p.revealed = e
		imgui.InternalScrollToItem()
	}
	ui.Tooltip("Double-click to rename, or drag to reorder.", p.KeysOf("Next Layer", "Previous Layer"))
	if imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonLeft) && imgui.CurrentIO().MouseClickedLastCount()[0] == 2 {
		p.startRenaming(e)
	}
	p.reorder(e, index)
	p.contextMenu(e)

	name := low.Add(ui.V(ui.Px(26), size.Y/2))
	room := size.X - ui.Px(26) - buttons
	drawLabel(layer, name, room)
	if p.renaming == e {
		imgui.SetCursorScreenPos(ui.V(name.X-ui.Px(4), low.Y))
		p.rename(room)
	}
	imgui.SetCursorScreenPos(low.Add(ui.V(size.X-buttons, 0)))
	p.switches(layer)
}

// drawLabel draws a layer's icon before a point, and from there on its name and, if it is see-through, its opacity.
func drawLabel(layer editor.Layer, at imgui.Vec2, width float32) {
	ink := ui.Ink
	if !layer.Shown() {
		ink = ink.Alpha(.42)
	}
	ui.IconOfType(layer.Type()).Draw(at.Sub(ui.PxV(13, 0)), ui.Px(15), ink)
	if layer.Opacity() < 100 {
		percent := fmt.Sprint(layer.Opacity(), "% ")
		width -= ui.TextSize(percent).X
		ui.DrawText(at.Add(ui.V(width, 0)), ui.DimInk, percent)
	}
	ui.DrawText(at, ink, ui.Shortened(layer.Entity().Name(), width))
}

// switches draws a layer's lock and eye.
func (p *Panel) switches(layer editor.Layer) {
	button := func(id string, icon ui.Icon, color ui.Color) bool {
		pressed := imgui.InvisibleButton(id, ui.V(ui.IconButtonWidth(), imgui.FrameHeight()))
		ui.Observe(id + " of " + layer.Entity().Name())
		ui.FillItem(0, ui.White.Alpha(.1), ui.Px(4))
		icon.Draw(ui.ItemCenter(), ui.Px(15), color)
		return pressed
	}
	lock, color := unlockedIcon, ui.DimInk.Alpha(.5)
	if layer.Locked() {
		lock, color = ui.LockIcon, ui.Caution
	}
	if button("lock", lock, color) {
		p.Report(layer.SetLocked(!layer.Locked()))
	}
	ui.Tooltip("Locks or unlocks this layer. Tools cannot change a locked layer.", p.KeysOf("Lock Layer"))
	imgui.SameLine()
	if button("eye", ui.Eye(layer.Shown()), ui.Ink.Alpha(.85)) {
		p.Report(layer.SetShown(!layer.Shown()))
	}
	ui.Tooltip("Hides this layer, or shows it again. A hidden layer still collides.", "")
}

// reorder lets the last item, a layer's row, be dragged, and gives its place to a layer that is dropped on it.
func (p *Panel) reorder(e *scene.Entity, index int) {
	if ui.Drag(dragType, func() { ui.Text(ui.Shortened(e.Name(), ui.Px(240))) }) {
		p.dragged = e
	}
	if !imgui.BeginDragDropTarget() {
		return
	}
	defer imgui.EndDragDropTarget()
	if imgui.AcceptDragDropPayload(dragType).CData != nil && p.dragged.Alive() {
		p.Report(p.Editor.Art.MoveLayer(p.dragged, index))
	}
}

func (p *Panel) contextMenu(e *scene.Entity) {
	if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		p.Editor.Select(e)
		imgui.OpenPopupStr("menu")
	}
	ui.Menu("menu", func() {
		if ui.MenuItem("Rename", "", "Renames the layer.", true) {
			p.startRenaming(e)
		}
		p.ActionItems(Raise, Lower, "")
		// The map's own entity holds the other layers, so copying or deleting it would take them along.
		inside := e != p.Editor.MapInHand().Entity()
		p.Command("Duplicate", "Makes a copy of the layer and everything on it.", inside, p.Actions.Named("Duplicate").Run)
		p.Command("Delete", "Deletes the layer and everything on it. The map's own base layer cannot be deleted.", inside, p.Editor.Delete)
	})
}

func (p *Panel) startRenaming(e *scene.Entity) {
	p.renaming, p.newName, p.renameStarts = e, e.Name(), true
}

// rename draws the box for a new name. Enter or a click elsewhere keeps the name, and Esc drops it.
func (p *Panel) rename(width float32) {
	if p.renameStarts {
		imgui.SetKeyboardFocusHere()
	}
	form.TextBox("layer name", "", &p.newName, width, 0)
	ui.OutlineItem(ui.Accent)
	if imgui.IsItemDeactivated() && !p.renameStarts {
		if name := strings.TrimSpace(p.newName); name != "" && imgui.IsItemDeactivatedAfterEdit() {
			p.Report(sequence.Rename(p.renaming, name))
		}
		p.renaming = nil
	}
	p.renameStarts = false
}
