// Package gridmove holds the components that move from cell to cell of a map.
//
// GridMovement, called the mover here, steps by the player's keys or along a path. Chaser, GridPatrol and
// SelectionControls steer movers, Pushable makes one a crate, and TurnTaker makes them take turns. A Board records
// which mover occupies each cell of a map, and which cells are walls.
package gridmove

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/movers"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// GridMovement keeps its entity on the middles of a map's cells. It occupies one cell at a time; during a glide that is
// the cell ahead. The cell follows from the entity's position, so moving the entity moves the mover.
type GridMovement struct {
	scene.Base

	Map            field.EntityID `help:"The tilemap that it walks on. If this is empty, it uses the tilemap that it is inside, or else the first one in the scene."`
	Speed          fixed.Num      `default:"4" min:"0.01" max:"60" step:"0.05" help:"How fast it moves, in cells per second."`
	Diagonal       bool           `help:"Allows diagonal steps, but never past the corner of a wall. This has no effect on hex maps."`
	BlockingLayers field.Names    `help:"The physics layers whose tiles, colliders and belts block it. If this is empty, all layers block it."`
	Pushes         bool           `default:"true" help:"Pushes the crates that it steps into."`

	Controllable bool `group:"Player" default:"true" help:"Lets the player move it with the Left, Right, Up and Down actions. Jump skips a turn."`
	Selectable   bool `group:"Player" default:"true" help:"Lets the player select it and send it somewhere, using Selection Controls."`

	Stepped scene.Event `help:"Raised with each cell that it gets to."`
	Arrived scene.Event `help:"Raised with its cell when a walk ends at its goal, or beside it if another stands there."`
	GaveUp  scene.Event `help:"Raised with the goal when walls shut off a walk."`
	Bumped  scene.Event `help:"Raised with the entity of a mover that it steps into and cannot push."`

	Anchor      fixed.Vec  `is:"unsaved,readonly,hidden" help:"The middle of its cell in the world, when it took it."`
	LocalAnchor fixed.Vec  `is:"unsaved,readonly,hidden" help:"The same, from its parent."`
	Placed      bool       `is:"unsaved,readonly,hidden" help:"Whether it has taken a cell."`
	Gliding     bool       `is:"unsaved,readonly,hidden" help:"Whether it is on its way into its cell, or lunging from it."`
	Lunging     bool       `is:"unsaved,readonly,hidden" help:"Whether the glide goes out and comes back."`
	Striding    bool       `is:"unsaved,readonly,hidden" help:"Whether its sprite shows it walking."`
	Glide       fixed.Vec  `is:"unsaved,readonly,hidden" help:"The whole of the glide."`
	Short       fixed.Vec  `is:"unsaved,readonly,hidden" help:"How far short of its cell's middle it is."`
	Began       fixed.Num  `is:"unsaved,readonly,hidden" help:"When the glide began, in steps."`
	Ends        fixed.Num  `is:"unsaved,readonly,hidden" help:"When the glide ends, in steps."`
	Facing      field.Cell `is:"unsaved,readonly,hidden" help:"The way on screen that it last stepped or tried to."`

	Walking bool       `is:"unsaved,readonly,hidden" help:"Whether it is walking to a goal."`
	Goal    field.Cell `is:"unsaved,readonly,hidden" help:"The cell that it is walking to."`
	Route   string     `is:"unsaved,readonly,hidden" help:"The steps left, a digit to each."`
	Walls   int        `is:"unsaved,readonly,hidden" help:"A digest of the walls that the route goes round."`

	Tap     field.Cell `is:"unsaved,readonly,hidden" help:"A press that it has yet to act on."`
	TapAt   int        `is:"unsaved,readonly,hidden" help:"The step of that press."`
	Upright bool       `is:"unsaved,readonly,hidden" help:"Whether Up or Down was pressed after Left or Right."`

	// cache is behind a pointer so that snapshots of the component leave it alone.
	cache *moverCache
}

// moverCache is what currentBoards last worked out about a mover. Its board is nil if the mover has no map.
type moverCache struct {
	board     *Board
	placement placement
	cell      image.Point
	// seenAt is the scene's structure version when the mover was last found enabled.
	seenAt   uint64
	centered bool
	siblingComponents
}

// siblingComponents caches the other components on the mover's entity, as of a structure version.
type siblingComponents struct {
	structure uint64
	hasPilot  bool
	chaser    *Chaser
	patrol    *GridPatrol
	turnTaker *TurnTaker
	bumper    Bumper
	collider  *body.Collider
}

