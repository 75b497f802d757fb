package motion

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
)

// Query says what a ray or an overlap test can find.
type Query struct {
	tiles.Filter
	// Except, if it is set, leaves out the walls of that owner and the bodies of all owners related to it.
	Except Owner
	// WallsOnly leaves out bodies, and BodiesOnly leaves out walls. Sensors includes the bodies that are sensors.
	WallsOnly, BodiesOnly, Sensors bool
}

func (q Query) probe(hull *shape.Convex) probe {
	return probe{Query: q, index: noBody, hull: hull, control: &noControl}
}

// RayHit is where a ray hit a wall or a body.
type RayHit struct {
	Point, Normal fixed.Vec
	Distance      fixed.Num
	Owner         Owner
}

// CastRay finds the first wall or body on the line between two points, which is followed no further than
// shape.MaxDistance. It hits one-way shapes only from above, and does not hit a body that it starts inside.
func (w *World) CastRay(from, to fixed.Vec, q Query) (RayHit, bool) {
	move := to.Sub(from)
	if move.Longest() > shape.MaxDistance {
		move = move.Part(shape.MaxDistance, move.Longest())
	}
	p := q.probe(shape.Point)
	var c contact
	if !w.cast(&p, from, move, &c) {
		return RayHit{}, false
	}
	return RayHit{from.Add(c.Travel), c.Normal.WithLength(fixed.One), c.Travel.Length(), w.ownerOf(&c.obstacle)}, true
}

// Overlap lists the owners of the walls, and then of the bodies, that share more than an edge with a
// shape at a position. Each owner is listed once. The list is valid until the next call.
func (w *World) Overlap(hull *shape.Convex, at fixed.Vec, q Query) []Owner {
	p := q.probe(hull)
	near := w.searchAt(&p, at)
	found, wallCount := w.owners[:0], 0
	for i := range near {
		owner, pair := w.ownerOf(&near[i]), near[i].pair(at)
		sameBody := len(found) > wallCount && found[len(found)-1] == owner // The pieces of one body are listed together.
		if !sameBody && !slices.Contains(found[:wallCount], owner) && pair.Overlaps() {
			found = append(found, owner)
			if near[i].walls != nil {
				wallCount++
			}
		}
	}
	w.owners = found
	return found
}

// Blocked says whether a body of a shape, with its middle at a position, would be inside something that stops it.
func (w *World) Blocked(s Shape, at fixed.Vec, q Query) bool {
	p := q.probe(w.Hull(s))
	w.queryShape = s
	p.shape = &w.queryShape
	return slices.ContainsFunc(w.searchAt(&p, at), func(o obstacle) bool {
		pair := o.pair(at)
		return !o.oneWay && pair.Penetrates()
	})
}

// Ladder finds the ladder cell that holds a point, among the walls that a filter collides with, and gives the cell's middle.
func (w *World) Ladder(point fixed.Vec, filter tiles.Filter) (center fixed.Vec, found bool) {
	for _, walls := range w.walls {
		if cell := walls.Geometry.CellAt(point.Sub(walls.Origin)); walls.At(cell).Ladder && walls.Stops(&filter) {
			return walls.Geometry.Center(cell).Add(walls.Origin), true
		}
	}
	return center, false
}
