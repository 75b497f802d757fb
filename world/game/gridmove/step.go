package gridmove

import (
	"cmp"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/path"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Pushable makes its mover a crate, which other movers push along.
type Pushable struct {
	scene.Base

	Message string      `help:"A message to send each time it is pushed. It carries this entity."`
	Pushed  scene.Event `help:"Raised with the entity that pushed it."`
}

// PushableType describes the component, for the list of components.
var PushableType = scene.Define[Pushable]("Movement", "Makes a crate. A grid mover that steps into it pushes it forward, if the next cell is free.").Needing(Type.Name)

// PilotsMover implements Pilot.
func (*Pushable) PilotsMover() {}

// Step steps, pushes or attacks in a direction, as the keys would, and says whether it could. Outside play the mover
// jumps to the cell at once.
func (m *GridMovement) Step(press image.Point) (done bool, err error) {
	if m.Tilemap() == nil {
		return false, errNoMap
	}
	if !m.Scene().Recording() {
		return m.stepInEditor(press), nil
	}
	b := m.snapToCell()
	if b == nil || m.Gliding || !m.siblings().turnTaker.Allows() {
		return false, nil
	}
	return m.press(b, press)
}

func (m *GridMovement) stepInEditor(press image.Point) bool {
	b := m.Board()
	if b == nil {
		return false
	}
	way, steers := grid.Steer(b.Geometry, m.cache.cell, press, m.Diagonal)
	to := grid.Stepped(b.Geometry, m.cache.cell, way.Step)
	if !steers || b.occupied(to) || !b.Allows(m, m.cache.cell, way) {
		return false
	}
	m.Entity().SetPosition(b.Center(to))
	return true
}

// press ends any walk, and acts on a direction with y up.
func (m *GridMovement) press(b *Board, press image.Point) (bool, error) {
	way, steers := grid.Steer(b.Geometry, m.cache.cell, press, m.Diagonal)
	if !steers {
		return false, nil
	}
	m.Stop()
	return m.tryStep(m.Board(), way, grid.Facing(b.Geometry, press, way.Step))
}

// tryStep steps in a direction, or else attacks or pushes what is there. It says whether it did any of those.
func (m *GridMovement) tryStep(b *Board, way grid.Way, facing image.Point) (bool, error) {
	to := grid.Stepped(b.Geometry, m.cache.cell, way.Step)
	m.Face(facing)
	b.all.acceptChanges()
	occupant, flanks, walls := b.Occupant(to), way.Flanks(), b.wallsFor(m)
	if walls.tiles.CrossesCliff(m.cache.cell, way.Step) {
		return false, nil
	}
	if way.Diagonal && (!walls.allows(m.cache.cell, grid.Way{Step: flanks[0]}) || !walls.allows(m.cache.cell, grid.Way{Step: flanks[1]})) {
		return false, nil
	}
	if bumper := m.siblings().bumper; bumper != nil {
		if hit, err := bumper.Bump(b.Map, to, occupant); hit || err != nil {
			m.Lunge(b.Center(to))
			return true, err
		}
	}
	switch {
	case walls.blocked(to):
		return false, nil
	case occupant == nil:
		m.stepInto(b, way, facing)
		return true, nil
	}
	if crate := scene.Get[*Pushable](occupant.Entity()); crate != nil && m.Pushes && !way.Diagonal && occupant.canBePushed(b, way) {
		occupant.glide(b, way, m.Speed)
		m.stepInto(b, way, facing)
		return true, scene.Announce(crate, "Pushed", m.Entity().AsValue(), &crate.Message)
	}
	return false, scene.Raise(m, "Bumped", occupant.Entity().AsValue())
}

// canBePushed says whether a crate can be pushed in a direction. A crate whose glide ends within this step can, so that
// pushing goes on smoothly.
func (m *GridMovement) canBePushed(b *Board, way grid.Way) bool {
	return m.cache.placement.anchored && (!m.Gliding || m.Ends < m.now()) && b.Allows(m, m.cache.cell, way) &&
		!b.occupied(grid.Stepped(b.Geometry, m.cache.cell, way.Step))
}

// Ahead is the cell that a mover on a map faces. Until it has turned, that is the one below it.
func (m *GridMovement) Ahead() image.Point {
	geometry, cell := m.Tilemap().Geometry(), m.Cell()
	way, _ := grid.Steer(geometry, cell, cmp.Or(m.Facing.Point, image.Pt(0, -1)), m.Diagonal) // With no way there, it faces its own cell.
	return grid.Stepped(geometry, cell, way.Step)
}

// Face turns the mover and its sprite a way on the screen, with y up.
func (m *GridMovement) Face(way image.Point) {
	if m.Facing.Point != way {
		scene.Modify(m, func() { m.Facing = field.Cell{Point: way} })
		m.updateSprite()
	}
}

// stepInto makes the mover walk into a free cell, which uses one move of its turn.
func (m *GridMovement) stepInto(b *Board, way grid.Way, facing image.Point) {
	m.glide(b, way, m.Speed)
	if !m.Striding || m.Facing.Point != facing {
		scene.Modify(m, func() { m.Facing.Point, m.Striding = facing, true })
		m.updateSprite()
	}
	m.siblings().turnTaker.Spend()
	b.all.acceptChanges()
}

// glide occupies the next cell in a direction, and starts moving into it.
func (m *GridMovement) glide(b *Board, way grid.Way, speed fixed.Num) {
	to, length := grid.Stepped(b.Geometry, m.cache.cell, way.Step), fixed.One
	if way.Diagonal {
		length = fixed.MulDiv(length, fixed.Num(path.Diagonal), fixed.Num(path.Straight))
	}
	scene.Modify(m, func() {
		m.Short = b.Center(to).Sub(m.Entity().Position())
		m.beginGlide(b.Center(to).Sub(b.Center(m.cache.cell)), length, speed, false)
		m.occupy(b, to)
	})
}

// beginGlide starts a glide at the earliest possible time. If the last glide ended within this step, the new one starts
// at that moment.
func (m *GridMovement) beginGlide(glide fixed.Vec, cells, speed fixed.Num, lunge bool) {
	start := m.now()
	if !m.Scene().Commands.Enabled() { // A change from outside comes between two steps, and not at the start of one.
		start = max(start-fixed.One, 0)
	}
	m.Began = max(start, m.Ends)
	m.Ends = m.Began + (cells * play.StepsPerSecond).Div(speed)
	m.Gliding, m.Lunging, m.Glide = true, lunge, glide
}

// Lunge turns a mover that is at rest toward a point, and moves it a little that way and back. That takes as long as a
// step to a cell, and uses one move of its turn.
func (m *GridMovement) Lunge(at fixed.Vec) {
	m.siblings().turnTaker.Spend()
	b := m.Board()
	if b == nil || m.Gliding {
		return
	}
	way := at.Sub(m.Entity().Position())
	m.Face(image.Pt(int(way.X.Sign()), int(way.Y.Sign())))
	scene.Modify(m, func() { m.beginGlide(way.WithLength(b.Geometry.CellSize().X*3/4), fixed.One, m.Speed, true) })
	b.all.acceptChanges()
}

const (
	// pressBufferSteps is for how many steps a key press is remembered while the mover is busy.
	pressBufferSteps = 30
	// secondKeySteps is for how many steps one key waits for a second, on grids where two keys together mean another
	// direction.
	secondKeySteps = 3
)

// Pressing gives the direction that is held, with y up, and says whether a direction key went down in this step.
func Pressing(in *play.Input) (way image.Point, fresh bool) {
	return in.Way().Floor(), in.WentDown("Up") || in.WentDown("Down") || in.WentDown("Left") || in.WentDown("Right")
}

// AwaitsSecondKey says whether a single direction key, pressed some steps ago, should still wait for a second key.
func AwaitsSecondKey(g grid.Geometry, diagonal bool, press image.Point, steps int) bool {
	const plainWays = 4
	return (press.X == 0) != (press.Y == 0) && steps < secondKeySteps && len(grid.Ways(g, diagonal)) > plainWays
}

// bufferPress remembers a key press, so that a press made between two cells is not lost.
func (m *GridMovement) bufferPress(in *play.Input) {
	if way, fresh := Pressing(in); fresh || in.WentDown("Jump") {
		scene.Touch(m)
		m.Tap.Point, m.TapAt, m.Upright = way, m.Scene().Clock, in.WentDown("Up") || in.WentDown("Down")
	}
}

// followKeys acts on the player's keys, and says whether they asked for anything.
func (m *GridMovement) followKeys(b *Board, in *play.Input) (bool, error) {
	press, _ := Pressing(in)
	if m.TapAt > 0 {
		age, tap := m.Scene().Clock-m.TapAt, m.Tap.Point
		if press == tap && AwaitsSecondKey(b.Geometry, m.Diagonal, tap, age) {
			return true, nil
		}
		scene.Touch(m)
		m.Tap, m.TapAt = field.Cell{}, 0
		if age <= pressBufferSteps {
			press = tap
			if tap == (image.Point{}) {
				m.siblings().turnTaker.Spend()
			}
		}
	}
	if press == (image.Point{}) {
		return !m.siblings().turnTaker.Allows(), nil
	}
	way, steers := grid.Steer(b.Geometry, m.cache.cell, press, m.Diagonal)
	done, err := m.press(b, press)
	if press.X == 0 || press.Y == 0 || steers && !way.Diagonal {
		return true, err
	}
	// If two keys lead nowhere together, try each alone, the later one first, so that the mover slides along walls.
	apart := [2]image.Point{{X: press.X}, {Y: press.Y}}
	if m.Upright {
		apart[0], apart[1] = apart[1], apart[0]
	}
	for i := 0; i < len(apart) && !done && err == nil; i++ {
		done, err = m.Step(apart[i])
	}
	return true, err
}
