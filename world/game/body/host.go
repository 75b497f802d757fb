package body

import (
	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// host copies the results of a step from the motion.World back to the components. It implements motion.Host.
type host struct{ *Space }

// Refresh implements motion.Host.
func (h host) Refresh() { h.sync() }

// Moved implements motion.Host.
func (h host) Moved(index int, translation fixed.Vec) {
	translate(entityOf(h.world.Bodies[index].Owner), translation)
}

// Stepped implements motion.Host. It touches a component only if a field changes, which keeps the rewind history small.
func (h host) Stepped(index int, standsOn motion.Owner) {
	result, b, c := &h.world.Bodies[index], h.colliders[index].body, h.colliders[index].collider
	b.Drive(result.Velocity)
	b.slowKnock(result.EffectiveGravity() != 0)
	if b.Clear != result.Clear {
		scene.Touch(b)
		b.Clear = result.Clear
	}
	if wasResting := h.colliders[index].wasResting; wasResting != result.Resting || wasResting && c.RestsAt != result.RestsAt {
		scene.Touch(c)
		c.Resting, c.RestsAt = result.Resting, result.RestsAt
	}
	if standsOn == nil {
		b.setGround(0)
		return
	}
	ground := entityOf(standsOn)
	b.setGround(ground.ID())
	if at, span := ground.Position(), spanOf(ground); result.EffectiveGravity() != 0 && (at != c.GroundAt || span != c.GroundSpan) {
		scene.Touch(c)
		c.GroundAt, c.GroundSpan = at, span
	}
}

// GroundTranslation implements motion.Host.
func (h host) GroundTranslation(index int) fixed.Vec {
	return h.colliders[index].collider.groundTranslation(h.scene.Entity(h.colliders[index].body.Ground))
}

// groundTranslation is how far a body's ground has moved since the body's last step. A body that is a child of its ground
// has already moved with it. A map that grew left or up has a new position although its tiles did not move.
func (c *Collider) groundTranslation(ground *scene.Entity) fixed.Vec {
	if ground == nil || c.Entity().Within(ground) {
		return fixed.Vec{}
	}
	if moved := ground.Position().Sub(c.GroundAt); moved != (fixed.Vec{}) && spanOf(ground) == c.GroundSpan {
		return moved
	}
	return fixed.Vec{}
}

// spanOf is the columns plus the rows of an entity's Tilemap, or 0 if it has none. It changes when the map grows.
func spanOf(ground *scene.Entity) int {
	if m := scene.Get[*tilemap.Tilemap](ground); m != nil {
		size := m.Size() // Files do not keep the size of a single layer that is empty.
		return size.X + size.Y
	}
	return 0
}

// owner presents an entity as a motion.Owner.
type owner struct{ entity *scene.Entity }

func entityOf(o motion.Owner) *scene.Entity { return o.(owner).entity }

// Related implements motion.Owner. Two entities are related if one is inside the other in the Hierarchy.
func (o owner) Related(other motion.Owner) bool {
	return o.entity.Within(entityOf(other)) || entityOf(other).Within(o.entity)
}

// Velocity implements motion.Owner.
func (o owner) Velocity() fixed.Vec {
	if b := scene.Above[*Body](o.entity); b != nil {
		return b.Velocity
	}
	return fixed.Vec{}
}

// Aloft implements motion.Owner.
func (o owner) Aloft() bool {
	flier, flies := scene.Get[Driver](o.entity).(Flier)
	return flies && flier.Aloft()
}

// MotionWalls gives the walls of a map in the form that a motion.Control takes.
func MotionWalls(walls *tilemap.Walls) motion.Walls {
	return motion.Walls{Grid: walls.Grid, Owner: owner{walls.Owner.Entity()}}
}
