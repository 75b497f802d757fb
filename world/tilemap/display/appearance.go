package display

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/layout"
	"tilewright/world/tilemap/tilesets"
)

// Settings are the fields of a map that decide its Appearance. Their slices are never changed in place.
type Settings struct {
	Layout     layout.Layout
	DrawOrder  layout.DrawOrder
	TileHeight fixed.Num
	Tilesets   []tilesets.Tileset
	// Colors are for the placeholder tiles of a map that has no image.
	Colors          []field.Color
	PlaceholderGrid bool
	AutoTiles       tile.List
	AnimatedTiles   tile.Runs
}

// Equal reports whether two Settings give the same Appearance.
func (s *Settings) Equal(other *Settings) bool {
	return s.Layout == other.Layout && s.DrawOrder == other.DrawOrder && s.TileHeight == other.TileHeight &&
		s.PlaceholderGrid == other.PlaceholderGrid && slices.Equal(s.Tilesets, other.Tilesets) && slices.Equal(s.Colors, other.Colors) &&
		slices.Equal(s.AutoTiles, other.AutoTiles) && slices.Equal(s.AnimatedTiles, other.AnimatedTiles)
}

// Appearance says how a map's tiles are drawn: each tile's picture, where that goes in its cell, and the rules for
// autotiles, variants and animations. When the settings change, the map makes a new Appearance. So its address
// can be the key of a cache, and any goroutine may read it. Only the tiles' pixels can change: see PixelVersion.
type Appearance struct {
	Settings
	// Cell is the size of the box round one cell, in the art's pixels.
	Cell image.Point
	// MaxBox is a box, measured from a cell's top left, that holds any tile's picture however it is turned.
	MaxBox image.Rectangle
	rules  rules
}

// NewAppearance works out the sizes and the rules that follow from some settings.
func NewAppearance(s Settings) *Appearance {
	ap := &Appearance{Settings: s, Cell: s.Layout.CellPixels}
	if ap.Cell.X == 0 {
		size := s.Layout.CellSize(fixed.FromInt(artWidth(s.Tilesets)))
		ap.Cell = image.Pt(size.X.Floor(), max(size.Y.Floor(), 1))
	}
	ap.MaxBox = image.Rectangle{Max: ap.Cell}
	for _, set := range s.Tilesets {
		if set.Sheet == nil {
			continue
		}
		if set.Sheet.TileSize.X > 0 {
			for _, turn := range []tile.Turn{tile.AsDrawn, tile.Turn90, tile.TurnOf(false, grid.LeastTurn(ap.Geometry(ap.Cell)))} {
				ap.MaxBox = ap.MaxBox.Union(ap.fit(set.Sheet, set.Sheet.TileSize, turn))
			}
		}
		// In a collection of images, each picture is stretched by its own amount.
		for i := 0; set.Sheet.Tileset.FitToCell && i < set.Count; i++ {
			ap.MaxBox = ap.MaxBox.Union(ap.Box(tile.Plain(set.First + i))).Union(ap.Box(tile.Of(set.First+i, tile.Turn90)))
		}
	}
	ap.compile()
	if ap.rules.dual {
		centered := ap.MaxBox
		for corner := range corners {
			ap.MaxBox = ap.MaxBox.Union(centered.Add(ap.cornerShift(corner)))
		}
	}
	return ap
}

// Swatches returns an Appearance with the same cells and no art, in which tile n fills its cell with the nth colour.
func (ap *Appearance) Swatches(colors []field.Color) *Appearance {
	settings := Settings{Layout: ap.Layout, Tilesets: []tilesets.Tileset{{Count: len(colors)}}, Colors: colors}
	plain := &Appearance{Settings: settings, Cell: ap.Cell, MaxBox: image.Rectangle{Max: ap.Cell}}
	plain.compile()
	return plain
}

// placeholderPixels is a cell's width when there is no art to say.
const placeholderPixels = 32

// artWidth returns the width of a cell in pixels: that of the widest tiles, but at most four times the first tileset's.
func artWidth(sets []tilesets.Tileset) int {
	first, widest := 0, 0
	for _, set := range sets {
		if set.Sheet != nil {
			widest = max(widest, set.Sheet.TileSize.X)
			first = cmp.Or(first, widest)
		}
	}
	if first == 0 {
		return placeholderPixels
	}
	return min(widest, 4*first)
}

// Geometry returns the map's grid measured in pixels, for cells of a given size.
func (ap *Appearance) Geometry(cell image.Point) grid.Geometry {
	return ap.Layout.Geometry(fixed.FromPoint(cell))
}

// HasDualGrids says whether any autotile is a dual grid.
func (ap *Appearance) HasDualGrids() bool { return ap.rules.dual }

// Rectangular says whether cells are upright rectangles that meet edge to edge.
func (ap *Appearance) Rectangular() bool { return ap.Layout.Shape == layout.Square }

// DropsHalfPixel says whether tiles are drawn half a pixel low, as Tiled draws them on isometric cells of an odd height.
func (ap *Appearance) DropsHalfPixel() bool {
	return ap.Layout.Shape == layout.Isometric && ap.Layout.CellPixels.Y%2 == 1
}

// TilesetOf finds the tileset that a tile number belongs to.
func (ap *Appearance) TilesetOf(number int) (tilesets.Tileset, bool) {
	for _, set := range slices.Backward(ap.Tilesets) {
		if number >= set.First {
			return set, set.Has(number)
		}
	}
	return tilesets.Tileset{}, false
}

// IndexOf returns the index in Tilesets of the tileset that has a tile, or -1.
func (ap *Appearance) IndexOf(number int) int { return tilesets.IndexOf(ap.Tilesets, number) }

// Info returns what a tile's tileset says about it.
func (ap *Appearance) Info(number int) art.TileInfo {
	if set, ok := ap.TilesetOf(number); ok && set.Sheet != nil {
		return set.Sheet.Tileset.Tiles[number-set.First]
	}
	return art.TileInfo{}
}
