package body

import (
	"errors"
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/physics/shape"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Query says what a ray or an overlap test can find.
type Query struct {
	tilemap.Filter
	// Except is left out, along with the colliders above and below it in the Hierarchy.
	Except *scene.Entity
	// WallsOnly leaves out colliders, and CollidersOnly leaves out walls. Triggers includes the colliders that are triggers.
	WallsOnly, CollidersOnly, Triggers bool
	// StaticOnly leaves out the colliders that have a Body.
	StaticOnly bool
}

// prepare converts a query for the world, and brings the world's bodies up to date if the query needs them.
func (s *Space) prepare(q Query) motion.Query {
	if !q.WallsOnly {
		s.syncColliders()
	}
	converted := motion.Query{Filter: q.Filter, WallsOnly: q.WallsOnly, BodiesOnly: q.CollidersOnly, Sensors: q.Triggers, StaticOnly: q.StaticOnly}
	if q.Except != nil {
		converted.Except = owner{q.Except}
	}
	return converted
}

// Hit is where a ray hit a wall or a collider.
type Hit struct {
	Point, Normal fixed.Vec
	Distance      fixed.Num
	Entity        *scene.Entity
}

// Ray finds the first wall or collider on the line between two points, as motion.World.CastRay does.
func (s *Space) Ray(from, to fixed.Vec, q Query) (Hit, bool) {
	hit, hits := s.world.CastRay(from, to, s.prepare(q))
	if !hits {
		return Hit{}, false
	}
	return Hit{hit.Point, hit.Normal, hit.Distance, entityOf(hit.Owner)}, true
}

// Overlap lists the entities whose walls, and then those whose colliders, share more than an edge with a shape.
func (s *Space) Overlap(hull *shape.Convex, at fixed.Vec, q Query) (found []*scene.Entity) {
	for _, owner := range s.world.Overlap(hull, at, s.prepare(q)) {
		found = append(found, entityOf(owner))
	}
	return found
}

// Blocked says whether a collider, with its middle at a position, would be inside something that stops it.
func (s *Space) Blocked(c *Collider, at fixed.Vec) bool {
	return s.world.Blocked(c.motionShape(), at, s.prepare(Query{Filter: c.Filter(), Except: c.Entity()}))
}

// Obstacle is the entity of the first wall, or collider with no Body, that would stop a collider on a straight move.
// It is nil if the way is clear.
func (s *Space) Obstacle(c *Collider, move fixed.Vec) *scene.Entity {
	q := s.prepare(Query{Filter: c.Filter(), Except: c.Entity(), StaticOnly: true})
	if owner := s.world.CastShape(c.motionShape(), c.Center(), move, q); owner != nil {
		return entityOf(owner)
	}
	return nil
}

// Touching lists the entities that overlap a collider or rest against it. One may be listed more than once.
func (s *Space) Touching(c *Collider, q Query) (found []*scene.Entity) {
	// Solid bodies never overlap, so the collider is tested a little larger than it is.
	const margin = fixed.One / 32
	own := c.motionShape()
	if own.Outline == nil {
		own.Size = own.Size.Add(fixed.Vec{X: 2 * margin, Y: 2 * margin})
		return s.Overlap(s.world.Hull(own), c.Center(), q)
	}
	for _, piece := range own.Outline.Pieces {
		for _, at := range (fixed.Box{}).Moved(c.Center()).Grown(margin).Corners() {
			found = append(found, s.Overlap(piece, at, q)...)
		}
	}
	return found
}

// Ladder finds the ladder cell that holds a point, among the walls that a filter collides with, and gives the cell's middle.
func (s *Space) Ladder(point fixed.Vec, filter tilemap.Filter) (center fixed.Vec, found bool) {
	return s.world.Ladder(point, filter)
}

// Physics offers the ray and overlap queries to scripts.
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

// PhysicsOf gives the queries for a scene.
func PhysicsOf(s *scene.Scene) Physics { return Physics{s} }

// Raycast gives the first hit along a ray, or nil.
func (p Physics) Raycast(origin, way fixed.Vec, distance fixed.Num, layers field.Names) (*Hit, error) {
	if way == (fixed.Vec{}) || distance < 0 {
		return nil, errors.New("a ray needs a way other than (0, 0) and a distance that is not negative")
	}
	if err := tilemap.CheckLayers(p.scene, layers...); err != nil {
		return nil, err
	}
	if hit, hits := SpaceOf(p.scene).Ray(origin, origin.Add(way.WithLength(min(distance, shape.MaxDistance))), Query{Filter: tilemap.Filter{Only: layers}}); hits {
		return &hit, nil
	}
	return nil, nil
}

// OverlapPoint lists what holds a point.
func (p Physics) OverlapPoint(point fixed.Vec, layers field.Names) ([]*scene.Entity, error) {
	return p.overlap(motion.Shape{}, point, layers)
}

// OverlapBox lists what overlaps a box.
func (p Physics) OverlapBox(center, size fixed.Vec, layers field.Names) ([]*scene.Entity, error) {
	return p.overlap(motion.Shape{Size: size}, center, layers)
}

// OverlapCircle lists what overlaps a circle.
func (p Physics) OverlapCircle(center fixed.Vec, radius fixed.Num, layers field.Names) ([]*scene.Entity, error) {
	return p.overlap(motion.CircleShape(radius), center, layers)
}

func (p Physics) overlap(area motion.Shape, center fixed.Vec, layers field.Names) ([]*scene.Entity, error) {
	if min(area.Size.X, area.Size.Y) < 0 || area.Size.Longest() > shape.MaxDistance {
		return nil, fmt.Errorf("a shape is from 0 to %v wide and tall", shape.MaxDistance)
	}
	if err := tilemap.CheckLayers(p.scene, layers...); err != nil {
		return nil, err
	}
	space, hull := SpaceOf(p.scene), shape.Point
	if area.Size != (fixed.Vec{}) {
		hull = space.world.Hull(area)
	}
	return space.Overlap(hull, center, Query{Filter: tilemap.Filter{Only: layers}, Triggers: true}), nil
}

// Buried gives a warning about the first body whose middle is inside a wall, and which will therefore jump when play starts. It is "" if there is none.
// A new map is Solid, so this happens to any hero who is placed on painted grass.
func Buried(s *scene.Scene) string {
	for _, b := range scene.All[*Body](s) {
		c := scene.Get[*Collider](b.Entity())
		if c == nil || c.Trigger || b.Kinematic {
			continue
		}
		for _, inside := range SpaceOf(s).Overlap(shape.Point, c.Center(), Query{Filter: c.Filter(), Except: c.Entity()}) {
			if m := scene.Get[*tilemap.Tilemap](inside); m != nil {
				advice := "untick that layer's Solid, or list the tile in Background Tiles"
				if m.Map().Collision == tilemap.ByTileset {
					advice = "make the tile Passable in the Inspector's Paint tab"
				}
				return fmt.Sprintf("%s starts inside a wall of %s, so it is moved out. If that is meant to be ground to walk on, %s.", b.Entity().Name(), inside.Name(), advice)
			}
		}
	}
	return ""
}
