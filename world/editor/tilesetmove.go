package editor

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"tilewright/world/art"
	"tilewright/world/editor/griff"
	"tilewright/world/field"
	"tilewright/world/tilemap"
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

// Move is MoveBlock for scripts.
func (t *Tileset) Move(number, column, row, across, down int) error {
	from, err := t.PlaceOf(number)
	if err != nil {
		return err
	}
	return t.MoveBlock(image.Rectangle{Min: from, Max: from.Add(image.Pt(across, down))}, image.Pt(column, row))
}

// Trades says where each tile goes when a block moves. Those that it covers go back along its way, to the places that it leaves.
func Trades(block image.Rectangle, by image.Point) map[image.Point]image.Point {
	trades := map[image.Point]image.Point{}
	for at := range art.Points(block) {
		trades[at] = at.Add(by)
		if at.Add(by).In(block) {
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

// MoveBlock moves a block of tiles in the palette so that it starts at a place.
func (t *Tileset) MoveBlock(block image.Rectangle, to image.Point) error {
	s, sheet, by := t.editor.Scene, t.Sheet(), to.Sub(block.Min)
	for _, box := range []image.Rectangle{block, block.Add(by)} {
		if box.Empty() || !box.In(image.Rect(0, 0, sheet.Columns, sheet.Rows)) || !sheet.Holds(sheet.TileAt(box.Max.Sub(image.Pt(1, 1)))) {
			return fmt.Errorf("%s is %d×%d tiles, and a block must stay within it", sheet.Title(), sheet.Columns, sheet.Rows)
		}
	}
	switch {
	case s.Recording():
		return griff.ErrPlaying
	case sheet.Err != nil || by == image.Point{}:
		return sheet.Err
	}
	return s.Do("Move Tiles", func() error { return tilemap.ReplaceTileset(s, t.Name, sheet.Rearranged(Trades(block, by)), func() {}) })
}

// Rearranged says whether the palette shows some tiles elsewhere than the image has them.
func (t *Tileset) Rearranged() bool { return len(t.Sheet().Tileset.Arranged) > 0 }

// RewriteImage moves the image's pixels to where the palette shows their tiles.
func (t *Tileset) RewriteImage() error {
	pixels, err := t.drawable()
	if err != nil || !t.Rearranged() {
		return err
	}
	s, sheet := t.editor.Scene, t.Sheet()
	err = t.kept(false)
	for place := range art.Points(sheet.Plots()) {
		if !sheet.PlotAt(place).Box.In(pixels.Bounds()) {
			err = errors.New("its edge cuts some tiles short")
		}
	}
	if err != nil {
		return fmt.Errorf("%s is left as it is, since %w", filepath.Base(string(sheet.Path())), err)
	}
	data, moved := sheet.Settled(*sheet.Rearranged(nil), pixels)
	return s.Do("Rewrite Image", func() error {
		return tilemap.ReplaceTileset(s, t.Name, data, func() { s.Apply("", s.Art.Repaint(sheet.Path(), moved)) })
	})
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
	} else if resize, open := t.editor.Scene.Art.ResizeOf(sheet.Path()); open {
		return nil, resize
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
