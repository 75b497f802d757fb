package tilemap

import (
	"tilewright/world/field"
	"tilewright/world/scene"
)

// For is the tilemap that a component's field names, or else the one that it is on or inside, or else the scene's first, or nil.
func For(c scene.Component, named field.EntityID) *Tilemap {
	s := c.Entity().Scene()
	if m := scene.Get[*Tilemap](s.Entity(named)); m != nil {
		return m
	}
	if m := scene.Above[*Tilemap](c.Entity()); m != nil {
		return m
	}
	if all := scene.All[*Tilemap](s); len(all) > 0 {
		return all[0]
	}
	return nil
}
