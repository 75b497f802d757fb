package movers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Vehicle can be boarded by an entity with TopDownMovement, and goes where a walker cannot.
type Vehicle struct {
	scene.Base

	Speed   fixed.Num `default:"5" min:"0" max:"1000" step:"0.1" help:"How fast it goes, in tiles a second."`
	Flies   bool      `help:"Lets it fly over everything, like an airship. It can land only on open ground."`
	Tiles   tile.List `help:"The only tiles that it can travel on, such as water for a boat. If this is empty, it goes anywhere that walls do not block."`
	Action  string    `default:"Use" help:"The input action for getting on and off."`
	Reach   fixed.Num `default:"1.5" min:"0" max:"10000" step:"0.1" help:"How near someone must be to board."`
	Message string    `help:"A message to send when someone gets on or off. It carries the vehicle's entity."`

	Rider field.EntityID `is:"unsaved,readonly,hidden" help:"Who is aboard."`

	Boarded scene.Event `help:"Raised with whoever boarded."`
	Left    scene.Event `help:"Raised with whoever left."`
}

// VehicleType describes the component, for the list of components.
var VehicleType = scene.Define[Vehicle]("Movement", "A boat, airship or mount for an entity with Top-down Movement to board and leave.",
	field.Method("Board(rider)", "Takes an entity with Top-down Movement aboard, however far away, and returns whether there was room."),
	field.Method("Leave()", "Puts the rider on open ground beside it, and returns whether there was any."),
).Needing("Collider", "Body")

// HidesField implements scene.FieldHider.
func (v *Vehicle) HidesField(f *field.Field) bool { return f.Name == "Tiles" && v.Flies }

// Problems implements scene.ProblemChecker.
func (v *Vehicle) Problems() []scene.Problem {
	return append(SecondDriverProblems(v), play.ActionProblems(v.Scene(), "Action", v.Action)...)
}

// Aloft implements body.Flier.
func (v *Vehicle) Aloft() bool { return v.Flies && v.rider() != nil }

func (v *Vehicle) rider() *TopDownMovement {
	if rider := scene.Get[*TopDownMovement](v.Scene().Entity(v.Rider)); rider != nil && rider.Riding == v.Entity().ID() {
		return rider
	}
	return nil
}

// Update implements play.Updater.
func (v *Vehicle) Update(g *play.Game) error {
	if v.Action == "" {
		return nil
	}
	pressed, err := g.PressedFor(v.Entity(), strings.TrimSpace(v.Action))
	if err != nil {
		return fmt.Errorf("%s: Vehicle: Action: %w", v.Entity().Name(), err)
	}
	if !pressed {
		return nil
	}
	asks := func(walker *TopDownMovement) bool {
		in := g.InputOf(walker.Entity())
		pressed, _ := in.Pressed(strings.TrimSpace(v.Action)) // The action's name was checked above.
		return pressed && walker.Controllable && in.MayControl(v.Entity())
	}
	if rider := v.rider(); rider != nil {
		if asks(rider) {
			_, err = v.Leave()
		}
		return err
	}
	for _, walker := range scene.All[*TopDownMovement](v.Scene()) {
		if asks(walker) && walker.Riding == 0 && walker.Alighted != v.Scene().Clock && nearestVehicle(walker.Entity()) == v {
			_, err = v.Board(walker.Entity())
			break
		}
	}
	return err
}

// nearestVehicle is the empty vehicle that an entity would board, or nil.
func nearestVehicle(e *scene.Entity) (nearest *Vehicle) {
	var least fixed.Num
	for _, v := range scene.All[*Vehicle](e.Scene()) {
		if gap := v.Entity().Position().Sub(e.Position()).Length(); gap <= v.Reach && v.rider() == nil && (nearest == nil || gap < least) {
			nearest, least = v, gap
		}
	}
	return nearest
}

