package brush

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// Pointer is the mouse over a map, with the keys that are held.
type Pointer struct {
	// Map is the selected layer. It is nil for a tool that works on entities.
	Map *tilemap.Tilemap
	// At is in world space.
	At fixed.Vec
	// Lift is how far above At the mouse is, where it is over raised ground.
	Lift fixed.Num
	// Erase makes a painting tool erase, and makes a selecting tool add to the selection.
	Erase bool
	// Subtract makes a selecting tool take cells out of the selection. Together with Erase, the tool keeps only the
	// cells that are in both the old selection and the new.
	Subtract bool
	// Shift and Ctrl are the keys that are held, for the tools that work on entities.
	Shift, Ctrl bool
	// Belts, if set, is the conveyor that the Line tool draws on Map.
	Belts *conveyor.Conveyor

	// onCorner is true when a terrain is being painted on corners. At has then been moved into the cell whose top left
	// corner is meant.
	onCorner bool
}

// MoveTo puts the pointer on the ground that is drawn at a point in the world.
func (at *Pointer) MoveTo(point fixed.Vec) {
	at.At = point
	if at.Map != nil {
		at.At = at.Map.GroundSeenAt(point)
	}
	at.Lift = point.Y - at.At.Y
}

// Cell is the cell under the pointer.
func (at Pointer) Cell() image.Point { return at.Map.CellAt(at.At) }

// Settings change how the tools work.
type Settings struct {
	// Smart is the Smart Brush, which chooses the layer for each tile and erases the topmost tile.
	Smart bool
	Mode  Mode
	// Density is how many cells in a hundred Scatter paints.
	Density int
	// Seed decides the random choices of the Random and Scatter modes. It goes up after each use.
	Seed int
	// Size is how many cells across the Brush, the Line and an outline are, up to MaxSize.
	Size  int
	Round bool
	// Outline leaves the Rectangle and the Ellipse hollow.
	Outline bool
	// MirrorX also paints a left-to-right mirror image, and MirrorY a top-to-bottom one.
	MirrorX, MirrorY bool
	// MirrorFlips flips the tiles of the mirror image.
	MirrorFlips bool
	// AllLayers takes stamps and selected cells from every layer that is visible and not locked.
	AllLayers bool
	// Corners makes the Brush paint a terrain on the corners of cells.
	Corners bool
}

// MaxSize is the largest value of Settings.Size.
const MaxSize = 64

const defaultDensity = 20

// Brush is what the tools paint with: a stamp of tiles, a terrain or a prefab, and the settings for laying it on a map.
type Brush struct {
	Settings
	// Mask limits painting to the selected cells. It is nil when no cells are selected.
	Mask *Mask

	// erasing is true while the brush is the Eraser.
	erasing bool
	// picked is the stamp as the user picked it, and stamp is the same stamp with turn applied.
	picked, stamp layeredStamp
	turn          tile.Turn
	// geometry is the grid of the map that the brush was last fitted to.
	geometry grid.Geometry
	// version goes up when the stamp or the weights change, which tells the caches that they are stale.
	version int
	// terrain or prefab, when set, is painted in place of the stamp's tiles.
	terrain string
	prefab  field.Path
	// weights holds the weights that the user set, by tile number. Saved brushes share the map, so it is
	// replaced and never changed in place.
	weights map[int]float64
	// fittedMap is the map that the brush was last fitted to, and tilesets are that map's tilesets at the time.
	// They say what the stamp's tile numbers mean.
	fittedMap *tilemap.Tilemap
	tilesets  []tilesets.Tileset
	axis      axis

	// These caches keep results that are too slow to work out again at each move of the pointer.
	floods        [4]floodCache
	terrains      terrainCache
	lastRole      roleCache
	weightedTiles weightedTiles
	footprint     footprintCache
}

// New returns a brush that paints tile 0, one cell at a time.
func New() *Brush {
	b := &Brush{
		Settings: Settings{Density: defaultDensity, Size: 1, MirrorFlips: true},
		geometry: grid.Square(fixed.Vec{X: fixed.One, Y: fixed.One}),
	}
	b.SetTile(0)
	return b
}

// Erasing says whether the brush is the Eraser. Callers should then set Erase in their Pointers.
func (b *Brush) Erasing() bool { return b.erasing }

// SetErasing turns the brush into the Eraser, or back. The Eraser is Size cells across whatever the stamp is.
func (b *Brush) SetErasing(on bool) {
	if on != b.erasing {
		b.erasing = on
		b.SetTurn(b.turn)
	}
}

// Stamp is the turned stamp that the tools paint. For a stamp of several layers, it has the top tile of each cell.
func (b *Brush) Stamp() tile.Stamp { return b.stamp.Stamp }

// Picked is the stamp before it is turned.
func (b *Brush) Picked() tile.Stamp { return b.picked.Stamp }

// StampLayers returns the turned layers of the stamp, lowest first, or nil if it was not taken with AllLayers.
func (b *Brush) StampLayers() []tile.Stamp { return b.stamp.each() }

