package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"tilewright/world/art"
	"tilewright/world/art/detect"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// Tilesets changes the tilesets that a map and its layers share, and keeps their tile numbers right.
type Tilesets struct{ root *Tilemap }

// Tilesets returns the tilesets of the map that this layer belongs to. To read them, use Appearance.
func (m *Tilemap) Tilesets() Tilesets { return Tilesets{m.Map()} }

// TilesetRefs lists this tilemap's Image and then its More Tilesets, in the order of its Appearance's Tilesets.
func (m *Tilemap) TilesetRefs() tilesets.Refs {
	return append(tilesets.Refs{{Name: m.Image, Columns: m.Columns, Rows: m.Rows}}, m.MoreTilesets...)
}

// numberedTilesets numbers the tilesets that this tilemap's own fields name.
func (m *Tilemap) numberedTilesets() []tilesets.Tileset {
	library := m.Scene().Art
	sets := []tilesets.Tileset{{Count: max(len(m.PlaceholderColors), 1)}}
	if m.Image != "" {
		sheet := library.Sheet(m.Image, m.Columns, m.Rows)
		sets[0] = tilesets.Tileset{Count: len(sheet.Tiles), Sheet: sheet}
	}
	for _, ref := range m.MoreTilesets {
		sheet := ref.Sheet(library)
		sets = append(sets, tilesets.Tileset{First: sets[len(sets)-1].Next(), Count: len(sheet.Tiles), Sheet: sheet})
	}
	return sets
}

// Add adds a tileset to the map, as one undo step, and returns its first tile's number. If across and down are 0, the
// image is cut as its tileset file says, or else by a guess. A cut that is given or guessed is stored only in this map,
// since it may be wrong for another.
func (t Tilesets) Add(path field.Path, across, down int) (first int, err error) {
	return t.AddRef(tilesets.Ref{Name: path, Columns: across, Rows: down})
}

// AddRef is like Add, but takes a Ref, such as one from another map.
func (t Tilesets) AddRef(ref tilesets.Ref) (first int, err error) {
	path, library := ref.Name, t.root.Scene().Art
	if path == "" {
		return 0, errors.New("a tileset needs an image")
	}
	if ref.Columns != 0 || ref.Rows != 0 {
		err = ref.Check()
	} else if !library.Entry(path).Tileset.HasCut() {
		ref, err = t.guessCut(path)
	}
	if err == nil {
		err = ref.Sheet(library).Err
	}
	if err != nil {
		return 0, err
	}
	err = t.root.Scene().Do("Add Tileset", func() error {
		scene.Modify(t.root, func() {
			if t.root.Image == "" && len(t.root.MoreTilesets) == 0 && ref.TileSize == (image.Point{}) { // Image has no field for a tile size.
				t.root.Image, t.root.Columns, t.root.Rows = path, ref.Columns, ref.Rows
			} else {
				t.root.MoreTilesets = append(slices.Clip(t.root.MoreTilesets), ref)
			}
		})
		sets := t.root.numberedTilesets()
		last := sets[len(sets)-1]
		first = last.First
		if first+last.Count > tile.Count {
			return fmt.Errorf("a map has at most %d tile numbers", tile.Count)
		}
		return nil
	})
	return first, err
}

// guessCut cuts an image into tiles of the same size as the first tileset's. If the map has no tileset yet, it cuts the
// image as another map in the scene does, or else guesses from the pixels.
func (t Tilesets) guessCut(path field.Path) (tilesets.Ref, error) {
	s := t.root.Scene()
	picture, err := s.Art.Image(s.Art.Sheet(path, 0, 0).Path())
	if err != nil {
		return tilesets.Ref{}, err
	}
	into := func(size image.Point) tilesets.Ref {
		return tilesets.Ref{Name: path, Columns: max(picture.Size.X/size.X, 1), Rows: max(picture.Size.Y/size.Y, 1)}
	}
	if first := t.root.numberedTilesets()[0].Sheet; first != nil && first.TileSize.X > 0 {
		size, ref := first.TileSize, into(first.TileSize)
		fits := size.X <= picture.Size.X && size.Y <= picture.Size.Y
		if fits && (picture.Size.X%size.X != 0 || picture.Size.Y%size.Y != 0) {
			ref.TileSize = size
		}
		return ref, nil
	}
	for _, sheet := range NumberingOf(s).Sheets() {
		if sheet.Name == path {
			return tilesets.RefTo(sheet), nil
		}
	}
	guess := detect.Guess(picture, s.Art.Sheet(path, 0, 0).Title(), image.Point{})
	return into(guess.Size), nil
}

