package detect

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/art"
)

// Outline is a polygon, clockwise, round each part of a picture that is at least half opaque.
// Specks are left out, and holes are filled.
func Outline(p *art.Picture) []art.Polygon {
	solid := func(at image.Point) bool { return at.In(p.Bounds()) && p.Row(at.Y)[at.X] >= 0x80000000 }
	walked := map[image.Point]bool{}
	var polygons []art.Polygon
	for y := range p.Size.Y {
		for x := range p.Size.X {
			start := image.Pt(x, y)
			if !solid(start) || solid(image.Pt(x, y-1)) || walked[start] {
				continue
			}
			corners := traceEdge(start, solid, walked)
			if twiceArea(corners)*32 < p.Size.X*p.Size.Y {
				continue
			}
			if few := simplified(corners, p.Size); len(few) >= 3 {
				corners = few
			}
			polygon := make(art.Polygon, len(corners))
			for i, c := range corners {
				polygon[i] = [2]float64{float64(c.X) / float64(p.Size.X), float64(c.Y) / float64(p.Size.Y)}
			}
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}

// traceEdge follows the edge of a solid shape clockwise, from the top of one of its pixels, and returns the corners. It
// marks in walked each pixel whose top it passes.
func traceEdge(start image.Point, solid func(image.Point) bool, walked map[image.Point]bool) (corners []image.Point) {
	ways := append(grid.SideNeighbors[1:], grid.SideNeighbors[0]) // Right, down, left and up.
	ahead := [4]image.Point{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}   // The pixel on the right of each way.
	for at, way := start, 0; ; {
		if way == 0 {
			walked[at] = true
		}
		at = at.Add(ways[way])
		was, left := way, (way+3)%4
		if !solid(at.Add(ahead[way])) {
			way = (way + 1) % 4
		} else if solid(at.Add(ahead[left])) {
			way = left
		}
		if way != was {
			corners = append(corners, at)
		}
		if at == start && way == 0 {
			return corners
		}
	}
}

func cross(a, b image.Point) int { return a.X*b.Y - a.Y*b.X }

func twiceArea(corners []image.Point) (sum int) {
	for i, c := range corners {
		sum += cross(c, corners[(i+1)%len(corners)])
	}
	return sum
}

// simplified removes the corners of a loop that lie near the line between the corners kept, by the Douglas-Peucker
// method. It always keeps the corners of the tile itself, so that neighboring tiles meet with no step.
func simplified(loop []image.Point, size image.Point) []image.Point {
	tolerance := max(1.1, float64(max(size.X, size.Y))/24)
	bySum := func(a, b image.Point) int { return a.X + a.Y - b.X - b.Y }
	first := slices.Index(loop, slices.MaxFunc(loop, bySum))
	loop = slices.Concat(loop[first:], loop[:first+1])
	var keep func(from, to int) []image.Point
	keep = func(from, to int) []image.Point {
		chord, furthest, most := loop[to].Sub(loop[from]), 0, tolerance
		for i := from + 1; i < to; i++ {
			way := loop[i].Sub(loop[from])
			off := math.Hypot(float64(way.X), float64(way.Y))
			if chord != (image.Point{}) {
				off = math.Abs(float64(cross(chord, way))) / math.Hypot(float64(chord.X), float64(chord.Y))
			}
			if loop[i].X%size.X == 0 && loop[i].Y%size.Y == 0 {
				off = math.Inf(1)
			}
			if off > most {
				furthest, most = i, off
			}
		}
		if furthest == 0 {
			return []image.Point{loop[from]}
		}
		return append(keep(from, furthest), keep(furthest, to)...)
	}
	return keep(0, len(loop)-1)
}
