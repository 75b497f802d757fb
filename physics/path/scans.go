package path

import (
	"image"

	"tilewright/physics/grid"
)

// scans remembers where the jumps from each jump point land, for searches in eight directions. That depends only on the
// walls, so later searches reuse it until the grid changes, and find the same paths as they would without it.
type scans struct {
	all   []scan
	jumps []jump
}

// mostJumps bounds the memory that is kept from one search to the next.
const mostJumps = 1 << 20

// scan is the jumps from one cell, for a path that arrived there in one direction.
type scan struct {
	from packedCell
	way  uint8
	// earlier is the index of the same cell's scan for another direction, or -1.
	earlier    int32
	first, end int32
}

type jump struct {
	to   packedCell
	way  uint8
	cost int32
}

func (s *scans) forget() { s.all, s.jumps = s.all[:0], s.jumps[:0] }

// jumpsFrom gives the jumps from the cell whose node is n, and scans for them if they are not known.
func (g *Grid) jumpsFrom(at packedCell, n *node, way uint8) []jump {
	s, latest := &g.scans, n.scan
	// Nodes outlast the scans, so an index counts only if it leads back to the same cell.
	if int(latest) >= len(s.all) || s.all[latest].from != at {
		latest = -1
	}
	for i := latest; i >= 0; i = s.all[i].earlier {
		if known := &s.all[i]; known.way == way {
			return s.jumps[known.first:known.end]
		}
	}
	first := len(s.jumps)
	g.scanFrom(at.unpack(), int(way))
	n.scan = int32(len(s.all))
	s.all = append(s.all, scan{at, way, latest, int32(first), int32(len(s.jumps))})
	return s.jumps[first:]
}

// crossAt is the box round the four straight runs from a cell, each as far as a wall or the length of the longest jump.
func (g *Grid) crossAt(cell image.Point) image.Rectangle {
	var runs [firstDiagonalWay]int
	for way := range runs {
		for runs[way] < longestStraight+wordCells && g.Open(cell.Add(ways[way].Mul(runs[way]+1))) {
			runs[way]++
		}
	}
	return image.Rect(-runs[leftward], -runs[upward], runs[rightward]+1, runs[downward]+1).Add(cell)
}

// seesGoal says whether a diagonal run and then a straight one lead from a cell to the goal, whose cross is given.
// Scans pay no heed to the goal, so this is how a search finds it.
func (g *Grid) seesGoal(from, goal image.Point, cross image.Rectangle) bool {
	gap := goal.Sub(from)
	run := min(max(gap.X, -gap.X), max(gap.Y, -gap.Y))
	if run > longestDiagonal {
		return false
	}
	step := grid.Signs(gap)
	turn := from.Add(step.Mul(run))
	if !turn.In(cross) {
		return false
	}
	for at := from; at != turn; at = at.Add(step) {
		if !g.Open(at.Add(step)) || !g.Open(image.Pt(at.X+step.X, at.Y)) || !g.Open(image.Pt(at.X, at.Y+step.Y)) {
			return false
		}
	}
	return true
}
