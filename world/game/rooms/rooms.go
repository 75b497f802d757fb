// Package rooms finds the rooms that a map's walls enclose, and keeps their ids as the walls change.
//
// WallRooms is the component, and WallRoom is one room as scripts see it. Inside, a wallReader reads which cells are
// floor, a layout divides each chunk's floor into connected parts, and a planBuilder joins the parts into rooms. The
// result is a plan, which is immutable so that it rewinds cheaply, and an index answers queries about it.
package rooms

import (
	"image"
	"slices"
	"unsafe"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// WallRooms finds the rooms of the map on its own entity, or on the nearest entity above it.
type WallRooms struct {
	scene.Base

	SolidTiles     bool        `default:"true" help:"Counts tiles that block grid movers as walls."`
	WallTiles      tile.List   `help:"Tiles that are walls even if they can be walked through, such as a door's."`
	WallLayers     field.Names `default:"Walls, Doors" help:"Physics layers whose solid colliders count as walls. A cell is a wall if such a collider covers its center."`
	DoorTiles      tile.List   `help:"Tiles that count as doors. Doors separate rooms, as walls do. Wall Tiles that can be walked through already count as doors."`
	DoorLayers     field.Names `default:"Doors" help:"Which of the Wall Layers have colliders that count as doors."`
	EmptyIsOutside bool        `help:"Treats cells with no tile on any layer as the outdoors. A room next to such a cell counts as open."`
	Show           bool        `help:"Tints each closed room a color of its own, in the Scene view and in the game."`
	Message        string      `help:"A message to send at the end of any step in which the walls changed. It carries the map's entity."`

	Changed scene.Event `help:"Raised with the map's entity at the end of a step in which the walls changed."`

	Grown fixed.Vec `is:"unsaved,readonly,hidden" help:"How far the map's cells have moved, by its growing left and up."`

	// grownInEditor takes the place of Grown outside play.
	grownInEditor fixed.Vec
	// plan is the rooms of the running game. It is nil until they are first found. changePending means that the Changed
	// event has yet to be raised for that plan.
	plan          *plan
	changePending bool
	// cache is behind a pointer so that snapshots of the component leave it alone.
	cache *cache
}

// cache holds what is worked out from the scene and the plan.
type cache struct {
	// game finds the rooms of the running game, which change at the end of a step. preview finds the rooms of the walls
	// as they are now, for drawing and for queries outside play.
	game, preview finder
	// previewBase is the game's plan from which preview last took its room ids.
	previewBase *plan
	tints       tints
}

// WallRoomsType describes the component, for the list of components.
var WallRoomsType = scene.Define[WallRooms]("Level", "Finds the rooms that a map's walls make.",
	field.Method("Rooms", "Every room, open ones too, in order of Id."),
	field.Method("Room(id)", "The room with an id, or None."),
	field.Method("RoomAt(where)", "The room at a cell, given as two ints, or at a point in the world, or None."),
	field.Method("RoomOf(entity)", "The room of the cell that an entity's position is in, or None."),
	field.Method("EntitiesIn(room, type=None)", "The entities in a room that are on, or those of them with a type of component."),
	field.Method("CellAt(point)", "The map's cell under a point in the world."),
	field.Method("CellCenter(cell)", "The middle of one of the map's cells in the world."),
	field.Method("Refresh()", "Takes in the walls changed so far in this step, without waiting for its end."),
)

// Init implements scene.Initializer.
func (w *WallRooms) Init() { w.cache = new(cache) }

// Map is the map whose rooms these are, or nil.
func (w *WallRooms) Map() *tilemap.Tilemap {
	if m := scene.Above[*tilemap.Tilemap](w.Entity()); m != nil {
		return m.Map()
	}
	return nil
}

// growth is where the map's growth is counted. Growth outside play is not saved, so it must not reach a game.
func (w *WallRooms) growth() *fixed.Vec {
	if w.Scene().Recording() {
		return &w.Grown
	}
	return &w.grownInEditor
}

func (w *WallRooms) grown() image.Point { return w.growth().Floor() }

// ShiftCells implements tilemap.CellShifter.
func (w *WallRooms) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if grown == w.Map() {
		scene.Modify(w, func() { *w.growth() = w.growth().Add(fixed.FromPoint(by)) })
	}
}

