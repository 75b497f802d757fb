package body_test

import (
	"errors"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/body"
	wt "tilewright/world/worldtest"
)

func TestABodyMovesFallsAndRewinds(t *testing.T) {
	ed := wt.Open(t, `{"name": "Ball", "components": {"Body": {"Velocity": [2, 0], "Gravity": 6}}}`)
	ball := wt.On[*body.Body](ed, "Ball")
	wt.OK(t, errors.Join(ed.Game.Start(), ed.Game.Step(200), ed.Game.Rewind(140)))
	wt.Equal(t, ball.Velocity, fixed.V(2, -6))
	wt.Equal(t, ball.Entity().Position().X, 2*fixed.One)
	// Sixty steps fall (1 + … + 60) × 0.1 ÷ 60.
	wt.Equal(t, (ball.Entity().Position().Y-fixed.FromFloat(-3.05)).Abs() < 60, true)
}
