package body

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/scene"
)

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
