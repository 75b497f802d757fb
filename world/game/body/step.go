package body

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// System moves all the bodies together, since they collide with each other.
var System = play.System{Name: "Physics", Start: startBodies, Step: stepBodies}

func startBodies(g *play.Game) error {
	s := SpaceOf(g.Scene())
	s.syncColliders()
	if slices.ContainsFunc(s.colliders, func(c components) bool { return g.IsNew(c.collider.Entity()) }) {
		s.world.Start()
	}
	return nil
}

// stepBodies is one step of physics.
func stepBodies(g *play.Game) error {
	s := SpaceOf(g.Scene())
	if s.structure != s.scene.Structure() {
		s.syncColliders()
	}
	for i := range s.drivers {
		s.drivers[i].steer(g, s)
	}
	_ = s.awakeLoneBodies.Each(s.scene, s.loneBodies, stepLoneBody) // stepLoneBody returns no error.
	if len(s.colliders) == 0 {
		return nil
	}

	s.sync()
	s.world.Isometric = slices.ContainsFunc(scene.All[*tilemap.Tilemap](s.scene), hasDiamonds)
	s.world.Step()
	for _, d := range s.drivers {
		if !d.knocked {
			d.driver.Arrive(d.body)
		}
	}
	if s.triggerCount == 0 {
		return nil
	}

	s.sync()
	return s.updateTriggers()
}

// steer runs the driver. A knocked body keeps its velocity, and takes from the driver only how it falls and collides.
func (d *drivenBody) steer(g *play.Game, s *Space) {
	before := d.body.Velocity
	*d.control = d.driver.Steer(g, d.body, s)
	d.knocked = d.body.Knocked > 0
	if d.knocked {
		d.body.Drive(before)
	}
}

// stepLoneBody moves a body that has no Collider, and says whether the body can sleep.
func stepLoneBody(b *Body) (idle bool, err error) {
	velocity, translation := motion.Integrate(b.Velocity, b.Gravity)
	b.Drive(velocity)
	b.slowKnock(b.Gravity != 0)
	b.setGround(0)
	translate(b.Entity(), translation)
	return b.Gravity == 0 && b.Knocked == 0 && b.Velocity == fixed.Vec{}, nil
}

func translate(e *scene.Entity, by fixed.Vec) {
	if by != (fixed.Vec{}) {
		e.SetLocalPosition(e.LocalPosition().Add(by))
	}
}

func hasDiamonds(m *tilemap.Tilemap) bool {
	return !m.IsLayer() && (m.Shape == tilemap.Isometric || m.Shape == tilemap.Staggered)
}

// triggerEvent is an entity entering or leaving a trigger.
type triggerEvent struct {
	trigger *Collider
	visitor scene.ID
	entered bool
}

// updateTriggers stores each trigger's visitors, and then raises the events. Those come last because their handlers may change the scene.
func (s *Space) updateTriggers() error {
	s.events = s.events[:0]
	s.world.UpdateSensors(func(sensor int, indexes []int32) (occupied bool) {
		trigger := s.colliders[sensor].collider
		s.inside = s.inside[:0]
		for _, index := range indexes {
			if id := s.colliders[index].collider.Entity().ID(); trigger.TriggeredBy == 0 || trigger.TriggeredBy == id {
				s.inside = append(s.inside, id)
			}
		}
		slices.Sort(s.inside)
		s.setVisitors(trigger, slices.Compact(s.inside))
		return len(s.inside) > 0
	})
	for _, event := range s.events {
		if err := event.raise(); err != nil {
			return err
		}
	}
	return nil
}

// setVisitors stores a trigger's visitors, and queues an event for each entity that left or entered.
func (s *Space) setVisitors(trigger *Collider, inside field.EntityIDs) {
	if slices.Equal(inside, trigger.Visitors) {
		return
	}
	queue := func(ids, except field.EntityIDs, entered bool) {
		for _, id := range ids {
			if _, inBoth := slices.BinarySearch(except, id); !inBoth {
				s.events = append(s.events, triggerEvent{trigger, id, entered})
			}
		}
	}
	queue(trigger.Visitors, inside, false)
	queue(inside, trigger.Visitors, true)
	scene.Touch(trigger)
	trigger.Visitors = slices.Clone(inside)
}

// raise runs the handlers of the event, unless an earlier handler removed the trigger or the entering visitor.
func (v triggerEvent) raise() error {
	c, e := v.trigger, v.trigger.Entity()
	visitor := c.Scene().Entity(v.visitor).AsValue()
	if !e.Alive() || !e.Active() || v.entered && c.Scene().Entity(v.visitor) == nil {
		return nil
	}
	if !v.entered {
		return scene.Raise(c, "Exited", visitor)
	}
	if err := scene.Raise(c, "Entered", visitor); err != nil {
		return err
	}
	err := c.Scene().Send(c.Message, visitor)
	if c.Pickup && e.Alive() {
		scene.Touch(c)
		c.Visitors = nil
		e.SetEnabled(false)
	}
	return err
}
