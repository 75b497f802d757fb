package brush

import (
	"image"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Mask is the selected cells of a map, on all of its layers. A Mask never changes, so two equal pointers mean the
// same selection.
type Mask struct {
	// Map is the map itself, not one of its layers.
	Map *tilemap.Tilemap
	// Area is counted from the map's Origin, so that it stays on its cells when the map grows or that is undone.
	Area tile.Area
}

// Selected returns the selected cells of a map or a layer, or nil if there are none.
func (b *Brush) Selected(m *tilemap.Tilemap) tile.Area {
	if m == nil || b.Mask == nil || b.Mask.Map != m.Map() {
		return nil
	}
	area := tile.Intersect(tile.Shifted(b.Mask.Area, Origin(m).Mul(-1)), Whole(m))
	if area.Bounds().Empty() {
		return nil
	}
	return area
}

// Origin is where the map's top left cell lies, counted from a cell that stays put as the map grows.
func Origin(m *tilemap.Tilemap) image.Point { return m.Map().Cells().Origin() }

// Whole is the area that holds every cell of a map.
func Whole(m *tilemap.Tilemap) tile.Box { return tile.Box{Max: m.Size()} }
