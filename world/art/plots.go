package art

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
)

// Plot is a box of an image. The zero value is none.
type Plot struct {
	Path    field.Path
	Box     image.Rectangle
	Picture *Picture
	// of is the picture that it is cut from.
	of *Picture
}

func plotOf(path field.Path, whole *Picture, box image.Rectangle) Plot {
	if box.In(whole.Bounds()) {
		return Plot{path, box, whole.Part(box), whole}
	}
	filledOut := NewPicture(box.Size())
	filledOut.Paste(whole, box.Min.Mul(-1))
	return Plot{path, box, filledOut, whole}
}

func (s *Sheet) place(number int, path field.Path, whole *Picture, box image.Rectangle) {
	s.plots[number] = plotOf(path, whole, box)
	s.Tiles[number] = s.plots[number].Picture
}

// Squares is the image's own tiles across and down, which for a layout is not how the palette shows them.
func (s *Sheet) Squares() image.Point {
	if s.Layout != Plain && s.whole != nil {
		return s.Layout.SizeIn(s.whole.Size)
	}
	return image.Pt(s.Columns, s.Rows)
}

// Plots is the columns and rows that a painter sees: the palette's or, on a quartered sheet, the image's.
func (s *Sheet) Plots() image.Rectangle {
	if s.Quartered() {
		return image.Rectangle{Max: s.Squares()}
	}
	return image.Rect(0, 0, s.Columns, s.Rows)
}

// PlotAt is one of Plots.
func (s *Sheet) PlotAt(place image.Point) Plot {
	all, i := s.plots, s.TileAt(place)
	if s.Quartered() {
		all, i = s.squares, place.Y*s.Squares().X+place.X
	}
	if !place.In(s.Plots()) || i >= len(all) {
		return Plot{}
	}
	return all[i]
}

// PlotsOf is the part of Plots that a tile is drawn from.
func (s *Sheet) PlotsOf(number int) image.Rectangle {
	if s.Quartered() {
		return s.Layout.block(number).squares()
	}
	return grid.One(s.PlaceOf(number))
}

// retouches tell caches which tiles have been drawn on.
type retouches struct {
	edition uint64
	// editions are by tile, or nil until one is.
	editions []uint64
}

// Edition rises whenever one of the sheet's tiles is drawn on. The sheets of a library share one count.
func (s *Sheet) Edition() uint64 { return s.edition }

// EditionOf is what Edition was when a tile was last drawn on.
func (s *Sheet) EditionOf(number int) uint64 {
	if number < 0 || number >= len(s.editions) {
		return 0
	}
	return s.editions[number]
}

// retouch gives new pictures to the tiles whose pixels differ, all of which are within a box of an image.
func (s *Sheet) retouch(path field.Path, changed image.Rectangle, differs func(image.Rectangle) bool) {
	renew := func(plot *Plot) bool {
		if !plot.Box.Overlaps(changed) || plot.Path != path || !differs(plot.Box) {
			return false
		}
		if key, err := field.ParseColor(s.Tileset.ColorKey); err == nil {
			box := plot.Box.Intersect(plot.of.Bounds())
			plot.of.Paste(s.library.images[path].picture.Part(box).Keyed(key), box.Min)
		}
		*plot = plotOf(path, plot.of, plot.Box)
		return true
	}
	show := func(number int, picture *Picture) {
		s.edition, s.editions = s.library.retouches, reaching(s.editions, len(s.Tiles)-1)
		s.Tiles[number], s.editions[number] = picture, s.edition
	}
	for i := range s.plots {
		if renew(&s.plots[i]) {
			show(i, s.plots[i].Picture)
		}
	}
	var squares image.Rectangle
	for i := range s.squares {
		if across := s.Squares().X; renew(&s.squares[i]) {
			squares = squares.Union(grid.One(image.Pt(i%across, i/across)))
		}
	}
	for i := 0; !squares.Empty() && i < len(s.Tiles); i++ {
		if s.PlotsOf(i).Overlaps(squares) || s.Layout == A1 && onSea(i) && s.PlotsOf(0).Overlaps(squares) {
			show(i, s.Piece(i, 0, 0))
		}
	}
}
