package shape

import (
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
)

// Split cuts any polygon into convex pieces, by ear clipping. A polygon with no area, such as a line, gives its sides.
func Split(outline []fixed.Vec) []*Convex {
	corners := slices.Compact(slices.Clone(outline))
	if last := len(corners) - 1; last > 0 && corners[0] == corners[last] {
		corners = corners[:last]
	}
	if len(corners) < 2 {
		return nil
	}
	turns := windingOf(corners)
	if turns.area < 0 {
		slices.Reverse(corners)
		turns = windingOf(corners)
	}
	var pieces []*Convex
	for len(corners) > 2 && (turns.area == 0 || !turns.convex) {
		ear := turns.findEar(corners)
		if ear < 0 {
			break
		}
		if before, tip, after := cornerAndNeighbors(corners, ear); turns.turn(before, tip, after) > 0 {
			pieces = append(pieces, Polygon(before, tip, after))
		}
		corners = slices.Delete(corners, ear, ear+1)
		turns = windingOf(corners)
	}
	if turns.area > 0 && turns.convex {
		return append(pieces, Polygon(corners...))
	}
	for i := range corners { // What is left has no area, or crosses itself.
		if _, from, to := cornerAndNeighbors(corners, i); len(corners) > 2 || i == 0 {
			pieces = append(pieces, Polygon(from, to))
		}
	}
	return pieces
}

func cornerAndNeighbors(corners []fixed.Vec, i int) (before, at, after fixed.Vec) {
	return corners[(i+len(corners)-1)%len(corners)], corners[i], corners[(i+1)%len(corners)]
}

// winding holds a polygon's signed area and whether it is convex. Coordinates are shifted right by shift, so that their
// products cannot overflow.
type winding struct {
	shift  int
	area   fixed.Num
	convex bool
}

func windingOf(corners []fixed.Vec) winding {
	b := winding{shift: max(bits.Len64(uint64(fixed.Around(corners...).Size().Longest()))-26, 0), convex: true}
	for i := range corners {
		before, at, after := cornerAndNeighbors(corners, i)
		b.area += b.turn(corners[0], at, after)
		b.convex = b.convex && b.turn(before, at, after) >= 0
	}
	return b
}

// turn is positive where a path through three points turns left.
func (b winding) turn(from, through, to fixed.Vec) fixed.Num {
	in, out := through.Sub(from), to.Sub(through)
	return (in.X>>b.shift)*(out.Y>>b.shift) - (in.Y>>b.shift)*(out.X>>b.shift)
}

// findEar finds a corner whose triangle holds no other corner, and so can be cut off. It gives -1 if there is none.
func (b winding) findEar(corners []fixed.Vec) int {
	for i := range corners {
		before, tip, after := cornerAndNeighbors(corners, i)
		inCut := func(p fixed.Vec) bool {
			return p != before && p != tip && p != after && b.turn(before, tip, p) >= 0 && b.turn(tip, after, p) >= 0 && b.turn(after, before, p) >= 0
		}
		if turn := b.turn(before, tip, after); turn == 0 && b.area != 0 || turn > 0 && !slices.ContainsFunc(corners, inCut) {
			return i
		}
	}
	return -1
}
