package tilemap

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// Appearance says how a map's tiles are drawn. But for its Edition it never changes, so its address can key a
// cache and any goroutine may read it.
type Appearance struct {
	lookKey
	Tilesets []Tileset
	// Cell is the box round one cell, in the art's pixels.
	Cell image.Point
	// MaxBox is a box, from a cell's top left, that holds every tile's picture however turned.
	MaxBox image.Rectangle
	colors []field.Color

	autoTiles     tile.List
	animatedTiles tile.Runs
	rules         rules
}

type lookKey struct {
	form       form
	tileHeight fixed.Num
	lines      bool
	DrawOrder  DrawOrder
}

// placeholderPixels is a cell's width when there is no art to say.
const placeholderPixels = 32

// Appearance is how the map, and each of its layers, draws its tiles.
func (m *Tilemap) Appearance() *Appearance {
	m = m.Map()
	key, sets := lookKey{m.guide().form(), m.TileHeight, m.PlaceholderGrid, m.DrawOrder}, m.tilesets()
	if l := m.memo.look; l != nil && l.lookKey == key && slices.Equal(l.Tilesets, sets) && slices.Equal(l.colors, m.PlaceholderColors) &&
		slices.Equal(l.autoTiles, m.AutoTiles) && slices.Equal(l.animatedTiles, m.AnimatedTiles) {
		return l
	}
	l := &Appearance{lookKey: key, Tilesets: sets, colors: m.PlaceholderColors, Cell: key.form.pixels, autoTiles: m.AutoTiles, animatedTiles: m.AnimatedTiles}
	if l.Cell.X == 0 {
		size := key.form.cellSize(fixed.FromInt(artWidth(sets)))
		l.Cell = image.Pt(size.X.Floor(), max(size.Y.Floor(), 1))
	}
	l.MaxBox = image.Rectangle{Max: l.Cell}
	for _, set := range sets {
		if set.Sheet != nil && set.Sheet.TileSize.X > 0 {
			l.MaxBox = l.MaxBox.Union(l.fit(set.Sheet, set.Sheet.TileSize, tile.AsDrawn)).Union(l.fit(set.Sheet, set.Sheet.TileSize, tile.Turn90))
			l.MaxBox = l.MaxBox.Union(l.fit(set.Sheet, set.Sheet.TileSize, tile.TurnOf(false, grid.LeastTurn(l.Geometry(l.Cell)))))
		}
	}
	for _, set := range sets { // In a collection, each picture is stretched by its own amount.
		for i := 0; set.Sheet != nil && set.Sheet.Tileset.FitToCell && i < set.Count; i++ {
			l.MaxBox = l.MaxBox.Union(l.Box(tile.Of(set.First+i, tile.AsDrawn))).Union(l.Box(tile.Of(set.First+i, tile.Turn90)))
		}
	}
	l.compile()
	if l.rules.dual {
		whole := l.MaxBox
		for corner := range corners {
			l.MaxBox = l.MaxBox.Union(whole.Add(l.cornerShift(corner)))
		}
	}
	m.memo.look = l
	return l
}

// artWidth is fine enough for the finest tileset, within reason.
func artWidth(sets []Tileset) int {
	first, widest := 0, 0
	for _, set := range sets {
		if set.Sheet != nil {
			widest = max(widest, set.Sheet.TileSize.X)
			if first == 0 {
				first = widest
			}
		}
	}
	if first == 0 {
		return placeholderPixels
	}
	return min(widest, 4*first)
}

// Geometry lays cells out in pixels, for a cell of any size.
func (l *Appearance) Geometry(cell image.Point) grid.Geometry {
	return l.form.geometry(fixed.FromPoint(cell))
}

// Rectangular says whether cells are upright rectangles that meet edge to edge.
func (l *Appearance) Rectangular() bool { return l.form.shape == Square }

// DropsHalfPixel says whether tiles are drawn half a pixel low, as Tiled draws them on isometric cells of an odd height.
func (l *Appearance) DropsHalfPixel() bool {
	return l.form.shape == Isometric && l.form.pixels.Y%2 == 1
}

// TilesetOf finds the tileset that a tile number belongs to.
func (l *Appearance) TilesetOf(number int) (Tileset, bool) {
	for _, set := range slices.Backward(l.Tilesets) {
		if number >= set.First {
			return set, set.Has(number)
		}
	}
	return Tileset{}, false
}

// IndexOf is the place among Tilesets of the one that has a tile, or -1.
func (l *Appearance) IndexOf(number int) int {
	return slices.IndexFunc(l.Tilesets, func(set Tileset) bool { return set.Has(number) })
}

// fit is the box, from a cell's top left, that a picture of a size is drawn in.
func (l *Appearance) fit(sheet *art.Sheet, size image.Point, turn tile.Turn) image.Rectangle {
	offset := image.Pt(sheet.Tileset.Offset[0], sheet.Tileset.Offset[1])
	if l.form.shape == Oblique { // It stands on the slanted cell's corner.
		skew := grid.Skew(l.Geometry(l.Cell))
		offset = offset.Add(image.Pt((skew.X / 2).Floor(), (-skew.Y / 2).Floor()))
	}
	switch {
	case l.form.pixels.X > 0 && sheet.Tileset.FitToCell:
		return l.stretched(sheet.Tileset, size, turn).Add(offset)
	case l.form.pixels.X > 0 && bySixths(turn):
		margin := swept(size)
		size, offset = size.Add(margin.Mul(2)), offset.Add(image.Pt(-margin.X, margin.Y))
	case l.form.pixels.X > 0:
		size = turn.Fit(size)
	case l.tileHeight > 0:
		size = image.Pt(l.Cell.X, max((l.tileHeight*fixed.Num(l.Cell.X)+fixed.Half).Floor(), 1))
	case l.form.shape.diamonds():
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

// drawn is a cell's picture from its tileset, or nil if it has none.
func (l *Appearance) drawn(cell tile.Cell) (*art.Sheet, *art.Picture) {
	if set, ok := l.TilesetOf(cell.Tile()); ok && set.Sheet != nil {
		return set.Sheet, set.Sheet.Tiles[cell.Tile()-set.First]
	}
	return nil, nil
}

// Box is where a cell's picture goes once turned, in the art's pixels from the cell's top left.
func (l *Appearance) Box(cell tile.Cell) image.Rectangle {
	box := image.Rectangle{Max: l.Cell}
	if sheet, picture := l.drawn(cell); picture != nil {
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
	if sheet, picture := l.drawn(cell); picture != nil {
		if set, _ := l.TilesetOf(cell.Tile()); sheet.Quartered() && !cell.Storable() {
			picture = sheet.Piece(cell.Tile()-set.First, art.Neighbors(cell.Piece()), cell.Frame())
		}
		if bySixths(cell.Turn()) {
			return l.spun(picture, cell.Turn(), l.Box(cell)), tile.AsDrawn
		}
		return picture, cell.Turn()
	}
	return l.placeholder(cell), tile.AsDrawn
}

// Swatches is a look with this one's cells and no art, in which tile n fills its cell with the nth colour.
func (l *Appearance) Swatches(colors []field.Color) *Appearance {
	plain := &Appearance{lookKey: lookKey{form: l.form}, Tilesets: []Tileset{{Count: len(colors)}}, Cell: l.Cell, MaxBox: image.Rectangle{Max: l.Cell}, colors: colors}
	plain.compile()
	return plain
}