// SameTile returns the number that one of another map's tiles has on this map. It returns false unless both maps have
// that tile's tileset.
func (m *Tilemap) SameTile(other *Tilemap, number int) (int, bool) {
	if m.Map() == other.Map() || number == tile.None {
		return number, true
	}
	own, theirs := m.Appearance(), other.Appearance()
	wanted, known := theirs.TilesetOf(number)
	for _, set := range own.Tilesets {
		switch a, b := set.Sheet, wanted.Sheet; {
		case a == nil && b == nil && slices.Equal(own.Colors, theirs.Colors):
			return number, true
		case known && a != nil && b != nil && a.Name == b.Name && a.Columns == b.Columns && a.Rows == b.Rows && a.TileSize == b.TileSize:
			return set.First + number - wanted.First, true
		}
	}
	return tile.None, false
}

// EditTileset changes the tileset with a name, for every map that uses it, as one undo step.
// change gets a shallow copy. Maps are renumbered if they must be, and the file is written on Save.
func EditTileset(s *scene.Scene, name field.Path, change func(art.Tileset) (*art.Tileset, error)) error {
	source := s.Art.Entry(name)
	if source.Err != nil {
		return source.Err
	}
	next, err := change(*cmp.Or(source.Tileset, new(art.Tileset)))
	if err != nil {
		return err
	}
	return ReplaceTileset(s, name, next, func() {})
}

// ReplaceTileset gives a name a new tileset, as one undo step, and renumbers the maps that use it. It first calls
// repaint, inside that step, to make any change to the image that goes with the tileset.
func ReplaceTileset(s *scene.Scene, name field.Path, next *art.Tileset, repaint func()) error {
	source := s.Art.Entry(name)
	if err := cmp.Or(source.Err, next.Validate()); err != nil {
		return err
	}
	return s.Do("Edit Tileset", func() error {
		before := NumberingOf(s)
		repaint()
		scene.Assign(s, "", &source.Tileset, next)
		return before.Restore()
	})
}

// EditTiles changes what their tilesets say about some of the map's tiles, as one undo step.
func (t Tilesets) EditTiles(numbers []int, change func(*art.TileInfo)) error {
	appearance := t.root.Appearance()
	within := map[int][]int{}
	for _, number := range numbers {
		set, ok := appearance.TilesetOf(number)
		if !ok || set.Sheet == nil {
			return fmt.Errorf("tile %d is in none of the map's images", number)
		}
		within[set.First] = append(within[set.First], number-set.First)
	}
	return t.root.Scene().Do("Edit Tileset", func() (err error) {
		for _, set := range appearance.Tilesets {
			if tiles := within[set.First]; tiles != nil && err == nil {
				err = EditTileset(t.root.Scene(), set.Sheet.Name, func(old art.Tileset) (*art.Tileset, error) {
					return old.CutAs(set.Sheet).WithTiles(tiles, change), nil
				})
			}
		}
		return err
	})
}

// Relink implements artfiles.Relinker.
func (m *Tilemap) Relink(from, to field.Path) {
	for i, ref := range m.MoreTilesets {
		if ref.Name == from {
			scene.Modify(m, func() {
				m.MoreTilesets = slices.Clone(m.MoreTilesets)
				m.MoreTilesets[i].Name = to
			})
		}
	}
}
