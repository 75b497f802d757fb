// Package conveyor holds the components Conveyor, whose belts carry items across a tilemap, and ConveyorPort, where a
// machine takes items off the belts or puts them on. Package sim moves the items.
//
// Outside play, the text rows of the fields Belts, Items and Filters are the source of truth, and the sim.Network is
// built from them. During play the network is the source of truth, and it rewinds by itself.
package conveyor

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/game/conveyor/sim"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/sparse"
)

// Conveyor lays belts on a tilemap's cells and carries items along them.
type Conveyor struct {
	scene.Base

	Map     field.EntityID `help:"The tilemap that the belts are on. If this is empty, it uses the tilemap on this entity or a parent, or else the first one in the scene."`
	Speed   fixed.Num      `default:"1" min:"0" max:"60" step:"0.02" help:"How fast the belts move, in cells per second. A belt can override this with its own speed."`
	_       fixed.Num      `name:"Spacing" min:"0" max:"1" step:"0.005" help:"The distance between items, in cells. 0.25 fits four items in a cell. 0 fits one item in each cell, and items wait at the cell's center."`
	Running bool           `default:"true" help:"Turn this off to stop all the belts and their items."`
	_       field.Rows     `name:"Belts" help:"The belts, one cell per line: column, row and direction, then optionally crossing, split or under, and a speed. Examples are 4 2 right and 9 2 down split 3."`
	_       field.Rows     `name:"Items" help:"The items on the belts, one per line: column, row and name. For example, 4.25 2 Deck is a quarter of a cell to the right of the center of cell (4, 2)."`

	_ field.Rows `group:"Splitters" name:"Filters" help:"Which items go onto each belt that leaves a splitter. On each line, give the belt's column and row and then the items, such as 10 4 Deck, Box."`

	Solid bool   `group:"Collision" default:"true" help:"Makes belts and splitters block grid movers. They can then cross only at crossing and under cells."`
	Layer string `group:"Collision" default:"Default" help:"The physics layer that solid belts are on."`

	ItemColor    field.Color    `group:"Look" default:"#E8B04A" help:"The color of items that are not listed in Item Images."`
	ItemImages   ItemImages     `group:"Look" help:"The image or color of each item, one per line, such as Deck: sprites/deck.png or Report: #FFA300."`
	ItemSize     fixed.Num      `group:"Look" min:"0" max:"4" step:"0.01" zero:"Automatic" help:"An item's width in cells. If this is 0, images are drawn at the map's scale, and colored items are sized to fit the spacing."`
	Order        int            `group:"Look" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`
	SortByY      bool           `group:"Look" help:"Sorts each item with the sprites, so that characters can walk behind it. Turn on the camera's Sort By Y too."`
	ShowBelts    bool           `group:"Look" default:"true" help:"Draws plain belts with arrows. Turn it off once a tilemap layer has belt art."`
	MovingArrows bool           `group:"Look" help:"Slides the arrows of Show Belts along with the items."`
	BeltTiles    field.EntityID `group:"Look" help:"A tilemap or layer whose Animated Tiles keep pace with the belts. The animation plays once for each cell that the belts move."`

	ReachedEnd scene.Event `help:"Raised with each item that comes to rest at an end. AtEnds says where."`

	StepsRun int `is:"unsaved,readonly,hidden" help:"How many steps it has been running for."`
	Travel   int `is:"unsaved,readonly,hidden" help:"How far into a cell of travel its own Speed has carried it."`

	spacing fixed.Num
	// The rest is behind a pointer, so that snapshots of the component do not copy or restore it.
	*runState
}

// runState is a conveyor's parsed rows, its simulation and its caches.
type runState struct {
	belts   sparse.Rows[sim.Belt]
	items   sparse.Rows[itemRow]
	filters sparse.Rows[field.Names]
	// rowsVersion changes whenever belts, items or filters do.
	rowsVersion uint64

	network *sim.Network
	// stale means that the network must be built from the rows again.
	stale bool
	// offBelt lists the rows of Items that lie on no belt, and duplicates those that lie on another item.
	offBelt, duplicates []int

	game         *play.Game
	ports        beltLinks
	pictures     pictureCache
	walls        walls
	problemCache problemCache
}

