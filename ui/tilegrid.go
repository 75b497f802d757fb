package ui

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// TileGrid is one tileset laid out as in its image. Only the tiles in view are drawn.
type TileGrid struct {
	Appearance *display.Appearance
	Set        tilesets.Tileset
	CellGrid
}

// CellGrid converts between the screen and a grid of equal cells.
type CellGrid struct {
	// Bounds holds the grid's columns and rows.
	Bounds image.Rectangle
	// Corner is the grid's top left on the screen, and Cell is the size of one cell there.
	Corner, Cell imgui.Vec2
}

// NewTileGrid sizes a tileset's tiles so that the grid fills a width, within limits that keep tiles neither too small
// to see nor needlessly large.
func NewTileGrid(appearance *display.Appearance, set tilesets.Tileset, width, zoom float32) *TileGrid {
	side := float32(math.Floor(float64(zoom * min(max(width/float32(set.Columns()), Px(16)), Px(48)))))
	columns := set.Columns()
	g := &TileGrid{appearance, set, CellGrid{Bounds: image.Rect(0, 0, columns, (set.Count+columns-1)/columns), Cell: V(side, side)}}
	if set.Sheet != nil && set.Sheet.TileSize.X > 0 && len(set.Sheet.Tileset.Pictures) == 0 {
		shape := float32(set.Sheet.TileSize.Y) / float32(set.Sheet.TileSize.X)
		g.Cell.Y = float32(math.Round(float64(side * min(max(shape, .5), 3))))
	}
	return g
}

// BeginTileGrid starts a scrolling child window for a tileset, no taller than most.Y, and returns the grid to draw in
// it. The caller must call imgui.EndChild, whether or not the window is shown.
func BeginTileGrid(appearance *display.Appearance, set tilesets.Tileset, most imgui.Vec2, zoom float32) (g *TileGrid, shown bool) {
	width, bar := most.X, imgui.CurrentStyle().ScrollbarSize()
	if NewTileGrid(appearance, set, width, zoom).Size().Y > most.Y {
		width -= bar
	}
	g = NewTileGrid(appearance, set, width, zoom)
	height := g.Size().Y
	if g.Size().X > width {
		height += bar
	}
	return g, imgui.BeginChildStrV("tiles", V(most.X, min(height, most.Y)), 0, imgui.WindowFlagsHorizontalScrollbar)
}

// Size returns the grid's size on the screen.
func (g CellGrid) Size() imgui.Vec2 {
	return V(g.Cell.X*float32(g.Bounds.Dx()), g.Cell.Y*float32(g.Bounds.Dy()))
}

// Number is the tile at a place in the grid, or tile.None.
func (g *TileGrid) Number(at image.Point) int {
	number := g.Set.TileAt(at)
	if sheet := g.Set.Sheet; !at.In(g.Bounds) || !g.Set.Has(number) || number >= tile.Count ||
		sheet != nil && sheet.Err == nil && sheet.Tile(number-g.Set.First) == nil {
		return tile.None
	}
	return number
}

// Box returns the screen corners of a rectangle of cells.
func (g CellGrid) Box(cells image.Rectangle) (low, high imgui.Vec2) {
	corner := func(p image.Point) imgui.Vec2 { return g.Corner.Add(V(g.Cell.X*float32(p.X), g.Cell.Y*float32(p.Y))) }
	return corner(cells.Min), corner(cells.Max)
}

// Highlight draws a white frame round a rectangle of cells.
func (g CellGrid) Highlight(cells image.Rectangle) {
	low, high := g.Box(cells)
	Highlight(low, high, White)
}

// At returns the cell nearest to a point on the screen.
func (g CellGrid) At(point imgui.Vec2) image.Point {
	from, last := point.Sub(g.Corner), g.Bounds.Max.Sub(image.Pt(1, 1))
	return image.Pt(min(max(int(from.X/g.Cell.X), 0), last.X), min(max(int(from.Y/g.Cell.Y), 0), last.Y))
}

// Draw draws the grid as one ImGui item, which responds to the left and right buttons. If mark is not nil, it is
// called to draw over each tile in view.
func (g *TileGrid) Draw(c *Context, mark func(number int, low, high imgui.Vec2)) {
	g.Corner = imgui.CursorScreenPos()
	imgui.InvisibleButtonV("tiles", g.Size(), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	list := imgui.WindowDrawList()
	list.AddRectFilled(g.Corner, g.Corner.Add(g.Size()), Color(0x30343FFF).U32())
	first, last := g.At(list.ClipRectMin()), g.At(list.ClipRectMax())
	// Two passes, so that all the tiles are one draw call.
	for _, draw := range []func(int, imgui.Vec2, imgui.Vec2){
		func(number int, low, high imgui.Vec2) {
			c.Pictures.Tile(g.Appearance, tile.Of(number, tile.AsDrawn), low, high, White)
		},
		mark,
	} {
		for y := first.Y; y <= last.Y && draw != nil; y++ {
			for x := first.X; x <= last.X; x++ {
				if number := g.Number(image.Pt(x, y)); number != tile.None {
					low, high := g.Box(image.Rect(x, y, x+1, y+1))
					draw(number, low, high)
				}
			}
		}
	}
}

// Highlight draws a frame that shows on any art.
func Highlight(low, high imgui.Vec2, color Color) {
	list, inset := imgui.WindowDrawList(), PxV(1, 1)
	list.AddRectV(low.Add(inset.Mul(2)), high.Sub(inset.Mul(2)), Black.Alpha(.6).U32(), 0, 0, Px(1))
	list.AddRectV(low.Add(inset.Div(2)), high.Sub(inset.Div(2)), color.U32(), 0, 0, Px(2))
}

// TilesetTitles returns the title of each tileset, for a Combo or a row of chips.
func TilesetTitles(sets []tilesets.Tileset) []string { return Map(sets, tilesets.Tileset.Title) }
