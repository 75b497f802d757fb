package gridmove

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/physics/path"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Chaser walks its mover to a cell beside a target. All chasers of one target share one path search.
type Chaser struct {
	scene.Base

	Target      field.EntityID `help:"The entity to chase. If this is empty, it chases the first grid mover that a player controls."`
	Range       int            `min:"0" max:"100000" step:"0.1" help:"How many cells away it notices its target. 0 is any distance."`
	NeedsSight  bool           `help:"Chases the target only while it can see it. After losing sight, it goes to where it last saw the target."`
	SeesThrough field.Names    `help:"Physics layers that do not block its sight, such as water's."`
	Message     string         `help:"A message to send each time it arrives next to its target. It carries this entity."`

	Noticed scene.Event `help:"Raised with its target when it begins to chase."`
	Caught  scene.Event `help:"Raised with its target each time that it comes beside it."`

	Chasing  bool       `is:"unsaved,readonly,hidden" help:"Whether it is after its target."`
	Beside   bool       `is:"unsaved,readonly,hidden" help:"Whether it is beside its target."`
	LastSeen field.Cell `is:"unsaved,readonly,hidden" help:"Where its target was when it last noticed it."`
	Detour   string     `is:"unsaved,readonly,hidden" help:"The steps left of a way round other movers, a digit to each."`

	Trailing  bool       `is:"unsaved,readonly,hidden" help:"Whether Trail and NextTrail are set."`
	Trail     field.Cell `is:"unsaved,readonly,hidden" help:"Where its target was a moment ago, which it heads for from far off."`
	NextTrail field.Cell `is:"unsaved,readonly,hidden" help:"The cell that will be its Trail next."`
}

// ChaserType describes the component, for the list of components.
var ChaserType = scene.Define[Chaser]("Movement", "Chases a target from cell to cell, around walls, and stops next to it. Add a Bump Attack to make it attack.").Needing(Type.Name)

// PilotsMover implements Pilot.
func (*Chaser) PilotsMover() {}

// TargetOr gives the entity that a field names or, if the field is empty, the first mover that the player controls. It
// gives nil if that entity is disabled or destroyed.
func TargetOr(s *scene.Scene, named field.EntityID) *scene.Entity {
	if named != 0 {
		if e := s.Entity(named); e != nil && e.Active() {
			return e
		}
		return nil
	}
	set := currentBoards(s)
	if !set.playerKnown {
		set.playerKnown, set.player = true, nil
		for _, m := range scene.All[*GridMovement](s) {
			if m.PlayerControlled() {
				set.player = m.Entity()
				break
			}
		}
	}
	return set.player
}

func (c *Chaser) target() *scene.Entity {
	if e := TargetOr(c.Scene(), c.Target); e != c.Entity() {
		return e
	}
	return nil
}

// drive looks for the target, and then steps toward it or attacks it. It says whether the chaser is chasing.
func (c *Chaser) drive(m *GridMovement, b *Board) (bool, error) {
	if !m.dueToThink() {
		return c.Chasing, nil
	}
	target, was := c.target(), *c
	noticed := target != nil && c.notices(m, b, target)
	if noticed {
		c.setState(b, true, b.CellOf(target), c.Beside)
	}
	if !noticed && (target == nil || !c.NeedsSight || c.LastSeen.Point == m.cache.cell) {
		c.setState(b, false, c.LastSeen.Point, false)
	}
	if !c.Chasing {
		return false, nil
	}
	m.Stop()
	b = m.Board()
	way, touches := m.wayOf(b, grid.Step(b.Geometry, m.cache.cell, c.LastSeen.Point))
	touches = touches && !b.wallsFor(m).tiles.CrossesCliff(m.cache.cell, way.Step)
	beside := noticed && (c.LastSeen.Point == m.cache.cell || touches && (!way.Diagonal || b.Allows(m, m.cache.cell, way)))
	c.setState(b, true, c.LastSeen.Point, beside)
	var err error
	if beside && touches {
		err = m.attack(b, way)
	} else if !beside {
		advanced := c.advance(m, b, noticed)
		if !advanced && !noticed {
			c.setState(b, false, c.LastSeen.Point, false)
		}
	}
	if err == nil && !was.Chasing {
		err = scene.Raise(c, "Noticed", target.AsValue())
	}
	if err == nil && beside && !was.Beside {
		err = scene.Announce(c, "Caught", target.AsValue(), &c.Message)
	}
	return true, err
}

// setState stores the state of the chase, and touches the component only if that state changes.
func (c *Chaser) setState(b *Board, chasing bool, seen image.Point, beside bool) {
	if c.Chasing != chasing || c.LastSeen.Point != seen || c.Beside != beside {
		scene.Touch(c)
		c.Chasing, c.LastSeen.Point, c.Beside = chasing, seen, beside
		if beside || !chasing {
			c.Detour, c.Trailing = "", c.Trailing && chasing
		}
		b.all.acceptChanges()
	}
}

func (c *Chaser) notices(m *GridMovement, b *Board, target *scene.Entity) bool {
	return (c.Range == 0 || grid.InRadius(b.Geometry, m.cache.cell, b.CellOf(target), c.Range)) &&
		(!c.NeedsSight || Sees(c.Entity(), target, tilemap.Filter{Ignore: c.SeesThrough}))
}

// attack turns the mover to a neighbouring cell, and lets its Bumper act on that cell.
func (m *GridMovement) attack(b *Board, way grid.Way) error {
	to := grid.Stepped(b.Geometry, m.cache.cell, way.Step)
	m.Face(grid.OnScreen(b.Geometry, way.Step))
	b.all.acceptChanges()
	if bumper := m.siblings().bumper; bumper != nil {
		hit, err := bumper.Bump(b.Map, to, b.Occupant(to))
		if hit {
			m.Lunge(b.Center(to))
		}
		return err
	}
	return nil
}

// ShiftCells implements tilemap.CellShifter.
func (c *Chaser) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if m := Of(c); c.Chasing && m != nil && m.Tilemap() == grown.Map() {
		scene.Modify(c, func() {
			c.LastSeen.Point, c.Trail.Point, c.NextTrail.Point = c.LastSeen.Add(by), c.Trail.Add(by), c.NextTrail.Add(by)
		})
	}
}

// HidesField implements scene.FieldHider.
func (c *Chaser) HidesField(f *field.Field) bool { return f.Name == "SeesThrough" && !c.NeedsSight }

// Problems implements scene.ProblemChecker.
func (c *Chaser) Problems() []scene.Problem {
	return tilemap.LayerFieldProblems(c.Scene(), "SeesThrough", c.SeesThrough...)
}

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
