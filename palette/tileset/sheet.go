package tileset

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

func (w *Window) zoomTo(zoom float32) { w.zoom = min(max(zoom, .4), 16) }

// canvas is the part of the window that scrolls and zooms.
func (w *Window) canvas(size imgui.Vec2, draw func(*Window)) {
	shown := ui.BeginColoredChild(ui.Backdrop, "sheet", size, imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsHorizontalScrollbar|imgui.WindowFlagsNoMove)
	defer imgui.EndChild()
	if !shown {
		return
	}
	size = size.Sub(imgui.CurrentStyle().WindowPadding().Mul(2))
	w.room = ui.V(max(size.X, ui.Px(40)), max(size.Y, ui.Px(40)))
	io, scroll := imgui.CurrentIO(), ui.V(imgui.ScrollX(), imgui.ScrollY())
	draw(w)
	if !imgui.IsWindowHovered() {
		return
	}
	switch was := w.zoom; {
	case io.KeyCtrl() && io.MouseWheel() != 0:
		w.zoomTo(was * float32(math.Pow(1.25, float64(io.MouseWheel()))))
		pointer := imgui.MousePos().Sub(imgui.WindowPos())
		scroll = scroll.Add(pointer).Mul(w.zoom / was).Sub(pointer)
	case imgui.IsMouseDown(imgui.MouseButtonMiddle):
		scroll = scroll.Sub(io.MouseDelta())
	default:
		return
	}
	imgui.SetScrollXFloat(scroll.X)
	imgui.SetScrollYFloat(scroll.Y)
}

// scaleFor returns screen pixels per picture pixel, for a picture that fits the canvas at zoom 1.
func (w *Window) scaleFor(size image.Point, most float32) float32 {
	return w.zoom * min(w.room.X/float32(size.X), w.room.Y/float32(size.Y), most)
}

// center moves the cursor so that something smaller than the canvas lies in its middle.
func (w *Window) center(size imgui.Vec2) {
	imgui.SetCursorPos(imgui.CursorPos().Add(ui.Floor(ui.V(max(w.room.X-size.X, 0), max(w.room.Y-size.Y, 0)).Div(2))))
}

// marker draws over one tile. The number is the tile's number within its tileset.
type marker func(number int, low, high imgui.Vec2)

// pointer is what the mouse does to a grid of tiles in this frame.
type pointer struct {
	grid *ui.TileGrid
	at   image.Point
	// tile is the one under the pointer, within its set, or tile.None.
	tile int
}

func (p pointer) clicked(button imgui.MouseButton) bool {
	return p.tile != tile.None && imgui.IsItemClickedV(button)
}

// drawGrid draws tiles with lines between them, and highlights the tile under the pointer.
func drawGrid(c *ui.Context, g *ui.TileGrid, mark marker) pointer {
	list := imgui.WindowDrawList()
	g.Draw(c, func(number int, low, high imgui.Vec2) {
		if g.Cell.X >= ui.Px(12) {
			list.AddRectFilled(low, ui.V(high.X, low.Y+1), ui.Black.Alpha(.35).U32())
			list.AddRectFilled(low, ui.V(low.X+1, high.Y), ui.Black.Alpha(.35).U32())
		}
		mark(number-g.Set.First, low, high)
	})
	p := pointer{g, g.At(imgui.MousePos()), tile.None}
	if number := g.Number(p.at); number != tile.None && imgui.IsItemHovered() {
		p.tile = number - g.Set.First
		low, high := g.Box(grid.One(p.at))
		list.AddRectFilled(low, high, ui.White.Alpha(.15).U32())
	}
	return p
}

// gridOf makes a tileset's grid, sized so that the given number of rows fits the canvas at zoom 1.
func (w *Window) gridOf(set tilesets.Tileset, rows int) *ui.TileGrid {
	g := ui.NewTileGrid(w.appearance, set, 0, 1)
	shape := g.Cell.Y / g.Cell.X
	side := w.zoom * min(max(min(w.room.X/float32(set.Columns()), w.room.Y/float32(rows)/shape), ui.Px(20)), ui.Px(96))
	g.Cell = ui.Floor(ui.V(side, side*shape))
	return g
}

// tiles draws the image that is edited, as its tiles.
func (w *Window) tiles(mark marker) pointer {
	g := w.gridOf(w.set, w.set.Sheet.Rows)
	w.center(g.Size())
	p := drawGrid(w.Context, g, mark)
	ui.Observe("tileset sheet")
	return p
}