// Pilot is a component that steers the mover on its entity, so that the keys and Selection Controls do not.
type Pilot interface{ PilotsMover() }

// Bumper is a component that may act on a cell, by attacking it for example, when its mover would step there.
type Bumper interface {
	// Bump is given the mover that occupies the cell, or nil, and says whether it acted.
	Bump(on *tilemap.Tilemap, cell image.Point, occupant *GridMovement) (bool, error)
}

// Type is the component's entry in the registry.
var Type = scene.Define[GridMovement]("Movement", "Moves from cell to cell on a map, by player input or along a path. Two movers never share a cell.",
	field.Method("Cell", "The cell that it stands on or is stepping into."),
	field.Method("Step(way)", "Steps, pushes or attacks in a direction, as if the player had pressed it. The y axis points up. Returns whether it could."),
	field.Method("WalkTo(cell)", "Walks to a cell by a shortest path, and says whether there is one."),
	field.Method("Stop()", "Ends its walk."),
	field.Method("IsMoving", "Whether it is between cells or walking to a goal."),
	field.Method("Path", "The cells that it means to walk, its own first."),
	field.Method("CanEnter(cell)", "Whether a cell is free of its walls and of other movers."),
)

// Of is the mover on a component's entity, or nil.
func Of(c scene.Component) *GridMovement { return scene.Get[*GridMovement](c.Entity()) }

// Init implements scene.Initializer.
func (m *GridMovement) Init() { m.cache = new(moverCache) }

func (m *GridMovement) siblings() *siblingComponents {
	if e, now := m.Entity(), m.Scene().Structure(); m.cache.structure != now {
		m.cache.siblingComponents = siblingComponents{
			now, scene.Get[Pilot](e) != nil, scene.Get[*Chaser](e), scene.Get[*GridPatrol](e),
			scene.Get[*TurnTaker](e), scene.Get[Bumper](e), scene.Get[*body.Collider](e),
		}
	}
	return &m.cache.siblingComponents
}

// PlayerControlled reports whether the keys steer the mover.
func (m *GridMovement) PlayerControlled() bool { return m.Controllable && !m.siblings().hasPilot }

// Tilemap is the map that the mover walks on, or nil.
func (m *GridMovement) Tilemap() *tilemap.Tilemap {
	e, on := m.Entity(), tilemap.For(m, m.Map)
	if on != nil && on.Map().Entity().Within(e) { // A mover that is made of tiles cannot walk on itself.
		on = nil
		for _, other := range slices.Backward(scene.All[*tilemap.Tilemap](m.Scene())) {
			if !other.Entity().Within(e) {
				on = other
			}
		}
	}
	if on == nil {
		return nil
	}
	return on.Map()
}

// Cell is the cell that the mover stands on or is stepping into.
func (m *GridMovement) Cell() image.Point {
	if on := m.Tilemap(); on != nil {
		return on.CellAt(m.placement().at)
	}
	return image.Point{}
}

// IsMoving says whether the mover is between cells or walking to a goal.
func (m *GridMovement) IsMoving() bool { return m.Gliding || m.Walking }

// CanEnter says whether a cell is free of walls and of other movers.
func (m *GridMovement) CanEnter(cell image.Point) bool {
	b := m.Board()
	return b != nil && b.free(m, cell)
}

// Start implements play.Starter.
func (m *GridMovement) Start(*play.Game) error {
	m.snapToCell()
	return nil
}

// snapToCell puts a mover that was spawned or moved on the middle of its cell or, if that is occupied, of the nearest
// free cell. It returns the mover's board, or nil if the mover has no cell.
func (m *GridMovement) snapToCell() *Board {
	const furthest = 64
	b := m.Board()
	if b == nil || m.cache.placement.anchored && m.cache.centered && b.occupiesItsCell(m) {
		return b
	}
	cell, found := m.cache.cell, true
	if !b.occupiesItsCell(m) {
		cell, found = grid.Nearest(b.Geometry, cell, furthest, func(cell image.Point) bool { return b.free(m, cell) })
	}
	if !found {
		return nil
	}
	m.Entity().SetPosition(b.Center(cell))
	scene.Modify(m, func() {
		m.Gliding, m.Short, m.Ends, m.Route = false, fixed.Vec{}, 0, ""
		m.occupy(b, cell)
	})
	b.all.acceptChanges()
	b.all.space = nil // The mover's collider has moved.
	return b
}

