package godot

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/math/f64"

	"tilewright/world/format/tiled"
	"tilewright/world/panics"
)

// The values of TileSet's TileShape and TileLayout.
const (
	squareShape, isometricShape, halfOffsetShape, hexagonShape = 0, 1, 2, 3
	stackedLayout, stackedOffsetLayout, diamondDownLayout      = 0, 1, 5
)

// grid is the TileSet's grid that puts each cell where the map has it.
type grid struct {
	shape, layout int
	// columns says that every second column is shifted, and not every second row.
	columns bool
	size    image.Point
	// across and down are the steps in Godot's coordinates from one of the map's cells to the next.
	across, down image.Point
	// corner is where a TileMapLayer's origin belongs.
	corner f64.Vec2
}

func gridOf(m *tiled.Flat) grid {
	g := grid{size: m.CellSize(), across: image.Pt(1, 0), down: image.Pt(0, 1)}
	switch m.Text("orientation") {
	case "isometric":
		g.shape, g.layout = isometricShape, diamondDownLayout
	case "staggered", "hexagonal":
		g.stagger(m)
	case "oblique": // Godot has no such grid, but every cell lies on a finer square one.
		cell, skew := g.size, image.Pt(m.Int("skewx"), m.Int("skewy"))
		g.size = image.Pt(commonDivisor(cell.X, skew.X), commonDivisor(cell.Y, skew.Y))
		g.across, g.down = image.Pt(cell.X/g.size.X, skew.Y/g.size.Y), image.Pt(skew.X/g.size.X, cell.Y/g.size.Y)
	}
	middle := f64.Vec2{float64(g.size.X) / 2, float64(g.size.Y) / 2} // This is what map_to_local gives for cell (0, 0).
	if g.layout == stackedOffsetLayout && g.columns {
		middle[1] *= 2
	} else if g.layout == stackedOffsetLayout {
		middle[0] *= 2
	}
	wanted := m.CellCenter(image.Point{})
	g.corner = f64.Vec2{wanted[0] - middle[0], wanted[1] - middle[1]}
	return g
}

// stagger sets up a staggered or hexagonal grid. Godot's lines of diamonds are half a cell apart, its lines of hexagons
// three quarters, and its half-offset squares a whole cell, which suits any other distance.
func (g *grid) stagger(m *tiled.Flat) {
	g.columns = m.Text("staggeraxis") == "x"
	if m.Text("staggerindex") == "even" {
		g.layout = stackedOffsetLayout
	}
	length, axis := &g.size.Y, 1
	if g.columns {
		length, axis = &g.size.X, 0
	}
	switch apart := int(m.CellCenter(image.Pt(1, 1))[axis] - m.CellCenter(image.Point{})[axis]); {
	case 2*apart == *length:
		g.shape = isometricShape
	case apart%3 == 0:
		g.shape, *length = hexagonShape, apart/3*4
	default:
		g.shape, *length = halfOffsetShape, apart
	}
}

func commonDivisor(a, b int) int {
	if b == 0 {
		return max(a, -a)
	}
	return commonDivisor(b, a%b)
}

// tile_map_data starts with two bytes for its format, which is 0. Each cell then has six 16-bit numbers: x and y, and
// the four of a tileRef.
const formatBytes, cellBytes, tileAt = 2, 12, 4

// addCells gives the TileMapLayers their cells and their TileSet.
func (x *exporter) addCells() error {
	errs := make([]error, len(x.tileLayers))
	panics.Parallel(len(errs), len(errs), func(_, i int) { x.tileLayers[i].node.cells, errs[i] = x.packGIDs(x.tileLayers[i].element) })
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	x.addTiles()
	// Most cells are not flipped, and a slice finds those much sooner than a map. It holds each packed tile plus 1, so
	// that 0 means not yet looked up.
	unflipped := make([]uint64, 1<<16)
	for _, layer := range x.tileLayers {
		for at := formatBytes + tileAt; at < len(layer.node.cells); at += cellBytes {
			tile := layer.node.cells[at : at+8]
			gid := binary.LittleEndian.Uint64(tile)
			if gid >= uint64(len(unflipped)) {
				binary.LittleEndian.PutUint64(tile, x.tileFor(uint32(gid)).packed())
				continue
			}
			if unflipped[gid] == 0 {
				unflipped[gid] = x.tileFor(uint32(gid)).packed() + 1
			}
			binary.LittleEndian.PutUint64(tile, unflipped[gid]-1)
		}
	}
	set := x.finishTileSet()
	isSolid := func(layer source) bool { return x.isTrue(layer.element, tiled.SolidProperty) }
	onlySolidCollide := slices.ContainsFunc(x.tileLayers, isSolid)
	for _, layer := range x.tileLayers {
		layer.node.set("tile_set", set)
		layer.node.setUnless("true", "collision_enabled", strconv.FormatBool(!onlySolidCollide || isSolid(layer)))
		layer.node.setUnless("false", "y_sort_enabled", strconv.FormatBool(x.tiles.overlap || x.grid.shape != squareShape))
	}
	return nil
}

// packGIDs returns a layer's tile_map_data, with each cell's gid still in place of its tile. It is nil for no cells.
func (x *exporter) packGIDs(layer tiled.Element) (data []byte, err error) {
	blocks, most := layer.Blocks(), 0
	for _, block := range blocks {
		most += block.Box.Dx() * block.Box.Dy()
		for _, corner := range []image.Point{block.Box.Min, block.Box.Max, {block.Box.Min.X, block.Box.Max.Y}, {block.Box.Max.X, block.Box.Min.Y}} {
			if at := x.grid.across.Mul(corner.X).Add(x.grid.down.Mul(corner.Y)); max(at.X, at.Y, -at.X, -at.Y) > -math.MinInt16 {
				return nil, fmt.Errorf("the layer %.40q reaches past cell %d, which Godot cannot store", layer.Text("name"), math.MaxInt16)
			}
		}
	}
	const mostReserved = 1 << 22
	data = make([]byte, formatBytes, formatBytes+cellBytes*min(most, mostReserved))
	for _, block := range blocks {
		err := block.EachRow(func(y int, gids []uint32) {
			at := x.grid.across.Mul(block.Box.Min.X).Add(x.grid.down.Mul(y))
			for _, gid := range gids {
				if gid != 0 {
					data = binary.LittleEndian.AppendUint32(data, uint32(uint16(at.X))|uint32(uint16(at.Y))<<16)
					data = binary.LittleEndian.AppendUint64(data, uint64(gid))
				}
				at = at.Add(x.grid.across)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	if len(data) == formatBytes {
		return nil, nil
	}
	return data, nil
}
