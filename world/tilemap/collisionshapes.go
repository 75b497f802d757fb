package tilemap

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/tiles"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// collisionLayer presents the cells of one layer as collision shapes. It implements tiles.Layer.
type collisionLayer struct {
	*tile.Grid
	shapes *tileShapes
	source wallSource
}

// ReadShapes implements tiles.Layer.
func (l *collisionLayer) ReadShapes(start image.Point, into []tiles.ShapeID) {
	var cells [tiles.ChunkSide]tile.Cell
	l.Read(grid.Row{Start: start, Step: image.Pt(1, 0), Count: len(into)}, cells[:])
	previous, id := tile.Empty, tiles.Transparent
	for i := range into {
		if cells[i] != previous { // Runs of one tile are common.
			previous, id = cells[i], l.shapeOf(cells[i])
		}
		into[i] = id
	}
}

func (l *collisionLayer) shapeOf(cell tile.Cell) tiles.ShapeID {
	id := l.shapes.shapeOf(cell, l.source.solid)
	switch {
	case l.source.allowed == nil || id == tiles.Transparent:
		return id
	case l.source.allowed.Has(cell.Tile()):
		return tiles.Open
	}
	return tiles.Solid
}

// Joins implements tiles.Layer.
func (l *collisionLayer) Joins(cell, neighbor image.Point) bool {
	own, other := l.At(cell).Tile(), l.At(neighbor).Tile()
	return other == own || other != tile.None && l.shapes.appearance.Joins(own, other)
}

// tileShapes decides the collision shape of each tile of one map, when that tile is first met.
type tileShapes struct {
	set        *tiles.ShapeSet
	appearance *display.Appearance
	geometry   grid.Geometry
	// settings is a copy of the map, for its collision model and its lists of tiles.
	settings Tilemap
	// onSolid and onOther cache the shapes of cells on layers with Solid on and with Solid off.
	onSolid, onOther map[tile.Cell]tiles.ShapeID
	// imported holds the first tile numbers of the imported tilesets that have drawn shapes.
	imported []int
}

func newTileShapes(m *Tilemap) *tileShapes {
	t := &tileShapes{
		set: tiles.NewShapeSet(m.Geometry()), appearance: m.Appearance(), geometry: m.Geometry(), settings: *m,
		onSolid: map[tile.Cell]tiles.ShapeID{}, onOther: map[tile.Cell]tiles.ShapeID{},
	}
	for _, set := range t.appearance.Tilesets {
		if set.Sheet == nil {
			continue
		}
		hasShapes := t.allowOverhangs(set)
		if hasShapes && m.Scene().Art.Entry(set.Sheet.Name).Embedded {
			t.imported = append(t.imported, set.First)
		}
	}
	return t
}

// matches says whether the shapes are still right for a map.
func (t *tileShapes) matches(m *Tilemap) bool {
	return t.appearance == m.Appearance() && t.geometry == m.Geometry() && sameTileRules(&t.settings, m)
}

// sameTileRules says whether two maps have the same collision model and the same lists of special tiles.
func sameTileRules(a, b *Tilemap) bool {
	return a.Collision == b.Collision && slices.Equal(a.BackgroundTiles, b.BackgroundTiles) &&
		slices.Equal(a.OneWayTiles, b.OneWayTiles) && slices.Equal(a.LadderTiles, b.LadderTiles) &&
		slices.Equal(a.SlopeUpTiles, b.SlopeUpTiles) && slices.Equal(a.SlopeDownTiles, b.SlopeDownTiles)
}

// allowOverhangs makes room for a tileset's drawn shapes at every turn, and says whether the tileset has any.
func (t *tileShapes) allowOverhangs(set tilesets.Tileset) (hasShapes bool) {
	for number, info := range set.Sheet.Tileset.Tiles {
		if len(info.Shapes) == 0 || !set.Has(set.First+number) {
			continue
		}
		hasShapes = true
		for turn := range tile.Turn(tile.TurnCount) {
			if turn.Degrees()%90 != 0 && t.appearance.Rectangular() {
				continue
			}
			for _, outline := range t.outlines(tile.Of(set.First+number, turn), info.Shapes) {
				t.set.AllowOverhang(outline, t.appearance.Rectangular())
			}
		}
	}
	return hasShapes
}

