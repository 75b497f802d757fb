package editor

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"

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

// Growable says whether the tileset is one plain sheet.
func (t *Tileset) Growable() bool {
	return t.Sheet().Layout == art.Plain && len(t.Sheet().Tileset.Pictures) == 0
}

// drawable gives the pixels of a plain sheet, or says why they cannot be changed.
func (t *Tileset) drawable() (*art.Pixels, error) {
	if sheet := t.Sheet(); sheet.Layout != art.Plain {
		return nil, errors.New("an RPG Maker sheet's layout is fixed")
	} else if len(sheet.Tileset.Pictures) > 0 {
		return nil, errors.New("a collection of images has no one sheet")
	} else if sheet.Err != nil {
		return nil, sheet.Err
	}
	if _, err := t.editor.Art.Pixels(t.Sheet().Path()); err != nil {
		return nil, err
	}
	return t.Easel().Ready()
}

// kept says what would go wrong if the image's tiles lay elsewhere, or gives nil. Some strangers do not mind rows added below.
func (t *Tileset) kept(onlyRows bool) error {
	all := griff.Strangers(t.editor.Scene, t.Sheet(), t.editor.Project.Dir, t.editor.Path())
	for _, tab := range t.editor.tabs {
		if tab != t.editor.front {
			all = append(all, griff.StrangersIn(tab.game.Scene(), t.Sheet(), tab.Title())...)
		}
	}
	if all = slices.DeleteFunc(all, func(s griff.Stranger) bool { return s.BySize && onlyRows }); len(all) == 0 {
		return nil
	}
	others := ""
	if len(all) > 1 {
		others = fmt.Sprintf(" and %d more", len(all)-1)
	}
	return fmt.Errorf("%s%s would show the wrong tiles", all[0].Name, others)
}

// Grow gives the sheet more columns or rows.
func (t *Tileset) Grow(across, down int) error {
	pixels, err := t.drawable()
	if err != nil {
		return err
	}
	s, sheet := t.editor.Scene, t.Sheet()
	switch err := CheckSheet(sheet.TileSize, image.Pt(across, down)); {
	case across < sheet.Columns || down < sheet.Rows:
		return fmt.Errorf("%s is %d×%d tiles, and cannot be made smaller", sheet.Title(), sheet.Columns, sheet.Rows)
	case err != nil || across == sheet.Columns && down == sheet.Rows:
		return err
	}
	if err := t.kept(across == sheet.Columns); err != nil && t.kept(true) == nil {
		return fmt.Errorf("with more columns, %w; add rows instead", err)
	} else if err != nil {
		return fmt.Errorf("on a larger image, %w", err)
	}
	grown, size := sheet.Enlarged(image.Pt(across, down))
	if max(size.X, size.Y) > art.MaxImageSide {
		return fmt.Errorf("a sheet is at most %d pixels across or down", art.MaxImageSide)
	}
	return s.Do("Grow Sheet", func() error {
		if err := tilemap.ReplaceTileset(s, t.Name, grown, func() { s.Apply("", s.Art.Repaint(sheet.Path(), pixels.Grown(size))) }); err != nil {
			return err
		}
		for _, m := range t.maps() {
			if err := t.followFile(m); err != nil {
				return err
			}
		}
		return nil
	})
}
