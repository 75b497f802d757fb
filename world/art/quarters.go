package art

import (
	"fmt"
	"image"
	"path/filepath"

	"tilewright/physics/grid"
)

// block is the part of an RPG Maker sheet that one autotile is built from. It is measured in tiles.
type block struct {
	form   blockForm
	corner image.Point
	// next is the offset from each of three animation frames to the next, or 0 if the block is not animated.
	next image.Point
}

type blockForm uint8

const (
	floorBlock blockForm = iota
	wallBlock
	waterfallBlock
)

// Size is a sheet's tiles across and down, or 0 for Plain.
func (l Layout) Size() image.Point {
	return [...]image.Point{A1: {16, 12}, A2: {16, 12}, A3: {16, 8}, A4: {16, 15}, A5: {8, 16}, BToE: {16, 16}}[l]
}

// SizeIn is Size for an image. An A1 sheet may lack its last row of blocks.
func (l Layout) SizeIn(pixels image.Point) image.Point {
	if short := image.Pt(16, 9); l == A1 && short.Mul(pixels.X/short.X) == pixels {
		return short
	}
	return l.Size()
}

// Count is how many tiles a sheet has in the palette, or 0 for Plain.
func (l Layout) Count() int {
	return [...]int{A1: 16, A2: 32, A3: 32, A4: 48, A5: 128, BToE: 256}[l]
}

// Quartered says whether each tile is an autotile built from four quarters.
func (l Layout) Quartered() bool { return A1 <= l && l <= A4 }

// layoutColumns is how wide the palette is for every layout.
const layoutColumns = 8

// block returns where an autotile lies on a sheet. kind is the autotile's index in the palette.
func (l Layout) block(kind int) block {
	column, row := kind%layoutColumns, kind/layoutColumns
	switch l {
	case A2:
		return block{corner: image.Pt(2*column, 3*row)}
	case A3:
		return block{form: wallBlock, corner: image.Pt(2*column, 2*row)}
	case A4:
		return block{form: blockForm(row % 2), corner: image.Pt(2*column, row/2*5+row%2*3)}
	}
	corner := image.Pt(column/4*8, row*6+column/2%2*3)
	switch {
	case kind < 2:
		return block{corner: image.Pt(0, 3*kind), next: image.Pt(2, 0)}
	case kind < 4:
		return block{corner: image.Pt(6, 3*(kind-2))}
	case kind%2 == 0:
		return block{corner: corner, next: image.Pt(2, 0)}
	}
	return block{waterfallBlock, corner.Add(image.Pt(6, 0)), image.Pt(0, 1)}
}

// bounds is the box, in tiles, round a block and all its frames.
func (b block) bounds() image.Rectangle {
	size := [...]image.Point{floorBlock: {2, 3}, wallBlock: {2, 2}, waterfallBlock: {2, 1}}[b.form]
	return image.Rectangle{Max: size.Add(b.next.Mul(2))}.Add(b.corner)
}

// Joins reports whether one autotile on a sheet joins another by default. Sea and lakes have no shore against anything
// on their sheet, and waterfalls join each other side by side.
func (l Layout) Joins(kind, other int) bool {
	switch {
	case l != A1 || onSea(kind):
		return kind == other
	case l.block(kind).form == waterfallBlock:
		return l.block(other).form == waterfallBlock
	}
	return true
}

// onSea is true of deep sea and the sea's two decorations, which have the sea behind them.
func onSea(kind int) bool { return 1 <= kind && kind <= 3 }

// Frames lists, in the order played, the frames that Piece takes for a kind, or nil if it is still.
func (l Layout) Frames(kind int) []int {
	switch {
	case l != A1:
		return nil
	case l.block(kind).form == waterfallBlock:
		return []int{0, 1, 2}
	}
	return []int{0, 1, 2, 1}
}

// WaterMilliseconds is how long each frame of an A1 sheet shows.
const WaterMilliseconds = 500

