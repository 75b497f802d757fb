package tileset

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"tilewright/world/art"
	"tilewright/world/editor/griff"
	"tilewright/world/field"
)

var arrangeMembers = []*field.Member{
	field.Method("Move(tile, column, row, across=1, down=1)", "Moves a tile, or the block that starts at it, to a place in the palette. The tiles that were there take its place. Every tile keeps its number, and the image is left as it is."),
	field.Method("RewriteImage()", "Moves the image's pixels to where the palette shows their tiles. Save writes it. Tiled maps and other programs that use the image will show other tiles."),
	field.Method("PlaceOf(tile)", "A tile's column and row."),
}

// PlaceOf is a tile's column and row in the palette.
func (t *Tileset) PlaceOf(number int) (image.Point, error) {
	if err := t.Sheet().Check(number); err != nil {
		return image.Point{}, err
	}
	return t.Sheet().PlaceOf(number), nil
}

// Move is like MoveBlock, with the block given by its first tile and its size.
func (t *Tileset) Move(number, column, row, across, down int) error {
	from, err := t.PlaceOf(number)
	if err != nil {
		return err
	}
	return t.MoveBlock(image.Rectangle{Min: from, Max: from.Add(image.Pt(across, down))}, image.Pt(column, row))
}

// Swaps says where each tile goes when a block is moved. The tiles that the block covers go the opposite way, into the
// places that it leaves.
func Swaps(block image.Rectangle, by image.Point) map[image.Point]image.Point {
	swaps := map[image.Point]image.Point{}
	for at := range art.Points(block) {
		swaps[at] = at.Add(by)
		if at.Add(by).In(block) {
			continue
		}
		left := at
		for left.Sub(by).In(block) {
			left = left.Sub(by)
		}
		swaps[at.Add(by)] = left
	}
	return swaps
}

// MoveBlock moves a block of tiles in the palette so that it starts at a place.
func (t *Tileset) MoveBlock(block image.Rectangle, to image.Point) error {
	s, sheet, by := t.host.Scene(), t.Sheet(), to.Sub(block.Min)
	for _, box := range []image.Rectangle{block, block.Add(by)} {
		if box.Empty() || !box.In(image.Rect(0, 0, sheet.Columns, sheet.Rows)) || !sheet.Has(sheet.TileAt(box.Max.Sub(image.Pt(1, 1)))) {
			return fmt.Errorf("%s is %d×%d tiles, and a block must stay within it", sheet.Title(), sheet.Columns, sheet.Rows)
		}
	}
	switch {
	case s.Recording():
		return griff.ErrPlaying
	case sheet.Err != nil || by == image.Point{}:
		return sheet.Err
	}
	return s.Do("Move Tiles", func() error { return t.replace(sheet.Rearranged(Swaps(block, by)), func() {}) })
}

// Rearranged says whether the palette shows some tiles elsewhere than the image has them.
func (t *Tileset) Rearranged() bool { return len(t.Sheet().Tileset.Arranged) > 0 }

// RewriteImage moves the image's pixels to where the palette shows their tiles.
func (t *Tileset) RewriteImage() error {
	pixels, err := t.editablePixels()
	if err != nil || !t.Rearranged() {
		return err
	}
	s, sheet := t.host.Scene(), t.Sheet()
	err = t.checkDependents(false)
	for place := range art.Points(sheet.PaintGrid()) {
		if !sheet.CutoutAt(place).Box.In(pixels.Bounds()) {
			err = errors.New("its edge cuts some tiles short")
		}
	}
	if err != nil {
		return fmt.Errorf("%s cannot be changed, because %w", filepath.Base(string(sheet.Path())), err)
	}
	data, moved := sheet.MovePixels(*sheet.Rearranged(nil), pixels)
	return s.Do("Rewrite Image", func() error {
		return t.replace(data, func() { s.Apply("", s.Art.Repaint(sheet.Path(), moved)) })
	})
}
