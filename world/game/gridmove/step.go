package gridmove

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/path"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Pushable is a crate.
type Pushable struct {
	scene.Base

	Message string      `help:"Sent, with its entity, each time that it is pushed."`
	Pushed  scene.Event `help:"Raised with the entity that pushed it."`
}

// PushableType describes the component, for the list of components.
var PushableType = scene.Define[Pushable]("Movement", "A crate: a grid mover that steps into it pushes it straight on, if the cell beyond is free.").Needing(Type.Name)

// PilotsMover implements Pilot.
func (*Pushable) PilotsMover() {}

// Step steps, pushes or attacks a way, as the keys would, and says whether it could. Outside play it moves at once.
func (m *GridMovement) Step(press image.Point) (done bool, err error) {
	if m.Tilemap() == nil {
		return false, errNoMap
	}
	if !m.Scene().Recording() {
		return m.stepInEditor(press), nil
	}
	b := m.settle()
	if b == nil || m.Gliding || !m.fellows().taker.Allows() {
		return false, nil
	}
	return m.press(b, press)
}

func (m *GridMovement) stepInEditor(press image.Point) bool {
	b := m.Board()
	if b == nil {
		return false
	}
	way, steers := grid.Steer(b.Geometry, m.memo.cell, press, m.Diagonal)
	to := grid.Stepped(b.Geometry, m.memo.cell, way.Step)
	if !steers || b.held(to) || !b.Allows(m, m.memo.cell, way) {
		return false
	}
	m.Entity().SetPosition(b.Center(to))
	return true
}

// press takes the mover off any walk, and acts on a way with y up.
func (m *GridMovement) press(b *Board, press image.Point) (bool, error) {
	way, steers := grid.Steer(b.Geometry, m.memo.cell, press, m.Diagonal)
	if !steers {
		return false, nil
	}
	m.Stop()
	return m.try(m.Board(), way, grid.Facing(b.Geometry, press, way.Step))
}

// try steps a way, or else attacks or pushes what is there.
func (m *GridMovement) try(b *Board, way grid.Way, facing image.Point) (bool, error) {
	to := grid.Stepped(b.Geometry, m.memo.cell, way.Step)
	m.face(facing)
	b.floors.keep()
	holder, flanks, ground := b.Holder(to), way.Flanks(), b.ground(m)
	if way.Diagonal && (!ground.allows(m.memo.cell, grid.Way{Step: flanks[0]}) || !ground.allows(m.memo.cell, grid.Way{Step: flanks[1]})) {
		return false, nil
	}
	if bumper := m.fellows().bumper; bumper != nil {
		if hit, err := bumper.Bump(b.Map, to, holder); hit || err != nil {
			m.Lunge(b.Center(to))
			return true, err
		}
	}
	switch {
	case ground.blocked(to):
		return false, nil
	case holder == nil:
		m.stride(b, way, facing)
		return true, nil
	}
	if crate := scene.Get[*Pushable](holder.Entity()); crate != nil && m.Pushes && !way.Diagonal && holder.yields(b, way) {
		holder.glide(b, way, m.Speed)
		m.stride(b, way, facing)
		if err := scene.Raise(crate, "Pushed", m.Entity().AsValue()); err != nil {
			return true, err
		}
		return true, m.Scene().Send(crate.Message, crate.Entity().AsValue())
	}
	return false, scene.Raise(m, "Bumped", holder.Entity().AsValue())
}

// yields says whether a crate can be pushed a way. One that is about to come to rest can, so that pushing goes on smoothly.
func (m *GridMovement) yields(b *Board, way grid.Way) bool {
	return m.memo.seat.settled && (!m.Gliding || m.Ends < m.now()) && b.free(m, grid.Stepped(b.Geometry, m.memo.cell, way.Step))
}

func (m *GridMovement) face(way image.Point) {
	if m.Facing.Point != way {
		scene.Modify(m, func() { m.Facing = field.Cell{Point: way} })
		m.show()
	}
}

// stride is a step of the mover's own into a free cell.
func (m *GridMovement) stride(b *Board, way grid.Way, facing image.Point) {
	m.glide(b, way, m.Speed)
	if !m.Striding || m.Facing.Point != facing {
		scene.Modify(m, func() { m.Facing.Point, m.Striding = facing, true })
		m.show()
	}
	m.fellows().taker.Spend()
	b.floors.keep()
}

func (m *GridMovement) glide(b *Board, way grid.Way, speed fixed.Num) {
	to, length := grid.Stepped(b.Geometry, m.memo.cell, way.Step), fixed.One
	if way.Diagonal {
		length = fixed.MulDiv(length, fixed.Num(path.Diagonal), fixed.Num(path.Straight))
	}
	scene.Modify(m, func() {
		m.Short = b.Center(to).Sub(m.Entity().Position())
		m.begin(b.Center(to).Sub(b.Center(m.memo.cell)), length, speed, false)
		m.take(b, to)
	})
}

// begin starts a glide as soon as can be: where the last one ended, if that was within this step.
func (m *GridMovement) begin(glide fixed.Vec, cells, speed fixed.Num, lunge bool) {
	start := m.now()
	if !m.Scene().Commands.Enabled() { // A change from outside comes between steps, and not at the start of one.
		start = max(start-fixed.One, 0)
	}
	m.Began = max(start, m.Ends)
	m.Ends = m.Began + (cells * play.StepsPerSecond).Div(speed)
	m.Gliding, m.Lunging, m.Glide = true, lunge, glide
}

// Lunge turns a mover that is at rest to a point, and darts it that way and back. It takes as long as a step, and uses a turn.
func (m *GridMovement) Lunge(at fixed.Vec) {
	m.fellows().taker.Spend()
	b := m.Board()
	if b == nil || m.Gliding {
		return
	}
	way := at.Sub(m.Entity().Position())
	m.face(image.Pt(int(way.X.Sign()), int(way.Y.Sign())))
	scene.Modify(m, func() { m.begin(way.WithLength(b.Geometry.CellSize().X*3/4), fixed.One, m.Speed, true) })
	b.floors.keep()
}
