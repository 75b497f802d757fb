package tilemap

import (
	"fmt"
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/sparse"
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
		Pins: m.Pins.Table, Stacks: m.Stacks, Baked: m.Baked, VariantOrigin: m.Map().VariantOrigin.Floor(), Surface: m.Surface(),
	}
	if d.Appearance.NeedsEdges() {
		d.Edges.Max = m.Size()
	}
	if d.Appearance.HasAutotiles() {
		d.Beyond = m.Beyond()
	}
	return d
}

// Still returns what the layer shows with no animation, or false if that is just what is painted.
func (m *Tilemap) Still() (display.Layer, bool) {
	if appearance := m.Appearance(); !appearance.HasAutotiles() && !appearance.HasVariants() && m.Pins.Empty() {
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
	return m.Appearance().ToWorld(m.Appearance().Box(m.Display().At(cell)), m.Geometry()).Moved(m.ShownCenter(cell))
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

// Pin makes a cell show a tile whatever its neighbors are, until another tile is painted there. With tile.None the cell
// keeps the piece that it shows now.
func (m *Tilemap) Pin(cell image.Point, number int) error {
	shown, err := cellOf(number, tile.AsDrawn)
	painted := m.cells.At(cell)
	switch {
	case err != nil:
		return err
	case painted == tile.Empty:
		return fmt.Errorf("cell (%d, %d) has no tile to pin", cell.X, cell.Y)
	case m.Appearance().IsDualGrid(painted.Tile()):
		return fmt.Errorf("cell (%d, %d) is in a dual grid, whose pieces lie between cells", cell.X, cell.Y)
	case number == tile.None:
		shown = m.Display().Still().At(cell)
	}
	return m.setPins("Pin", m.Pins.With(cell, sparse.Pin{Shown: tile.Plain(shown.Tile()).WithPiece(shown.Piece()), Painted: painted.Tile()}))
}

// IsPinned says whether a cell's piece is pinned.
func (m *Tilemap) IsPinned(cell image.Point) bool {
	_, pinned := m.Pins.At(cell)
	return pinned
}

// Unpin lets a cell join its neighbors again.
func (m *Tilemap) Unpin(cell image.Point) error {
	if !m.IsPinned(cell) {
		return nil
	}
	return m.setPins("Unpin", m.Pins.Without(cell))
}

func (m *Tilemap) setPins(label string, pins sparse.Table[sparse.Pin]) error {
	return m.Scene().Do(label, func() error {
		scene.Modify(m, func() { m.Pins.Table = pins })
		return nil
	})
}

// Bake paints each of the layer's cells with the autotile piece or variant that it shows, and stops the layer's
// autotiles from joining. RPG Maker pieces have no tile number, so they are pinned. Dual grids stay as they are.
func (m *Tilemap) Bake() error {
	baked, pins := m.Display().Bake()
	return m.Scene().Do("Bake Layer", func() error {
		m.Writer().rewrite(func(at image.Point, _ tile.Cell) tile.Cell { return baked.At(at) })
		scene.Modify(m, func() { m.Baked, m.Pins = true, pins })
		return nil
	})
}
