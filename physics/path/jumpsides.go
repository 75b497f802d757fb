package path

import (
	"image"

	"tilewright/physics/grid"
)

// This file holds jump point search for four directions. Of all paths of equal length it follows only those that go up or
// down as early as they can. A run along a column therefore plays the part that a diagonal run has in jump.go.

// The indexes of the four sides in ways.
const upward, rightward, downward, leftward = 0, 1, 2, 3

func (g *Grid) jumpPointSearchBySides(start, goal image.Point) []image.Point {
	g.beginSearch(start, goal)
	g.jumpBothSides(start, start, 0)
	g.jumpAlongColumn(start, upward, 0)
	g.jumpAlongColumn(start, downward, 0)
	for s := &g.search; start != goal; {
		e := s.pop()
		at, way := e.at.unpack(), int(e.way)
		if at == goal {
			break
		}
		switch cost := g.node(at).cost; {
		case e.priority != priority(cost, manhattan(goal.Sub(at))):
		case way == upward || way == downward:
			g.jumpBothSides(at, at, cost)
			g.jumpAlongColumn(at, way, cost)
		default:
			g.jumpAlongRow(at, at, way, cost)
			for _, turn := range [...]int{upward, downward} {
				if beside := at.Add(ways[turn]); g.Open(beside) && !g.Open(beside.Sub(ways[way])) {
					g.jumpAlongColumn(at, turn, cost)
				}
			}
		}
	}
	return g.trace(start, goal, func(at, parent image.Point) image.Point {
		step := grid.Signs(parent.Sub(at))
		if step.X != 0 {
			step.Y = 0
		}
		return at.Add(step)
	})
}

// pushJumpPoint adds to the heap a cell at which a jump stopped, unless a path as short to that cell is known.
func (g *Grid) pushJumpPoint(cell, parent image.Point, way int, cost Cost) {
	if g.relax(cell, parent, cost) {
		g.search.push(entry{priority(cost, manhattan(g.search.goal.Sub(cell))), pack(cell), uint8(way)})
	}
}

func manhattan(gap image.Point) Cost { return Cost(max(gap.X, -gap.X)+max(gap.Y, -gap.Y)) * Straight }

// jumpAlongRow runs from a cell until it reaches the goal, a wall or a jump point.
func (g *Grid) jumpAlongRow(from, parent image.Point, way int, cost Cost) {
	p, gap := &g.planes[way], g.search.goal.Sub(from)
	run, isJumpPoint := p.run(p.locate(from))
	if toGoal := gap.X * ways[way].X; gap.Y == 0 && toGoal > 0 && toGoal <= run {
		run, isJumpPoint = toGoal, true
	}
	if isJumpPoint {
		g.pushJumpPoint(from.Add(ways[way].Mul(run)), parent, way, cost+Cost(run)*Straight)
	}
}

func (g *Grid) jumpBothSides(from, parent image.Point, cost Cost) {
	g.jumpAlongRow(from, parent, rightward, cost)
	g.jumpAlongRow(from, parent, leftward, cost)
}

// jumpAlongColumn runs up or down, and makes a straight jump to both sides from each cell.
func (g *Grid) jumpAlongColumn(from image.Point, way int, cost Cost) {
	const longestRun = 64
	goal, a, b, step := g.search.goal, &g.planes[rightward], &g.planes[leftward], ways[way].Y
	line, alongA := a.locate(from)
	_, alongB := b.locate(from)
	for at, run := from, 1; ; run++ {
		line, at.Y, cost = line+step*a.stride, at.Y+step, cost+Straight
		if !a.isOpen(line, alongA) {
			return
		}
		if at == goal || run == longestRun {
			g.pushJumpPoint(at, from, way, cost)
			return
		}
		if at.Y == goal.Y || !endsAtWall(a.stops(line, alongA)) {
			g.jumpAlongRow(at, from, rightward, cost)
		}
		if at.Y == goal.Y || !endsAtWall(b.stops(line, alongB)) {
			g.jumpAlongRow(at, from, leftward, cost)
		}
	}
}

func (p *plane) isOpen(line, along int) bool { return p.bits[line+along>>3]>>(along&7)&1 != 0 }
