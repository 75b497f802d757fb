package sequence

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// players lists the entities that players steer.
func players(s *scene.Scene) []*scene.Entity {
	return steeredAmong(scene.All[*movers.TopDownMovement](s), scene.All[*movers.PlatformerMovement](s), scene.All[*gridmove.GridMovement](s))
}

func steeredAmong(walkers []*movers.TopDownMovement, jumpers []*movers.PlatformerMovement, steppers []*gridmove.GridMovement) (found []*scene.Entity) {
	for _, m := range walkers {
		if m.Controllable {
			found = append(found, m.Entity())
		}
	}
	for _, m := range jumpers {
		if m.Controllable {
			found = append(found, m.Entity())
		}
	}
	for _, m := range steppers {
		if m.PlayerControlled() {
			found = append(found, m.Entity())
		}
	}
	return found
}

// firstPlayer is the first of the players' entities, or else one that is off, as after its death. It may be nil.
func firstPlayer(s *scene.Scene) *scene.Entity {
	all := players(s)
	if len(all) == 0 {
		all = steeredAmong(scene.AllIncludingOff[*movers.TopDownMovement](s), scene.AllIncludingOff[*movers.PlatformerMovement](s), scene.AllIncludingOff[*gridmove.GridMovement](s))
	}
	if len(all) == 0 {
		return nil
	}
	return all[0]
}

// area is where an entity is: the box round its Collider, or else one tile about its position.
func area(e *scene.Entity) fixed.Box {
	if c := scene.Get[*body.Collider](e); c != nil {
		return c.Bounds()
	}
	return fixed.Centered(e.Position(), fixed.Vec{X: fixed.One, Y: fixed.One})
}

// gapBetween is the shortest way from one box to another. It is 0 along an axis on which they overlap.
func gapBetween(from, to fixed.Box) fixed.Vec {
	return fixed.Vec{
		X: max(to.Min.X-from.Max.X, 0) + min(to.Max.X-from.Min.X, 0),
		Y: max(to.Min.Y-from.Max.Y, 0) + min(to.Max.Y-from.Min.Y, 0),
	}
}

// covers reports whether an entity is on a cell of a grid mover's map.
func covers(e *scene.Entity, mover *gridmove.GridMovement, cell image.Point) bool {
	board := mover.Board()
	if c := scene.Get[*body.Collider](e); c != nil && scene.Get[*gridmove.GridMovement](e) == nil && c.Bounds().Contains(board.Center(cell)) {
		return true
	}
	return board.CellOf(e) == cell
}

// gridMoverOf is an entity's grid mover, if it has one that is on a map.
func gridMoverOf(e *scene.Entity) *gridmove.GridMovement {
	if mover := scene.Get[*gridmove.GridMovement](e); mover != nil && mover.Board() != nil {
		return mover
	}
	return nil
}

// distanceToUse says whether a player's entity can use a sequence, and ranks it: the lowest is the one that is used.
func (q *Sequence) distanceToUse(player *scene.Entity) (distance fixed.Num, can bool) {
	e := q.Entity()
	if mover := gridMoverOf(player); mover != nil {
		switch {
		case covers(e, mover, mover.Ahead()):
			return 0, true
		case covers(e, mover, mover.Cell()):
			return 1, true
		case q.Facing:
			return 0, false
		}
		at := player.Position()
		gap := gapBetween(fixed.Box{Min: at, Max: at}, area(e)).Length()
		return gap + 2, gap <= q.Reach
	}
	own, other := area(player), area(e)
	if gapBetween(own, other).Length() > q.Reach {
		return 0, false
	}
	middle := own.Center()
	toward := gapBetween(fixed.Box{Min: middle, Max: middle}, other)
	if walker := scene.Get[*movers.TopDownMovement](player); walker != nil && q.Facing && toward != (fixed.Vec{}) {
		// The dot product of the two directions is the cosine of the angle between them, and 0.5 is that of 60°.
		if toward.WithLength(fixed.One).Dot(walker.ScreenFacing().WithLength(fixed.One))/fixed.One < fixed.Half {
			return 0, false
		}
	}
	return other.Center().Sub(middle).Length(), true
}

// touchedBy reports whether a player's entity is on the sequence's entity, or up against it.
func (q *Sequence) touchedBy(g *play.Game, player *scene.Entity) bool {
	e := q.Entity()
	if mover := gridMoverOf(player); mover != nil {
		if covers(e, mover, mover.Board().CellAt(player.Position())) {
			return true
		}
		ahead := mover.Ahead()
		return !mover.Gliding && covers(e, mover, ahead) && !mover.CanEnter(ahead) && (g.InputOf(player).Way() != fixed.Vec{} || q.isTouching(player))
	}
	const margin = fixed.One / 50 // Bodies come to rest a little short of what stops them.
	own, other := area(player), area(e)
	if c := scene.Get[*body.Collider](e); c == nil || c.Trigger || !c.On {
		return own.Grown(-margin).Touches(other)
	}
	return own.Grown(margin).Touches(other)
}
