package tileset

import (
	"image"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/tileset"
)

const arrangeTab = "Arrange"

// MoveHint explains to the user how to use a Mover.
const MoveHint = "Drag a tile to move it. Shift+drag picks a block to move."

// Mover picks a block of a sheet's tiles by dragging, and moves the block to another place on the sheet.
type Mover struct {
	Picked image.Rectangle

	from   image.Point
	moving bool
}

// SheetView is a tileset's sheet as it is laid out on the screen. It must be ImGui's last item.
type SheetView struct {
	Set *tileset.Tileset
	ui.CellGrid
}

// Follow handles drags on the sheet. A drag moves tiles if moves is set and Shift is not held, and otherwise picks
// them.
func (m *Mover) Follow(c *ui.Context, view SheetView, moves bool) {
	at := view.At(imgui.MousePos())
	if imgui.IsItemActivated() {
		m.from, m.moving = at, moves && !imgui.CurrentIO().KeyShift()
		if m.moving && !at.In(m.Picked) {
			m.Picked = grid.One(at)
		}
	}
	dragging := imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonLeft)
	if dragging && !m.moving {
		m.Picked = grid.Between(m.from, at)
	}
	m.Picked = m.Picked.Intersect(view.Bounds)
	if m.Picked.Empty() {
		return
	}
	block, last := m.Picked, view.Bounds.Max.Sub(m.Picked.Size())
	to := block.Min.Add(at).Sub(m.from)
	to = image.Pt(min(max(to.X, 0), last.X), min(max(to.Y, 0), last.Y))
	shown := block
	switch {
	case !m.moving || to == block.Min:
	case imgui.IsKeyPressedBoolV(imgui.KeyEscape, false):
		m.moving = false
		imgui.InternalClearActiveID()
	case dragging:
		shown = block.Add(to.Sub(block.Min))
		preview(c, view, tileset.Swaps(block, to.Sub(block.Min)))
	case imgui.IsItemDeactivated():
		if !c.Report(view.Set.MoveBlock(block, to)) {
			m.Picked = block.Add(to.Sub(block.Min))
		}
	}
	view.Highlight(shown)
}

// preview shows tiles where a move would leave them.
func preview(c *ui.Context, view SheetView, swaps map[image.Point]image.Point) {
	sheet, list := view.Set.Sheet(), imgui.WindowDrawList()
	for from, to := range swaps {
		low, high := view.Box(grid.One(to))
		if !imgui.IsRectVisibleVec2(low, high) {
			continue
		}
		list.AddRectFilled(low, high, ui.Selection.U32())
		if picture := sheet.Tile(sheet.TileAt(from)); picture != nil {
			c.Pictures.Fit(picture, low, high, ui.White)
		}
	}
}

// OpenToArrange is Open on the tab that moves tiles.
func (w *Window) OpenToArrange(c *ui.Context) {
	w.Open(c)
	w.showTab(slices.IndexFunc(tabs, func(t tab) bool { return t.name == arrangeTab }))
}

func (w *Window) arrangeSheet() {
	p := w.tiles(func(int, imgui.Vec2, imgui.Vec2) {})
	w.mover.Follow(w.Context, SheetView{w.commands, p.grid.CellGrid}, true)
	w.picked = nil
	if !w.mover.Picked.Empty() && w.set.Sheet.Has(w.set.Sheet.TileAt(w.mover.Picked.Min)) {
		w.picked = tileset.Single(w.set.Sheet.TileAt(w.mover.Picked.Min))
	}
}

func (w *Window) arrangeSide() {
	form.Heading("Move Tiles")
	form.Note("Drag a tile onto another, and they trade places. To move several, Shift+drag over them first.")
	form.Note("A tile keeps its number when you move it, so your maps and the tile's settings do not change.")
	if w.commands.Growable() {
		w.offerRewrite()
		form.Heading("More Room")
		GrowButtons(w.Context, w.commands)
	}
}

func (w *Window) offerRewrite() {
	if !w.commands.Rearranged() {
		return
	}
	form.Note("The tiles have moved in the palette. The image is as it was.")
	if form.Button("Rewrite Image…", "Rearranges the image itself to match the order of the tiles in the palette.") {
		c, set := w.Context, w.commands
		text := "Saving will write " + filepath.Base(string(set.Sheet().Path())) + " with its tiles in their new places. Tilewright's scenes follow the move. " +
			"Tiled maps, LDtk projects and other programs that use the image will show the wrong tiles."
		w.ask(text, "Rewrite", func() error { c.RunTask("Rewriting the image", set.RewriteImage); return nil })
	}
}

// GrowButtons add a row or a column to a sheet.
func GrowButtons(c *ui.Context, set *tileset.Tileset) {
	grow := func(across, down int) {
		sheet := set.Sheet()
		c.RunTask("Growing the sheet", func() error { return set.Grow(sheet.Columns+across, sheet.Rows+down) })
	}
	if form.Button("+ Row", "Adds a row of blank tiles below.") {
		grow(0, 1)
	}
	imgui.SameLineV(0, ui.Px(4))
	if form.Button("+ Column", "Adds a column of blank tiles at the right. The others keep their numbers.") {
		grow(1, 0)
	}
}
