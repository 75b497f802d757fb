package line

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Placer lets the player put copies of a prefab on a map's cells.
type Placer struct {
	scene.Base

	Controllable bool   `default:"true" help:"Makes this the tool that the mouse controls. Selection Controls ignore the mouse while it is on."`
	FocusAction  string `help:"An input action that switches to this tool, or turns it off if it is already in use."`

	Prefab       field.Path     `group:"Places" files:".prefab.json" help:"What a click places. It covers the cells of its Footprint, or else of its Collider."`
	Map          field.EntityID `group:"Places" help:"The grid to place on. With none, the tilemap that it is on or inside, or else the scene's first."`
	Parent       field.EntityID `group:"Places" help:"The entity that the copies go inside."`
	Rotates      bool           `group:"Places" default:"true" help:"Lets the player turn the building by 90° with the Rotate action. Its footprint, ports and colliders all turn."`
	TurnsSprites bool           `group:"Places" help:"Rotates the building's sprites too, for art that is drawn from directly above. Otherwise they stay upright and play a clip such as Idle Up."`
	TakesUp      bool           `group:"Places" help:"Lets the player right-click (the Command action) to remove a building that any Placer placed, and get back what they paid."`
	Message      string         `group:"Places" help:"A message to send for each building placed. It carries the new building."`

	Cost  int            `group:"Price" min:"0" max:"1000000" step:"0.1" zero:"Free" help:"The price of each building. The player cannot place one that they cannot afford."`
	Money field.EntityID `group:"Price" help:"The entity whose Counter holds the player's money. If this is empty, it uses the Counter on this entity or a parent."`

	BlockedByWalls  bool        `group:"Fits" default:"true" help:"Prevents building on solid tiles, solid colliders or solid belts. Building on another Footprint is never allowed."`
	BlockingLayers  field.Names `group:"Fits" help:"If given, only walls on these physics layers count."`
	BlockedByMovers bool        `group:"Fits" default:"true" help:"Prevents building on cells where a grid mover stands."`
	OnTiles         tile.List   `group:"Fits" help:"If you list tiles, every cell of the building must have one of them on some layer. For example, a mine can require ore."`
	CanPlace        scene.Hook  `help:"A function that is called for each cell that passes the other checks. It returns whether building there is allowed."`

	GhostColor   field.Color `group:"Look" default:"#5CF08CD2" help:"The color of the preview on cells where building is allowed."`
	BlockedColor field.Color `group:"Look" default:"#FF4A50D2" help:"The color of the preview on cells where building is not allowed."`
	Order        int         `group:"Look" default:"900" min:"-30000" max:"30000" step:"0.1" help:"The drawing order. Things with a higher Order are drawn on top."`

	Placed  scene.Event `help:"Raised with each copy placed."`
	TakenUp scene.Event `help:"Raised with each building taken up, just before it goes."`

	Hands playerStates `is:"unsaved,readonly,hidden,derived" help:"Each player's turn and ghost."`
}

// PlacerType describes the component, for the list of components.
var PlacerType = scene.Define[Placer]("Game", "Lets the player place a prefab, such as a machine, with a preview that shows where it fits.",
	field.Method("Cells(player=1)", "The cells of a player's ghost, each with Cell, Way and Fits."),
	field.Method("Fits(cell, turn=AsDrawn)", "Whether a copy can be placed and paid for with its top left on a cell."),
	field.Method("Place(cell, turn=AsDrawn)", "Places a copy with its top left on a cell, pays, raises Placed and sends the Message. It returns the copy, or None if it does not fit."),
	field.Method("TakeUp(cell)", "Removes the Removable building that covers a cell, pays its Refund, and returns whether there was one."),
	field.Method("Focus()", "Ticks Controllable, and unticks it on every other Placer and Line Tool with the same owner."),
)

// TileMap implements tilemap.TileUser. It is the map that the placer builds on, or nil.
func (p *Placer) TileMap() *tilemap.Tilemap { return tilemap.For(p, p.Map) }

// turnsOn says whether copies can be turned on a map.
func (p *Placer) turnsOn(m *tilemap.Tilemap) bool { return p.Rotates && Follows(m) }

