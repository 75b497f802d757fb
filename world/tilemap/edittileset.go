package tilemap

import (
	"cmp"
	"fmt"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// EditTileset changes the tileset with a name, for every map that uses it, as one undo step.
// change gets a shallow copy. Maps are renumbered if they must be, and the file is written on Save.
func EditTileset(s *scene.Scene, name field.Path, change func(art.Tileset) (*art.Tileset, error)) error {
	source := s.Art.Source(name)
	if source.Err != nil {
		return source.Err
	}
	var current art.Tileset
	if source.Tileset != nil {
		current = *source.Tileset
	}
	next, err := change(current)
	if err != nil {
		return err
	}
	return ReplaceTileset(s, name, next, func() {})
}

// ReplaceTileset is EditTileset for a tileset that goes with a change to its image, which repaint makes.
func ReplaceTileset(s *scene.Scene, name field.Path, next *art.Tileset, repaint func()) error {
	source := s.Art.Source(name)
	if err := cmp.Or(source.Err, next.Validate()); err != nil {
		return err
	}
	return s.Do("Edit Tileset", func() error {
		before := numberingOf(s)
		repaint()
		scene.Assign(s, "", &source.Tileset, next)
		return before.keep()
	})
}

// Info is what a tile's tileset says about it.
func (l *Appearance) Info(number int) art.TileInfo {
	if set, ok := l.TilesetOf(number); ok && set.Sheet != nil {
		return set.Sheet.Tileset.Tiles[number-set.First]
	}
	return art.TileInfo{}
}

// EditTiles changes what their tilesets say about some of the map's tiles, as one undo step.
func (m *Tilemap) EditTiles(numbers []int, change func(*art.TileInfo)) error {
	look := m.Appearance()
	within := map[int][]int{}
	for _, number := range numbers {
		set, ok := look.TilesetOf(number)
		if !ok || set.Sheet == nil {
			return fmt.Errorf("tile %d is in none of the map's images", number)
		}
		within[set.First] = append(within[set.First], number-set.First)
	}
	return m.Scene().Do("Edit Tileset", func() (err error) {
		for _, set := range look.Tilesets {
			if tiles := within[set.First]; tiles != nil && err == nil {
				err = EditTileset(m.Scene(), set.Sheet.Name, func(t art.Tileset) (*art.Tileset, error) { return t.CutAs(set.Sheet).WithTiles(tiles, change), nil })
			}
		}
		return err
	})
}
