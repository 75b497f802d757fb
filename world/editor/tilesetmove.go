package editor

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/griff"
	"tilewright/world/tilemap"
)

var _ = tilesetClass.Extend(
	field.Method("Move(tile, column, row, across=1, down=1)", "Moves a tile, or the block that starts at it, to a place on the sheet. The tiles that were there take its place. Every tile keeps its number, so no map changes."),
	field.Method("PlaceOf(tile)", "A tile's column and row."),
)

// PlaceOf is a tile's column and row in the palette.
func (t *Tileset) PlaceOf(number int) (image.Point, error) {
	if err := t.Sheet().Check(number); err != nil {
		return image.Point{}, err
	}
	return t.Sheet().PlaceOf(number), nil
}

// Move is MoveBlock for scripts. If only the palette changes, the log says why.
func (t *Tileset) Move(number, column, row, across, down int) error {
	from, err := t.PlaceOf(number)
	if err != nil {
		return err
	}
	note, err := t.MoveBlock(image.Rectangle{Min: from, Max: from.Add(image.Pt(across, down))}, image.Pt(column, row))
	if note != "" {
		t.editor.Log.Print(note)
	}
	return err
}

// Trades says where each tile goes when a block moves. Those that it covers go back along its way, to the places that it leaves.
func Trades(block image.Rectangle, by image.Point) map[image.Point]image.Point {
	trades := map[image.Point]image.Point{}
	for at := range art.Points(block) {
		if trades[at] = at.Add(by); at.Add(by).In(block) {
			continue
		}
		left := at
		for left.Sub(by).In(block) {
			left = left.Sub(by)
		}
		trades[at.Add(by)] = left
	}
	return trades
}

// MoveBlock moves a block of tiles so that it starts at a place. Their pixels move too, unless that would harm
// the image or something that uses it: then only the palette changes, and a note says why.
func (t *Tileset) MoveBlock(block image.Rectangle, to image.Point) (note string, _ error) {
	pixels, cause := t.drawable()
	s, sheet, by := t.editor.Scene, t.Sheet(), to.Sub(block.Min)
	for _, box := range []image.Rectangle{block, block.Add(by)} {
		if box.Empty() || !box.In(image.Rect(0, 0, sheet.Columns, sheet.Rows)) || !sheet.Holds(sheet.TileAt(box.Max.Sub(image.Pt(1, 1)))) {
			return "", fmt.Errorf("%s is %d×%d tiles, and a block must stay within it", sheet.Title(), sheet.Columns, sheet.Rows)
		}
	}
	unfit, isUnfit := errors.AsType[*griff.Unfit](cause)
	switch {
	case s.Recording():
		return "", griff.ErrPlaying
	case sheet.Err != nil || by == image.Point{}:
		return "", sheet.Err
	case isUnfit:
		cause = unfit.Cause
	case cause != nil:
	case !sheet.PlotAt(image.Pt(sheet.Columns-1, sheet.Rows-1)).Box.In(pixels.Bounds()):
		cause = errors.New("its edge cuts some tiles short")
	default:
		cause = t.kept(false)
	}
	data, repaint := sheet.Rearranged(Trades(block, by)), func() {}
	if cause != nil {
		note = fmt.Sprintf("The tiles moved in the palette only. %s is left as it is, since %v.", filepath.Base(string(sheet.Path())), cause)
	} else {
		var moved *art.Pixels
		if data, moved = sheet.Settled(*data, pixels); moved != pixels {
			repaint = func() { s.Apply("", s.Art.Repaint(sheet.Path(), moved)) }
		}
	}
	return note, s.Do("Move Tiles", func() error { return tilemap.ReplaceTileset(s, t.Name, data, repaint) })
}
