package display

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/layout"
)

// fit returns the box, from a cell's top left, in which a sheet's picture of a given size is drawn.
func (ap *Appearance) fit(sheet *art.Sheet, size image.Point, turn tile.Turn) image.Rectangle {
	offset := image.Pt(sheet.Tileset.Offset[0], sheet.Tileset.Offset[1])
	if ap.Layout.Shape == layout.Oblique { // The picture stands on the slanted cell's corner.
		skew := grid.Skew(ap.Geometry(ap.Cell))
		offset = offset.Add(image.Pt((skew.X / 2).Floor(), (-skew.Y / 2).Floor()))
	}
	switch {
	case ap.Layout.CellPixels.X > 0 && sheet.Tileset.FitToCell:
		return ap.stretched(sheet.Tileset, size, turn).Add(offset)
	case ap.Layout.CellPixels.X > 0 && bySixths(turn):
		margin := turnMargin(size)
		size, offset = size.Add(margin.Mul(2)), offset.Add(image.Pt(-margin.X, margin.Y))
	case ap.Layout.CellPixels.X > 0:
		size = turn.Fit(size)
	case ap.TileHeight > 0:
		size = image.Pt(ap.Cell.X, max((ap.TileHeight*fixed.Num(ap.Cell.X)+fixed.Half).Floor(), 1))
	case ap.Layout.Shape.Diamonds():
		size = image.Pt(ap.Cell.X, max(sheet.TileSize.Y*ap.Cell.X/sheet.TileSize.X, 1))
	default:
		size = ap.Cell
	}
	return image.Rect(0, ap.Cell.Y-size.Y, size.X, ap.Cell.Y).Add(offset)
}

// stretched returns the box of a picture, of size own, whose tileset has FitToCell. Tiled stretches the tileset's offset
// along with the picture, so the box includes the difference that this makes.
func (ap *Appearance) stretched(cut *art.Tileset, own image.Point, turn tile.Turn) image.Rectangle {
	size := ap.Cell
	if cut.KeepAspect {
		size = image.Pt(max(min(size.X, size.Y*own.X/own.Y), 1), max(min(size.Y, size.X*own.Y/own.X), 1))
	}
	room, turned := turn.Fit(ap.Cell), turn.Fit(size)
	corner := image.Pt(cut.Offset[0]*size.X/own.X-cut.Offset[0], cut.Offset[1]*size.Y/own.Y-cut.Offset[1]+ap.Cell.Y-room.Y)
	return image.Rectangle{Max: turned}.Add(corner).Add(room.Sub(turned).Div(2))
}

// sheetPicture returns a cell's sheet and its picture in that sheet. The picture is nil if there is none.
func (ap *Appearance) sheetPicture(cell tile.Cell) (*art.Sheet, *art.Picture) {
	if set, ok := ap.TilesetOf(cell.Tile()); ok && set.Sheet != nil {
		return set.Sheet, set.Sheet.Tiles[cell.Tile()-set.First]
	}
	return nil, nil
}

// Box is where a cell's picture goes once turned, in the art's pixels from the cell's top left.
func (ap *Appearance) Box(cell tile.Cell) image.Rectangle {
	box := image.Rectangle{Max: ap.Cell}
	if sheet, picture := ap.sheetPicture(cell); picture != nil {
		box = ap.fit(sheet, picture.Size, cell.Turn())
	}
	if corner, moved := cell.Corner(); moved {
		return box.Add(ap.cornerShift(corner))
	}
	return box
}

// ToWorld converts a box in the art's pixels, measured from a cell's top left, to world units measured from the cell's
// middle.
func (ap *Appearance) ToWorld(box image.Rectangle, geometry grid.Geometry) fixed.Box {
	size := geometry.CellSize()
	corner := func(p image.Point) fixed.Vec {
		return fixed.Vec{X: size.X*fixed.Num(p.X)/fixed.Num(ap.Cell.X) - size.X/2, Y: size.Y/2 - size.Y*fixed.Num(p.Y)/fixed.Num(ap.Cell.Y)}
	}
	return fixed.Around(corner(box.Min), corner(box.Max))
}

