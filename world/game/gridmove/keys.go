package gridmove

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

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
