package gridmove

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Chaser walks its mover to a cell beside a target. All chasers of one target share one path search.
type Chaser struct {
	scene.Base

	Target      field.EntityID `help:"Whom it chases. With none, the first grid mover that the keys steer."`
	Range       int            `min:"0" max:"100000" step:"0.1" help:"How many cells away it notices its target. 0 is any distance."`
	NeedsSight  bool           `help:"Chases only what it can see, and then goes to where it last saw it."`
	SeesThrough field.Names    `help:"Physics layers that do not block its sight, such as water's."`
	Message     string         `help:"Sent, with its entity, each time that it comes beside its target."`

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
var ChaserType = scene.Define[Chaser]("Movement", "Finds its way round walls to a target, and stops beside it. With a Bump Attack, it then attacks.").Needing(Type.Name)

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
	f := currentBoards(s)
	if !f.playerKnown {
		f.playerKnown, f.player = true, nil
		for _, m := range scene.All[*GridMovement](s) {
			if m.playerControlled() {
				f.player = m.Entity()
				break
			}
		}
	}
	return f.player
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
	m.face(grid.OnScreen(b.Geometry, way.Step))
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