// Picture returns a cell's picture, and the turn that is still to be applied to it. Placeholders, RPG Maker pieces and
// hexagon turns are made anew on each call, so callers should cache them.
func (ap *Appearance) Picture(cell tile.Cell) (*art.Picture, tile.Turn) {
	if sheet, picture := ap.sheetPicture(cell); picture != nil {
		if set, _ := ap.TilesetOf(cell.Tile()); sheet.Quartered() && !cell.Storable() {
			picture = sheet.Piece(cell.Tile()-set.First, art.Neighbors(cell.Piece()), cell.Frame())
		}
		if bySixths(cell.Turn()) {
			return ap.turnedBySixths(picture, cell.Turn(), ap.Box(cell)), tile.AsDrawn
		}
		return picture, cell.Turn()
	}
	return ap.placeholder(cell), tile.AsDrawn
}

// PixelVersion goes up whenever one of the tiles is drawn on in the editor.
func (ap *Appearance) PixelVersion() (version uint64) {
	for _, set := range ap.Tilesets {
		if set.Sheet != nil {
			version = max(version, set.Sheet.PixelVersion())
		}
	}
	return version
}

// RepaintedSince reports whether a cell's tile has been drawn on since PixelVersion had some value.
func (ap *Appearance) RepaintedSince(version uint64, cell tile.Cell) bool {
	set, known := ap.TilesetOf(cell.Tile())
	return known && set.Sheet != nil && set.Sheet.PixelVersionOf(cell.Tile()-set.First) > version
}

// SourcePicture returns the picture in its sheet that a cell's Picture is made from, or nil. The pointer changes when
// the tile is drawn on.
func (ap *Appearance) SourcePicture(cell tile.Cell) *art.Picture {
	_, picture := ap.sheetPicture(cell)
	return picture
}

// PlaceholderColor returns the colour of a tile on a map that has no image. The colours repeat for ever.
func PlaceholderColor(colors []field.Color, number int) field.Color {
	switch {
	case number < 0:
		return field.Color{}
	case len(colors) == 0:
		return field.White
	}
	return colors[number%len(colors)]
}

// lineColor returns the colour of a placeholder's outline: a little darker than its fill, or lighter if the fill is
// dark.
func lineColor(c field.Color) field.Color {
	const dark = 64
	shade := func(part uint8) uint8 { return uint8(int(part) * 4 / 5) }
	if (3*int(c.R)+6*int(c.G)+int(c.B))/10 < dark {
		shade = func(part uint8) uint8 { return part + (255-part)/10 }
	}
	return field.Color{R: shade(c.R), G: shade(c.G), B: shade(c.B), A: c.A}
}

// placeholder draws a cell that has no art in the cell's own shape.
func (ap *Appearance) placeholder(cell tile.Cell) *art.Picture {
	picture, line := art.NewPicture(ap.Cell), art.Pixel(0)
	switch set, known := ap.TilesetOf(cell.Tile()); {
	case cell.Tile() == tile.Marker.Tile():
		picture.Fill(art.Premultiply(field.White))
	case ap.Tilesets[0].Sheet == nil && (!known || set.Sheet == nil):
		color := PlaceholderColor(ap.Colors, cell.Tile())
		picture.Fill(art.Premultiply(color))
		if ap.PlaceholderGrid {
			line = art.Premultiply(lineColor(color))
		}
	default:
		picture = art.Missing(ap.Cell, cell.Tile())
	}
	geometry := ap.Geometry(ap.Cell)
	corner := fixed.Centered(geometry.Center(image.Point{}), geometry.CellSize()).Corners()[0]
	inside := func(x, y int) bool {
		middle := fixed.Vec{X: fixed.FromInt(x) + fixed.Half, Y: -fixed.FromInt(y) - fixed.Half}
		return geometry.CellAt(corner.Add(middle)) == image.Point{}
	}
	for y := range ap.Cell.Y {
		for x, row := 0, picture.Row(y); x < len(row); x++ {
			if !inside(x, y) {
				row[x] = 0
			} else if line != 0 && (!inside(x-1, y) || !inside(x+1, y) || !inside(x, y-1) || !inside(x, y+1)) {
				row[x] = line
			}
		}
	}
	return picture
}

// bySixths reports whether a turn is by sixths of a circle, which only hexagons have.
func bySixths(turn tile.Turn) bool { return turn.Degrees()%90 != 0 }

