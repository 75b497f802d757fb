// Package mapedit is the MapEditor component, with which players change a map while the game runs.
//
// The tools never touch the game's map. They paint on a Draft of it, and what they changed there
// is sent as an order, which every machine applies in a step.
package mapedit

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// MapEditor lets players paint a map during play.
type MapEditor struct {
	scene.Base

	Map            field.EntityID `help:"The map that players edit, along with its layers. If this is empty, it uses the tilemap on this entity or a parent, or else the first one in the scene."`
	ToggleAction   string         `help:"The input action that opens and closes the editor. If this is empty, the Tab key does."`
	OpenAtStart    bool           `help:"It is open when play begins."`
	PausesControls bool           `default:"true" help:"While a player has it open, their keys and gamepad do not reach the game."`
	SmartBrush     bool           `help:"Players start with the Smart Brush on."`
	_              string         `name:"GameName" is:"always" help:"Names the folder that players' maps are kept in. It starts as the project folder's name."`

	AllowCollisions bool        `group:"Players may" default:"true" help:"Players can set tiles' collisions."`
	AllowSaving     bool        `group:"Players may" default:"true" help:"Players get a Save button."`
	AllowLoading    bool        `group:"Players may" default:"true" help:"Players get a Load button."`
	AllowGrowing    bool        `group:"Players may" default:"true" help:"Painting past an edge grows the map."`
	MaxSize         fixed.Vec   `group:"Players may" default:"256, 256" min:"1" max:"1024" step:"0.2" help:"The columns and rows that players can grow the map to."`
	MaxNewLayers    int         `group:"Players may" default:"8" min:"0" max:"32" step:"0.1" zero:"None" help:"How many layers players, and their Smart Brush, can add."`
	LockedLayers    field.Names `group:"Players may" help:"Layers that players cannot change, by name."`

	Edited scene.Event `help:"Raised with a player's number when their edit, undo, redo or load has changed the map."`

	Editing    field.EntityID   `is:"unsaved,readonly,hidden,derived" help:"The map that the rest of the play state is about."`
	Origin     field.Cell       `is:"unsaved,readonly,hidden,derived" help:"Where the map's first cell has gone as it grew. Edits count cells from it."`
	Given      startingMap      `is:"unsaved,readonly,hidden,derived" help:"The map as players were given it."`
	Collisions collisionChanges `is:"unsaved,readonly,hidden,derived" help:"The tiles whose collisions players have changed."`
	Histories  histories        `is:"unsaved,readonly,hidden,derived" help:"Each player's undo and redo steps."`

	// name is the GameName that was set. It is left out of the game's hash, since it may come from this machine's
	// folders.
	name string
	// draftOwner is set on the copy of the component inside a Draft, and is nil in the game itself.
	draftOwner *Draft
}

// Type is the component's entry in the registry.
var Type = scene.Define[MapEditor]("Game", "Lets players paint a map, set its collisions, and save and load it, during play.",
	slices.Concat(commandMembers, fileMembers)...)

// GameName is always saved with the scene, so that moving or exporting the game keeps players' maps.
func (e *MapEditor) GameName() string {
	return cmp.Or(e.name, e.Scene().Project().GameName())
}

// SetGameName takes "" for the project folder's name.
func (e *MapEditor) SetGameName(name string) error {
	if name = disk.NormalName(name); name != "" {
		if _, err := disk.EncodeName(name); err != nil {
			return err
		}
	}
	scene.LogCommand(e, func(e *MapEditor) error { return e.SetGameName(name) })
	scene.Touch(e)
	e.name = name
	return nil
}

// WriteState implements transfer.StateSerializer. Tilesets whose collisions players have set travel with the scene.
func (e *MapEditor) WriteState(w *wire.Writer) { wire.Put(w, e.name) }

// ReadState implements transfer.StateSerializer.
func (e *MapEditor) ReadState(r *wire.Reader) { r.Fail(e.SetGameName(wire.Get[string](r))) }

// Of returns the game's first MapEditor that is turned on, has a map and is not another player's, or nil.
func Of(g *play.Game) *MapEditor {
	all := scene.All[*MapEditor](g.Scene())
	if i := slices.IndexFunc(all, func(e *MapEditor) bool { return e.TileMap() != nil && e.belongsTo(g.LocalPlayer()) }); i >= 0 {
		return all[i]
	}
	return nil
}

// TileMap is the map that players edit, or nil.
func (e *MapEditor) TileMap() *tilemap.Tilemap {
	m := tilemap.For(e, e.Map)
	if m == nil || e.Map != 0 && m.Entity().ID() != e.Map { // No other map may stand in for one that is gone.
		return nil
	}
	return m.Map()
}

// bounds is the box of the map's cells, counted from Origin.
func (e *MapEditor) bounds() image.Rectangle {
	return image.Rectangle{Max: e.TileMap().Size()}.Sub(e.Origin.Point)
}

// ShiftCells implements tilemap.CellShifter.
func (e *MapEditor) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if grown.Entity().ID() == e.Editing {
		scene.Modify(e, func() { e.Origin.Point = e.Origin.Add(by) })
	}
}

// Start implements play.Starter.
func (e *MapEditor) Start(*play.Game) error {
	delete(*locals.Of(e.Scene()), e.Entity().ID())
	e.begin()
	return nil
}

// begin records the map's starting state if the component has not seen this map before. It says whether there is a
// map.
func (e *MapEditor) begin() bool {
	m := e.TileMap()
	if m != nil && m.Entity().ID() != e.Editing {
		scene.Modify(e, func() {
			e.Editing, e.Origin, e.Given, e.Collisions, e.Histories = m.Entity().ID(), field.Cell{}, e.recordStartingMap(), nil, nil
		})
	}
	return m != nil
}

// Update implements play.Updater. An order that makes no sense is ignored, the same on every machine.
func (e *MapEditor) Update(g *play.Game) error {
	e.begin()
	for _, sent := range g.Input.Orders(e.Entity()) {
		if sent.From == g.LocalPlayer() {
			e.Local().arrived(sent.Data)
		}
		if o, err := decodeOrder(sent.Data); err == nil && e.belongsTo(sent.From) {
			if err := e.executeAndNotify(sent.From, o); err != nil {
				return err
			}
		}
	}
	return nil
}

// executeAndNotify executes an order and raises Edited if the map changed. An error comes only from that event's
// handlers.
func (e *MapEditor) executeAndNotify(player int, o order) error {
	if e.begin() && e.execute(player, o) {
		return scene.Raise(e, "Edited", field.NumberOf(player))
	}
	return nil
}

// HidesField implements scene.FieldHider.
func (e *MapEditor) HidesField(f *field.Field) bool { return f.Name == "MaxSize" && !e.AllowGrowing }

var errNoMap = errors.New("there is no tilemap to edit")

// Problems implements scene.ProblemChecker.
func (e *MapEditor) Problems() []scene.Problem {
	problems := play.ActionProblems(e.Scene(), "ToggleAction", e.ToggleAction)
	m := e.TileMap()
	if m == nil {
		return append(problems, scene.Problem{Field: "Map", Cause: errNoMap.Error()})
	}
	var names field.Names
	for _, layer := range m.Layers() {
		names = append(names, layer.Entity().Name())
	}
	for _, name := range e.LockedLayers {
		if !names.Has(name) {
			problems = append(problems, scene.Problem{Field: "LockedLayers", Cause: field.Unknown("layer", name, names).Error()})
		}
	}
	return problems
}
