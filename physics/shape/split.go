package shape

import (
	"math/bits"
	"slices"

	"tilewright/physics/fixed"
)

// Split cuts any polygon into convex ones. One with no area, such as a line, gives its sides.
func Split(outline []fixed.Vec) []*Convex {
	corners := slices.Compact(slices.Clone(outline))
	if last := len(corners) - 1; last > 0 && corners[0] == corners[last] {
		corners = corners[:last]
	}
	if len(corners) < 2 {
		return nil
	}
	turns := bends(corners)
	if turns.area < 0 {
		slices.Reverse(corners)
		turns = bends(corners)
	}
	var pieces []*Convex
	for len(corners) > 2 && (turns.area == 0 || !turns.convex) {
		ear := turns.ear(corners)
		if ear < 0 {
			break
		}
		if before, tip, after := around(corners, ear); turns.of(before, tip, after) > 0 {
			pieces = append(pieces, Polygon(before, tip, after))
		}
		corners = slices.Delete(corners, ear, ear+1)
		turns = bends(corners)
	}
	if turns.area > 0 && turns.convex {
		return append(pieces, Polygon(corners...))
	}
	for i := range corners { // What is left has no inside, or crosses itself.
		if _, from, to := around(corners, i); len(corners) > 2 || i == 0 {
			pieces = append(pieces, Polygon(from, to))
		}
	}
	return pieces
}

func around(corners []fixed.Vec, i int) (before, at, after fixed.Vec) {
	return corners[(i+len(corners)-1)%len(corners)], corners[i], corners[(i+1)%len(corners)]
}

// bending measures a polygon's corners, in units coarse enough for their products to fit.
type bending struct {
	spare  int
	area   fixed.Num
	convex bool
}

func bends(corners []fixed.Vec) bending {
	b := bending{spare: max(bits.Len64(uint64(fixed.Around(corners...).Size().Longest()))-26, 0), convex: true}
	for i := range corners {
		before, at, after := around(corners, i)
		b.area += b.of(corners[0], at, after)
		b.convex = b.convex && b.of(before, at, after) >= 0
	}
	return b
}

// of is positive where a path through three points turns left.
func (b bending) of(from, through, to fixed.Vec) fixed.Num {
	in, out := through.Sub(from), to.Sub(through)
	return (in.X>>b.spare)*(out.Y>>b.spare) - (in.Y>>b.spare)*(out.X>>b.spare)
}

// ear finds a corner that can be cut off with no other in the cut, or gives -1.
func (b bending) ear(corners []fixed.Vec) int {
	for i := range corners {
		before, tip, after := around(corners, i)
		inCut := func(p fixed.Vec) bool {
			return p != before && p != tip && p != after && b.of(before, tip, p) >= 0 && b.of(tip, after, p) >= 0 && b.of(after, before, p) >= 0
		}
		if turn := b.of(before, tip, after); turn == 0 && b.area != 0 || turn > 0 && !slices.ContainsFunc(corners, inCut) {
			return i
		}
	}
	return -1
}
