package display

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/layout"
)

// fit is the box, from a cell's top left, that a picture of a size is drawn in.
func (l *Appearance) fit(sheet *art.Sheet, size image.Point, turn tile.Turn) image.Rectangle {
	offset := image.Pt(sheet.Tileset.Offset[0], sheet.Tileset.Offset[1])
	if l.Layout.Shape == layout.Oblique { // It stands on the slanted cell's corner.
		skew := grid.Skew(l.Geometry(l.Cell))
		offset = offset.Add(image.Pt((skew.X / 2).Floor(), (-skew.Y / 2).Floor()))
	}
	switch {
	case l.Layout.CellPixels.X > 0 && sheet.Tileset.FitToCell:
		return l.stretched(sheet.Tileset, size, turn).Add(offset)
	case l.Layout.CellPixels.X > 0 && bySixths(turn):
		margin := turnMargin(size)
		size, offset = size.Add(margin.Mul(2)), offset.Add(image.Pt(-margin.X, margin.Y))
	case l.Layout.CellPixels.X > 0:
		size = turn.Fit(size)
	case l.TileHeight > 0:
		size = image.Pt(l.Cell.X, max((l.TileHeight*fixed.Num(l.Cell.X)+fixed.Half).Floor(), 1))
	case l.Layout.Shape.Diamonds():
		size = image.Pt(l.Cell.X, max(sheet.TileSize.Y*l.Cell.X/sheet.TileSize.X, 1))
	default:
		size = l.Cell
	}
	return image.Rect(0, l.Cell.Y-size.Y, size.X, l.Cell.Y).Add(offset)
}

// stretched is the box of a picture that is fitted to its cell. The tileset's offset is stretched
// with it, so what that adds is in the box.
func (l *Appearance) stretched(cut *art.Tileset, own image.Point, turn tile.Turn) image.Rectangle {
	size := l.Cell
	if cut.KeepAspect {
		size = image.Pt(max(min(size.X, size.Y*own.X/own.Y), 1), max(min(size.Y, size.X*own.Y/own.X), 1))
	}
	room, turned := turn.Fit(l.Cell), turn.Fit(size)
	corner := image.Pt(cut.Offset[0]*size.X/own.X-cut.Offset[0], cut.Offset[1]*size.Y/own.Y-cut.Offset[1]+l.Cell.Y-room.Y)
	return image.Rectangle{Max: turned}.Add(corner).Add(room.Sub(turned).Div(2))
}

// sheetPicture is a cell's picture from its tileset, or nil if it has none.
func (l *Appearance) sheetPicture(cell tile.Cell) (*art.Sheet, *art.Picture) {
	if set, ok := l.TilesetOf(cell.Tile()); ok && set.Sheet != nil {
		return set.Sheet, set.Sheet.Tiles[cell.Tile()-set.First]
	}
	return nil, nil
}

// Box is where a cell's picture goes once turned, in the art's pixels from the cell's top left.
func (l *Appearance) Box(cell tile.Cell) image.Rectangle {
	box := image.Rectangle{Max: l.Cell}
	if sheet, picture := l.sheetPicture(cell); picture != nil {
		box = l.fit(sheet, picture.Size, cell.Turn())
	}
	if corner, moved := cell.Corner(); moved {
		return box.Add(l.cornerShift(corner))
	}
	return box
}

// ToWorld converts a box in the art's pixels from a cell's top left to world units from its middle.
func (l *Appearance) ToWorld(box image.Rectangle, geometry grid.Geometry) fixed.Box {
	size := geometry.CellSize()
	corner := func(p image.Point) fixed.Vec {
		return fixed.Vec{X: size.X*fixed.Num(p.X)/fixed.Num(l.Cell.X) - size.X/2, Y: size.Y/2 - size.Y*fixed.Num(p.Y)/fixed.Num(l.Cell.Y)}
	}
	return fixed.Around(corner(box.Min), corner(box.Max))
}

// Picture is a cell's picture before it is turned, and the turn to give it. Placeholders and
// RPG Maker pieces are made on each call, so keep what you need.
func (l *Appearance) Picture(cell tile.Cell) (*art.Picture, tile.Turn) {
	if sheet, picture := l.sheetPicture(cell); picture != nil {
		if set, _ := l.TilesetOf(cell.Tile()); sheet.Quartered() && !cell.Storable() {
			picture = sheet.Piece(cell.Tile()-set.First, art.Neighbors(cell.Piece()), cell.Frame())
		}
		if bySixths(cell.Turn()) {
			return l.turnedBySixths(picture, cell.Turn(), l.Box(cell)), tile.AsDrawn
		}
		return picture, cell.Turn()
	}
	return l.placeholder(cell), tile.AsDrawn
}

// PixelVersion rises whenever one of the look's tiles is drawn on, which is the one way that a look changes.
func (l *Appearance) PixelVersion() (edition uint64) {
	for _, set := range l.Tilesets {
		if set.Sheet != nil {
			edition = max(edition, set.Sheet.PixelVersion())
		}
	}
	return edition
}

// RepaintedSince says whether a cell's tile has been drawn on after an edition.
func (l *Appearance) RepaintedSince(edition uint64, cell tile.Cell) bool {
	set, known := l.TilesetOf(cell.Tile())
	return known && set.Sheet != nil && set.Sheet.PixelVersionOf(cell.Tile()-set.First) > edition
}

// SourcePicture is the picture in its sheet that a cell's face is made from, or nil. It is another once the tile is drawn on.
func (l *Appearance) SourcePicture(cell tile.Cell) *art.Picture {
	_, picture := l.sheetPicture(cell)
	return picture
}