// Board takes an entity aboard. It returns false if the vehicle has a rider or the entity is already riding.
func (v *Vehicle) Board(e *scene.Entity) (bool, error) {
	walker := scene.Get[*TopDownMovement](e)
	if walker == nil || !v.Scene().Recording() {
		return false, fmt.Errorf("only an entity with Top-down Movement can board %s, and only during play", v.Entity().Name())
	}
	if v.rider() != nil || walker.Riding != 0 {
		return false, nil
	}
	scene.Modify(v, func() { v.Rider = e.ID() })
	walker.ride(v.Entity().ID())
	return true, scene.Announce(v, "Boarded", e.AsValue(), &v.Message)
}

// Leave puts the rider down. It returns false if there is no rider, or no free cell to put the rider on.
func (v *Vehicle) Leave() (bool, error) {
	rider := v.rider()
	if rider == nil {
		return false, nil
	}
	collider := scene.Get[*body.Collider](rider.Entity())
	place, found := v.landingPlace(collider, rider.ScreenFacing())
	if !found {
		return false, nil
	}
	scene.Modify(v, func() { v.Rider = 0 })
	rider.ride(0)
	_ = v.Scene().Commands.Transiently(func() error { rider.Entity().SetPosition(place.Sub(collider.Offset)); return nil })
	return true, scene.Announce(v, "Left", rider.Entity().AsValue(), &v.Message)
}

// landingPlace finds the middle of a free cell next to the vehicle's cell. It prefers the cell that the rider faces.
func (v *Vehicle) landingPlace(rider *body.Collider, facing fixed.Vec) (fixed.Vec, bool) {
	at := scene.Get[*body.Collider](v.Entity()).Center()
	m := MapUnder(v.Scene(), at)
	if m == nil {
		return at, true
	}
	if v.Flies && (!m.IsCellWalkable(m.CellAt(at)) || !m.IsWalkable(at)) {
		return at, false
	}
	var places []fixed.Vec
	for _, cell := range m.Neighbors(m.CellAt(at)) {
		afloat := v.floats() && !tilemap.ShoresOf(m, v.Tiles).At(cell).Whole
		if place := m.CellCenter(cell); !afloat && m.IsCellWalkable(cell) && !body.SpaceOf(v.Scene()).Blocked(rider, place) {
			places = append(places, place)
		}
	}
	if len(places) == 0 {
		return at, false
	}
	return slices.MaxFunc(places, func(a, b fixed.Vec) int { return cmp.Compare(a.Sub(at).Dot(facing), b.Sub(at).Dot(facing)) }), true
}

// floats says whether the vehicle keeps to its Tiles, as a boat does.
func (v *Vehicle) floats() bool { return len(v.Tiles) > 0 && !v.Flies }

// Steer implements body.Driver. A vehicle that is on a map cannot leave that map.
func (v *Vehicle) Steer(g *play.Game, b *body.Body, _ *body.Space) motion.Control {
	var velocity fixed.Vec
	if rider := v.rider(); rider != nil {
		velocity = rider.readKeys(g.InputOf(rider.Entity()), v.Speed)
	}
	control, at := motion.Control{Weightless: true, Flies: v.Flies}, scene.Get[*body.Collider](v.Entity()).Center()
	if m := MapUnder(v.Scene(), at); m != nil {
		for _, allowed := range [...]fixed.Vec{velocity, {X: velocity.X}, {Y: velocity.Y}, {}} {
			velocity = allowed
			if onMap(m, at.Add(allowed.Part(1, play.StepsPerSecond))) {
				break
			}
		}
		if v.floats() {
			control.OnlyWalls = body.MotionWalls(tilemap.ShoresOf(m, v.Tiles))
		}
	}
	b.Drive(velocity)
	return control
}

// Arrive implements body.Driver. It moves the rider too, so that a camera which follows the rider keeps up.
func (v *Vehicle) Arrive(*body.Body) {
	if rider := v.rider(); rider != nil {
		rider.Entity().SetPosition(v.Entity().Position())
		Face(v.Entity(), rider.ScreenFacing(), PoseOf(rider.Walking || v.Flies))
	} else {
		Face(v.Entity(), fixed.Vec{}, Idle)
	}
}

// TileMap implements tilemap.TileUser: Tiles are those of the map that the vehicle is over.
func (v *Vehicle) TileMap() *tilemap.Tilemap { return MapUnder(v.Scene(), v.Entity().Position()) }
