package art

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
)

// Cutout is a box of an image. The zero value is none.
type Cutout struct {
	Path    field.Path
	Box     image.Rectangle
	Picture *Picture
	// whole is the picture that it is cut from.
	whole *Picture
}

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

// ImageGrid is the image's own tiles across and down, which for a layout is not how the palette shows them.
func (s *Sheet) ImageGrid() image.Point {
	if s.Layout != Plain && s.whole != nil {
		return s.Layout.SizeIn(s.whole.Size)
	}
	return image.Pt(s.Columns, s.Rows)
}

// PaintGrid is the columns and rows that a painter sees: the palette's or, on a quartered sheet, the image's.
func (s *Sheet) PaintGrid() image.Rectangle {
	if s.Quartered() {
		return image.Rectangle{Max: s.ImageGrid()}
	}
	return image.Rect(0, 0, s.Columns, s.Rows)
}

// CutoutAt is one of Plots.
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

// PaintCellsOf is the part of Plots that a tile is drawn from.
func (s *Sheet) PaintCellsOf(number int) image.Rectangle {
	if s.Quartered() {
		return s.Layout.block(number).bounds()
	}
	return grid.One(s.PlaceOf(number))
}

// repaints tell caches which tiles have been drawn on.
type repaints struct {
	pixelVersion uint64
	// tileVersions are by tile, or nil until one is.
	tileVersions []uint64
}

// PixelVersion rises whenever one of the sheet's tiles is drawn on. The sheets of a library share one count.
func (s *Sheet) PixelVersion() uint64 { return s.pixelVersion }

// PixelVersionOf is what Edition was when a tile was last drawn on.
func (s *Sheet) PixelVersionOf(number int) uint64 {
	if number < 0 || number >= len(s.tileVersions) {
		return 0
	}
	return s.tileVersions[number]
}

// updateTiles gives new pictures to the tiles whose pixels differ, all of which are within a box of an image.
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
