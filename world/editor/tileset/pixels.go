package tileset

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/editor/griff"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/artfiles"
)

var pixelTilesetMembers = []*field.Member{
	field.Method("Grow(across, down)", "Gives the sheet more columns or rows. Its tiles keep their numbers."),
	field.Method("UseCopy(path=None, tile=0)", "Points the scene at a new PNG copy of the image, or of a collection's tile's image, and gives its path. Save writes it."),
}

// Canvas returns the pixel painter for the tileset. It does not read the image yet.
func (t *Tileset) Canvas() *griff.Canvas {
	s, found, version := t.host.Scene(), t.Sheet(), t.host.Scene().Version()
	canvas := griff.New(s, t.host.GriffSettings(), func() *art.Sheet {
		if t.host.Scene() == s && (version != s.Version() || !found.Current()) {
			found, version = t.Sheet(), s.Version()
		}
		return found
	})
	canvas.Warn = t.host.Warn
	return canvas
}

// UseCopy points the scene at a new PNG copy of a tile's image. With the path "", the copy is named after the image.
func (t *Tileset) UseCopy(path field.Path, number int) (field.Path, error) {
	s, sheet := t.host.Scene(), t.Sheet()
	from := sheet.Path()
	if len(sheet.Tileset.Pictures) > 0 && sheet.Has(number) {
		from = sheet.CutoutAt(sheet.PlaceOf(number)).Path
	}
	if path == "" {
		path = t.host.UnusedImageName(strings.TrimSuffix(string(from), filepath.Ext(string(from))) + " copy")
	}
	path, err := t.host.CheckNewImage(path)
	if err != nil {
		return "", err
	}
	pixels, err := t.host.Pixels(from)
	if err != nil {
		return "", err
	}
	err = s.Do("Use a Copy", func() error {
		s.Apply("", s.Art.Repaint(path, pixels.Detached()))
		return artfiles.Relink(s, from, path)
	})
	if err == nil && t.Name == from {
		t.Name = path
	}
	return path, err
}

// maxNewPixels is far more than any real sheet has, and limits the memory that a typing mistake can ask for.
const maxNewPixels = 8192 * 8192

// CheckSheet says whether there can be a sheet of so many tiles of a size.
func CheckSheet(size, count image.Point) error {
	switch across, down := size.X*count.X, size.Y*count.Y; {
	case min(size.X, size.Y, count.X, count.Y) < 1:
		return errors.New("a tileset needs at least one tile, of at least one pixel")
	case max(size.X, size.Y, count.X, count.Y, across, down) > art.MaxImageSide || across*down > maxNewPixels:
		return fmt.Errorf("a sheet is at most %d pixels across or down, and 8192×8192 in all", art.MaxImageSide)
	case count.X*count.Y > tile.Count:
		return fmt.Errorf("a tileset has at most %d tiles", tile.Count)
	}
	return nil
}

// Growable says whether the tileset is one plain sheet.
func (t *Tileset) Growable() bool {
	return t.Sheet().Layout == art.Plain && len(t.Sheet().Tileset.Pictures) == 0
}

// Grow gives the sheet more columns or rows.
func (t *Tileset) Grow(across, down int) error {
	pixels, err := t.editablePixels()
	if err != nil {
		return err
	}
	s, sheet := t.host.Scene(), t.Sheet()
	switch err := CheckSheet(sheet.TileSize, image.Pt(across, down)); {
	case across < sheet.Columns || down < sheet.Rows:
		return fmt.Errorf("%s is %d×%d tiles, and cannot be made smaller", sheet.Title(), sheet.Columns, sheet.Rows)
	case err != nil || across == sheet.Columns && down == sheet.Rows:
		return err
	}
	if err := t.checkDependents(across == sheet.Columns); err != nil && t.checkDependents(true) == nil {
		return fmt.Errorf("with more columns, %w; add rows instead", err)
	} else if err != nil {
		return fmt.Errorf("on a larger image, %w", err)
	}
	grown, size := sheet.Enlarged(image.Pt(across, down))
	if max(size.X, size.Y) > art.MaxImageSide {
		return fmt.Errorf("a sheet is at most %d pixels across or down", art.MaxImageSide)
	}
	return s.Do("Grow Sheet", func() error {
		if err := t.replace(grown, func() { s.Apply("", s.Art.Repaint(sheet.Path(), pixels.Grown(size))) }); err != nil {
			return err
		}
		for _, m := range t.maps() {
			if err := t.useFileGrid(m); err != nil {
				return err
			}
		}
		return nil
	})
}

// editablePixels gives the pixels of a plain sheet, or says why they cannot be changed.
func (t *Tileset) editablePixels() (*art.Pixels, error) {
	if sheet := t.Sheet(); sheet.Layout != art.Plain {
		return nil, errors.New("an RPG Maker sheet's layout is fixed")
	} else if len(sheet.Tileset.Pictures) > 0 {
		return nil, errors.New("a collection of images has no one sheet")
	} else if sheet.Err != nil {
		return nil, sheet.Err
	} else if resize, open := t.host.Scene().Art.ResizeOf(sheet.Path()); open {
		return nil, resize
	}
	if _, err := t.host.Pixels(t.Sheet().Path()); err != nil {
		return nil, err
	}
	return t.Canvas().EditablePixels()
}

// checkDependents returns an error that names what would show the wrong tiles if the image's tiles were moved. With
// onlyRows, the change just adds rows at the bottom, which does no harm to a dependent that knows the tile size.
func (t *Tileset) checkDependents(onlyRows bool) error {
	all := slices.DeleteFunc(t.host.Dependents(t.Sheet()), func(d Dependent) bool { return d.BySize && onlyRows })
	if len(all) == 0 {
		return nil
	}
	others := ""
	if len(all) > 1 {
		others = fmt.Sprintf(" and %d more", len(all)-1)
	}
	return fmt.Errorf("%s%s would show the wrong tiles", all[0].Name, others)
}
