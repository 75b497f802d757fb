package tilemap

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilewright/world/art"
	"tilewright/world/art/survey"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// TilesetRef names a tileset. Columns and Rows are 0 to leave them to its file.
type TilesetRef struct {
	Name          field.Path
	Columns, Rows int
	// TileSize, in pixels, is set only where those tiles do not fill the image.
	TileSize image.Point
}

// RefTo names a sheet as it is cut.
func RefTo(sheet *art.Sheet) TilesetRef {
	return TilesetRef{sheet.Name, sheet.Columns, sheet.Rows, sheet.GivenSize}
}

func (ref TilesetRef) sheet(library *art.Library) *art.Sheet {
	return library.SizedSheet(ref.Name, ref.Columns, ref.Rows, ref.TileSize)
}

// TilesetRefs is the More Tilesets field.
type TilesetRefs []TilesetRef

// TilesetRefs is the map's Image and then its More Tilesets, in the order of its Look's Tilesets.
func (m *Tilemap) TilesetRefs() TilesetRefs {
	return append(TilesetRefs{{Name: m.Image, Columns: m.Columns, Rows: m.Rows}}, m.MoreTilesets...)
}

// Kind implements field.Custom.
func (*TilesetRefs) Kind() field.Kind { return field.RowsKind }

// Encode implements field.Custom.
func (refs *TilesetRefs) Encode(c field.Context) field.Value {
	rows := make([]string, len(*refs))
	for i, ref := range *refs {
		rows[i] = c.Relative(ref.Name)
		if ref.Columns > 0 {
			rows[i] += fmt.Sprintf(" %dx%d", ref.Columns, ref.Rows)
		}
		if ref.Columns > 0 && ref.TileSize.X > 0 {
			rows[i] += fmt.Sprintf(" of %dx%d", ref.TileSize.X, ref.TileSize.Y)
		}
	}
	return field.TextsOf(rows)
}

var tilesetRow = regexp.MustCompile(`^(.*?)[\s,;]+(\d+)\s*[xX×*]\s*(\d+)(?:\s+of\s+(\d+)\s*[xX×*]\s*(\d+))?$`)

// Decode implements field.Custom.
func (refs *TilesetRefs) Decode(v field.Value, c field.Context) error {
	rows, err := v.AsRows()
	for i, row := range rows {
		var ref TilesetRef
		if row = strings.TrimSpace(row); row == "" {
			continue
		}
		if parts := tilesetRow.FindStringSubmatch(row); parts != nil {
			row = parts[1]
			ref.Columns, _ = strconv.Atoi(parts[2]) // Too many digits read as the largest int.
			ref.Rows, _ = strconv.Atoi(parts[3])
			ref.TileSize.X, _ = strconv.Atoi(parts[4]) // A size that is left out reads as 0.
			ref.TileSize.Y, _ = strconv.Atoi(parts[5])
			if err := ref.check(); err != nil {
				return v.Row(i).Errorf("line %d: %w", i+1, err)
			}
		}
		if ref.Name, err = c.Resolve(strings.Trim(row, `"`)); err != nil {
			return v.Row(i).Errorf("line %d: %w", i+1, err)
		}
		*refs = append(*refs, ref)
	}
	return err
}

func (ref TilesetRef) check() error {
	if min(ref.Columns, ref.Rows) < 1 || max(ref.Columns, ref.Rows) > tile.Count || ref.Columns*ref.Rows > tile.Count {
		return fmt.Errorf("a tileset is from 1 to %d tiles, not %dx%d", tile.Count, ref.Columns, ref.Rows)
	}
	if size := ref.TileSize; size != (image.Point{}) && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > art.MaxImageSide) {
		return fmt.Errorf("a tile is from 1 to %d pixels each way, not %dx%d", art.MaxImageSide, size.X, size.Y)
	}
	return nil
}

// Tileset is one of a map's tilesets, with its numbers.
type Tileset struct {
	First, Count int
	// Sheet is nil for placeholder colours.
	Sheet *art.Sheet
}

// Title is a short name for tabs.
func (t Tileset) Title() string {
	if t.Sheet == nil {
		return "colors"
	}
	return t.Sheet.Title()
}

// Columns is how many tiles across the palette shows.
func (t Tileset) Columns() int {
	if t.Sheet == nil {
		const placeholdersAcross = 8
		return min(t.Count, placeholdersAcross)
	}
	return t.Sheet.Columns
}

// Has says whether a tile number is one of this tileset's.
func (t Tileset) Has(number int) bool { return t.First <= number && number < t.First+t.Count }

// TileAt is the number at a column and row of the palette.
func (t Tileset) TileAt(place image.Point) int {
	if t.Sheet == nil {
		return t.First + place.Y*t.Columns() + place.X
	}
	return t.First + t.Sheet.TileAt(place)
}

// PlaceOf undoes TileAt.
func (t Tileset) PlaceOf(number int) image.Point {
	if t.Sheet == nil {
		return image.Pt((number-t.First)%t.Columns(), (number-t.First)/t.Columns())
	}
	return t.Sheet.PlaceOf(number - t.First)
}

