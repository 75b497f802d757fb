package body

import (
	"maps"
	"slices"

	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Space mirrors a scene's walls and colliders in a motion.World. The components hold all the state
// that lasts from one step to the next, so nothing in a Space needs to be saved or rewound.
type Space struct {
	scene *scene.Scene
	world *motion.World
	// version is the scene's version when the walls were copied, and structure is its structure when the colliders were listed.
	version, structure uint64
	// stale means that the scene has changed since the colliders were copied.
	stale bool
	feed  scene.ChangeFeed

	// colliders[i] holds the components that world.Bodies[i] is copied from.
	colliders []components
	// indexOf finds an entity among the colliders. It is made when first needed.
	indexOf map[scene.ID]int32
	// outlined holds the indexes of the colliders with outlines, whose size depends on a map's cells.
	outlined     map[int]bool
	triggerCount int
	drivers      []drivenBody
	// loneBodies have no Collider, so they are not in the world.
	loneBodies      []*Body
	awakeLoneBodies scene.AwakeSet[*Body]

	// These buffers are reused by updateTriggers.
	events []triggerEvent
	inside field.EntityIDs
}

// components is a Collider and the Body on the same entity, which may be nil.
type components struct {
	collider *Collider
	body     *Body
	// wasResting repeats collider.Resting, which saves a cache miss for every moving body in BenchmarkBodies.
	wasResting bool
}

// drivenBody is a body that has a Driver. The world reads control, which the driver sets in each step.
type drivenBody struct {
	driver  Driver
	body    *Body
	control *motion.Control
	// knocked means that a knock, and not the driver, moves the body in this step.
	knocked bool
}

var spaces = scene.NewCache[Space]()

// SpaceOf gives a scene's space. Call it again after any change to the scene.
func SpaceOf(s *scene.Scene) *Space {
	space := spaces.Of(s)
	if space.scene == nil {
		space.scene, space.world = s, motion.NewWorld(host{space})
	}
	space.syncWalls()
	return space
}

// sync copies whatever has changed in the scene to the world.
func (s *Space) sync() {
	s.syncWalls()
	s.syncColliders()
}

// syncWalls copies the walls, and notes whether the colliders need copying. Those are left until they are needed.
func (s *Space) syncWalls() {
	s.stale = s.stale || s.version != s.scene.Version() || s.structure != s.scene.Structure()
	s.version = s.scene.Version()
	s.world.ClearWalls()
	for _, walls := range tilemap.AllWalls(s.scene) {
		if walls.Enabled() {
			s.world.AddWalls(MotionWalls(walls))
		}
	}
}

// syncColliders copies the colliders that have changed, or all of them if the scene cannot say which.
func (s *Space) syncColliders() {
	if !s.stale {
		return
	}
	s.stale = false
	if s.structure != s.scene.Structure() {
		s.listComponents()
	} else {
		caughtUp := s.feed.CatchUp(s.scene, s.copyEntity)
		if caughtUp {
			return
		}
	}
	s.feed.Skip(s.scene)
	s.world.WakeAll()
	for i := range s.colliders {
		s.copyCollider(i)
	}
}

// listComponents finds the scene's colliders, bodies and drivers, and gives the world a body for each collider.
func (s *Space) listComponents() {
	colliders := scene.All[*Collider](s.scene)
	s.structure = s.scene.Structure()
	s.indexOf, s.outlined, s.triggerCount = nil, map[int]bool{}, 0
	s.colliders, s.loneBodies, s.drivers = slices.Grow(s.colliders[:0], len(colliders)), s.loneBodies[:0], s.drivers[:0]
	s.world.Reset(len(colliders))
	for i, c := range colliders {
		b, copied := scene.Get[*Body](c.Entity()), &s.world.Bodies[i]
		s.colliders = append(s.colliders, components{collider: c, body: b})
		copied.Owner = owner{c.Entity()}
		if driver := scene.Get[Driver](c.Entity()); driver != nil && b != nil {
			copied.Control = new(motion.Control)
			s.drivers = append(s.drivers, drivenBody{driver: driver, body: b, control: copied.Control})
		}
	}
	for _, b := range scene.All[*Body](s.scene) {
		if scene.Get[*Collider](b.Entity()) == nil {
			s.loneBodies = append(s.loneBodies, b)
		}
	}
}

// copyEntity copies the colliders that a change to one entity affects.
func (s *Space) copyEntity(id scene.ID) {
	if s.indexOf == nil {
		s.indexOf = make(map[scene.ID]int32, len(s.colliders))
		for i, each := range s.colliders {
			s.indexOf[each.collider.Entity().ID()] = int32(i)
		}
	}
	if len(s.outlined) > 0 && scene.Get[*tilemap.Tilemap](s.scene.Entity(id)) != nil {
		for _, index := range slices.Sorted(maps.Keys(s.outlined)) {
			s.copyCollider(index)
		}
	}
	if index, listed := s.indexOf[id]; listed {
		s.copyCollider(int(index))
		s.world.Wake(int(index))
	}
}

// copyCollider copies the fields of one Collider and its Body to the world.
func (s *Space) copyCollider(index int) {
	c, b, to := s.colliders[index].collider, s.colliders[index].body, &s.world.Bodies[index]
	if to.Sensor {
		s.triggerCount--
	}
	to.Solid, to.Sensor, to.OneWay = c.On && !c.Trigger, c.On && c.Trigger, c.OneWay
	if to.Sensor {
		s.triggerCount++
	}
	to.Layer, to.IgnoreLayers = c.Layer, c.IgnoreLayers
	if b != nil {
		to.Type = motion.Kinematic
		if to.Solid && !b.Kinematic {
			to.Type = motion.Dynamic
		}
		to.Velocity, to.Gravity, to.Restitution, to.Pushable = b.Velocity, b.Gravity, b.Bounce, b.Shovable
		to.Grounded, to.Clear, to.Resting, to.RestsAt = b.IsGrounded, b.Clear, c.Resting, c.RestsAt
		s.colliders[index].wasResting = c.Resting
	}
	shape := c.motionShape()
	if shape.Outline != nil {
		s.outlined[index] = true
	}
	s.world.Place(index, shape, c.centerOf(shape.Outline))
}
