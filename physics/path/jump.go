package path

import (
	"encoding/binary"
	"image"
	"math/bits"

	"tilewright/physics/grid"
)

// This file holds jump point search, for eight directions over straight columns and rows. Of all paths of equal length it
// follows only those that go diagonally first, so it needs to stop only just past the corners of walls. It reads
// straight runs from the planes, many cells at a time.

// ways go clockwise from up. Way 4+i lies between ways i and i+1.
var ways = grid.SidesThenCorners

// The longest runs. A run this long goes back in the heap, so that a short path in the open does not scan the whole
// grid.
const (
	// wordCells is how far ahead a 64-bit word is sure to show, when it is read starting at any bit. A hexagon needs the
	// cell after it too.
	wordCells        = 55
	longestStraight  = 4 * wordCells
	longestDiagonal  = 32
	firstDiagonalWay = 4
)

// everyWay stands for the direction in which a path arrives at its start.
const everyWay = 8

func (g *Grid) jumpPointSearch(start, goal image.Point) []image.Point {
	g.beginSearch(start, goal)
	if len(g.scans.jumps) > mostJumps {
		g.scans.forget()
	}
	s, cross := &g.search, g.crossAt(goal)
	s.push(entry{priority(0, octile(goal.Sub(start))), pack(start), everyWay})
	for {
		e := s.pop()
		at := e.at.unpack()
		if at == goal {
			break
		}
		n := g.node(at)
		cost, left := n.cost, octile(goal.Sub(at))
		if e.priority != priority(cost, left) {
			continue
		}
		if g.seesGoal(at, goal, cross) {
			// No path that is still in the heap can be shorter than this one.
			g.relax(goal, at, cost+left)
			break
		}
		for _, j := range g.jumpsFrom(e.at, n, e.way) {
			if to, cost := j.to.unpack(), cost+Cost(j.cost); g.relax(to, at, cost) {
				s.push(entry{priority(cost, octile(goal.Sub(to))), j.to, j.way})
			}
		}
	}
	return g.trace(start, goal, func(at, parent image.Point) image.Point {
		gap := parent.Sub(at)
		step := grid.Signs(gap)
		if x, y := gap.X*step.X, gap.Y*step.Y; x > y {
			step.Y = 0
		} else if y > x {
			step.X = 0
		}
		return at.Add(step)
	})
}

// scanFrom records the jumps that can follow a move into a cell.
func (g *Grid) scanFrom(at image.Point, way int) {
	switch {
	case way == everyWay:
		for way := range firstDiagonalWay {
			g.jumpStraight(at, way, 0)
			g.jumpDiagonal(at, way)
		}
	case way >= firstDiagonalWay:
		g.jumpDiagonal(at, way&3)
		g.jumpStraight(at, (way+1)&3, 0)
		g.jumpStraight(at, way&3, 0)
	default:
		g.jumpStraight(at, way, 0)
		for _, turn := range [...]struct{ side, between int }{{(way + 1) & 3, way}, {(way + 3) & 3, (way + 3) & 3}} {
			if beside := at.Add(ways[turn.side]); g.Open(beside) && !g.Open(beside.Sub(ways[way])) {
				g.jumpStraight(at, turn.side, 0)
				g.jumpDiagonal(at, turn.between)
			}
		}
	}
}

// stops reads a word of cells from a position on a line. It gives a bit for each open cell, and a bit for each cell at
// which a run must stop: walls, and cells just past the end of a wall on a neighbouring line.
func (p *plane) stops(line, along int) (open, stops uint64) {
	around := p.bits[line+along>>3-p.stride:]
	before := binary.LittleEndian.Uint64(around) >> (along & 7)
	open = binary.LittleEndian.Uint64(around[p.stride:]) >> (along & 7)
	after := binary.LittleEndian.Uint64(around[2*p.stride:]) >> (along & 7)
	return open, (^open | before&^(before<<1) | after&^(after<<1)) &^ 1
}

// run gives how far ahead of a place on a line the next wall or jump point is.
func (p *plane) run(line, along int) (cells int, isJumpPoint bool) {
	for ; cells < longestStraight; cells += wordCells {
		open, stops := p.stops(line, along+cells)
		if stop := bits.TrailingZeros64(stops); stop <= wordCells {
			return cells + stop, open>>stop&1 != 0
		}
	}
	return cells, true
}

