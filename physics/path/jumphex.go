package path

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"tilewright/physics/grid"
)

// This file holds jump point search for hexagons. It works in axial coordinates, in which a move is the same from every
// cell. Of all paths of equal length it follows only those that take the odd ways as early as they can. A run along an
// odd way therefore plays the part that a diagonal run has in jump.go, and runs along the even ways are read from planes.

// hexWays go round a hexagon, in axial coordinates.
var hexWays = [6]image.Point{{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}}

// hexes holds a grid of hexagons for searching.
type hexes struct {
	geometry grid.Geometry
	// mirror is -1 if grid.Step's second axis must be reversed to give hexWays, and otherwise 1.
	mirror int
	// planes has a plane for each even way.
	planes [3]hexPlane
	goal   image.Point // In axial coordinates.
}

// hexPlane is a copy of the open cells, stored in lines that run one way. Each end of a line, and each side of the
// plane, has blocked cells beyond it.
type hexPlane struct {
	bits   []byte
	stride int
	// A cell's line, and its place along that line, are its dot products with these axes, less first.
	lineAxis, alongAxis image.Point
	first               image.Point
}

func newHexes(geometry grid.Geometry, size image.Point) *hexes {
	h := &hexes{geometry: geometry, mirror: 1}
	if slices.Contains(grid.Ways(geometry, false), grid.Way{Step: image.Pt(1, 1)}) {
		h.mirror = -1
	}
	axes := [...]image.Point{{0, 1}, {1, 0}, {-1, -1}}
	for i := range h.planes {
		p := hexPlane{lineAxis: axes[i], alongAxis: axes[(i+1)%len(axes)]}
		var box image.Rectangle
		for _, corner := range [...]image.Point{{}, {size.X, 0}, {0, size.Y}, size} {
			at := p.project(h.axial(corner))
			// The margin covers the shift of every other row, and leaves room for the blocked cells.
			box = box.Union(image.Rectangle{Min: at, Max: at}.Inset(-3))
		}
		p.first, p.stride = box.Min, box.Dx()/8+9
		p.bits = make([]byte, p.stride*box.Dy())
		h.planes[i] = p
	}
	return h
}

func (h *hexes) axial(cell image.Point) image.Point {
	step := grid.Step(h.geometry, image.Point{}, cell)
	return image.Pt(step.X, step.Y*h.mirror)
}

func (h *hexes) cell(axial image.Point) image.Point {
	return grid.Stepped(h.geometry, image.Point{}, image.Pt(axial.X, axial.Y*h.mirror))
}

// toggle opens or blocks each cell that differs between two states of the chunk at a corner.
func (h *hexes) toggle(corner image.Point, old, open *Chunk) {
	for y := range open {
		for differ := old[y] ^ open[y]; differ != 0; differ &= differ - 1 {
			at := h.axial(corner.Add(image.Pt(bits.TrailingZeros32(differ), y)))
			for i := range h.planes {
				line, along := h.planes[i].locate(at)
				h.planes[i].bits[line+along>>3] ^= 1 << (along & 7)
			}
		}
	}
}

func (h *hexes) isOpen(at image.Point) bool {
	line, along := h.planes[0].locate(at)
	return h.planes[0].bits[line+along>>3]>>(along&7)&1 != 0
}

// estimate is the least that a path from a cell to the goal can cost.
func (h *hexes) estimate(at image.Point) Cost { return Cost(hexDistance(h.goal.Sub(at))) * Straight }

func hexDistance(gap image.Point) int {
	return max(gap.X, -gap.X, gap.Y, -gap.Y, gap.X+gap.Y, -gap.X-gap.Y)
}

func (p *hexPlane) project(at image.Point) image.Point {
	return image.Pt(at.X*p.alongAxis.X+at.Y*p.alongAxis.Y, at.X*p.lineAxis.X+at.Y*p.lineAxis.Y)
}

// locate gives where a cell's line starts in bits, and how far along it the cell is.
func (p *hexPlane) locate(at image.Point) (line, along int) {
	at = p.project(at).Sub(p.first)
	return at.Y * p.stride, at.X
}

// stops is as plane.stops. A cell touches the line before at its own place and the next, and the line after at its
// own place and the last.
func (p *hexPlane) stops(line, along int) (open, stops uint64) {
	around := p.bits[line+along>>3-p.stride:]
	before := binary.LittleEndian.Uint64(around) >> (along & 7)
	open = binary.LittleEndian.Uint64(around[p.stride:]) >> (along & 7)
	after := binary.LittleEndian.Uint64(around[2*p.stride:]) >> (along & 7)
	return open, (^open | before>>1&^before | after&^(after<<1)) &^ 1
}