var errNoMapToPlaceOn = errors.New("there is no tilemap to place on")

// size is how many cells a turned copy covers.
func (p *Placer) size(turn tile.Turn) (image.Point, error) {
	model, err := p.Scene().PrefabModel(p.Prefab)
	if err != nil {
		return image.Point{}, err
	}
	m := p.TileMap()
	switch {
	case m == nil:
		return image.Point{}, errNoMapToPlaceOn
	case turn > tile.Turn270:
		return image.Point{}, fmt.Errorf("a copy is turned by quarters, not by %v", turn)
	case turn != tile.AsDrawn && !p.turnsOn(m):
		return image.Point{}, errors.New("turning a copy needs Rotates, and a square or isometric map")
	}
	size := sizeOf(model, m)
	if size != image.Pt(1, 1) && !Follows(m) {
		return image.Point{}, errors.New("a footprint of several cells needs a square or isometric map")
	}
	return turn.Fit(size), nil
}

// plan lists the cells of a copy whose top left is on a cell, and marks which of them fit.
func (p *Placer) plan(corner image.Point, turn tile.Turn) (cells []Cell, err error) {
	size, err := p.size(turn)
	if err != nil {
		return nil, err
	}
	m, box := p.TileMap(), image.Rectangle{Max: size}.Add(corner)
	rules := fitRules{stayOnMap: true, walls: p.BlockedByWalls, movers: p.BlockedByMovers, footprints: true, layers: p.BlockingLayers}
	blocked, affordable := rules.obstacles(Site{Map: m}, box), p.Cost <= purseOf(p, p.Money).money()
	for at := range tile.Each(tile.Box(box)) {
		c := Cell{Cell: at, Fits: affordable && !blocked(at) && p.hasGround(m, at)}
		if p.turnsOn(m) {
			c.Way = turn.Apply(right)
		}
		if c.Fits && p.CanPlace.IsSet() {
			if c.Fits, err = p.CanPlace.Allows(p.Scene(), "CanPlace", c.toValue()); err != nil {
				return nil, err
			}
		}
		cells = append(cells, c)
	}
	return cells, nil
}

// hasGround says whether a cell has a tile that copies may stand on.
func (p *Placer) hasGround(m *tilemap.Tilemap, cell image.Point) bool {
	return len(p.OnTiles) == 0 || slices.ContainsFunc(m.Map().Layers(), func(layer *tilemap.Tilemap) bool {
		return layer.Entity().Active() && p.OnTiles.Has(layer.Cells().At(layer.CellAt(m.CellCenter(cell))).Tile())
	})
}

func allFit(cells []Cell) bool {
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(c Cell) bool { return !c.Fits })
}

// Fits says whether a copy can be placed and paid for with its top left on a cell.
func (p *Placer) Fits(corner image.Point, turn tile.Turn) (bool, error) {
	cells, err := p.plan(corner, turn)
	return allFit(cells), err
}

// Place puts a copy with its top left on a cell, and pays for it. It returns nil if the copy does not fit.
func (p *Placer) Place(corner image.Point, turn tile.Turn) (placed *scene.Entity, err error) {
	cells, err := p.plan(corner, turn)
	if err != nil || !allFit(cells) {
		return nil, err
	}
	s, m, box := p.Scene(), p.TileMap(), bounds(cells)
	err = s.Do("Place Prefab", func() error {
		if placed, err = p.build(s, s.Entity(p.Parent), m, turn); err != nil {
			return err
		}
		placed.SetPosition(middleOf(m, box))
		footprint := placed.Attach(FootprintType).(*Footprint)
		scene.Touch(footprint)
		footprint.Columns, footprint.Rows, footprint.Turn = box.Dx(), box.Dy(), turn
		footprint.Removable, footprint.Refund = true, p.Cost
		value := placed.AsValue()
		if err := purseOf(p, p.Money).pay(p.Cost); err != nil {
			return err
		}
		if err := scene.Raise(p, "Placed", value); err != nil {
			return err
		}
		return s.Send(strings.TrimSpace(p.Message), value)
	})
	if err != nil {
		return nil, err
	}
	return placed, nil
}