// turnMargin returns how much wider and taller, on each side, a picture becomes when it is turned by sixths.
func turnMargin(size image.Point) image.Point {
	const sin, cos = 0.8661, 0.5
	w, h := float64(size.X), float64(size.Y)
	return image.Pt(max(int(math.Ceil((w*cos+h*sin-w)/2)), 0), max(int(math.Ceil((w*sin+h*cos-h)/2)), 0))
}

// turnedBySixths returns a picture turned by sixths. A tile that keeps its own size is simply rotated, as in Tiled. A
// tile that is stretched to its cell is turned along the grid's axes, so that it still fits a hexagon whose sides are
// not all equal.
func (ap *Appearance) turnedBySixths(p *art.Picture, turn tile.Turn, box image.Rectangle) *art.Picture {
	g := ap.Geometry(ap.Cell)
	if ap.Layout.CellPixels.X > 0 {
		return rotated(p, turn, turnMargin(p.Size))
	}
	if grid.LeastTurn(g) != 60 {
		return rotated(p, turn, image.Point{})
	}
	back := turn
	if !turn.Mirrored() {
		back = tile.TurnOf(false, -turn.Degrees())
	}
	along := func(step image.Point) (x, y float64) {
		x, y = g.Center(grid.Stepped(g, image.Point{}, step)).Sub(g.Center(image.Point{})).Floats()
		return x, -y
	}
	ax, ay := along(image.Pt(1, 0))
	bx, by := along(image.Pt(0, 1))
	cx, cy := along(grid.TurnStep(g, image.Pt(1, 0), back.Mirrored(), back.Degrees()))
	dx, dy := along(grid.TurnStep(g, image.Pt(0, 1), back.Mirrored(), back.Degrees()))
	turned := art.NewPicture(p.Size)
	scaleX, scaleY := float64(box.Dx())/float64(p.Size.X), float64(box.Dy())/float64(p.Size.Y)
	middleX, middleY := float64(p.Size.X)/2, float64(p.Size.Y)-float64(ap.Cell.Y)/2/scaleY
	for y := range p.Size.Y {
		for x, row := 0, turned.Row(y); x < len(row); x++ {
			right, down := (float64(x)+.5-middleX)*scaleX, (float64(y)+.5-middleY)*scaleY
			a, b := (right*by-down*bx)/(ax*by-ay*bx), (down*ax-right*ay)/(ax*by-ay*bx)
			for _, reach := range []float64{1, .94} { // Sampling again, nearer the middle, fills the notches along a jagged side.
				from := image.Pt(int(math.Floor(middleX+reach*(a*cx+b*dx)/scaleX)), int(math.Floor(middleY+reach*(a*cy+b*dy)/scaleY)))
				if row[x] == 0 && from.In(p.Bounds()) {
					row[x] = p.Row(from.Y)[from.X]
				}
			}
		}
	}
	return turned
}

// rotated turns a picture about its middle with bilinear filtering, and adds a margin for its corners.
func rotated(p *art.Picture, turn tile.Turn, margin image.Point) *art.Picture {
	turned := art.NewPicture(p.Size.Add(margin.Mul(2)))
	const fine = 256 // Positions are in 256ths of a pixel.
	pixel := func(x, y int) uint64 {
		return art.Spread(p.Row(min(max(y, 0), p.Size.Y-1))[min(max(x, 0), p.Size.X-1)])
	}
	mix := func(from, to uint64, by int) uint64 {
		return (from*uint64(fine-by) + to*uint64(by)) >> 8 & art.SpreadMask
	}
	for y := range turned.Size.Y {
		for x, row := 0, turned.Row(y); x < len(row); x++ {
			half := image.Pt(fine/2, fine/2)
			if from := turn.Source(image.Pt(x, y).Sub(margin).Mul(fine).Add(half), p.Size.Mul(fine)); from.In(image.Rectangle{Max: p.Size.Mul(fine)}) {
				from = from.Sub(half)
				left, top, across, down := from.X>>8, from.Y>>8, from.X&(fine-1), from.Y&(fine-1)
				row[x] = art.Gather(mix(mix(pixel(left, top), pixel(left, top+1), down), mix(pixel(left+1, top), pixel(left+1, top+1), down), across))
			}
		}
	}
	return turned
}