// Type is the component's entry in the registry.
var Type = scene.Define[Conveyor]("Level", "Lays conveyor belts on a tilemap, and carries items along them.",
	slices.Concat(beltMembers, itemMembers)...)

// Kind is what a cell of belt does.
type Kind = sim.Kind

// The kinds.
const (
	Plain    = sim.Plain
	Crossing = sim.Crossing
	Split    = sim.Split
	Under    = sim.Under
)

var _ = field.Declare[Kind]("ConveyorCellKind", "What a belt cell does. Walkers can cross a Crossing, a Split sends items to its exits in turn, and an Under has a tunnel beneath it.")

// Init implements scene.Initializer.
func (c *Conveyor) Init() { c.runState = &runState{network: sim.New(sim.Cell)} }

// Tilemap is the map whose cells the belts are on, or nil.
func (c *Conveyor) Tilemap() *tilemap.Tilemap { return tilemap.For(c, c.Map) }

// usableMap returns the conveyor's tilemap, or the reason that belts cannot work on it.
func (c *Conveyor) usableMap() (*tilemap.Tilemap, error) {
	switch m := c.Tilemap(); {
	case m == nil:
		return nil, errors.New("belts need a tilemap to lie on")
	case m.Geometry().Period() != image.Pt(1, 1):
		return nil, errors.New("belts follow columns and rows, so they need a square or isometric map")
	default:
		return m, nil
	}
}

// lengthUnit is the simulation's unit of length, in cells.
const lengthUnit = fixed.One / sim.Cell

// speedUnit is the speed, in cells a second, that carries one length unit a step.
const speedUnit = lengthUnit * play.StepsPerSecond

// lengthPerStep converts cells a second to the simulation's speed. Any speed above 0 gives at least 1.
func lengthPerStep(speed fixed.Num) int {
	if speed <= 0 {
		return 0
	}
	return max(int((speed+speedUnit/2)/speedUnit), 1)
}

// spacingLength converts the Spacing field to the simulation's units.
func spacingLength(spacing fixed.Num) int {
	const least = sim.Cell / 100
	if spacing == 0 {
		return sim.Cell
	}
	return max(int((spacing+lengthUnit/2)/lengthUnit), least)
}

func (c *Conveyor) playing() bool { return c.Scene().Recording() }

// Network returns the belts and items as they are now. Callers must not change it.
func (c *Conveyor) Network() *sim.Network {
	if c.stale {
		c.stale = false
		c.network.Reset(spacingLength(c.spacing))
		c.network.Edit(c.editsFor(c.belts.Cells())...)
		c.placeItems()
	}
	c.network.SetSpeed(lengthPerStep(c.Speed))
	c.network.RecordIn(nil)
	if c.playing() {
		c.network.RecordIn(c.Scene())
	}
	return c.network
}

// SuspendState implements play.StateSuspender. It sets the playing network aside, since an edit made as if outside
// play rebuilds the network.
func (c *Conveyor) SuspendState() (restore func()) {
	s := c.runState
	network, stale, offBelt, duplicates := s.network, s.stale, s.offBelt, s.duplicates
	s.network, s.stale, s.offBelt, s.duplicates = sim.New(sim.Cell), true, nil, nil
	return func() { s.network, s.stale, s.offBelt, s.duplicates = network, stale, offBelt, duplicates }
}

// change runs an edit as one undo step or, in play, as one command that a replay repeats.
func (c *Conveyor) change(label string, edit func(*Conveyor)) {
	s := c.Scene()
	if !s.Recording() {
		_ = s.Do(label, func() error { edit(c); return nil }) // The edit cannot fail.
		return
	}
	if s.Commands.Enabled() {
		scene.LogCommand(c, func(c *Conveyor) error { c.change(label, edit); return nil })
	}
	c.Network() // This builds it if it is stale.
	scene.Touch(c)
	edit(c)
}

// Spacing is how many cells apart items keep, or 0 for one to a cell.
func (c *Conveyor) Spacing() fixed.Num { return c.spacing }

