package paint

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Edge is a straight piece of an outline. Its ends are relative to the map's position.
type Edge struct{ From, To fixed.Vec }

// maxEdges is about the most edges that can be drawn in a frame.
const maxEdges = 16_000

// Edges outlines the part of an area that is within a box of cells. With a side above 1, which must be a power of two,
// it outlines square blocks of that many cells across. It doubles the side until there are few enough edges to draw.
func Edges(g grid.Geometry, area tile.Area, within image.Rectangle, side int) []Edge {
	for ; ; side *= 2 {
		var edges []Edge
		if side == 1 && g.Period() != image.Pt(1, 1) {
			edges = cellEdges(g, area, within)
		} else {
			edges = blockEdges(g, area, within, side)
		}
		if len(edges) <= maxEdges {
			return edges
		}
	}
}

// EdgesOn is Edges for a map. On raised ground the outline lies on top of the cells and follows each change of height,
// unless there are too many cells for that to show.
func EdgesOn(m *tilemap.Tilemap, area tile.Area, within image.Rectangle, side int) (edges []Edge) {
	surface := m.Surface()
	if surface == nil || side > 1 || within.Dx()*within.Dy() > maxEdges {
		return Edges(m.Geometry(), area, within, side)
	}
	for cell := range tile.Each(tile.Intersect(area, tile.Box(within))) {
		top, corners := surface.Top(cell), surface.Corners(cell)
		for side := range top {
			if !tile.Has(area, surface.Neighbor(cell, side)) || corners.Edge(side) != surface.Beyond(cell, side) {
				edges = append(edges, Edge{top[side], top[(side+1)%len(top)]})
			}
		}
	}
	return edges
}

// cellEdges returns each side between a cell of the area and a cell outside it. It stops when there are too many.
func cellEdges(g grid.Geometry, area tile.Area, within image.Rectangle) (edges []Edge) {
	corners := g.Corners()
	shared := map[fixed.Vec]Edge{} // By the way to the neighbor's middle.
	for cell := range tile.Each(tile.Subtract(tile.Intersect(area, tile.Box(within)), brush.Interior(g, area))) {
		centre := g.Center(cell)
		for _, side := range g.Sides(cell) {
			if tile.Has(area, cell.Add(side)) {
				continue
			}
			way := g.Center(cell.Add(side)).Sub(centre)
			if _, known := shared[way]; !known {
				least := fixed.Num(-1)
				for i, from := range corners { // The two middles and the side's two ends are a parallelogram.
					to := corners[(i+1)%len(corners)]
					if gap := from.Add(to).Sub(way); least < 0 || gap.X.Abs()+gap.Y.Abs() < least {
						least, shared[way] = gap.X.Abs()+gap.Y.Abs(), Edge{from, to}
					}
				}
			}
			edges = append(edges, Edge{centre.Add(shared[way].From), centre.Add(shared[way].To)})
		}
		if len(edges) > maxEdges {
			break
		}
	}
	return edges
}

// blockEdges outlines the blocks that hold any of the area's cells, joining edges that are in line.
func blockEdges(g grid.Geometry, area tile.Area, within image.Rectangle, side int) (edges []Edge) {
	bounds := area.Bounds()
	if within = within.Intersect(bounds); within.Empty() {
		return nil
	}
	// The blocks round those in view are looked at too, so that the view's own edge draws no line.
	shift := bits.TrailingZeros(uint(side))
	blocks := image.Rect(within.Min.X>>shift, within.Min.Y>>shift, (within.Max.X-1)>>shift+1, (within.Max.Y-1)>>shift+1).Inset(-1)
	held := blocksOf(area, blocks, shift)
	point := func(x, y int) fixed.Vec {
		x, y = (blocks.Min.X+x)<<shift, (blocks.Min.Y+y)<<shift
		return g.PointAt(fixed.Vec{X: fixed.FromInt(min(max(x, bounds.Min.X), bounds.Max.X)), Y: fixed.FromInt(min(max(y, bounds.Min.Y), bounds.Max.Y))})
	}
	width, height := blocks.Dx(), blocks.Dy()
	downFrom := make([]int, width) // For each line between columns, the row where its run began, or 0.
	for y := 1; y < height && len(edges) <= maxEdges; y++ {
		acrossFrom := 0
		for x := 1; x < width; x++ {
			here := held[y*width+x]
			if onEdge := x < width-1 && here != held[(y-1)*width+x]; onEdge && acrossFrom == 0 {
				acrossFrom = x
			} else if !onEdge && acrossFrom != 0 {
				edges = append(edges, Edge{point(acrossFrom, y), point(x, y)})
				acrossFrom = 0
			}
			if onEdge := y < height-1 && here != held[y*width+x-1]; onEdge && downFrom[x] == 0 {
				downFrom[x] = y
			} else if !onEdge && downFrom[x] != 0 {
				edges = append(edges, Edge{point(x, downFrom[x]), point(x, y)})
				downFrom[x] = 0
			}
		}
	}
	return edges
}

// blocksOf says for each block, row by row, whether it holds any of an area's cells. A block is 1<<shift cells across.
func blocksOf(area tile.Area, blocks image.Rectangle, shift int) []bool {
	held := make([]bool, blocks.Dx()*blocks.Dy())
	cells := image.Rectangle{Min: blocks.Min.Mul(1 << shift), Max: blocks.Max.Mul(1 << shift)}.Intersect(area.Bounds())
	for y := cells.Min.Y >> shift; y<<shift < cells.Max.Y; y++ {
		row := held[(y-blocks.Min.Y)*blocks.Dx():]
		for x := cells.Min.X; x < cells.Max.X; x += tile.ChunkSide {
			var word uint32
			all := tile.Inside(cells, image.Pt(x, cells.Min.Y))
			for line := max(y<<shift, cells.Min.Y); line < min((y+1)<<shift, cells.Max.Y) && word != all; line++ {
				word |= area.Bits(image.Pt(x, line)) & all
			}
			for word != 0 {
				block := (x + bits.TrailingZeros32(word)) >> shift
				row[block-blocks.Min.X] = true
				word &= ^uint32(0) << ((block+1)<<shift - x)
			}
		}
	}
	return held
}