// Update implements play.Updater.
func (m *GridMovement) Update(g *play.Game) error {
	if m.PlayerControlled() {
		m.bufferPress(g.InputOf(m.Entity()))
	}
	if m.Gliding && m.Ends < m.now() { // The glide ends part way through this step, so the next one may start at once.
		boards := currentBoards(m.Scene())
		scene.Touch(m)
		m.Gliding = false
		boards.acceptChanges()
		if err := m.raiseStepped(); err != nil {
			return err
		}
	}
	b := m.snapToCell()
	if b == nil || m.Gliding {
		return nil
	}
	if m.Walking && m.cache.cell == m.Goal.Point {
		if err := m.endWalk("Arrived", m.cache.cell); err != nil {
			return err
		}
	}
	if err := m.decide(g); err != nil {
		return err
	}
	if m.Striding && !m.Gliding {
		boards := currentBoards(m.Scene())
		scene.Modify(m, func() { m.Striding = false })
		m.updateSprite()
		boards.acceptChanges()
	}
	return nil
}

// decide chooses the next move of a mover at rest. The keys come first, then a chase, then a patrol, then the current
// walk.
func (m *GridMovement) decide(g *play.Game) error {
	b, siblings := m.Board(), m.siblings()
	if b == nil || m.Gliding || !siblings.turnTaker.Allows() {
		return nil
	}
	if m.PlayerControlled() {
		if pressed, err := m.followKeys(b, g.InputOf(m.Entity())); pressed || err != nil {
			return err
		}
	}
	patrolling := siblings.patrol != nil && siblings.patrol.Underway
	if siblings.chaser != nil && (!m.Walking || patrolling) {
		if chasing, err := siblings.chaser.drive(m, b); chasing || err != nil {
			return err
		}
	}
	if siblings.patrol != nil && !m.Walking {
		if err := siblings.patrol.drive(m); err != nil {
			return err
		}
	}
	return m.walk()
}

// Move implements play.Mover.
func (m *GridMovement) Move(*play.Game) error {
	if !m.Gliding && m.Short == (fixed.Vec{}) || !m.placement().anchored {
		return nil
	}
	left, whole := max(m.Ends-m.now(), 0), m.Ends-m.Began
	if m.Lunging {
		left = -min(left, whole-left)
	}
	e, short := m.Entity(), m.Glide.Part(left, whole)
	e.SetLocalPosition(e.LocalPosition().Add(m.Short).Sub(short))
	scene.Touch(m)
	m.Short = short
	if !m.Gliding || m.Ends > m.now() {
		return nil
	}
	m.Gliding = false
	return m.raiseStepped()
}

func (m *GridMovement) raiseStepped() error {
	if m.Lunging || !m.Stepped.HasListeners(m) {
		return nil
	}
	return m.raiseCell("Stepped", m.Cell())
}

func (m *GridMovement) now() fixed.Num { return fixed.FromInt(m.Scene().Clock) }

func (m *GridMovement) raiseCell(event string, cell image.Point) error {
	return scene.Raise(m, event, (&field.Cell{Point: cell}).Encode(field.Context{}))
}

func (m *GridMovement) updateSprite() {
	pose := movers.Idle
	if m.Striding {
		pose = movers.Walking
	}
	movers.Face(m.Entity(), fixed.FromPoint(m.Facing.Point), pose)
}

// ShiftCells implements tilemap.CellShifter.
func (m *GridMovement) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if m.Walking && m.Tilemap() == grown.Map() {
		scene.Modify(m, func() { m.Goal.Point = m.Goal.Add(by) })
	}
}

// HidesField implements scene.FieldHider.
func (m *GridMovement) HidesField(f *field.Field) bool {
	return f.Group == "Player" && m.siblings().hasPilot
}

// Suggestions implements scene.ValueSuggester.
func (m *GridMovement) Suggestions(f *field.Field) []string {
	return tilemap.SuggestLayers(m.Scene(), f, "BlockingLayers")
}

var errNoMap = errors.New("there is no tilemap for it to walk on")

// Problems implements scene.ProblemChecker.
func (m *GridMovement) Problems() []scene.Problem {
	problems := tilemap.MapFieldProblems(m.Scene(), "Map", m.Map)
	if problems == nil && m.Tilemap() == nil {
		problems = scene.FieldProblems("Map", errNoMap)
	}
	return append(problems, tilemap.LayerFieldProblems(m.Scene(), "BlockingLayers", m.BlockingLayers...)...)
}