// trackDrag tracks a drag over the tiles, and returns the tiles in its box when the button is released.
func (w *Window) trackDrag(p pointer) (tiles tile.List, released bool) {
	if imgui.IsItemActivated() {
		w.dragFrom = p.at
	}
	box := grid.Between(w.dragFrom, p.at)
	if imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonLeft) {
		low, high := p.grid.Box(box)
		imgui.WindowDrawList().AddRectFilled(low, high, ui.Accent.Alpha(.25).U32())
		ui.Highlight(low, high, ui.White)
	}
	if !imgui.IsItemDeactivated() || !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		return nil, false
	}
	tiles = slices.DeleteFunc(w.commands.Block(box), func(one tile.Range) bool { return w.set.Sheet.Tile(one.First) == nil })
	return tiles, len(tiles) > 0
}

func single(tiles tile.List) bool { return len(tiles) == 1 && tiles[0].First == tiles[0].Last }

// pickTiles draws the sheet for the tabs that work on any number of tiles.
func (w *Window) pickTiles(mark marker) pointer {
	p := w.tiles(func(number int, low, high imgui.Vec2) {
		mark(number, low, high)
		if w.picked.Has(number) {
			ui.Highlight(low, high, ui.White)
		}
	})
	tiles, ok := w.trackDrag(p)
	switch {
	case !ok:
	case !imgui.CurrentIO().KeyCtrl():
		w.picked = tile.ListOf(slices.Collect(tiles.All()))
	case single(tiles):
		w.picked = w.picked.Toggled(tiles[0].First)
	default:
		w.picked = tile.ListOf(slices.Collect(slices.Concat(w.picked, tiles).All()))
	}
	return p
}

// pickedHeading draws a heading that names the picked tiles. If none are picked, it draws instructions and returns
// false.
func (w *Window) pickedHeading(icon ui.Icon, lines ...string) (some bool) {
	switch count := len(slices.Collect(w.picked.All())); count {
	case 0:
		ui.EmptyState(icon, lines...)
		return false
	case 1:
		form.Heading(fmt.Sprint("Tile ", w.set.First+w.firstPicked()))
	default:
		form.Heading(fmt.Sprint(count, " tiles"))
	}
	return true
}

// drawTile draws one of the set's tiles on a plain background.
func (w *Window) drawTile(number int, low, high imgui.Vec2) {
	imgui.WindowDrawList().AddRectFilled(low, high, ui.Raised.U32())
	if picture := w.set.Sheet.Tile(number); picture != nil {
		w.Pictures.Fit(picture, low, high, ui.White)
	}
}

func removeButton(id, help string) bool { return ui.IconButton(id, ui.CloseIcon, false, help) }

// besideButton is the width that leaves room for an icon button on the line.
func besideButton() float32 { return imgui.ContentRegionAvail().X - imgui.FrameHeight() - ui.Px(10) }

// square adds an invisible square button. Each button after index 0 continues the current line if it fits.
func square(index int, side float32) (low, high imgui.Vec2, pressed bool) {
	side = max(side, ui.Px(20))
	ui.FlowAfterFirst(index, side)
	pressed = imgui.InvisibleButton(fmt.Sprint("square", index), ui.V(side, side))
	return imgui.ItemRectMin(), imgui.ItemRectMax(), pressed
}

// frameSquare outlines the last item if it is selected or under the pointer.
func frameSquare(on bool) {
	if on {
		ui.Highlight(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.White)
	} else if imgui.IsItemHovered() {
		ui.Highlight(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.Accent)
	}
}

// badge is a short text in a tile's top left corner.
func badge(low, high imgui.Vec2, color ui.Color, text string) {
	ui.PushFont(ui.Strong, .87)
	text = ui.Shortened(text, high.X-low.X-ui.Px(8))
	corner, size := low.Add(ui.PxV(2, 2)), ui.TextSize(text).Add(ui.PxV(6, 1))
	imgui.WindowDrawList().AddRectFilledV(corner, corner.Add(size), ui.Backdrop.Alpha(.85).U32(), ui.Px(3), 0)
	ui.DrawText(corner.Add(ui.V(ui.Px(3), size.Y/2)), color, text)
	imgui.PopFont()
}
