package travel

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Carried takes its entity along when the game goes to another scene.
type Carried struct {
	scene.Base

	Moves bool `default:"true" help:"Moves the entity to the arrival point in the new scene. Turn it off for things with no place in the world, such as a score or a menu."`
}

// CarriedType describes the component, for the list of components.
var CarriedType = scene.Define[Carried]("Game", "Brings this entity, and everything inside it, along when the game goes to another scene or level.")

// GoesAlong implements logic.Traveler.
func (*Carried) GoesAlong() {}

// carriedAmong lists what goes along, among some entities and all inside them. A player's entity takes its Player
// Spawner with it, which would otherwise spawn a second.
func carriedAmong(entities []*scene.Entity) (carried []*scene.Entity) {
	isCarried := func(e *scene.Entity) bool { return e.Component(CarriedType) != nil }
	for _, e := range entities {
		if isCarried(e) || e.Component(play.PlayerSpawnerType) != nil && slices.ContainsFunc(e.Children(), isCarried) {
			carried = append(carried, e)
		} else {
			carried = append(carried, carriedAmong(e.Children())...)
		}
	}
	return carried
}

// moving lists what goes to the point of arrival, for some carried entities. For a Player Spawner that is each player's entity,
// and the spawner itself, since those who join later start there.
func moving(carried []*scene.Entity) (moved []*scene.Entity) {
	for _, e := range carried {
		switch c := scene.Get[*Carried](e); {
		case c != nil && !c.Moves:
		case e.Component(play.PlayerSpawnerType) != nil:
			moved = append(append(moved, e), e.Children()...)
		default:
			moved = append(moved, e)
		}
	}
	return moved
}

// teleport moves an entity to a point, and ends any walk that it was on.
func teleport(e *scene.Entity, at fixed.Vec) {
	e.Teleport(at)
	if mover := scene.Get[*gridmove.GridMovement](e); mover != nil {
		mover.Stop()
		scene.Modify(mover, func() { mover.Placed, mover.Gliding, mover.Short = false, false, fixed.Vec{} })
	}
}

// walkerCache holds the result of walking for one structure of the scene.
type walkerCache struct {
	structure       uint64
	carried, movers []*scene.Entity
}

// walking lists the entities that go through doors: those that a player steers or, if there are none, what is carried and moves.
func (t *session) walking() []*scene.Entity {
	if t.walkers.structure != t.scene.Structure() {
		t.walkers = walkerCache{structure: t.scene.Structure(), carried: moving(carriedAmong(t.scene.Roots()))}
		for e := range t.scene.Entities() {
			if _, moves := steered(e); moves {
				t.walkers.movers = append(t.walkers.movers, e)
			}
		}
	}
	isSteered := func(e *scene.Entity) bool {
		controlled, _ := steered(e)
		return controlled
	}
	if found := activeAmong(t.walkers.movers, isSteered); len(found) > 0 {
		return found
	}
	if found := activeAmong(t.walkers.carried, hasBody); len(found) > 0 {
		return found
	}
	return activeAmong(t.walkers.carried, func(e *scene.Entity) bool {
		return e.Component(stage.CameraType) == nil && e.Component(play.PlayerSpawnerType) == nil
	})
}

func activeAmong(entities []*scene.Entity, wanted func(*scene.Entity) bool) (found []*scene.Entity) {
	for _, e := range entities {
		if e.Active() && wanted(e) {
			found = append(found, e)
		}
	}
	return found
}

func hasBody(e *scene.Entity) bool {
	return e.Component(body.ColliderType) != nil || e.Component(body.BodyType) != nil || e.Component(gridmove.Type) != nil
}

// steered reports whether a player steers an entity at present, and whether it has a mover that a player could.
func steered(e *scene.Entity) (controlled, moves bool) {
	for _, c := range e.Components() {
		switch c := c.(type) {
		case *movers.TopDownMovement:
			return c.Controllable, true
		case *movers.PlatformerMovement:
			return c.Controllable, true
		case *gridmove.GridMovement:
			return c.Controllable && scene.Get[gridmove.Pilot](e) == nil, true
		}
	}
	return false, false
}

// replaceStandIns removes the entities that a scene has in place of carried ones, so that it can be played by itself. Those
// are the ones with the same name that would be carried too. Fields that named them then name what was carried in, which
// also takes their place unless it is given another.
func (t *session) replaceStandIns(carried, arrived []*scene.Entity) {
	replaced := map[scene.ID]*scene.Entity{}
	for _, standIn := range carriedAmong(arrived) {
		i := slices.IndexFunc(carried, func(e *scene.Entity) bool { return e.Name() == standIn.Name() })
		if i < 0 {
			continue
		}
		for _, e := range moving(carried[i : i+1]) {
			teleport(e, standIn.Position())
		}
		for inside := range standIn.Descendants() {
			if same := carried[i].Find(inside.Name()); same != nil {
				replaced[inside.ID()] = same
			}
		}
		replaced[standIn.ID()] = carried[i]
		standIn.Destroy()
	}
	if len(replaced) > 0 {
		t.redirect(func(_ *field.Field, id scene.ID) *scene.Entity { return replaced[id] })
	}
}

// borrowCamera gives a place that has no camera a parked one that follows something in play.
func (t *session) borrowCamera() error {
	s := t.scene
	if len(scene.All[*stage.Camera](s)) > 0 {
		return nil
	}
	found := findIn(s.Parked(), func(e *scene.Entity) bool {
		camera := scene.Get[*stage.Camera](e)
		return camera != nil && e.Enabled() && s.Entity(camera.Follow) != nil && s.Entity(camera.Follow).Active()
	})
	if found == nil {
		return nil
	}
	if found.Parent() == nil {
		from := t.owners()(found)
		p := &t.edit().places[from]
		p.parked = slices.DeleteFunc(slices.Clone(p.parked), func(id scene.ID) bool { return id == found.ID() })
	}
	return found.MoveTo(nil, len(s.Roots()))
}

// followMap gives the movers and cameras that came along the map that is now in play, if they name one that is not.
func (t *session) followMap() {
	if now := t.mainMap(); now != nil {
		t.redirect(func(f *field.Field, id scene.ID) *scene.Entity {
			if old := t.scene.Entity(id); (f.Name == "Map" || f.Name == "Bounds") && old.IsParked() {
				return now.Entity()
			}
			return nil
		})
	}
}

// redirect changes each field in play that names an entity for which to returns another.
func (t *session) redirect(to func(*field.Field, scene.ID) *scene.Entity) {
	for _, c := range scene.AllIncludingOff[scene.Component](t.scene) {
		for _, f := range c.Type().Fields {
			if f.Kind != field.EntityKind || f.Computed {
				continue
			}
			if target := to(f, scene.ReferenceIn(c, f)); target != nil {
				scene.SetReference(c, f, target.ID())
			}
		}
	}
}
