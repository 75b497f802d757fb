package tilemap

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// Appearance returns how the map, and each of its layers, draws its tiles. It is the same pointer until a setting changes.
func (m *Tilemap) Appearance() *display.Appearance {
	m = m.Map()
	settings := display.Settings{
		Layout: m.guide().layout(), DrawOrder: m.DrawOrder, TileHeight: m.TileHeight, Tilesets: m.numberedTilesets(),
		Colors: m.PlaceholderColors, PlaceholderGrid: m.PlaceholderGrid, AutoTiles: m.AutoTiles, AnimatedTiles: m.AnimatedTiles,
	}
	if m.cache.appearance == nil || !m.cache.appearance.Equal(&settings) {
		m.cache.appearance = display.NewAppearance(settings)
	}
	return m.cache.appearance
}

// Display returns all that decides what this layer's cells show now.
func (m *Tilemap) Display() display.Layer {
	d := display.Layer{
		Appearance: m.Appearance(), Cells: m.cells, Time: m.animationTime(),
		Pins: m.Pins.Table, Stacks: m.Stacks, Baked: m.Baked, VariantOrigin: m.Map().VariantOrigin.Floor(),
	}
	if d.Appearance.NeedsEdges() {
		d.Edges.Max = m.Size()
	}
	return d
}

// Still returns what the layer shows with no animation, or false if that is just what is painted.
func (m *Tilemap) Still() (display.Layer, bool) {
	if look := m.Appearance(); !look.HasAutotiles() && !look.HasVariants() && m.Pins.Empty() {
		return display.Layer{}, false
	}
	return m.Display().Still(), true
}

// PlaceholderColorOf returns the colour that a tile is drawn in while the map has no image.
func (m *Tilemap) PlaceholderColorOf(number int) field.Color {
	return display.PlaceholderColor(m.Map().PlaceholderColors, number)
}

// ShownTile is the tile that a cell shows after autotiling, variants and animation, or tile.None. For
// an RPG Maker autotile or a dual grid, whose pieces are not one tile to a cell, it is the tile painted.
func (m *Tilemap) ShownTile(cell image.Point) int {
	if shown := m.Display().At(cell); shown != tile.Empty {
		return shown.Tile()
	}
	return m.GetTile(cell)
}

// StackAt is the tiles that a cell shows, from the bottom up.
func (m *Tilemap) StackAt(cell image.Point) []int {
	stack, stacked := m.Stacks.At(cell)
	if m.GetTile(cell) == tile.None {
		return nil
	}
	if !stacked {
		return []int{m.ShownTile(cell)}
	}
	var numbers []int
	for _, l := range *stack {
		numbers = append(numbers, l.Cell.Tile())
	}
	return numbers
}

// PictureOf is the box in the world where a cell's tile is drawn.
func (m *Tilemap) PictureOf(cell image.Point) fixed.Box {
	return m.Appearance().ToWorld(m.Appearance().Box(m.Display().At(cell)), m.Geometry()).Moved(m.CellCenter(cell))
}

// AnimationDriver is a component that advances a layer's Animated Tiles in place of the clock, as a conveyor does for
// its belts.
type AnimationDriver interface {
	// LapsOf returns how many times the layer's animations have played through and, if some cells run at other speeds,
	// the same for those cells. It returns false for a layer that it does not drive.
	LapsOf(layer *Tilemap) (laps fixed.Num, cells display.CellLaps, driven bool)
}

func (m *Tilemap) animationTime() display.Time {
	now := display.Time{Steps: m.Scene().Clock, Laps: m.Laps}
	for _, driver := range scene.All[AnimationDriver](m.Scene()) {
		if laps, cells, driven := driver.LapsOf(m); driven {
			now.Laps, now.CellLaps = laps, cells
			break
		}
	}
	return now
}
