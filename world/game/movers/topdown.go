package movers

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// TopDownMovement walks in any direction over a map that is seen from above.
type TopDownMovement struct {
	scene.Base

	Speed        fixed.Num `default:"4" min:"0" max:"1000" step:"0.1" help:"How fast it walks, in tiles a second."`
	Acceleration fixed.Num `min:"0" max:"10000" step:"1" help:"How quickly it speeds up and slows down, in tiles per second squared. 0 means instantly."`
	FourWay      bool      `help:"Allows only four directions. It walks in the direction that was pressed last, never diagonally between two."`
	Isometric    bool      `help:"For isometric maps. It moves more slowly up and down the screen, and Four Way follows the map's diagonal grid."`
	Controllable bool      `default:"true" help:"Follows the Left, Right, Up and Down actions."`

	Walking  bool           `is:"unsaved,readonly,hidden" help:"Whether a way is pressed."`
	Riding   field.EntityID `is:"unsaved,readonly,hidden" help:"The vehicle that it is in."`
	Facing   fixed.Vec      `is:"unsaved,readonly,hidden" default:"0, -1" help:"The way last pressed, each part -1, 0 or 1."`
	Led      bool           `is:"unsaved,readonly,hidden" help:"Whether a Sequence walked it in the last step."`
	Alighted int            `is:"unsaved,readonly,hidden" help:"The step in which it last left a vehicle."`
}

// TopDownMovementType describes the component, for the list of components.
var TopDownMovementType = scene.Define[TopDownMovement]("Movement", "Lets the player walk in any direction on a map seen from above, sliding along walls.").Needing("Collider", "Body")

// MapUnder is the first map that a point is on, or nil.
func MapUnder(s *scene.Scene, point fixed.Vec) *tilemap.Tilemap {
	for _, m := range scene.All[*tilemap.Tilemap](s) {
		if !m.IsLayer() && onMap(m, point) {
			return m
		}
	}
	return nil
}

func onMap(m *tilemap.Tilemap, point fixed.Vec) bool {
	return m.CellAt(point).In(image.Rectangle{Max: m.Size()})
}

// slant is grid.Slant of the scene's first isometric map, or 0 if it has none.
func slant(s *scene.Scene) fixed.Num {
	for _, m := range scene.All[*tilemap.Tilemap](s) {
		if slant := grid.Slant(m.Geometry()); slant != 0 {
			return slant
		}
	}
	return 0
}

// Problems implements scene.ProblemChecker.
func (t *TopDownMovement) Problems() []scene.Problem { return SecondDriverProblems(t) }

// Hints implements scene.HintProvider.
func (t *TopDownMovement) Hints() []scene.Problem {
	if m := MapUnder(t.Scene(), t.Entity().Position()); m != nil && !t.Isometric && grid.Slant(m.Geometry()) != 0 {
		return []scene.Problem{{Field: "Isometric", Cause: m.Entity().Name() + " is isometric; turn this on to walk along its grid"}}
	}
	return nil
}

// readKeys reads the keys, and gives the velocity that they ask for at a speed.
func (t *TopDownMovement) readKeys(in *play.Input, speed fixed.Num) fixed.Vec {
	way := in.Way()
	setState(t, &t.Walking, t.Controllable && way != fixed.Vec{})
	if !t.Walking {
		return fixed.Vec{}
	}
	if t.FourWay && way.X != 0 && way.Y != 0 {
		if in.WentDown("Left") || in.WentDown("Right") || t.Facing.X != 0 && !in.WentDown("Up") && !in.WentDown("Down") {
			way.Y = 0
		} else {
			way.X = 0
		}
	}
	setState(t, &t.Facing, way)
	velocity := t.ScreenFacing().WithLength(speed)
	if t.Isometric {
		if slant := slant(t.Scene()); slant != 0 {
			velocity.Y = velocity.Y.Mul(slant)
		} else {
			velocity.Y /= 2
		}
	}
	return velocity
}

// ScreenFacing is the direction that the walker faces on the screen.
func (t *TopDownMovement) ScreenFacing() fixed.Vec {
	if t.FourWay && t.Isometric {
		return fixed.Vec{X: t.Facing.X + t.Facing.Y, Y: t.Facing.Y - t.Facing.X}
	}
	return t.Facing
}

// Update implements play.Updater. A rider whose vehicle has been destroyed or disabled gets off.
func (t *TopDownMovement) Update(*play.Game) error {
	if t.Riding == 0 {
		return nil
	}
	if e := t.Scene().Entity(t.Riding); scene.Get[*Vehicle](e) == nil || !e.Active() {
		t.ride(0)
	}
	return nil
}

// ride puts the walker in a vehicle, which hides it and turns off its collider. A vehicle of 0 puts it back on foot.
func (t *TopDownMovement) ride(vehicle field.EntityID) {
	collider := scene.Get[*body.Collider](t.Entity())
	scene.Modify(t, func() { t.Riding, t.Alighted = vehicle, t.Scene().Clock })
	_ = t.Scene().Commands.Transiently(func() error {
		scene.Modify(collider, func() { collider.On = vehicle == 0 })
		t.Entity().SetHidden(vehicle != 0)
		return nil
	})
}

// Steer implements body.Driver.
func (t *TopDownMovement) Steer(g *play.Game, b *body.Body, space *body.Space) motion.Control {
	var velocity fixed.Vec
	if wasWalking := t.Walking; t.Riding == 0 {
		wanted := t.readKeys(g.InputOf(t.Entity()), t.Speed)
		velocity = approach(b.Velocity, wanted, t.Acceleration)
		if wasWalking && (wanted.X == 0) != (wanted.Y == 0) && b.Velocity.Dot(wanted) == 0 {
			velocity = t.slipPastCorner(space, velocity, wanted)
		}
	}
	b.Drive(velocity)
	return motion.Control{Weightless: true}
}

// slipPastCorner moves the walker sideways round a corner that a straight walk only just clips, so that bridges and
// doors are easy to enter.
func (t *TopDownMovement) slipPastCorner(space *body.Space, velocity, wanted fixed.Vec) fixed.Vec {
	collider := scene.Get[*body.Collider](t.Entity())
	ahead, across := collider.Center().Add(wanted.WithLength(probeDistance)), fixed.Vec{X: wanted.Y.Abs().Sign(), Y: wanted.X.Abs().Sign()}
	if !space.Blocked(collider, ahead) {
		return velocity
	}
	if side, gap := clearance(space, collider, ahead, collider.Bounds().Size().Dot(across)/2, across, across.Neg()); gap > 0 {
		return wanted.Add(side.Part(min(gap*play.StepsPerSecond, wanted.Longest()), 1))
	}
	return velocity
}

// Arrive implements body.Driver.
func (t *TopDownMovement) Arrive(*body.Body) {
	Face(t.Entity(), t.ScreenFacing(), PoseOf(t.Walking || t.Led))
	setState(t, &t.Led, false)
}
