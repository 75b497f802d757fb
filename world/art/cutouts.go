package art

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
)

// Cutout is a box cut out of an image: where a tile's pixels lie, and its picture. The zero value means that there is
// none.
type Cutout struct {
	Path    field.Path
	Box     image.Rectangle
	Picture *Picture
	// whole is the picture that it is cut from.
	whole *Picture
}

// cutOut cuts a box out of a picture. Any part of the box past the picture's edge is see-through.
func cutOut(path field.Path, whole *Picture, box image.Rectangle) Cutout {
	if box.In(whole.Bounds()) {
		return Cutout{path, box, whole.Part(box), whole}
	}
	filledOut := NewPicture(box.Size())
	filledOut.Paste(whole, box.Min.Mul(-1))
	return Cutout{path, box, filledOut, whole}
}

func (s *Sheet) cutTile(number int, path field.Path, whole *Picture, box image.Rectangle) {
	s.cutouts[number] = cutOut(path, whole, box)
	s.Tiles[number] = s.cutouts[number].Picture
}

// ImageGrid returns how many tiles across and down the image is. For an RPG Maker layout that differs from how the
// palette shows them.
func (s *Sheet) ImageGrid() image.Point {
	if s.Layout != Plain && s.whole != nil {
		return s.Layout.SizeIn(s.whole.Size)
	}
	return image.Pt(s.Columns, s.Rows)
}

// PaintGrid returns the columns and rows of tiles that the pixel editor shows: the palette's or, for RPG Maker
// autotiles, the image's own.
func (s *Sheet) PaintGrid() image.Rectangle {
	if s.Quartered() {
		return image.Rectangle{Max: s.ImageGrid()}
	}
	return image.Rect(0, 0, s.Columns, s.Rows)
}

// CutoutAt returns the pixels at a column and row of PaintGrid.
func (s *Sheet) CutoutAt(place image.Point) Cutout {
	all, i := s.cutouts, s.TileAt(place)
	if s.Quartered() {
		all, i = s.imageCells, place.Y*s.ImageGrid().X+place.X
	}
	if !place.In(s.PaintGrid()) || i >= len(all) {
		return Cutout{}
	}
	return all[i]
}

// PaintCellsOf returns the cells of PaintGrid that a tile's picture is made from.
func (s *Sheet) PaintCellsOf(number int) image.Rectangle {
	if s.Quartered() {
		return s.Layout.block(number).bounds()
	}
	return grid.One(s.PlaceOf(number))
}

// PixelVersion goes up whenever one of the sheet's tiles is drawn on. All the sheets of a library take it from one
// counter.
func (s *Sheet) PixelVersion() uint64 { return s.pixelVersion }

// PixelVersionOf returns what PixelVersion became when a tile was last drawn on, or 0.
func (s *Sheet) PixelVersionOf(number int) uint64 {
	if number < 0 || number >= len(s.tileVersions) {
		return 0
	}
	return s.tileVersions[number]
}

// updateTiles gives new pictures to the tiles that were drawn on. All the changes lie within one box of the image at
// path, and differs says whether a tile's box has any.
func (s *Sheet) updateTiles(path field.Path, changed image.Rectangle, differs func(image.Rectangle) bool) {
	renew := func(cutout *Cutout) bool {
		if !cutout.Box.Overlaps(changed) || cutout.Path != path || !differs(cutout.Box) {
			return false
		}
		if key, err := field.ParseColor(s.Tileset.ColorKey); err == nil {
			box := cutout.Box.Intersect(cutout.whole.Bounds())
			cutout.whole.Paste(s.library.images[path].picture.Part(box).Keyed(key), box.Min)
		}
		*cutout = cutOut(path, cutout.whole, cutout.Box)
		return true
	}
	show := func(number int, picture *Picture) {
		s.pixelVersion, s.tileVersions = s.library.pixelVersion, grownToHold(s.tileVersions, len(s.Tiles)-1)
		s.Tiles[number], s.tileVersions[number] = picture, s.pixelVersion
	}
	for i := range s.cutouts {
		if renew(&s.cutouts[i]) {
			show(i, s.cutouts[i].Picture)
		}
	}
	var squares image.Rectangle
	for i := range s.imageCells {
		if across := s.ImageGrid().X; renew(&s.imageCells[i]) {
			squares = squares.Union(grid.One(image.Pt(i%across, i/across)))
		}
	}
	for i := 0; !squares.Empty() && i < len(s.Tiles); i++ {
		if s.PaintCellsOf(i).Overlaps(squares) || s.Layout == A1 && onSea(i) && s.PaintCellsOf(0).Overlaps(squares) {
			show(i, s.Piece(i, 0, 0))
		}
	}
}
