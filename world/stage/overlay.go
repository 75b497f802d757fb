package stage

import (
	"image"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Preview is an edit to one layer that has not been made yet. The renderer draws it see-through, over the whole scene.
type Preview struct {
	// Map is the layer that gives the grids their shape, tilesets and position.
	Map *tilemap.Tilemap
	// Corner is the cell of Map where the grids' (0, 0) goes.
	Corner image.Point
	// Tiles holds the tiles that would be painted, or is nil.
	Tiles *tile.Grid
	// Shade marks the cells that would change, or is nil. They are red if Erase is set, and blue otherwise.
	Shade *tile.Grid
	Erase bool
}

// FloorTinter is a component that colors cells of a map's floor, under whatever stands there.
type FloorTinter interface {
	// TintedMap returns the map to color, or nil while there is nothing to show.
	TintedMap() *tilemap.Tilemap
	// Tints returns the colors as a layer of tiles, which must be up to date within the given cells.
	Tints(cells image.Rectangle) tilemap.Display
}
