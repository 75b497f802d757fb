package tilemap

import (
	"cmp"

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

// TileUser is a component whose tile numbers are those of a map that it picks itself.
type TileUser interface {
	// TileMap may be nil, which leaves the choice to For.
	TileMap() *Tilemap
}

// MapOf is the map whose tiles a component's tile numbers mean, or nil.
func MapOf(c scene.Component) *Tilemap {
	m := For(c, 0)
	if user, ok := c.(TileUser); ok {
		m = cmp.Or(user.TileMap(), m)
	}
	if m == nil {
		return nil
	}
	return m.Map()
}