// shapeOf is the shape of a cell on a layer that has Solid on or off.
func (t *tileShapes) shapeOf(cell tile.Cell, solid bool) tiles.ShapeID {
	if cell == tile.Empty {
		return tiles.Transparent
	}
	cache := t.onOther
	if solid {
		cache = t.onSolid
	}
	id, known := cache[cell]
	if !known {
		if t.settings.Collision == ByTileset {
			id = t.byCollisionType(cell)
		} else {
			id = t.byTileLists(cell, solid)
		}
		cache[cell] = id
	}
	return id
}

// byCollisionType is the shape of a cell under the Tileset model.
func (t *tileShapes) byCollisionType(cell tile.Cell) tiles.ShapeID {
	info := t.appearance.Info(cell.Tile())
	if len(info.Shapes) > 0 && info.Collision != art.Overlay {
		wall := info.Collision == art.Block || info.Collision == art.Fence
		return t.set.AddOutlines(tiles.Shape{Outlines: t.outlines(cell, info.Shapes), Wall: wall})
	}
	return [...]tiles.ShapeID{
		art.Passable: tiles.Open, art.Block: tiles.Solid, art.Wall: tiles.JoinedWall, art.Fence: tiles.JoinedFence, art.Overlay: tiles.Transparent,
	}[info.Collision]
}

// byTileLists is the shape of a cell under the Solid model. Ladders, one-way tiles and slopes need rectangular cells.
func (t *tileShapes) byTileLists(cell tile.Cell, solid bool) tiles.ShapeID {
	m, number, rectangular := &t.settings, cell.Tile(), t.appearance.Rectangular()
	set, _ := t.appearance.TilesetOf(number)
	drawn := t.appearance.Info(number).Shapes
	oneWay := rectangular && m.OneWayTiles.Has(number)
	switch {
	case rectangular && m.LadderTiles.Has(number):
		return tiles.Ladder
	case m.BackgroundTiles.Has(number) || m.LadderTiles.Has(number):
		return tiles.Open
	case len(drawn) > 0 && (solid || slices.Contains(t.imported, set.First)):
		return t.set.AddOutlines(tiles.Shape{Outlines: t.outlines(cell, drawn), OneWay: oneWay, Wall: solid && !oneWay})
	case !solid:
		return tiles.Open
	case oneWay:
		return tiles.OneWay
	case rectangular && m.SlopeUpTiles.Has(number):
		return t.set.AddSlope(turnedPoint(fixed.V(1, -1), cell.Turn()))
	case rectangular && m.SlopeDownTiles.Has(number):
		return t.set.AddSlope(turnedPoint(fixed.V(-1, -1), cell.Turn()))
	}
	return tiles.Solid
}

// outlines converts a tile's drawn shapes to world units from the middle of its cell, so that they lie on its picture.
func (t *tileShapes) outlines(cell tile.Cell, shapes []art.Polygon) [][]fixed.Vec {
	// A corner more than two pictures from the middle of its own is taken to be a mistake, and is pulled in.
	clamp := func(fromMiddle float64) float64 { return min(max(fromMiddle, -2), 2) }
	picture := t.appearance.ToWorld(t.appearance.Box(cell), t.geometry)
	middle, size := picture.Center(), picture.Size()
	var outlines [][]fixed.Vec
	for _, polygon := range shapes {
		var outline []fixed.Vec
		for _, corner := range polygon {
			at := turnedPoint(fixed.V(clamp(corner[0]-.5), clamp(.5-corner[1])), cell.Turn())
			outline = append(outline, middle.Add(fixed.Vec{X: at.X.Mul(size.X), Y: at.Y.Mul(size.Y)}))
		}
		if len(outline) > 1 {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}

// turnedPoint turns a point about the origin as a tile is turned.
func turnedPoint(point fixed.Vec, turn tile.Turn) fixed.Vec {
	const rootOfThreeQuarters = 5_196_152
	sines := [...]fixed.Num{0, fixed.Half, rootOfThreeQuarters, fixed.One, rootOfThreeQuarters, fixed.Half}
	sine := func(degrees int) fixed.Num { return sines[degrees/30%6] * fixed.Num(1-degrees/180%2*2) }
	if turn.Mirrored() {
		point.X = -point.X
	}
	sin, cos := sine(turn.Degrees()), sine(turn.Degrees()+90)
	return fixed.Vec{X: point.X.Mul(cos) + point.Y.Mul(sin), Y: point.Y.Mul(cos) - point.X.Mul(sin)}
}
