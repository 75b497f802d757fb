package body

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Hit is where a ray met something.
type Hit struct {
	Point, Normal fixed.Vec
	Distance      fixed.Num
	Entity        *scene.Entity
}

// Ray finds the first wall or collider on the line between two points, which is followed as far as
// shape.Far. It meets one-way tiles only from above, and no collider that it starts inside.
func (s *Space) Ray(from, to fixed.Vec, q Query) (Hit, bool) {
	move := to.Sub(from)
	if move.Longest() > shape.Far {
		move = move.Part(shape.Far, move.Longest())
	}
	var c contact
	if !s.cast(&probe{Query: q, hull: shape.Point, handling: &unsteered}, from, move, &c) {
		return Hit{}, false
	}
	return Hit{from.Add(c.Travel), c.Normal.WithLength(fixed.One), c.Travel.Length(), s.entityOf(&c.obstacle)}, true
}

// Overlap lists, once each, the walls' and then the colliders' entities that share more than an edge with a shape.
func (s *Space) Overlap(hull *shape.Convex, at fixed.Vec, q Query) (found []*scene.Entity) {
	near := s.search(&probe{Query: q, hull: hull, handling: &unsteered}, fixed.Box{Min: at, Max: at})
	walls := 0
	for i := range near {
		e, pair := s.entityOf(&near[i]), near[i].pair(at)
		again := len(found) > walls && found[len(found)-1] == e // An outline's pieces come together.
		if !again && !slices.Contains(found[:walls], e) && pair.Overlaps() {
			found = append(found, e)
			if near[i].walls != nil {
				walls++
			}
		}
	}
	return found
}

// Blocked says whether something would stop a collider's body from being with its middle at a place.
func (s *Space) Blocked(c *Collider, at fixed.Vec) bool {
	p := probe{Query: Query{Filter: c.Filter(), Except: c.Entity()}, hull: s.hull(c.form()), form: c.form(), handling: &unsteered}
	return slices.ContainsFunc(s.search(&p, fixed.Box{Min: at, Max: at}), func(o obstacle) bool {
		pair := o.pair(at)
		return !o.oneWay && pair.Sunk()
	})
}

// Ladder is the middle of the ladder's cell that a point is in, if it is in one that a filter meets.
func (s *Space) Ladder(point fixed.Vec, filter tilemap.Filter) (middle fixed.Vec, found bool) {
	for _, walls := range s.walls {
		if cell := walls.Geometry.CellAt(point.Sub(walls.Origin)); walls.At(cell).Ladder && filter.Meets(walls.Owner.Layer, walls.Owner.IgnoreLayers) {
			return walls.Geometry.Center(cell).Add(walls.Origin), true
		}
	}
	return middle, false
}

// Physics is the queries as scripts ask them.
type Physics struct{ scene *scene.Scene }

var (
	_ = field.Declare[Physics]("Physics", "Asks about the walls of every map, and about colliders. With layers, only those physics layers count.",
		field.Method("Raycast(origin, way, distance, layers=None)", "The first hit along a ray, with Point, Normal, Distance and Entity, or None. It passes triggers, and colliders that it starts in."),
		field.Method("OverlapPoint(point, layers=None)", "The entities whose walls or colliders hold a point."),
		field.Method("OverlapBox(center, size, layers=None)", "The entities whose walls or colliders overlap a box."),
		field.Method("OverlapCircle(center, radius, layers=None)", "The entities whose walls or colliders overlap a circle."),
	)
	_ = field.Offer(PhysicsOf)
)

// PhysicsOf asks about a scene.
func PhysicsOf(s *scene.Scene) Physics { return Physics{s} }

// Raycast gives the first hit along a ray, or nil.
func (p Physics) Raycast(origin, way fixed.Vec, distance fixed.Num, layers field.Names) (*Hit, error) {
	if way == (fixed.Vec{}) || distance < 0 {
		return nil, errors.New("a ray needs a way other than (0, 0) and a distance that is not negative")
	}
	if err := tilemap.CheckLayers(p.scene, layers...); err != nil {
		return nil, err
	}
	if hit, hits := SpaceOf(p.scene).Ray(origin, origin.Add(way.WithLength(min(distance, shape.Far))), Query{Filter: tilemap.Filter{Only: layers}}); hits {
		return &hit, nil
	}
	return nil, nil
}

// OverlapPoint lists what holds a point.
func (p Physics) OverlapPoint(point fixed.Vec, layers field.Names) ([]*scene.Entity, error) {
	return p.overlap(form{}, point, layers)
}

// OverlapBox lists what overlaps a box.
func (p Physics) OverlapBox(center, size fixed.Vec, layers field.Names) ([]*scene.Entity, error) {
	return p.overlap(form{shape: Box, size: size}, center, layers)
}

// OverlapCircle lists what overlaps a circle.
func (p Physics) OverlapCircle(center fixed.Vec, radius fixed.Num, layers field.Names) ([]*scene.Entity, error) {
	return p.overlap(form{shape: Circle, size: fixed.Vec{X: 2 * radius, Y: 2 * radius}}, center, layers)
}

func (p Physics) overlap(f form, center fixed.Vec, layers field.Names) ([]*scene.Entity, error) {
	if min(f.size.X, f.size.Y) < 0 || f.size.Longest() > shape.Far {
		return nil, fmt.Errorf("a shape is from 0 to %v wide and tall", shape.Far)
	}
	if err := tilemap.CheckLayers(p.scene, layers...); err != nil {
		return nil, err
	}
	space, hull := SpaceOf(p.scene), shape.Point
	if f.size != (fixed.Vec{}) {
		hull = space.hull(f)
	}
	return space.Overlap(hull, center, Query{Filter: tilemap.Filter{Only: layers}, Triggers: true}), nil
}