// Stamp is a box of tiles as the palette lays them out.
func (t Tileset) Stamp(box image.Rectangle) tile.Stamp {
	stamp := tile.Stamp{Size: box.Size()}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			cell := tile.Empty
			if number := t.TileAt(image.Pt(x, y)); t.Has(number) && number < tile.Count {
				cell = tile.Of(number, tile.AsDrawn)
			}
			stamp.Cells = append(stamp.Cells, cell)
		}
	}
	return stamp
}

// next is the first number of the tileset after this one.
func (t Tileset) next() int { return NextFirst(t.First + t.Count) }

// NextFirst is where a tileset's numbers start if those before it end just short of a number.
func NextFirst(end int) int { return (end + 99) / 100 * 100 }

// tilesets numbers the tilesets that this tilemap's own fields name.
func (m *Tilemap) tilesets() []Tileset {
	library := m.Scene().Art
	sets := []Tileset{{Count: max(len(m.PlaceholderColors), 1)}}
	if m.Image != "" {
		sheet := library.Sheet(m.Image, m.Columns, m.Rows)
		sets[0] = Tileset{0, len(sheet.Tiles), sheet}
	}
	for _, ref := range m.MoreTilesets {
		sheet := ref.sheet(library)
		sets = append(sets, Tileset{sets[len(sets)-1].next(), len(sheet.Tiles), sheet})
	}
	return sets
}

// AddTileset adds a tileset to the map and gives its first tile's number. With across and down 0, an image whose
// tileset file says how it is cut keeps that. Any other cut is kept in the map alone, since it may be wrong for the next.
func (m *Tilemap) AddTileset(path field.Path, across, down int) (first int, err error) {
	return m.AddTilesetRef(TilesetRef{Name: path, Columns: across, Rows: down})
}

// AddTilesetRef is AddTileset for a tileset as another map has it.
func (m *Tilemap) AddTilesetRef(ref TilesetRef) (first int, err error) {
	m = m.Map()
	path, library := ref.Name, m.Scene().Art
	if path == "" {
		return 0, errors.New("a tileset needs an image")
	}
	if ref.Columns != 0 || ref.Rows != 0 {
		err = ref.check()
	} else if !library.Source(path).Tileset.SaysCut() {
		ref, err = m.likelyCut(path)
	}
	if err == nil {
		err = ref.sheet(library).Err
	}
	if err != nil {
		return 0, err
	}
	err = m.Scene().Do("Add Tileset", func() error {
		scene.Modify(m, func() {
			if m.Image == "" && len(m.MoreTilesets) == 0 && ref.TileSize == (image.Point{}) { // Image has no field for a tile size.
				m.Image, m.Columns, m.Rows = path, ref.Columns, ref.Rows
			} else {
				m.MoreTilesets = append(slices.Clip(m.MoreTilesets), ref)
			}
		})
		sets := m.tilesets()
		last := sets[len(sets)-1]
		if first = last.First; first+last.Count > tile.Count {
			return fmt.Errorf("a map has at most %d tile numbers", tile.Count)
		}
		return nil
	})
	return first, err
}

// likelyCut cuts an image into tiles the size of the map's first tileset's. For that first
// tileset it cuts the image as another map in the scene does, or else by a guess.
func (m *Tilemap) likelyCut(path field.Path) (TilesetRef, error) {
	s := m.Scene()
	picture, err := s.Art.Image(s.Art.Sheet(path, 0, 0).Path())
	if err != nil {
		return TilesetRef{}, err
	}
	into := func(size image.Point) TilesetRef {
		return TilesetRef{Name: path, Columns: max(picture.Size.X/size.X, 1), Rows: max(picture.Size.Y/size.Y, 1)}
	}
	if first := m.tilesets()[0].Sheet; first != nil && first.TileSize.X > 0 {
		size, ref := first.TileSize, into(first.TileSize)
		fits := size.X <= picture.Size.X && size.Y <= picture.Size.Y
		if fits && (picture.Size.X%size.X != 0 || picture.Size.Y%size.Y != 0) {
			ref.TileSize = size
		}
		return ref, nil
	}
	for _, sheet := range numberingOf(s).sheets() {
		if sheet.Name == path {
			return RefTo(sheet), nil
		}
	}
	guess := survey.Guess(picture, s.Art.Sheet(path, 0, 0).Title(), image.Point{})
	return into(guess.Size), nil
}

// SameTile is the number on this map of one of another map's tiles, if both have its tileset.
func (m *Tilemap) SameTile(other *Tilemap, number int) (int, bool) {
	if m.Map() == other.Map() || number == tile.None {
		return number, true
	}
	own, theirs := m.Appearance(), other.Appearance()
	wanted, known := theirs.TilesetOf(number)
	for _, set := range own.Tilesets {
		switch a, b := set.Sheet, wanted.Sheet; {
		case a == nil && b == nil && slices.Equal(own.colors, theirs.colors):
			return number, true
		case known && a != nil && b != nil && a.Name == b.Name && a.Columns == b.Columns && a.Rows == b.Rows && a.TileSize == b.TileSize:
			return set.First + number - wanted.First, true
		}
	}
	return tile.None, false
}