func (g *Grid) jumpPointSearchOnHexes(start, goal image.Point) []image.Point {
	h, s := g.hexes, &g.search
	g.beginSearch(start, goal)
	h.goal = h.axial(goal)
	for way := 0; way < len(hexWays); way += 2 {
		g.jumpEvenWay(h.axial(start), start, way, 0)
		g.jumpOddWay(h.axial(start), start, way+1, 0)
	}
	for start != goal {
		e := s.pop()
		cell, way := e.at.unpack(), int(e.way)
		if cell == goal {
			break
		}
		at, cost := h.axial(cell), g.node(cell).cost
		switch {
		case e.priority != priority(cost, h.estimate(at)):
		case way%2 == 1:
			g.jumpOddWay(at, cell, way, cost)
			g.jumpEvenWay(at, cell, way-1, cost)
			g.jumpEvenWay(at, cell, (way+1)%6, cost)
		default:
			g.jumpEvenWay(at, cell, way, cost)
			for _, turn := range [...]int{way + 1, (way + 5) % 6} {
				if !h.isOpen(at.Add(hexWays[turn]).Sub(hexWays[way])) {
					g.jumpOddWay(at, cell, turn, cost)
				}
			}
		}
	}
	return g.trace(start, goal, h.stepBack)
}

// stepBack goes one cell toward a jump point's parent. The jump took an odd way and then an even one, so the way back
// takes an odd way while that leads nearer.
func (h *hexes) stepBack(cell, parent image.Point) image.Point {
	at, to := h.axial(cell), h.axial(parent)
	for _, way := range [...]int{1, 3, 5, 0, 2, 4} {
		if next := at.Add(hexWays[way]); hexDistance(to.Sub(next)) < hexDistance(to.Sub(at)) {
			return h.cell(next)
		}
	}
	return parent
}

func (g *Grid) pushHex(at, parent image.Point, way int, cost Cost) {
	if cell := g.hexes.cell(at); g.relax(cell, parent, cost) {
		g.search.push(entry{priority(cost, g.hexes.estimate(at)), pack(cell), uint8(way)})
	}
}

// jumpEvenWay runs from a cell until it reaches the goal, a wall or a jump point. The parent is a column and row.
func (g *Grid) jumpEvenWay(from, parent image.Point, way int, cost Cost) {
	p := &g.hexes.planes[way/2]
	line, along := p.locate(from)
	run, isJumpPoint := 0, true
	for ; run < longestStraight; run += wordCells {
		open, stops := p.stops(line, along+run)
		if cells := bits.TrailingZeros64(stops); cells <= wordCells {
			run, isJumpPoint = run+cells, open>>cells&1 != 0
			break
		}
	}
	if goalLine, goalAlong := p.locate(g.hexes.goal); goalLine == line && goalAlong > along && goalAlong <= along+run {
		run, isJumpPoint = goalAlong-along, true
	}
	if isJumpPoint {
		g.pushHex(from.Add(hexWays[way].Mul(run)), parent, way, cost+Cost(run)*Straight)
	}
}

// jumpOddWay runs one way, and jumps along the even ways on both sides of it from each cell.
func (g *Grid) jumpOddWay(from, parent image.Point, way int, cost Cost) {
	h, evenA, evenB := g.hexes, way-1, (way+1)%6
	a, b, step := &h.planes[evenA/2], &h.planes[evenB/2], hexWays[way]
	lineA, alongA := a.locate(from)
	lineB, alongB := b.locate(from)
	goalLineA, _ := a.locate(h.goal)
	goalLineB, _ := b.locate(h.goal)
	for at, run := from, 1; ; run++ {
		// An odd way leads to the line before of one of its even ways, and to the line after of the other.
		at, cost, lineA, alongA, lineB = at.Add(step), cost+Straight, lineA-a.stride, alongA+1, lineB+b.stride
		openA, stopsA := a.stops(lineA, alongA)
		switch {
		case openA&1 == 0:
			return
		case at == h.goal || run == longestDiagonal:
			g.pushHex(at, parent, way, cost)
			return
		}
		if lineA == goalLineA || !endsAtWall(openA, stopsA) {
			g.jumpEvenWay(at, parent, evenA, cost)
		}
		if lineB == goalLineB || !endsAtWall(b.stops(lineB, alongB)) {
			g.jumpEvenWay(at, parent, evenB, cost)
		}
	}
}
