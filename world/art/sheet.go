package art

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"tilewright/world/field"
	"tilewright/world/tile"
)

// Sheet is a tileset cut into pictures.
type Sheet struct {
	Name field.Path
	// Tileset is never nil.
	Tileset *Tileset
	// Columns and Rows are how the palette lays the tiles out.
	Columns, Rows int
	// TileSize is in pixels: the largest, in a collection. It is 0 if no picture could be read.
	TileSize image.Point
	// GivenSize is the tile size that a map asked for, if the sheet was cut by that.
	GivenSize image.Point
	// Tiles has nil for a tile with no picture.
	Tiles []*Picture
	// Tags is nil unless the tiles are an animation's frames. See Library.Frames.
	Tags []Tag
	// Err is why some or all of the pictures are missing.
	Err error
	// Layout is the tileset's, unless the image does not fit that and was cut plainly.
	Layout Layout

	// whole is the image with the colour key applied. It is nil if the image is missing, and for a collection.
	whole *Picture
	// places and numbers map between tiles and their first columns and rows. They are nil unless the sheet has grown.
	places  []image.Point
	numbers map[image.Point]int
	// moved gives each tile's place on the image, and shown its place in the palette. shownAt is the inverse of shown. A
	// tile keeps its number wherever it is moved, so nothing that refers to it need change. The maps identify each place
	// by the tile that first lay there, and leave out tiles that have not moved.
	moved, shown, shownAt map[int]int
	// cutouts says where each tile's pixels lie. For RPG Maker autotiles, imageCells has the image's own grid of tiles
	// instead.
	cutouts, imageCells []Cutout
	// pixelVersion and tileVersions let caches find out which tiles have been drawn on. tileVersions is indexed by tile,
	// and is nil until a tile is drawn on.
	pixelVersion uint64
	tileVersions []uint64

	library *Library
	entry   *TilesetEntry
	// cutFrom and version are the tileset and the library's version when the sheet was cut.
	cutFrom *Tileset
	version uint64
}

// Current reports whether the sheet still matches its image and tileset. It is false for a nil sheet.
func (s *Sheet) Current() bool {
	return s != nil && s.version == s.library.version && s.cutFrom == s.entry.Tileset
}

// Title is a short name for tabs.
func (s *Sheet) Title() string {
	base := filepath.Base(string(s.Name))
	return base[:len(base)-len(filepath.Ext(base))]
}

// Path is the sheet's image.
func (s *Sheet) Path() field.Path { return cmp.Or(s.Tileset.Image, s.Name) }

// Tile is a tile's picture, or nil.
func (s *Sheet) Tile(i int) *Picture {
	if i < 0 || i >= len(s.Tiles) {
		return nil
	}
	return s.Tiles[i]
}

func (l *Library) cut(key sheetKey) *Sheet {
	entry := l.Entry(key.name)
	s := &Sheet{
		Name: key.name, Tileset: cmp.Or(entry.Tileset, &Tileset{}),
		library: l, entry: entry, cutFrom: entry.Tileset, version: l.version,
	}
	if key.tileSize != (image.Point{}) && !s.Tileset.HasCut() {
		s.Tileset = new(*s.Tileset)
		s.Tileset.TileWidth, s.Tileset.TileHeight, s.GivenSize = key.tileSize.X, key.tileSize.Y, key.tileSize
	}
	switch {
	case key.animated:
		s.cutAnimation()
	case len(s.Tileset.Pictures) > 0:
		s.cutCollection()
	default:
		s.cutGrid(key.columns, key.rows)
	}
	s.arrangePalette()
	s.Err = cmp.Or(entry.Err, s.Err)
	return s
}

// image returns an image with the tileset's colour key applied. If that fails, it records the error and returns nil.
func (s *Sheet) image(path field.Path) *Picture {
	picture, err := s.library.Image(path)
	if err != nil {
		s.Err = cmp.Or(s.Err, err)
		return nil
	}
	if key, err := field.ParseColor(s.Tileset.ColorKey); err == nil {
		return picture.Keyed(key)
	}
	return picture
}

