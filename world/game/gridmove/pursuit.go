package gridmove

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/physics/path"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// advance takes one step toward where the target was last seen, and says whether it could.
func (c *Chaser) advance(m *GridMovement, b *Board, inSight bool) bool {
	goal, reachable := b.nearestReachable(m, c.LastSeen.Point)
	if !reachable {
		return false
	}
	route := c.Detour
	if route == "" || !b.canStep(m, route[0]) {
		route = b.encodeRoute(c.nextCells(m, b, goal, inSight))
	}
	if rest := route[min(len(route), 1):]; rest != c.Detour {
		scene.Modify(c, func() { c.Detour = rest })
		b.all.acceptChanges()
	}
	if route == "" {
		return false
	}
	way, _ := m.wayOf(b, stepOf(route[0]))
	m.stepInto(b, way, m.heading(b, way.Step, goal))
	return true
}

// canStep says whether a mover can take a step of a route now.
func (b *Board) canStep(m *GridMovement, digit byte) bool {
	way, known := m.wayOf(b, stepOf(digit))
	return known && b.Allows(m, m.cache.cell, way) && !b.occupied(grid.Stepped(b.Geometry, m.cache.cell, way.Step))
}

// nextCells gives the mover's own cell and then the next cell to step to, if there is one. Near the goal it goes round
// other movers, so that chasers surround their target. It gives more cells if the path must first lead away from the
// goal, since choosing afresh at each cell would turn the mover back.
func (c *Chaser) nextCells(m *GridMovement, b *Board, goal image.Point, inSight bool) []image.Point {
	const near, nearTries, farTries = 5, 64, 1024
	paths, from := b.Paths(m), m.cache.cell
	taken := func(cell image.Point) bool { return cell != goal && b.occupied(cell) }
	isNear := func(cell image.Point) bool { return b.Geometry.Distance(cell, goal) <= near }
	if inSight && isNear(from) {
		if detour := paths.FindAround(from, goal, m.Diagonal, taken, nearTries); len(detour) > 1 && !b.occupied(detour[1]) {
			return detour[:min(2+slices.IndexFunc(detour[1:], isNear), max(len(detour)-1, 2))]
		}
	}
	field := c.distanceField(m, paths, goal)
	if next, found := field.Next(from, b.occupied); found {
		return []image.Point{from, next}
	}
	// Queue behind movers that will move on, and go round those that will not.
	past, found := field.Next(from, nil)
	if found && taken(past) && b.Occupant(past).standsIdle() {
		for found && taken(past) {
			past, found = field.Next(past, nil)
		}
		if detour := paths.FindAround(from, past, m.Diagonal, taken, farTries); found && len(detour) > 2 && !b.occupied(detour[1]) {
			return detour
		}
	}
	return []image.Point{from}
}

// standsIdle says whether the mover is neither moving nor chasing, and so is unlikely to leave its cell.
func (m *GridMovement) standsIdle() bool {
	chaser := m.siblings().chaser
	return !m.IsMoving() && (chaser == nil || !chaser.Chasing)
}

// distanceField gives the field of distances to the goal. Far from the goal, where it makes little difference, it gives
// the field for Trail instead, because that has already been worked out.
func (c *Chaser) distanceField(m *GridMovement, paths *path.Grid, goal image.Point) *path.Field {
	const far, perCellBehind = 32 * path.Straight, 4
	if c.Trailing && c.Trail.Point != goal {
		trail := paths.Toward(c.Trail.Point, m.Diagonal)
		behind, joined := trail.Cost(goal)
		if away, _ := trail.Cost(m.cache.cell); joined && away > far+perCellBehind*behind {
			return trail
		}
	}
	return paths.Toward(goal, m.Diagonal)
}

// ChaserPathSystem makes all chasers on large maps record their targets' cells in the same step, so that they share
// distance fields. It spreads the work on those fields over the steps before they are used.
var ChaserPathSystem = play.System{Name: "Chasers' paths", Step: prepareChaserPaths}

func prepareChaserPaths(g *play.Game) error {
	const every, smallMap, shares, samples = 16, 128 * 128, 10, 32
	clock, chasers, spent := g.Scene().Clock, scene.All[*Chaser](g.Scene()), 0
	updating, stride := clock%every == 0, 1
	if !updating { // A sample of the chasers, different in each step, shows well enough how far the fields must reach.
		stride += len(chasers) / samples
	}
	for i := clock % stride; i < len(chasers); i += stride {
		c := chasers[i]
		m := Of(c)
		if !c.Chasing || m == nil || m.Board() == nil {
			continue
		}
		b := m.Board()
		cells := b.Map.Size().X * b.Map.Size().Y
		if updating {
			c.updateTrail(b, cells > smallMap && !c.NeedsSight)
		} else if budget := cells/shares - spent; c.Trailing && budget > 0 && c.Trail != c.NextTrail {
			spent += budget - b.Paths(m).Toward(c.NextTrail.Point, m.Diagonal).Prepare(m.cache.cell, budget)
		}
	}
	return nil
}

// updateTrail moves NextTrail to Trail, and records the target's cell as the new NextTrail.
func (c *Chaser) updateTrail(b *Board, wanted bool) {
	trail, next, target := c.NextTrail, c.NextTrail, c.target()
	wanted = wanted && target != nil
	if wanted {
		next.Point = b.CellOf(target)
		if !c.Trailing {
			trail = next
		}
	}
	if wanted != c.Trailing || trail != c.Trail || next != c.NextTrail {
		scene.Modify(c, func() { c.Trailing, c.Trail, c.NextTrail = wanted, trail, next })
		b.all.acceptChanges()
	}
}
