package paint

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// sourceTileset is one of the tilesets of the map that a clip came from, with all that another map needs to add it.
type sourceTileset struct {
	tilesets.Tileset
	ref tilesets.Ref
	// cut says how the image is cut into tiles. It is nil for an image with no tileset file.
	cut *art.Tileset
}

func tilesetsOf(m *tilemap.Tilemap) (sets []sourceTileset) {
	m = m.Map()
	refs := m.TilesetRefs()
	for i, set := range m.Appearance().Tilesets {
		if set.Sheet != nil {
			sets = append(sets, sourceTileset{set, refs[i], m.Scene().Art.Entry(set.Sheet.Name).Tileset})
		}
	}
	return sets
}

// sameImage says whether a map's tileset is the same image, cut the same way.
func (f sourceTileset) sameImage(set tilesets.Tileset) bool {
	a, b := f.Sheet, set.Sheet
	if b == nil || a.Columns != b.Columns || a.TileSize != b.TileSize {
		return false
	}
	return cmp.Or(a.Tileset.Image, a.Name) == cmp.Or(b.Tileset.Image, b.Name)
}

// addTo adds the tileset to a map, and returns the number of its first tile there. Call it inside an undo step.
func (f sourceTileset) addTo(m *tilemap.Tilemap) (int, error) {
	s := m.Scene()
	if source := s.Art.Entry(f.ref.Name); f.cut != nil && source.Tileset == nil { // It was in the other scene's file.
		if s.Recording() {
			return 0, fmt.Errorf("stop the game to paste tiles of %s", f.Title())
		}
		s.Art.Embed(f.ref.Name, f.cut)
	}
	if f.ref.Columns == 0 && s.Art.Entry(f.ref.Name).Tileset == nil {
		f.ref.Columns, f.ref.Rows = f.Sheet.Columns, f.Sheet.Rows
	}
	if m.Image != "" || len(m.MoreTilesets) > 0 || !slices.ContainsFunc(m.Layers(), func(l *tilemap.Tilemap) bool { return !l.Cells().Used().Empty() }) {
		return m.Tilesets().AddRef(f.ref)
	}
	// The map is painted with placeholder colors. As its Image, the tileset would replace those, so it goes after
	// them.
	scene.Modify(m, func() { m.MoreTilesets = tilesets.Refs{f.ref} })
	return m.Appearance().Tilesets[1].First, nil
}

// renumberedFor returns the clip with a map's tile numbers, after adding the tilesets that the map lacks. Call it
// inside an undo step.
func (c *Clip) renumberedFor(m *tilemap.Tilemap) (*Clip, error) {
	var numbers [1 << 16]uint16
	for number := range numbers {
		numbers[number] = uint16(number)
	}
	var used *[1 << 16]bool
	moved := false
	for _, set := range c.tilesets {
		sets, first := m.Appearance().Tilesets, set.First
		if slices.ContainsFunc(sets, func(own tilesets.Tileset) bool { return own.First == first && set.sameImage(own) }) {
			continue
		}
		if used == nil {
			used = new([1 << 16]bool)
			for _, layer := range c.layers {
				layer.MarkUsed(used)
			}
		}
		count := min(set.Count, tile.Count-set.First)
		if count <= 0 || !slices.Contains(used[set.First:][:count], true) {
			continue
		}
		var err error
		if i := slices.IndexFunc(sets, set.sameImage); i >= 0 {
			first = sets[i].First
		} else if first, err = set.addTo(m); err != nil {
			return nil, err
		}
		for i := range count {
			numbers[set.First+i] = uint16(min(first+i, tile.Count-1))
		}
		moved = moved || first != set.First
	}
	if !moved {
		return c, nil
	}
	fitted := &Clip{layered: c.layered, area: c.area, sides: c.sides}
	for _, p := range c.layers {
		fitted.layers = append(fitted.layers, clipLayer{p.ref, p.Renumbered(&numbers)})
	}
	return fitted, nil
}