// cutCollection makes the tiles of a tileset that is a collection of images.
func (s *Sheet) cutCollection() {
	for _, item := range s.Tileset.Pictures {
		s.Tiles, s.cutouts = grownToHold(s.Tiles, item.Tile), grownToHold(s.cutouts, item.Tile)
		if item.Image == "" { // The entry only reserves a tile number.
			continue
		}
		picture := s.image(item.Image)
		if picture == nil {
			continue
		}
		box := picture.Bounds()
		if x, y, w, h := item.Box[0], item.Box[1], item.Box[2], item.Box[3]; w > 0 && h > 0 {
			box = box.Intersect(image.Rect(x, y, x+w, y+h))
		}
		if !box.Empty() {
			s.cutTile(item.Tile, item.Image, picture, box)
			s.TileSize = image.Pt(max(s.TileSize.X, box.Dx()), max(s.TileSize.Y, box.Dy()))
		}
	}
	const paletteColumns = 8
	s.Columns = min(len(s.Tiles), paletteColumns)
	s.Rows = (len(s.Tiles) + s.Columns - 1) / s.Columns
}

// divide returns the number and the size of the tiles along one side of an image, which is so many pixels long. count
// and size are the tileset's, and wanted is the count that a scene asks for. Any of the three may be 0 for unknown.
func (t *Tileset) divide(pixels, wanted, count, size int) (int, int) {
	if size > 0 && (wanted == 0 || wanted == count || count == 0 && wanted == (pixels-t.Margin+t.Spacing)/(size+t.Spacing)) {
		return max(cmp.Or(count, (pixels-t.Margin+t.Spacing)/(size+t.Spacing)), 1), size
	}
	count = cmp.Or(wanted, count, 1)
	return count, (pixels - 2*t.Margin - (count-1)*t.Spacing) / count
}

// cutGrid cuts one image into a grid of tiles. columns and rows, unless they are 0, win over the tileset's own.
func (s *Sheet) cutGrid(columns, rows int) {
	t := s.Tileset
	whole := s.image(s.Path())
	var size image.Point
	pixels := s.library.sizes[s.Path()] // A missing image keeps its numbers.
	if whole != nil {
		pixels = whole.Size
	}
	if t.Layout != Plain {
		if whole != nil {
			s.Err = s.checkLayout(pixels)
		}
		if whole == nil || s.Err == nil {
			s.cutByLayout(whole)
			return
		}
		if columns+t.Columns+t.TileWidth == 0 { // Nothing says how else to cut it.
			s.cutByLayout(nil)
			return
		}
	}
	if resize, open := s.library.ResizeOf(s.Path()); open && t.TileWidth > 0 { // No tile is added until the sheet is known to have grown.
		pixels = resize.Was
	}
	if t.outgrown(columns, rows) {
		columns, rows = 0, 0
	}
	s.Columns, size.X = t.divide(pixels.X, columns, t.Columns, t.TileWidth)
	s.Rows, size.Y = t.divide(pixels.Y, rows, t.Rows, t.TileHeight)
	s.useEarlierSize(pixels, size)
	if s.Columns*s.Rows > tile.Count {
		s.Err = fmt.Errorf("%d×%d is more tiles than the limit of %d", s.Columns, s.Rows, tile.Count)
		s.Rows = tile.Count / s.Columns
	}
	s.Tiles, s.cutouts = make([]*Picture, s.Columns*s.Rows), make([]Cutout, s.Columns*s.Rows)
	s.numberGrown()
	if t.gridFor(pixels) == image.Pt(s.Columns, s.Rows) && s.hasKeys(t.Moved) {
		s.moved = t.Moved
	}
	if whole == nil {
		return
	}
	if size.X < 1 || size.Y < 1 {
		s.Err = fmt.Errorf("%s is %d×%d pixels, too small for %d×%d tiles", filepath.Base(string(s.Name)), pixels.X, pixels.Y, s.Columns, s.Rows)
		return
	}
	s.TileSize, s.whole = size, whole
	for i := range s.Tiles {
		place := s.firstPlace(lookUp(s.moved, i))
		corner := image.Pt(t.Margin+place.X*(size.X+t.Spacing), t.Margin+place.Y*(size.Y+t.Spacing))
		if box := (image.Rectangle{Min: corner, Max: corner.Add(size)}); box.In(whole.Bounds()) || t.Ragged && box.Overlaps(whole.Bounds()) {
			s.cutTile(i, s.Path(), whole, box)
		} else if s.Err == nil {
			s.Err = errors.New(filepath.Base(string(s.Name)) + " is smaller than its tileset says, so some tiles are missing")
		}
	}
}
