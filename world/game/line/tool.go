package line

import (
	"errors"
	"image"
	"slices"
	"strings"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// FirstLeg is the rule that decides which direction a line takes before its corner.
type FirstLeg uint8

// The choices.
const (
	AsDragged FirstLeg = iota
	Longer
)

// Options implements field.Chooser.
func (FirstLeg) Options() []string { return []string{"AsDragged", "Longer"} }

// LineTool lets the player drag out lines.
type LineTool struct {
	scene.Base

	Controllable bool   `default:"true" help:"Makes this the tool that the mouse controls. Selection Controls ignore the mouse while it is on."`
	FocusAction  string `help:"An input action that switches to this tool, or turns it off if it is already in use."`

	Conveyor field.EntityID `group:"Lays" help:"The Conveyor to add belts to."`
	BeltKind conveyor.Kind  `group:"Lays" help:"The kind of belt to lay."`
	Tiles    field.EntityID `group:"Lays" help:"The tilemap to paint the line on, using its Line Tiles."`
	Map      field.EntityID `group:"Lays" help:"The grid to drag on, when no Conveyor or Tiles is set. If this is empty, it uses the tilemap on this entity or a parent, or else the first one in the scene."`
	TakesUp  bool           `group:"Lays" help:"Lets the player right-click (the Command action) to remove the belts under the mouse, and get their Cost back."`
	Message  string         `group:"Lays" help:"A message to send for each line laid. It carries the line's cells."`

	Cost  int            `group:"Price" min:"0" max:"1000000" step:"0.1" zero:"Free" help:"The price of each new cell. The player cannot lay cells that they cannot afford."`
	Money field.EntityID `group:"Price" help:"The entity whose Counter holds the player's money. If this is empty, it uses the Counter on this entity or a parent."`

	Corners     bool     `group:"Shape" default:"true" help:"Lets a line bend once. If this is off, lines run straight, in the direction that was dragged furthest."`
	FirstLeg    FirstLeg `group:"Shape" help:"Whether a line starts in the direction that the drag started in, or in the direction that was dragged furthest."`
	Joins       bool     `group:"Shape" help:"Lets new lines extend, merge into and branch off the lines that are already there."`
	Underpasses bool     `group:"Shape" help:"A line dragged straight across a belt goes beneath it, and both keep running."`

	StayOnMap       bool        `group:"Fits" default:"true" help:"Prevents laying cells outside the map. Otherwise the map grows to hold them."`
	BlockedByWalls  bool        `group:"Fits" default:"true" help:"Prevents laying cells on solid tiles, solid colliders, footprints or other conveyors' solid belts."`
	BlockingLayers  field.Names `group:"Fits" help:"If given, only walls on these physics layers count."`
	BlockedByMovers bool        `group:"Fits" default:"true" help:"Prevents laying cells where a grid mover stands."`
	MaxCells        int         `group:"Fits" default:"100000" step:"0.2" help:"The most cells that one line can lay. At 0 or less, nothing can be laid."`
	CanLay          scene.Hook  `help:"A function that is called for each cell that passes the other checks. It returns whether the line may be laid there."`

	GhostColor   field.Color `group:"Look" default:"#5CF08CD2" help:"The color of the preview on cells where the line can be laid."`
	BlockedColor field.Color `group:"Look" default:"#FF4A50D2" help:"The color of the preview on cells where the line cannot be laid."`
	Order        int         `group:"Look" default:"900" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`

	Placed   scene.Event `help:"Raised with the cells laid. A belt that the line merges into is not one."`
	Dragging scene.Event `help:"Raised with the ghost's cells as a dragged line changes, and with none when the drag ends."`

	Hand   playerState  `is:"unsaved,readonly,hidden,derived" help:"The drag and the ghost."`
	Others playerStates `is:"unsaved,readonly,hidden,derived" help:"Those of the other players."`
}

// LineToolType describes the component, for the list of components.
var LineToolType = scene.Define[LineTool]("Game", "Lets the player drag out belts, pipes, rails or walls.",
	field.Method("Cells", "The ghost's cells, each with Cell, Way, Fits and Join."),
	field.Method("Hover", "The cell under the mouse, or None while it does not have the mouse."),
	field.Method("IsDragging", "Whether a line is being dragged out."),
	field.Method("Way", "The way that a single cell points."),
	field.Method("Line(start, end)", "The cells of a line, joined and checked as if it were dragged along the row first."),
	field.Method("Join(cells)", "A line with its ends joined onto the Conveyor's belts, or else the Tiles' pieces."),
	field.Method("Lay(cells)", "Lays the cells that have Fits, pays for them, raises Placed and sends the Message."),
	field.Method("TakeUp(cells)", "Removes the Conveyor's belts and their tiles from some cells, and returns the cells that had a belt."),
	field.Method("Focus()", "Ticks Controllable, and unticks it on every other Line Tool and Placer with the same owner."),
)

// Site is where the tool lays lines. Its Map is nil in a scene with no tilemap.
func (t *LineTool) Site() Site {
	s := t.Scene()
	site := Site{Belts: scene.Get[*conveyor.Conveyor](s.Entity(t.Conveyor)), Kind: t.BeltKind, Tiles: scene.Get[*tilemap.Tilemap](s.Entity(t.Tiles))}
	switch {
	case site.Belts != nil:
		site.Map = site.Belts.Tilemap()
	case site.Tiles != nil:
		site.Map = site.Tiles
	default:
		site.Map = tilemap.For(t, t.Map)
	}
	return site
}

var errNoMap = errors.New("there is no tilemap to lay lines on")

// Line is the line between two cells, as the tool would lay it.
func (t *LineTool) Line(from, to image.Point) ([]Cell, error) {
	if err := CheckLength(from, to); err != nil {
		return nil, err
	}
	return t.plan(Drag{From: from, To: to})
}

// plan turns a drag into cells by the tool's settings, joins them to existing lines, and marks which of them fit.
func (t *LineTool) plan(d Drag) ([]Cell, error) {
	site, further := t.Site(), longerLeg(d.To.Sub(d.From))
	switch {
	case site.Map == nil:
		return nil, errNoMap
	case !t.Corners && further == AlongRow:
		d.To.Y = d.From.Y
	case !t.Corners:
		d.To.X = d.From.X
	case t.FirstLeg == Longer:
		d.First = further
	}
	cells := d.Path(t.Way())
	if t.Joins {
		cells = site.Network().Join(cells)
	}
	if t.Underpasses && site.Belts != nil {
		cells = site.Network().PassUnder(cells)
	}
	return cells, t.markFits(site, cells)
}

// Join joins a line onto those already laid.
func (t *LineTool) Join(cells []Cell) ([]Cell, error) {
	return t.Site().Network().Join(cells), checkWays(cells)
}

// Lay lays the cells that fit, as releasing the mouse button does.
func (t *LineTool) Lay(cells []Cell) error {
	site := t.Site()
	if site.Map == nil {
		return errNoMap
	}
	if err := checkWays(cells); err != nil {
		return err
	}
	return t.Scene().Do("Lay Line", func() error {
		price := t.price(site, cells)
		laid, err := site.Lay(cells)
		if err != nil || len(laid) == 0 {
			return err
		}
		if err := purseOf(t, t.Money).pay(price); err != nil {
			return err
		}
		if err := scene.Raise(t, "Placed", cellsValue(laid)); err != nil {
			return err
		}
		return t.Scene().Send(strings.TrimSpace(t.Message), cellsValue(laid))
	})
}

// TakeUp removes the belts on some cells with their pieces, and returns the cells that had a belt.
func (t *LineTool) TakeUp(cells []image.Point) (taken []image.Point, err error) {
	site := t.Site()
	if site.Map == nil {
		return nil, errNoMap
	}
	err = t.Scene().Do("Take Up Belts", func() error {
		taken, err = site.TakeUp(cells)
		return err
	})
	return taken, err
}

// Focus gives this tool the mouse, and takes the mouse from the other tools that have the same owner.
func (t *LineTool) Focus() error { return focus(t) }

// LaysOn implements conveyor.BeltLayer.
func (t *LineTool) LaysOn(c *conveyor.Conveyor) bool { return t.Site().Belts == c }

// CanLayNear implements conveyor.BeltLayer. Movers are not in the way, since they move on.
func (t *LineTool) CanLayNear(cell image.Point) bool {
	rules := t.fitRules()
	rules.movers = false
	blocked := rules.obstacles(t.Site(), grid.One(cell).Inset(-1))
	return !blocked(cell) || slices.ContainsFunc(grid.SideNeighbors[:], func(side image.Point) bool { return !blocked(cell.Add(side)) })
}

// HasMouse implements play.MouseTool.
func (t *LineTool) HasMouse() bool { return t.Controllable }

// Update implements play.Updater.
func (t *LineTool) Update(g *play.Game) error {
	if err := readFocusAction(g, t, t.FocusAction); err != nil {
		return err
	}
	return t.handleAllPlayers(g)
}

// HidesField implements scene.FieldHider.
func (t *LineTool) HidesField(f *field.Field) bool {
	switch f.Name {
	case "BeltKind", "TakesUp", "Underpasses":
		return t.Conveyor == 0
	case "Map":
		return t.Conveyor != 0 || t.Tiles != 0
	case "Money":
		return t.Cost == 0
	case "FirstLeg":
		return !t.Corners
	case "BlockingLayers":
		return !t.BlockedByWalls
	}
	return false
}

// Hints implements scene.HintProvider.
func (t *LineTool) Hints() []scene.Problem {
	if t.Conveyor == 0 && t.Tiles == 0 {
		return []scene.Problem{{Field: "Conveyor", Cause: "with no Conveyor or Tiles, it lays nothing unless a script does"}}
	}
	if m := t.Site().Map; m != nil && t.BlockedByWalls {
		return solidFloorHints(m, t.BlockingLayers)
	}
	return nil
}

// Problems implements scene.ProblemChecker.
func (t *LineTool) Problems() (problems []scene.Problem) {
	add := func(name, cause string) { problems = append(problems, scene.Problem{Field: name, Cause: cause}) }
	site := t.Site()
	if t.Conveyor != 0 && site.Belts == nil {
		add("Conveyor", "that entity has no Conveyor")
	} else if site.Belts != nil && site.Map != nil && !Follows(site.Map) {
		add("Conveyor", needsColumns)
	}
	switch {
	case site.Map == nil:
		add("Map", errNoMap.Error())
	case site.Tiles != nil && !Follows(site.Tiles):
		add("Tiles", needsColumns)
	case t.Tiles != 0 && TilesOf(site.Tiles) == nil:
		add("Tiles", "that entity needs a Tilemap, with Line Tiles on it or on its map")
	}
	problems = append(problems, purseOf(t, t.Money).problems(t.Cost)...)
	problems = append(problems, tilemap.LayerFieldProblems(t.Scene(), "BlockingLayers", t.BlockingLayers...)...)
	return append(problems, play.ActionProblems(t.Scene(), "FocusAction", t.FocusAction)...)
}
