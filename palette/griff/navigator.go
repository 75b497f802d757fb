package griff

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/tileset"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/tile"
)

// navigator is the view of the whole sheet, where tiles are picked and moved.
type navigator struct {
	mover  tileset.Mover
	moving bool
	// lastPicked is the block that the mover had at the end of the last frame. If the mover's block differs, the mover
	// has changed it.
	lastPicked image.Rectangle
	// revealing is true if the sheet has yet to scroll to what is picked.
	revealing bool
}

func (w *Window) drawNavigator(size imgui.Vec2) {
	shown := ui.BeginColoredChild(ui.Backdrop, "sheet", size, 0, imgui.WindowFlagsHorizontalScrollbar)
	defer imgui.EndChild()
	sheet := w.image.Sheet()
	if !shown || sheet.TileSize.X == 0 {
		return
	}
	bounds, shape := sheet.PaintGrid(), min(max(float32(sheet.TileSize.Y)/float32(sheet.TileSize.X), .5), 3)
	side, least := min(size.X/float32(bounds.Dx()), size.Y/float32(bounds.Dy())/shape, ui.Px(48)), ui.Px(16)
	if side < least { // The sheet must scroll. Fit its width if possible, so that it scrolls only up and down.
		side = min(max((size.X-imgui.CurrentStyle().ScrollbarSize())/float32(bounds.Dx()), ui.Px(12)), ui.Px(28))
	}
	g := ui.CellGrid{Bounds: bounds, Cell: ui.Floor(ui.V(side, side*shape))}
	room := imgui.ContentRegionAvail().Sub(g.Size())
	imgui.SetCursorPos(ui.Floor(ui.V(max(room.X, 0), max(room.Y, 0)).Div(2)))
	g.Corner = imgui.CursorScreenPos()
	imgui.InvisibleButton("tiles", g.Size())
	ui.Observe("griff sheet")
	list := imgui.WindowDrawList()
	inView := grid.Between(g.At(list.ClipRectMin()), g.At(list.ClipRectMax()))
	list.AddRectFilled(g.Corner, g.Corner.Add(g.Size()), ui.Raised.U32())
	for place := range art.Points(inView) {
		if low, high := g.Box(grid.One(place)); sheet.CutoutAt(place).Picture != nil {
			w.Pictures.Fit(sheet.CutoutAt(place).Picture, low, high, ui.White)
		}
	}
	for place := range art.Points(inView) {
		low, high := g.Box(grid.One(place))
		list.AddRect(low, high.Add(ui.V(1, 1)), ui.Black.Alpha(.18).U32())
	}
	w.followMover(tileset.SheetView{Set: w.commands, CellGrid: g})
	if low, high := g.Box(w.image.Picked()); w.revealing && imgui.WindowHeight() > 0 {
		w.revealing = imgui.IsWindowAppearing()
		if !imgui.IsRectVisibleVec2(high.Sub(ui.V(1, 1)), high) || !imgui.IsRectVisibleVec2(low, low.Add(ui.V(1, 1))) {
			middle := low.Add(high).Div(2).Sub(g.Corner).Sub(size.Div(2))
			imgui.SetScrollXFloat(middle.X)
			imgui.SetScrollYFloat(middle.Y)
		}
	}
}

func (w *Window) followMover(view tileset.SheetView) {
	if w.mover.Picked != w.lastPicked { // A move has ended since the last frame.
		w.pick(w.mover.Picked)
	}
	moves, hint := w.moving && !w.set.Sheet.Quartered(), "Click a tile to draw on it, or drag over several."
	w.mover.Picked = w.image.Picked()
	if moves {
		hint = tileset.MoveHint
	}
	w.mover.Follow(w.Context, view, moves)
	if w.mover.Picked != w.image.Picked() {
		w.pick(w.mover.Picked)
	}
	w.lastPicked = w.mover.Picked
	ui.Tooltip(hint, w.KeysOf("Go a Tile Left", "Go a Tile Right"))
}

// drawPreview draws the picked tiles repeated, as a map would show them, so that seams can be seen.
func (w *Window) drawPreview(size imgui.Vec2) {
	low, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	imgui.Dummy(size)
	ui.Tooltip("The picked tiles, repeated side by side so that you can spot seams.", "")
	list.AddRectFilledV(low, low.Add(size), ui.Backdrop.U32(), ui.Px(4), 0)
	list.PushClipRectV(low, low.Add(size), true)
	defer list.PopClipRect()
	picked, first := w.image.Picked(), w.firstTile()
	if first < 0 {
		return
	}
	const island, furthest = 1, 12
	quartered, across := w.set.Sheet.Quartered(), max(3, 2*picked.Dx(), 2*picked.Dy())
	if quartered {
		across = 2*island + 1
	}
	scale := min(size.X, size.Y) / float32(min(across, furthest)*w.appearance.Cell.X)
	if scale > 1 {
		scale = float32(int(scale + .3))
	}
	geometry := w.appearance.Geometry(w.appearance.Cell)
	for row := range geometry.Rows(grid.One(image.Point{}).Inset(-furthest)) {
		for i := range row.Count {
			at := row.Cell(i)
			cell := tile.Of(w.set.TileAt(at.Add(picked.Min).Mod(picked)), tile.AsDrawn)
			if quartered {
				cell = islandPiece(first, at, grid.One(image.Point{}).Inset(-island))
			}
			x, y := geometry.Center(at).Sub(geometry.Center(image.Point{})).Floats()
			corner, box := ui.V(float32(x), -float32(y)).Sub(ui.At(w.appearance.Cell).Div(2)), w.appearance.Box(cell)
			point := func(p image.Point) imgui.Vec2 {
				return ui.Floor(low.Add(size.Div(2)).Add(corner.Add(ui.At(p)).Mul(scale)))
			}
			if from, to := point(box.Min), point(box.Max); w.appearance.SourcePicture(cell) != nil && imgui.IsRectVisibleVec2(from, to) {
				w.Pictures.Draw(w.Pictures.TurnedTile(w.appearance, cell), from, to, ui.White)
			}
		}
	}
}

// islandPiece is what an RPG Maker autotile shows in a cell of a box that it fills.
func islandPiece(number int, at image.Point, island image.Rectangle) tile.Cell {
	if !at.In(island) {
		return tile.Empty
	}
	var joined art.Neighbors
	for i, side := range grid.Neighbors {
		if at.Add(side).In(island) {
			joined |= 1 << i
		}
	}
	return tile.Of(number, tile.AsDrawn).WithPiece(uint8(joined))
}