// SetSpacing leaves each item where it is. Items that are then too near each other spread out as they move.
func (c *Conveyor) SetSpacing(spacing fixed.Num) error {
	if spacing != c.spacing {
		c.change("Set Spacing", func(c *Conveyor) {
			assign(c, &c.spacing, spacing)
			c.rowsChanged(func() { c.network.SetSpacing(spacingLength(spacing)) })
		})
	}
	return nil
}

// Start implements play.Starter.
func (c *Conveyor) Start(g *play.Game) error {
	c.game = g
	return nil
}

// Update implements play.Updater. Like AfterStep, it keeps the scheduler up to date with the scene's changes, which
// would otherwise be lost when a keyframe is taken and so wake every port.
func (c *Conveyor) Update(*play.Game) error {
	c.AfterStep()
	return nil
}

// AfterStep implements play.AfterStepper.
func (c *Conveyor) AfterStep() {
	scheduler := schedulers.Of(c.Scene())
	scheduler.scene = c.Scene()
	scheduler.catchUp()
	scheduler.tracker.SkipToNow(scheduler.scene)
}

// Move implements play.Mover.
func (c *Conveyor) Move(g *play.Game) error {
	c.game = g
	m, err := c.usableMap()
	if err != nil || !c.Running {
		return nil // Problems reports the error.
	}
	scene.Touch(c)
	c.StepsRun, c.Travel = c.StepsRun+1, (c.Travel+lengthPerStep(c.Speed))%sim.Cell
	return c.Network().Step(func() error {
		if err := schedulers.Of(c.Scene()).serve(c, m); err != nil {
			return err
		}
		for _, item := range c.network.Arrivals() {
			if err := scene.Raise(c, "ReachedEnd", field.TextOf(item)); err != nil {
				return err
			}
		}
		return nil
	})
}

// HashState implements play.StateHasher.
func (c *Conveyor) HashState() uint64 { return c.Network().Hash() + uint64(c.spacing) }

// HidesField implements scene.FieldHider.
func (c *Conveyor) HidesField(f *field.Field) bool {
	return f.Name == "Layer" && !c.Solid || f.Name == "MovingArrows" && !c.ShowBelts
}

// Suggestions implements scene.ValueSuggester.
func (c *Conveyor) Suggestions(f *field.Field) []string {
	return tilemap.SuggestLayers(c.Scene(), f, "Layer")
}

// OutputNames implements logic.Outputter.
func (*Conveyor) OutputNames() []string { return []string{"ItemCount", "BeltCount"} }

// ReadOutput implements logic.Outputter. ItemCount counts the items that match its argument, or all items if it has
// none.
func (c *Conveyor) ReadOutput(name, item string) (field.Value, error) {
	switch n := c.Network(); {
	case name == "BeltCount":
		return field.NumberOf(n.BeltCount()), nil
	case item == "":
		return field.NumberOf(n.Count()), nil
	}
	count := 0
	for found := range c.network.Items(sim.Everywhere) {
		if sim.Matches(item, found.Name) {
			count++
		}
	}
	return field.NumberOf(count), nil
}

// WriteState implements transfer.StateSerializer.
func (c *Conveyor) WriteState(w *wire.Writer) {
	wire.Put(w, c.spacing)
	wire.Put(w, c.Belts())
	wire.Put(w, c.Filters())
	c.Network().WriteState(w)
}

// ReadState implements transfer.StateSerializer.
func (c *Conveyor) ReadState(r *wire.Reader) {
	const bytesPerRow = 1024
	c.spacing = wire.Get[fixed.Num](r)
	belts, filters := wire.Get[field.Rows](r), wire.Get[field.Rows](r)
	if !r.Check(c.spacing >= 0 && c.spacing <= fixed.One) || !r.Spend(bytesPerRow*(len(belts)+len(filters))) {
		return
	}
	c.belts, c.filters = parseBelt.Rows(belts), parseFilter.Rows(filters)
	c.rowsVersion++
	c.network.Reset(spacingLength(c.spacing))
	c.network.Edit(c.editsFor(c.belts.Cells())...)
	c.network.ReadState(r)
}