// Start implements play.Starter. A game numbers its rooms afresh, so that ids do not depend on how the map was painted.
func (w *WallRooms) Start(*play.Game) error {
	scene.Touch(w)
	w.plan, w.changePending = nil, false
	w.Refresh()
	return nil
}

// Refresh finds the rooms of the walls as they are now. Outside play every query does that, so Refresh does nothing.
func (w *WallRooms) Refresh() {
	if !w.Scene().Recording() {
		return
	}
	next := w.cache.game.update(w, w.plan)
	if next != w.plan {
		_ = w.Scene().Commands.Transiently(func() error {
			scene.LogCommand(w, func(w *WallRooms) error { w.Refresh(); return nil })
			return nil
		})
		scene.Touch(w)
		w.plan, w.changePending = next, w.plan != nil
	}
}

// EndStep implements play.StepEnder.
func (w *WallRooms) EndStep(*play.Game) error {
	w.Refresh()
	if !w.changePending {
		return nil
	}
	scene.Touch(w)
	w.changePending = false
	e := w.Entity()
	if m := w.Map(); m != nil {
		e = m.Entity()
	}
	value := e.AsValue()
	if err := scene.Raise(w, "Changed", value); err != nil {
		return err
	}
	return w.Scene().Send(w.Message, value)
}

// HashState implements play.StateHasher.
func (w *WallRooms) HashState() uint64 {
	switch {
	case w.plan == nil:
		return 0
	case w.changePending:
		return ^w.plan.hash()
	}
	return w.plan.hash()
}

// current is the index that queries are answered from. It does not change the scene.
func (w *WallRooms) current() *index {
	game := &w.cache.game
	switch {
	case !w.Scene().Recording():
		return w.latest()
	case w.plan == nil:
		game.update(w, nil)
	default:
		game.setPlan(w.plan)
	}
	return &game.index
}

// latest is the index of the rooms for the walls as they are now, even in a paused game.
func (w *WallRooms) latest() *index {
	m, from := w.cache, w.plan
	if from == m.previewBase {
		from = m.preview.plan
	}
	m.previewBase = w.plan
	m.preview.update(w, from)
	return &m.preview.index
}

// Suggestions implements scene.ValueSuggester.
func (w *WallRooms) Suggestions(f *field.Field) []string {
	return tilemap.SuggestLayers(w.Scene(), f, "WallLayers", "DoorLayers")
}

// Problems implements scene.ProblemChecker.
func (w *WallRooms) Problems() []scene.Problem {
	if w.Map() == nil {
		return scene.FieldProblems("SolidTiles", errNoMap)
	}
	return tilemap.LayerFieldProblems(w.Scene(), "WallLayers", w.WallLayers...)
}

// WriteState implements transfer.StateSerializer. Room ids depend on the order in which walls were built, so the
// receiver cannot work them out.
func (w *WallRooms) WriteState(to *wire.Writer) {
	wire.Put(to, w.plan != nil)
	if w.plan == nil {
		return
	}
	wire.Put(to, w.changePending)
	wire.Put(to, w.plan.chunkGrid)
	wire.Put(to, w.plan.lastID)
	for i := range w.plan.chunkCount() {
		wire.Put(to, *w.plan.at(i))
	}
}

// ReadState implements transfer.StateSerializer.
func (w *WallRooms) ReadState(r *wire.Reader) {
	if !wire.Get[bool](r) {
		return
	}
	w.changePending = wire.Get[bool](r)
	f, lastID := wire.Get[chunkGrid](r), wire.Get[int32](r)
	for i := range 4 {
		r.Check(!slices.ContainsFunc(f.sides[i&1][i>>1][:], func(step image.Point) bool { return !step.In(image.Rect(-2, -2, 3, 3)) }))
	}
	if !r.Check(f.size.In(image.Rect(0, 0, tile.MaxSide+1, tile.MaxSide+1))) {
		return
	}
	blank, known := blankPlan(f, lastID), layouts{}
	read := blank.clone()
	for i := range f.chunkCount() {
		p := wire.Get[planChunk](r)
		if !r.Check(p.chunkFloor != nil) || !r.Spend(int(unsafe.Sizeof(layout{}))) || !r.Check(len(p.ids) == len(known.of(p.chunkFloor, &f).parts)) {
			return
		}
		read.set(i, &p, blank)
	}
	w.plan = read
}