// quarter returns where to find one quarter of the piece for some neighbors, in half tiles from the block's corner. at
// is the quarter's column and row in the piece, each 0 or 1.
func (b block) quarter(at image.Point, n Neighbors) image.Point {
	beside, over := n&[2]Neighbors{Left, Right}[at.X] != 0, n&[2]Neighbors{Up, Down}[at.Y] != 0
	half := func(side int, joined bool) int {
		if joined {
			return 2 - side
		}
		return 3 * side
	}
	switch {
	case b.form == waterfallBlock:
		return image.Pt(half(at.X, beside), at.Y)
	case b.form == wallBlock:
		return image.Pt(half(at.X, beside), half(at.Y, over))
	case beside && over && n&[2][2]Neighbors{{UpLeft, UpRight}, {DownLeft, DownRight}}[at.Y][at.X] == 0:
		return image.Pt(2+at.X, at.Y)
	}
	return image.Pt(half(at.X, beside), 2+half(at.Y, over))
}

// Quartered says whether the sheet's tiles are autotiles that Piece builds.
func (s *Sheet) Quartered() bool { return s.Layout.Quartered() }

// Piece builds the picture of a quartered autotile. It is made on each call, and is nil if the image is missing.
func (s *Sheet) Piece(kind int, n Neighbors, frame int) *Picture {
	if s.whole == nil {
		return nil
	}
	b, size, piece := s.Layout.block(kind), s.TileSize, NewPicture(s.TileSize)
	pixel := func(halves image.Point) image.Point { return image.Pt(halves.X*size.X/2, halves.Y*size.Y/2) }
	for _, at := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		from := b.corner.Add(b.next.Mul(frame)).Mul(2).Add(b.quarter(at, n))
		piece.Paste(s.whole.Part(image.Rectangle{Min: pixel(from), Max: pixel(from.Add(image.Pt(1, 1)))}), pixel(at))
	}
	if s.Layout == A1 && onSea(kind) && !piece.Opaque() {
		for i, sea := range s.Piece(0, AllNeighbors, frame).Pix {
			piece.Pix[i] = Over(piece.Pix[i], sea)
		}
	}
	return piece
}

// checkLayout returns an error if an image's size does not fit the tileset's layout.
func (s *Sheet) checkLayout(pixels image.Point) error {
	t, tiles := s.Tileset, s.Tileset.Layout.SizeIn(pixels)
	size := image.Pt(pixels.X/tiles.X, pixels.Y/tiles.Y)
	if image.Pt(size.X*tiles.X, size.Y*tiles.Y) == pixels && (size.X == size.Y || size == image.Pt(t.TileWidth, t.TileHeight)) {
		return nil
	}
	side := max(size.X, 1)
	return fmt.Errorf("%s is %d×%d pixels, but the %s layout is %d×%d square tiles, such as %d×%d pixels", filepath.Base(string(s.Name)),
		pixels.X, pixels.Y, t.Layout.Options()[t.Layout], tiles.X, tiles.Y, side*tiles.X, side*tiles.Y)
}

// cutByLayout cuts the sheet by its RPG Maker layout. If the image is nil, the sheet still gets the layout's tile
// numbers.
func (s *Sheet) cutByLayout(whole *Picture) {
	l := s.Tileset.Layout
	s.Layout, s.whole, s.Tiles = l, whole, make([]*Picture, l.Count())
	s.Columns, s.Rows = layoutColumns, l.Count()/layoutColumns
	if whole == nil {
		return
	}
	count := l.SizeIn(whole.Size)
	s.TileSize, s.cutouts = image.Pt(whole.Size.X/count.X, whole.Size.Y/count.Y), make([]Cutout, l.Count())
	for i := range s.Tiles {
		if row := i / layoutColumns; !l.Quartered() {
			s.cutTile(i, s.Path(), whole, s.pixelsOf(grid.One(image.Pt(row/count.Y*layoutColumns+i%layoutColumns, row%count.Y))))
		} else if s.pixelsOf(l.block(i).bounds()).In(whole.Bounds()) {
			s.Tiles[i] = s.Piece(i, 0, 0)
		}
	}
	for i := 0; l.Quartered() && i < count.X*count.Y; i++ {
		s.imageCells = append(s.imageCells, cutOut(s.Path(), whole, s.pixelsOf(grid.One(image.Pt(i%count.X, i/count.X)))))
	}
}

func (s *Sheet) pixelsOf(squares image.Rectangle) image.Rectangle {
	return image.Rect(squares.Min.X*s.TileSize.X, squares.Min.Y*s.TileSize.Y, squares.Max.X*s.TileSize.X, squares.Max.Y*s.TileSize.Y)
}
