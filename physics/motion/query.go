package motion

import (
	"image"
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
	// StaticOnly leaves out the bodies that move by themselves.
	StaticOnly bool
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
	p := q.probe(shape.Point)
	var c contact
	if !w.cast(&p, from, limited(to.Sub(from)), &c) {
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
	p := w.shapeProbe(s, q)
	return slices.ContainsFunc(w.searchAt(&p, at), func(o obstacle) bool {
		pair := o.pair(at)
		return !o.oneWay && pair.Penetrates()
	})
}

// CastShape finds the owner of the first thing that would stop a body of a shape on a straight move, or nil. The move is
// followed no further than shape.MaxDistance.
func (w *World) CastShape(s Shape, from, move fixed.Vec, q Query) Owner {
	p := w.shapeProbe(s, q)
	var c contact
	if !w.cast(&p, from, limited(move), &c) {
		return nil
	}
	return w.ownerOf(&c.obstacle)
}

// shapeProbe makes a probe that collides as a body of a shape does. It is valid until the next call.
func (w *World) shapeProbe(s Shape, q Query) probe {
	p := q.probe(w.Hull(s))
	w.queryShape = s
	p.shape = &w.queryShape
	return p
}

// limited shortens a move to the longest that can be cast.
func limited(move fixed.Vec) fixed.Vec {
	if move.Longest() > shape.MaxDistance {
		return move.Part(shape.MaxDistance, move.Longest())
	}
	return move
}

// Ladder finds the ladder cell that holds a point, among the walls that a filter collides with, and gives the cell's middle.
func (w *World) Ladder(point fixed.Vec, filter tiles.Filter) (center fixed.Vec, found bool) {
	for _, i := range w.wallsNear(fixed.Box{Min: point, Max: point}) {
		walls := &w.walls[i]
		if cell := walls.Geometry.CellAt(point.Sub(walls.Origin)); walls.At(cell).Ladder && walls.Stops(&filter) {
			return walls.Geometry.Center(cell).Add(walls.Origin), true
		}
	}
	return center, false
}

// noBody is the index of a probe that is not one of the world's bodies.
const noBody = -1

// probe is a shape that searches the world for obstacles.
type probe struct {
	Query
	// index is the body that is moving, or noBody.
	index int
	hull  *shape.Convex
	// shape is set if the probe collides as a body does: by its footprint on diamonds, and not with fliers.
	shape   *Shape
	control *Control
	// search numbers the probe's last search, and searched is the box that the search covered.
	// The result can be used again within that box, until another search replaces it.
	search   uint64
	searched fixed.Box
}

// obstacle is one convex piece of a wall or of a body.
type obstacle struct {
	// hull is the shape with which the probe collides with this piece.
	hull, piece *shape.Convex
	center      fixed.Vec
	// walls is nil for a piece of a body, whose index is then in body.
	walls             *Walls
	body              int32
	oneWay, wholeCell bool
}

// pair is the obstacle and the probe, with the probe's middle at a position.
func (o *obstacle) pair(at fixed.Vec) shape.Pair {
	return shape.Pair{Mover: o.hull, Obstacle: o.piece, At: at.Sub(o.center)}
}

func (w *World) ownerOf(o *obstacle) Owner {
	if o.walls != nil {
		return o.walls.Owner
	}
	return w.Bodies[o.body].Owner
}

// searchAt lists the obstacles that a probe may touch with its middle at a position.
func (w *World) searchAt(p *probe, at fixed.Vec) []obstacle {
	return w.search(p, fixed.Box{Min: at, Max: at})
}

// search lists the obstacles that a probe may touch while its middle stays in a box. The list is valid until the next search.
func (w *World) search(p *probe, path fixed.Box) []obstacle {
	if p.search == w.searches && p.search != 0 && p.searched.Contains(path.Min) && p.searched.Contains(path.Max) {
		return w.near
	}
	w.searches++
	w.near = w.near[:0]
	p.search, p.searched = w.searches, path
	if p.control.Flies {
		return nil
	}
	if p.control.OnlyWalls.Grid != nil {
		w.searchWalls(p, path, &p.control.OnlyWalls)
	} else if !p.BodiesOnly {
		size := p.hull.Box.Size() // On slanted ground a shape's footprint takes its place, which may be wider.
		for _, i := range w.wallsNear(path.Grown(2*max(size.X, size.Y) + 1)) {
			if walls := &w.walls[i]; walls.Stops(&p.Filter) && p.Except != walls.Owner {
				w.searchWalls(p, path, walls)
			}
		}
	}
	if !p.WallsOnly {
		w.searchBodies(p, path)
	}
	return w.near
}

func (w *World) searchWalls(p *probe, path fixed.Box, walls *Walls) {
	hull := p.hull
	if walls.Slant != 0 && p.shape != nil {
		hull = w.Hull(p.shape.Footprint(walls.Slant))
	}
	w.cells = walls.Near(path.Plus(hull.Box).Grown(1), w.cells[:0])
	for i := range w.cells {
		cell := &w.cells[i]
		switch {
		case p.control.Drops && (cell.OneWay || cell.Ladder), cell.Cliffs != 0 && p.shape == nil:
		case cell.Ladder && p.control.Climbs && !walls.At(cell.Cell.Sub(image.Pt(0, 1))).Ladder:
			// The top cell of a ladder is a one-way platform.
			top := w.Hull(Shape{Size: walls.Geometry.CellSize()})
			w.near = append(w.near, obstacle{hull: hull, piece: top, center: cell.Center, walls: walls, oneWay: true})
		default:
			for _, piece := range cell.Pieces {
				w.near = append(w.near, obstacle{hull: hull, piece: piece, center: cell.Center, walls: walls, oneWay: cell.OneWay, wholeCell: cell.Whole})
			}
		}
	}
}

func (w *World) searchBodies(p *probe, path fixed.Box) {
	area := path.Plus(p.hull.Box)
	w.indexes = w.broadPhase.Near(area, w.indexes[:0])
	for _, index := range w.indexes {
		other := &w.Bodies[index]
		if int(index) == p.index || !p.collidesWith(other) {
			continue
		}
		for _, piece := range other.pieces() {
			if piece == other.hull || piece.Box.Moved(other.center).Touches(area) {
				w.near = append(w.near, obstacle{hull: p.hull, piece: piece, center: other.center, body: index, oneWay: other.OneWay})
			}
		}
	}
}

func (p *probe) collidesWith(b *Body) bool {
	passesUnder := p.shape != nil && b.Control != nil && b.Owner.Aloft()
	dropsThrough := b.OneWay && p.control.Drops
	return (b.Solid || b.Sensor && p.Sensors) && !passesUnder && !dropsThrough && (!p.StaticOnly || b.Type == Static) &&
		(p.Except == nil || !p.Except.Related(b.Owner)) && p.Meets(b.Layer, b.IgnoreLayers)
}

// contact is where a move hit an obstacle.
type contact struct {
	shape.Hit
	obstacle
}

// minGroundNormal is the least upward part that the normal of ground can have. It allows slopes a little steeper than 45 degrees.
const minGroundNormal = fixed.One * 65 / 100

// cast finds the first obstacle that a probe hits on a straight move, and stores the contact in first.
// A long move is searched a segment at a time, so that the cost stops at the first hit.
func (w *World) cast(p *probe, from, move fixed.Vec, first *contact) (found bool) {
	const maxSegments = 1 << 14
	if move.Longest() <= w.castLength {
		return w.castSegment(p, from, move, fixed.Spanning(from, from.Add(move)), first, false)
	}
	segments := min(move.Longest()/w.castLength+1, maxSegments)
	bounds := w.bounds.Grown(p.hull.Box.Size().Longest() + 1)
	start, enteredBounds := from, false
	for i := fixed.Num(1); i <= segments; i++ {
		end := from.Add(move.Part(i, segments))
		segment := fixed.Spanning(start, end).Grown(1)
		start = end
		if !segment.Touches(bounds) && p.control.OnlyWalls.Grid == nil {
			if enteredBounds {
				break
			}
			continue
		}
		enteredBounds = true
		found = w.castSegment(p, from, move, segment, first, found)
		if found && first.Time < shape.EndTime/segments*i {
			break
		}
	}
	return found
}

// castSegment tests the whole move against the obstacles near one segment of it, and keeps the earliest
// contact in first. The argument and the result say whether first holds a contact.
func (w *World) castSegment(p *probe, from, move fixed.Vec, segment fixed.Box, first *contact, found bool) bool {
	near := w.search(p, segment)
	for i := range near {
		o := &near[i]
		pair := o.pair(from)
		var hit shape.Hit
		var hits bool
		if p.hull == shape.Point {
			hit, hits = pair.Ray(move)
			hits = hits && (o.walls != nil || !hit.Inside) // A ray often starts inside the body of whoever casts it.
		} else {
			hit, hits = pair.Sweep(move)
		}
		fromAbove := !hit.Inside && hit.Normal.Y >= minGroundNormal
		if hits && (!o.oneWay || fromAbove) && (!found || hit.Before(&first.Hit)) {
			*first, found = contact{hit, *o}, true
		}
	}
	return found
}
