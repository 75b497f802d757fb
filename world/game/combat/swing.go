package combat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// IsSwinging says whether a swing is under way.
func (a *Attack) IsSwinging() bool { return a.SwingLeft > 0 }

// striking says whether a swing is past its wind-up, and so can hit.
func (a *Attack) striking() bool {
	return a.IsSwinging() && a.SwingLeft <= movers.SecondsToSteps(a.SwingTime) && a.able()
}

// wielder is the entity whose mover carries the attack, which may be on a child of that entity.
func (a *Attack) wielder() *scene.Entity {
	if b := scene.Above[*body.Body](a.Entity()); b != nil {
		return b.Entity()
	}
	if m := scene.Above[*gridmove.GridMovement](a.Entity()); m != nil {
		return m.Entity()
	}
	return a.Entity()
}

// facingOf is the way on the screen that an entity's mover faces or goes. It is zero for one that has stopped and does not
// remember a way.
func facingOf(e *scene.Entity) fixed.Vec {
	for _, c := range e.Components() {
		switch mover := c.(type) {
		case *movers.TopDownMovement:
			return mover.ScreenFacing()
		case *movers.PlatformerMovement:
			return fixed.Vec{X: fixed.FromInt(mover.Heading)}
		case *gridmove.GridMovement:
			return fixed.FromPoint(mover.Facing.Point)
		}
	}
	if b := scene.Get[*body.Body](e); b != nil && b.Knocked == 0 {
		return b.Velocity
	}
	return fixed.Vec{}
}

// turn follows the way that the wielder faces. A swing keeps the way that it began with.
func (a *Attack) turn() {
	if way := facingOf(a.wielder()).WithLength(fixed.One); way != (fixed.Vec{}) && way != a.Facing && !a.IsSwinging() {
		scene.Modify(a, func() { a.Facing = way })
	}
}

// Swing starts a swing, and says whether it could.
func (a *Attack) Swing() (bool, error) {
	if !a.Scene().Recording() {
		return false, errors.New("an attack swings only during play; call Game.Start() first")
	}
	if a.Cooldown > 0 || !a.able() {
		return false, nil
	}
	a.turn()
	return true, a.begin(a.Facing)
}

// begin starts a swing in a direction.
func (a *Attack) begin(way fixed.Vec) error {
	steps := movers.SecondsToSteps(a.WindUp) + movers.SecondsToSteps(a.SwingTime)
	scene.Touch(a)
	a.Facing, a.SwingLeft, a.Cooldown, a.Struck = way, steps, max(movers.SecondsToSteps(a.Interval), steps), nil
	movers.PlayOnce(a.wielder(), a.Facing, "Attack")
	return scene.Announce(a, "Swung", a.Entity().AsValue(), &a.SwingMessage)
}

// readAction swings if the Action has been pressed.
func (a *Attack) readAction(g *play.Game) error {
	a.turn()
	pressed, err := g.InputOf(a.Entity()).Pressed(strings.TrimSpace(a.Action))
	if err != nil {
		return fmt.Errorf("%s: Attack: Action: %w", a.Entity().Name(), err)
	}
	if pressed && !ignoresKeys(a.wielder()) {
		_, err = a.Swing()
	}
	return err
}

// ignoresKeys says whether an entity has a mover whose Controllable is off.
func ignoresKeys(e *scene.Entity) bool {
	return slices.ContainsFunc(e.Components(), func(c scene.Component) bool {
		switch mover := c.(type) {
		case *movers.TopDownMovement:
			return !mover.Controllable
		case *movers.PlatformerMovement:
			return !mover.Controllable
		case *gridmove.GridMovement:
			return !mover.Controllable
		}
		return false
	})
}

// swingAtNearest swings at the nearest victim that a swing would hit, whichever way that is.
func (a *Attack) swingAtNearest() error {
	if a.Cooldown > 0 || !a.able() {
		return nil
	}
	from, furthest := body.CenterOf(a.Entity()), a.Reach+a.Width
	wayTo := func(h *Health) fixed.Vec { return body.CenterOf(h.Entity()).Sub(from) }
	near := a.victimsIn(shape.Rectangle(fixed.Vec{X: 2 * furthest, Y: 2 * furthest}))
	slices.SortStableFunc(near, func(x, y *Health) int { return cmp.Compare(wayTo(x).Length(), wayTo(y).Length()) })
	for _, victim := range near {
		way := cmp.Or(wayTo(victim).WithLength(fixed.One), a.Facing)
		if slices.Contains(a.victimsIn(shape.Polygon(a.area(way)...)), victim) {
			return a.begin(way)
		}
	}
	return nil
}

// area is the corners of what a swing in a direction covers, measured from the attacker's middle.
func (a *Attack) area(way fixed.Vec) []fixed.Vec {
	ahead, aside := way.WithLength(a.Reach), fixed.Vec{X: -way.Y, Y: way.X}.WithLength(a.Width/2)
	return []fixed.Vec{aside, aside.Add(ahead), ahead.Sub(aside), aside.Neg()}
}

// victimsIn lists those who can be hurt now in an area round the attacker's middle, and are not behind a map's walls.
func (a *Attack) victimsIn(area *shape.Convex) []*Health {
	from, space := body.CenterOf(a.Entity()), body.SpaceOf(a.Scene())
	found := space.Overlap(area, from, a.query())
	for _, h := range scene.All[*Health](a.Scene()) {
		e := h.Entity()
		if at := e.Position().Sub(from); area.Box.Contains(at) && area.Contains(at) && len(a.Layers) == 0 && scene.Get[*body.Collider](e) == nil {
			found = append(found, e)
		}
	}
	walls := body.Query{WallsOnly: true}
	if collider := scene.Get[*body.Collider](a.wielder()); collider != nil {
		walls.Filter = collider.Filter()
	}
	return slices.DeleteFunc(a.victims(found), func(victim *Health) bool {
		_, walled := space.Ray(from, body.CenterOf(victim.Entity()), walls)
		return walled || victim.inGrace()
	})
}

// strike hurts those whom the swing reaches for the first time.
func (a *Attack) strike() error {
	for _, victim := range a.victimsIn(shape.Polygon(a.area(a.Facing)...)) {
		id := victim.Entity().ID()
		if slices.Contains(a.Struck, id) || !a.Entity().Alive() {
			continue
		}
		scene.Modify(a, func() { a.Struck = append(slices.Clip(a.Struck), id) })
		if err := a.hit(victim, a.Facing); err != nil {
			return err
		}
	}
	return nil
}

// Guides implements stage.Guider. It outlines what a swing covers.
func (a *Attack) Guides() []stage.Outline {
	if a.byTouch() {
		return nil
	}
	return []stage.Outline{stage.Outline{Corners: a.area(a.Facing)}.Moved(body.CenterOf(a.Entity()))}
}
