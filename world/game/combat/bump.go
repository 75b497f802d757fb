package combat

import (
	"image"

	"tilewright/world/game/gridmove"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// BumpAttack hurts what its mover steps into.
type BumpAttack struct {
	scene.Base

	Damage  int    `default:"1" min:"0" max:"1000000" step:"0.1" help:"The health that each hit takes."`
	Message string `help:"A message to send on each hit. It carries the entity that was hit."`

	Hit scene.Event `help:"Raised with the entity that it hit."`
}

// BumpAttackType describes the component, for the list of components.
var BumpAttackType = scene.Define[BumpAttack]("Combat", "Makes a grid mover attack anything with Health that it steps into. A Chaser attacks its target from the next cell.").Needing(gridmove.Type.Name)

// Bump implements gridmove.Bumper.
func (a *BumpAttack) Bump(on *tilemap.Tilemap, cell image.Point, occupant *gridmove.GridMovement) (bool, error) {
	victim := a.victim(on, cell, occupant)
	if victim == nil {
		return false, nil
	}
	hit := victim.Entity().AsValue()
	if hurt, err := victim.Damage(a.Damage, a.Entity()); !hurt || err != nil {
		return true, err
	}
	if err := scene.Raise(a, "Hit", hit); err != nil {
		return true, err
	}
	return true, a.Scene().Send(a.Message, hit)
}

// victim is the Health to attack in a cell: that of the cell's occupant, or else of an entity there that is not a
// mover.
func (a *BumpAttack) victim(on *tilemap.Tilemap, cell image.Point, occupant *gridmove.GridMovement) *Health {
	if occupant != nil {
		return attackableHealth(occupant.Entity(), a.Entity())
	}
	b := gridmove.BoardOf(on)
	for _, e := range entitiesOffGrid(a.Scene()) {
		if h := attackableHealth(e, a.Entity()); h != nil && b.CellAt(e.Position()) == cell {
			return h
		}
	}
	return nil
}

var offGridCaches = scene.NewCache[struct {
	structure uint64
	entities  []*scene.Entity
}]()

// entitiesOffGrid lists the entities with Health that are not grid movers, such as barrels and bodies.
func entitiesOffGrid(s *scene.Scene) []*scene.Entity {
	list := offGridCaches.Of(s)
	if list.structure != s.Structure() {
		list.structure, list.entities = s.Structure(), nil
		for _, h := range scene.All[*Health](s) {
			if gridmove.Of(h) == nil {
				list.entities = append(list.entities, h.Entity())
			}
		}
	}
	return list.entities
}
