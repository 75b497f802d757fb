package chase

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/combat"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// System lets every chaser decide before any of them changes. The scene then stands still for all the searches, so its
// walls are read once for them all.
var System = play.System{Name: "Free chasers", Step: stepChasers}

// decision is what a chaser will do in this step.
type decision struct {
	quarry *scene.Entity
	unseen int
	stride fixed.Vec
}

func stepChasers(g *play.Game) error {
	chasers := scene.All[*FreeChaser](g.Scene())
	if len(chasers) == 0 {
		return nil
	}
	space, players := body.SpaceOf(g.Scene()), playersOf(g.Scene())
	decisions := make([]decision, len(chasers))
	for i, c := range chasers {
		decisions[i] = c.decide(space, players)
	}
	for i, c := range chasers {
		if err := c.act(decisions[i]); err != nil {
			return err
		}
	}
	return nil
}

// playersOf lists the entities that the keys steer.
func playersOf(s *scene.Scene) (players []*scene.Entity) {
	for _, mover := range scene.All[*movers.TopDownMovement](s) {
		if mover.Controllable {
			players = append(players, mover.Entity())
		}
	}
	for _, mover := range scene.All[*movers.PlatformerMovement](s) {
		if mover.Controllable {
			players = append(players, mover.Entity())
		}
	}
	if onGrid := gridmove.TargetOr(s, 0); onGrid != nil {
		players = append(players, onGrid)
	}
	return players
}

// inPlay says whether an entity, which may be nil, is on and has not died.
func inPlay(e *scene.Entity) bool {
	if e == nil || !e.Active() {
		return false
	}
	health := scene.Get[*combat.Health](e)
	return health == nil || !health.IsDead()
}

// decide chooses whom to chase and how to move. It does not change the scene.
func (c *FreeChaser) decide(space *body.Space, targets []*scene.Entity) (d decision) {
	collider := scene.Get[*body.Collider](c.Entity())
	if collider == nil || !inPlay(c.Entity()) {
		return d
	}
	if c.Target != 0 {
		targets = []*scene.Entity{c.Scene().Entity(c.Target)}
	}
	d.quarry = c.nearestNoticed(space, collider, targets)
	if last := c.Scene().Entity(c.Quarry); d.quarry == nil && inPlay(last) && fixed.FromInt(c.Unseen) < c.Memory*play.StepsPerSecond {
		d.quarry, d.unseen = last, c.Unseen+1
	}
	switch {
	case d.quarry != nil:
		goal := body.CenterOf(d.quarry)
		if d.unseen > 0 || goal.Sub(collider.Center()).Length() > c.StopsAt {
			d.stride = c.strideToward(space, collider, goal, d.quarry)
		}
	case c.Returns && c.HasHome:
		d.stride = c.strideToward(space, collider, c.Home, nil)
	}
	return d
}

// nearestNoticed is the nearest of some targets that is in range and in sight, or nil. Other bodies do not hide one.
func (c *FreeChaser) nearestNoticed(space *body.Space, collider *body.Collider, targets []*scene.Entity) (nearest *scene.Entity) {
	from, least := collider.Center(), fixed.Num(0)
	sight := body.Query{Filter: tilemap.Filter{Ignore: c.SeesThrough}, Except: c.Entity(), StaticOnly: true}
	for _, target := range targets {
		if target == c.Entity() || !inPlay(target) {
			continue
		}
		at := body.CenterOf(target)
		distance := at.Sub(from).Length()
		if c.Range > 0 && distance > c.Range || nearest != nil && distance >= least {
			continue
		}
		if c.NeedsSight {
			if hit, hits := space.Ray(from, at, sight); hits && !hit.Entity.Within(target) {
				continue
			}
		}
		nearest, least = target, distance
	}
	return nearest
}

// act stores a decision, and tells others when a chase begins or ends.
func (c *FreeChaser) act(d decision) error {
	var quarry field.EntityID
	if d.quarry != nil {
		quarry = d.quarry.ID()
	}
	if !c.Entity().Alive() || quarry == c.Quarry && d.unseen == c.Unseen && d.stride == c.Stride {
		return nil
	}
	wasChasing := c.IsChasing()
	scene.Touch(c)
	c.Quarry, c.Unseen, c.Stride = quarry, d.unseen, d.stride
	if d.stride != (fixed.Vec{}) {
		c.LastWent = mainWay(d.stride)
	}
	switch {
	case c.IsChasing() && !wasChasing:
		if !c.HasHome {
			c.Home, c.HasHome = body.CenterOf(c.Entity()), true
		}
		return scene.Announce(c, "Noticed", d.quarry.AsValue(), &c.Message)
	case wasChasing && !c.IsChasing():
		return scene.Raise(c, "GaveUp", field.Value{})
	}
	return nil
}

// mainWay is the nearest of the four ways to a direction. A sprite would otherwise face up for the slightest climb.
func mainWay(way fixed.Vec) fixed.Vec {
	if way.X.Abs() >= way.Y.Abs() {
		return fixed.Vec{X: way.X.Sign() * fixed.One}
	}
	return fixed.Vec{Y: way.Y.Sign() * fixed.One}
}
