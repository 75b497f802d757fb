package body

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// System moves all the bodies together, since they collide with each other.
var System = play.System{Name: "Physics", Start: startBodies, Step: stepBodies}

func startBodies(g *play.Game) error {
	s := SpaceOf(g.Scene())
	s.syncColliders()
	s.world.Start()
	return nil
}

// stepBodies is one step of physics.
func stepBodies(g *play.Game) error {
	s := SpaceOf(g.Scene())
	if s.structure != s.scene.Structure() {
		s.syncColliders()
	}
	for _, d := range s.drivers {
		*d.control = d.driver.Steer(g, d.body, s)
	}
	_ = s.awakeLoneBodies.Each(s.scene, s.loneBodies, stepLoneBody) // stepLoneBody returns no error.
	if len(s.colliders) == 0 {
		return nil
	}

	s.sync()
	s.world.Isometric = slices.ContainsFunc(scene.All[*tilemap.Tilemap](s.scene), hasDiamonds)
	s.world.Step()
	for _, d := range s.drivers {
		d.driver.Arrive(d.body)
	}
	if s.triggerCount == 0 {
		return nil
	}

	s.sync()
	return s.updateTriggers()
}

// stepLoneBody moves a body that has no Collider, and says whether the body can sleep.
func stepLoneBody(b *Body) (idle bool, err error) {
	velocity, translation := motion.Integrate(b.Velocity, b.Gravity)
	b.Drive(velocity)
	b.setGround(0)
	translate(b.Entity(), translation)
	return b.Gravity == 0 && b.Velocity == fixed.Vec{}, nil
}

func translate(e *scene.Entity, by fixed.Vec) {
	if by != (fixed.Vec{}) {
		e.SetLocalPosition(e.LocalPosition().Add(by))
	}
}

func hasDiamonds(m *tilemap.Tilemap) bool {
	return !m.IsLayer() && (m.Shape == tilemap.Isometric || m.Shape == tilemap.Staggered)
}
