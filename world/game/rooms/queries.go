package rooms

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var errNoMap = errors.New("there is no map to find rooms on; put Wall Rooms on a Tilemap")

// WallRoom is a snapshot of a room, which does not change when the walls do.
type WallRoom struct {
	Id           int //nolint:revive,staticcheck // Scripts spell it so.
	Area         int
	Open, Closed bool

	pieces []piece
	owner  *WallRooms
}

// piece is a chunk that holds some cells of a room.
type piece struct {
	corner image.Point
	layout *layout
	ids    []int32
}

var _ = field.Declare[*WallRoom]("WallRoom", "One of the rooms of a Wall Rooms, as it was when you asked for it.",
	field.Method("Id", "A number, from 1, that it keeps as walls go up and come down."),
	field.Method("Area", "How many cells it has."),
	field.Method("Open", "Whether it reaches the outside."),
	field.Method("Closed", "Whether walls close it off from the outside."),
	field.Method("Cells", "Its cells, along the rows from the top."),
	field.Method("Neighbors", "The rooms that are now one cell of wall, or a door, away from it."),
	field.Method("Doors", "The doors that are now in its walls, each with Cells, Entity and To."),
)

// Cells lists the room's cells in reading order.
func (r *WallRoom) Cells() []image.Point {
	cells := slices.AppendSeq(make([]image.Point, 0, r.Area), r.eachCell)
	slices.SortFunc(cells, byRow)
	return cells
}

// eachCell yields the room's cells, a chunk at a time.
func (r *WallRoom) eachCell(yield func(image.Point) bool) {
	for _, p := range r.pieces {
		for place, label := range &p.layout.labels {
			if label != 0 && int(p.ids[label-1]) == r.Id && !yield(p.corner.Add(cellOf(place))) {
				return
			}
		}
	}
}

func (w *WallRooms) room(x *index, id int32) *WallRoom {
	t := x.rooms[id]
	if t == nil {
		return nil
	}
	if t.snapshot == nil {
		t.snapshot = &WallRoom{int(id), t.area, !t.isClosed(), t.isClosed(), make([]piece, len(t.chunks)), w}
		for n, i := range t.chunks {
			t.snapshot.pieces[n] = piece{x.plan.key(int(i)).Mul(chunkSide), x.chunks[i].layout, x.chunks[i].ids}
		}
	}
	return t.snapshot
}

// Rooms lists every room in order of id.
func (w *WallRooms) Rooms() []*WallRoom {
	x := w.current()
	all := make([]*WallRoom, 0, len(x.rooms))
	for _, id := range slices.Sorted(maps.Keys(x.rooms)) {
		all = append(all, w.room(x, id))
	}
	return all
}

// Room is the room with an id, or nil.
func (w *WallRooms) Room(id int) *WallRoom {
	if id != int(int32(id)) {
		return nil
	}
	return w.room(w.current(), int32(id))
}

// idAt is the id of the room at a cell. It allows for the map having grown since its rooms were found.
func (w *WallRooms) idAt(x *index, cell image.Point) int32 {
	return x.idAt(cell.Sub(w.grown()).Add(x.plan.grown))
}

// RoomAt is the room at a cell or a point, or nil.
func (w *WallRooms) RoomAt(where field.CellOrPoint) *WallRoom {
	m, x := w.Map(), w.current()
	if m == nil {
		return nil
	}
	return w.room(x, w.idAt(x, where.CellIn(m.CellAt)))
}

// RoomOf is the room of the cell that an entity's position is in, or nil.
func (w *WallRooms) RoomOf(e *scene.Entity) *WallRoom {
	if e == nil {
		return nil
	}
	return w.RoomAt(field.CellOrPoint{Point: e.Position()})
}

// EntitiesIn lists the enabled entities in a room, in Hierarchy order. Given the name of a component, it lists those
// that have one. Otherwise it lists all but maps.
func (w *WallRooms) EntitiesIn(room *WallRoom, component string) ([]*scene.Entity, error) {
	wanted := func(e *scene.Entity) bool { return scene.Get[*tilemap.Tilemap](e) == nil }
	if component != "" {
		t, err := scene.TypeNamed(component)
		if err != nil {
			return nil, err
		}
		wanted = func(e *scene.Entity) bool { return e.Component(t) != nil }
	}
	m, x := w.Map(), w.current()
	if m == nil || room == nil {
		return nil, nil
	}
	var inside []*scene.Entity
	geometry, origin := m.Geometry(), m.Entity().Position()
	for e := range w.Scene().Entities() {
		if wanted(e) && int(w.idAt(x, geometry.CellAt(e.Position().Sub(origin)))) == room.Id && e.Active() {
			inside = append(inside, e)
		}
	}
	return inside, nil
}

// CellAt is the map's cell under a point in the world.
func (w *WallRooms) CellAt(point fixed.Vec) (image.Point, error) {
	if m := w.Map(); m != nil {
		return m.CellAt(point), nil
	}
	return image.Point{}, errNoMap
}

// CellCenter is the middle of one of the map's cells in the world.
func (w *WallRooms) CellCenter(cell image.Point) (fixed.Vec, error) {
	if m := w.Map(); m != nil {
		return m.CellCenter(cell), nil
	}
	return fixed.Vec{}, errNoMap
}

// OutputNames implements logic.Outputter.
func (*WallRooms) OutputNames() []string {
	return []string{"Closed", "RoomArea", "RoomId", "RoomDoors", "RoomNeighbors"}
}

// ReadOutput implements logic.Outputter. An entity that is in no room, or is gone in play, gives 0.
func (w *WallRooms) ReadOutput(name, entity string) (field.Value, error) {
	if name == "Closed" {
		return field.NumberOf(w.current().closed), nil
	}
	e := w.Scene().Find(entity)
	switch room := w.RoomOf(e); {
	case entity == "":
		return field.Value{}, fmt.Errorf("%s needs an entity's name, as in %s:Furnace", name, name)
	case e == nil && !w.Scene().Recording():
		return field.Value{}, fmt.Errorf("no entity is called %.40q", entity)
	case room == nil:
		return field.NumberOf(0), nil
	case name == "RoomId":
		return field.NumberOf(room.Id), nil
	case name == "RoomDoors":
		return field.NumberOf(len(room.Doors())), nil
	case name == "RoomNeighbors":
		return field.NumberOf(len(room.Neighbors())), nil
	default:
		return field.NumberOf(room.Area), nil
	}
}