// SetStamp paints with a box of tiles from now on, and keeps the brush's turn. An empty stamp is ignored.
func (b *Brush) SetStamp(stamp tile.Stamp) {
	b.setPicked(placedStamp{Stamp: stamp}.unlayered())
}

// setPicked makes a stamp the brush, in place of any terrain, prefab or Eraser. An empty stamp is ignored.
func (b *Brush) setPicked(picked layeredStamp) {
	if firstTile(picked.Stamp) != tile.None {
		b.followRenumbering()
		b.picked, b.terrain, b.prefab, b.erasing = picked, "", "", false
		b.SetTurn(b.turn)
	}
}

// followRenumbering keeps the brush on the same tiles when a change to the map's tilesets, or its undo, gives those
// tiles other numbers.
func (b *Brush) followRenumbering() {
	if b.fittedMap == nil || !b.fittedMap.Entity().Alive() {
		return
	}
	if now := b.fittedMap.Appearance().Tilesets; !slices.Equal(now, b.tilesets) {
		renumber := tilesets.Compare(b.tilesets, now).Follow
		b.picked = b.picked.renumbered(renumber)
		b.weights = renumberedWeights(b.weights, renumber)
		b.tilesets = now
		b.SetTurn(b.turn)
	}
}

func firstTile(stamp tile.Stamp) int {
	for _, cell := range stamp.Cells {
		if cell != tile.Empty {
			return cell.Tile()
		}
	}
	return tile.None
}

// Tile is the number of the stamp's first tile.
func (b *Brush) Tile() int { return firstTile(b.picked.Stamp) }

// SetTile paints with one tile from now on, and keeps the brush's turn.
func (b *Brush) SetTile(number int) { b.SetStamp(tile.Single(tile.Plain(number))) }

// StepTile picks the map's next tile, or with -1 the previous tile. It wraps round at both ends.
func (b *Brush) StepTile(m *tilemap.Tilemap, by int) {
	b.FitTo(m)
	var numbers []int
	place := 0
	for _, set := range m.Appearance().Tilesets {
		for i := range min(set.Count, tile.Count-set.First) {
			if set.First+i == b.Tile() {
				place = len(numbers) + by
			}
			if set.Sheet == nil || set.Sheet.Err != nil || set.Sheet.Tiles[i] != nil || set.First+i == b.Tile() {
				numbers = append(numbers, set.First+i)
			}
		}
	}
	b.SetTile(numbers[(place%len(numbers)+len(numbers))%len(numbers)])
}

// Turn is how the brush is turned.
func (b *Brush) Turn() tile.Turn { return b.turn }

// SetTurn turns the brush. A stamp turns as a whole, not tile by tile.
func (b *Brush) SetTurn(turn tile.Turn) {
	b.turn, b.stamp = turn, b.picked.turned(b.geometry, turn)
	if b.erasing {
		b.stamp = placedStamp{Stamp: tile.Single(tile.Plain(b.Tile()))}.unlayered()
	}
	b.version++
}

// FitTo prepares the brush for painting on a map. The stamp is turned on that map's grid, and a turn that the grid
// lacks, such as a hexagon's sixth on squares, is dropped.
func (b *Brush) FitTo(m *tilemap.Tilemap) {
	b.followRenumbering()
	if b.fittedMap != m.Map() {
		b.fittedMap, b.tilesets = m.Map(), m.Appearance().Tilesets
	}
	if g := m.Geometry(); g != b.geometry {
		b.geometry = g
		if b.turn.Degrees()%90 != 0 && b.turn.Degrees()%grid.LeastTurn(g) != 0 {
			b.turn = tile.AsDrawn
		}
		b.SetTurn(b.turn)
	}
}

// Rotate turns the brush clockwise, or back, by a quarter or, on hexagons, by a sixth.
func (b *Brush) Rotate(back bool) {
	least, degrees := grid.LeastTurn(b.geometry), b.turn.Degrees()
	steps := degrees/least + 1
	if back {
		steps = (degrees + 359) / least
	}
	b.SetTurn(tile.TurnOf(b.turn.Mirrored(), steps*least))
}

// Flip flips the brush left to right, or upside down.
func (b *Brush) Flip(upsideDown bool) {
	if upsideDown {
		b.SetTurn(b.turn.FlippedY())
	} else {
		b.SetTurn(b.turn.FlippedX())
	}
}

// Describe adds what the brush paints, and how, to a tool's name, as in "Smart Fill (turned 90°)".
func (b *Brush) Describe(name string) string {
	detail := cmp.Or(PrefabName(b.prefab), b.terrain)
	if b.erasing {
		name = "Eraser"
	} else {
		detail = cmp.Or(detail, b.turn.Describe())
	}
	if b.Mode != Plain && !b.erasing {
		name = b.Mode.String() + " " + name
	}
	if b.Smart {
		name = "Smart " + name
	}
	if detail != "" {
		name += " (" + detail + ")"
	}
	return name
}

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