// build makes a turned copy of the prefab in a scene.
func (p *Placer) build(in *scene.Scene, parent *scene.Entity, m *tilemap.Tilemap, turn tile.Turn) (*scene.Entity, error) {
	built, err := in.Instantiate(in.Context(), p.Prefab, parent)
	if err == nil && turn != tile.AsDrawn {
		turnBuilding(built, m.Geometry(), turn, p.TurnsSprites)
	}
	return built, err
}

// TakeUp removes the removable building that covers a cell and gives its refund. It says whether there was one. A building
// that belongs to a player is left, unless the tool is theirs too.
func (p *Placer) TakeUp(cell image.Point) (bool, error) {
	m := p.TileMap()
	if m == nil {
		return false, errNoMapToPlaceOn
	}
	found := footprintsIn(m, grid.One(cell))
	i := slices.IndexFunc(found, func(f *Footprint) bool {
		owner := play.OwnerOf(f.Entity())
		return f.Removable && (owner == 0 || owner == play.OwnerOf(p.Entity()))
	})
	if i < 0 {
		return false, nil
	}
	e := found[i].Entity()
	return true, p.Scene().Do("Take Up Prefab", func() error {
		if err := purseOf(p, p.Money).pay(-found[i].Refund); err != nil {
			return err
		}
		err := scene.Raise(p, "TakenUp", e.AsValue())
		if e.Alive() {
			e.Destroy()
		}
		return err
	})
}

// Focus gives this tool the mouse, and takes the mouse from the other tools that have the same owner.
func (p *Placer) Focus() error { return focus(p) }

// HasMouse implements play.MouseTool.
func (p *Placer) HasMouse() bool { return p.Controllable }

// HidesField implements scene.FieldHider.
func (p *Placer) HidesField(f *field.Field) bool {
	return f.Name == "Money" && p.Cost == 0 && !p.TakesUp || f.Name == "BlockingLayers" && !p.BlockedByWalls || f.Name == "TurnsSprites" && !p.Rotates
}

// Hints implements scene.HintProvider.
func (p *Placer) Hints() []scene.Problem {
	if m := p.TileMap(); m != nil && p.BlockedByWalls {
		return solidFloorHints(m, p.BlockingLayers)
	}
	return nil
}

// Suggestions implements scene.ValueSuggester.
func (p *Placer) Suggestions(f *field.Field) []string {
	if g := play.Of(p.Scene()); g != nil && f.Name == "FocusAction" {
		return g.Project().Settings.Controls.Names()
	}
	return tilemap.SuggestLayers(p.Scene(), f, "BlockingLayers")
}

// checkPorts returns an error if the prefab has a port so far inside its footprint that no belt can come beside it.
func (p *Placer) checkPorts() error {
	model, err := p.Scene().PrefabModel(p.Prefab)
	if err != nil {
		return err
	}
	m := p.TileMap()
	box := image.Rectangle{Max: sizeOf(model, m)}
	for part := range model.Tree() {
		cell := m.CellAt(middleOf(m, box).Add(part.Position().Sub(model.Position())))
		if scene.Get[*conveyor.ConveyorPort](part) != nil && cell.In(box.Inset(1)) {
			return fmt.Errorf("no belt can reach the port on %s; move it to a cell on the footprint's edge", part.Name())
		}
	}
	return nil
}

// Problems implements scene.ProblemChecker.
func (p *Placer) Problems() []scene.Problem {
	_, err := p.size(tile.AsDrawn)
	if err == nil {
		err = p.checkPorts()
	}
	name := "Prefab"
	if errors.Is(err, errNoMapToPlaceOn) {
		name = "Map"
	}
	return slices.Concat(scene.FieldProblems(name, err), purseOf(p, p.Money).problems(p.Cost),
		tilemap.LayerFieldProblems(p.Scene(), "BlockingLayers", p.BlockingLayers...), play.ActionProblems(p.Scene(), "FocusAction", p.FocusAction))
}