// jumpStraight runs from a cell, and records the jump if it ends at a jump point.
func (g *Grid) jumpStraight(from image.Point, way int, cost Cost) {
	p := &g.planes[way]
	if run, isJumpPoint := p.run(p.locate(from)); isJumpPoint {
		g.scans.jumps = append(g.scans.jumps, jump{pack(from.Add(ways[way].Mul(run))), uint8(way), int32(cost + Cost(run)*Straight)})
	}
}

// jumpDiagonal runs diagonally between a direction and the next one clockwise, and makes a straight jump in both
// directions from each cell.
func (g *Grid) jumpDiagonal(from image.Point, way int) {
	other, cost := (way+1)&3, Cost(0)
	a, b, step := &g.planes[way], &g.planes[other], ways[firstDiagonalWay+way]
	lineA, alongA := a.locate(from)
	lineB, alongB := b.locate(from)
	nextA, _ := a.locate(from.Add(step))
	nextB, _ := b.locate(from.Add(step))
	strideA, strideB := nextA-lineA, nextB-lineB
	openA, _ := a.stops(lineA, alongA)
	openB, _ := b.stops(lineB, alongB)
	for at, run := from, 1; openA&openB&2 != 0; run++ {
		var stopsA, stopsB uint64
		lineA, lineB, at, cost = lineA+strideA, lineB+strideB, at.Add(step), cost+Diagonal
		openA, stopsA = a.stops(lineA, alongA+run)
		openB, stopsB = b.stops(lineB, alongB+run)
		switch {
		case openA&1 == 0:
			return
		case run == longestDiagonal:
			g.scans.jumps = append(g.scans.jumps, jump{pack(at), uint8(firstDiagonalWay + way), int32(cost)})
			return
		}
		if !endsAtWall(openA, stopsA) {
			g.jumpStraight(at, way, cost)
		}
		if !endsAtWall(openB, stopsB) {
			g.jumpStraight(at, other, cost)
		}
	}
}

// endsAtWall says whether a run's first stop is a wall within the word that was read. Most runs end so, and need no
// jump.
func endsAtWall(open, stops uint64) bool { return stops&-stops&^open&(2<<wordCells-1) != 0 }

// transposed swaps a chunk's columns and rows, by swapping ever smaller blocks.
func transposed(c Chunk) Chunk {
	for size, low := Side/2, uint32(0xFFFF); size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < Side; y = (y + size + 1) &^ size {
			differ := (c[y]>>size ^ c[y+size]) & low
			c[y], c[y+size] = c[y]^differ<<size, c[y+size]^differ
		}
	}
	return c
}

// plane is a copy of the open cells, stored in lines that run in one of the four directions, so that a scan in that
// direction reads from low bits to high. There is a blocked line on each side, and a blocked word after each line.
type plane struct {
	bits             []byte
	stride, last     int
	upright, reverse bool
}

func newPlane(way int, size image.Point) plane {
	p := plane{upright: ways[way].X == 0, reverse: ways[way].X+ways[way].Y < 0}
	if p.upright {
		size = image.Pt(size.Y, size.X)
	}
	p.stride, p.last = size.X/8+8, size.X-1
	p.bits = make([]byte, p.stride*(size.Y+2))
	return p
}

// locate gives where a cell's line starts in bits, and how far along it the cell is.
func (p *plane) locate(cell image.Point) (line, along int) {
	line, along = cell.Y, cell.X
	if p.upright {
		line, along = along, line
	}
	if p.reverse {
		along = p.last - along
	}
	return (line + 1) * p.stride, along
}

func (p *plane) set(key image.Point, rows, columns *Chunk) {
	if p.upright {
		rows = columns
	}
	line, along := p.locate(key.Mul(Side))
	for i, row := range rows {
		if p.reverse {
			row = bits.Reverse32(row)
		}
		binary.LittleEndian.PutUint32(p.bits[line+i*p.stride+along&^mask/8:], row)
	}
}
