package rooms

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// RoomDoor is a run of door cells in a room's wall.
type RoomDoor struct {
	Cells []image.Point
	// Entity has the door's collider. It is nil for a door of tiles.
	Entity *scene.Entity
	// To is the room on the other side. It is nil if the door leads outside or to a wall.
	To *WallRoom
}

var _ = field.Declare[*RoomDoor]("RoomDoor", "A door in the wall of a room.",
	field.Method("Cells", "Its cells, along the rows from the top."),
	field.Method("Entity", "The entity whose collider it is, or None for a door of tiles."),
	field.Method("To", "The room on its other side, or None."),
)

// border is what lies round a room.
type border struct {
	// walls are the cells that share a side with the room and are not floor, in reading order.
	walls []image.Point
	// beyond holds the ids of the rooms straight across one of those cells.
	beyond map[int32]bool
}

func byRow(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// borderOf finds a room's border, in the plan's cells. It is kept until the plan changes.
func (x *index) borderOf(g grid.Geometry, room *WallRoom) *border {
	id := int32(room.Id)
	if x.bordersPlan != x.plan {
		x.bordersPlan, x.borders = x.plan, map[int32]*border{}
	}
	if known := x.borders[id]; known != nil {
		return known
	}
	b := &border{beyond: map[int32]bool{}}
	for cell := range room.eachCell {
		for _, side := range g.Sides(cell) {
			wall := cell.Add(side)
			if x.idAt(wall) != 0 {
				continue
			}
			b.walls = append(b.walls, wall)
			if other := x.idAt(grid.Stepped(g, wall, grid.Step(g, cell, wall))); other != 0 && other != id {
				b.beyond[other] = true
			}
		}
	}
	slices.SortFunc(b.walls, byRow)
	b.walls = slices.Compact(b.walls)
	x.borders[id] = b
	return b
}

// Neighbors lists, in order of id, the rooms that are now one cell of wall or a door away.
func (r *WallRoom) Neighbors() []*WallRoom {
	w, neighbors := r.owner, []*WallRoom{}
	if w.Room(r.Id) == nil || w.Map() == nil {
		return neighbors
	}
	ids := maps.Clone(w.current().borderOf(w.Map().Geometry(), w.Room(r.Id)).beyond)
	for _, door := range r.Doors() {
		if door.To != nil {
			ids[int32(door.To.Id)] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		neighbors = append(neighbors, w.Room(int(id)))
	}
	return neighbors
}

// Doors lists the doors that are now in the room's walls, along the rows from the top. A door that leads to several
// rooms is listed once for each.
func (r *WallRoom) Doors() []*RoomDoor {
	w, doors := r.owner, []*RoomDoor{}
	if w.Room(r.Id) == nil || w.Map() == nil {
		return doors
	}
	x, finder := w.current(), newDoorFinder(w)
	for _, wall := range x.borderOf(finder.m.Geometry(), w.Room(r.Id)).walls {
		cells, entity := finder.take(wall.Sub(x.plan.grown).Add(w.grown()))
		if len(cells) == 0 {
			continue
		}
		var others []int
		for _, cell := range cells {
			for _, near := range finder.m.Neighbors(cell) {
				if id := int(w.idAt(x, near)); id != 0 && id != r.Id {
					others = append(others, id)
				}
			}
		}
		if len(others) == 0 {
			doors = append(doors, &RoomDoor{cells, entity, nil})
		}
		slices.Sort(others)
		for _, id := range slices.Compact(others) {
			doors = append(doors, &RoomDoor{cells, entity, w.Room(id)})
		}
	}
	return doors
}

// doorFinder finds the doors of a map, each once.
type doorFinder struct {
	rooms *WallRooms
	m     *tilemap.Tilemap
	// covered gives the entity whose collider is a door on a cell.
	covered map[image.Point]*scene.Entity
	taken   map[image.Point]bool
}

func newDoorFinder(w *WallRooms) *doorFinder {
	m := w.Map()
	f := &doorFinder{w, m, map[image.Point]*scene.Entity{}, map[image.Point]bool{}}
	for _, c := range scene.All[*body.Collider](w.Scene()) {
		if c.WallLike() && w.DoorLayers.Has(c.Layer) && w.WallLayers.Has(c.Layer) && scene.Above[GridMover](c.Entity()) == nil {
			WallShapeOf(c, m.Entity().Position()).EachCell(m.Geometry(), m.Size(), func(cell image.Point) { f.covered[cell] = c.Entity() })
		}
	}
	return f
}

// hasDoorTile says whether a cell has one of the Door Tiles, or one of the Wall Tiles that can be walked through.
func (f *doorFinder) hasDoorTile(cell image.Point) bool {
	w := f.rooms
	return len(w.DoorTiles)+len(w.WallTiles) > 0 && slices.ContainsFunc(f.m.Layers(), func(layer *tilemap.Tilemap) bool {
		number := layer.Cells().At(layer.CellAt(f.m.CellCenter(cell))).Tile()
		return layer.Entity().Active() && layer.LayerType != tilemap.FogOfWar &&
			(w.DoorTiles.Has(number) || w.WallTiles.Has(number) && !f.m.Blocking(tilemap.Filter{}).Blocked(cell))
	})
}

// take gives all the cells of the door on a cell, and its entity. It gives none if there is no door, or if it has been
// taken before.
func (f *doorFinder) take(first image.Point) (cells []image.Point, entity *scene.Entity) {
	entity = f.covered[first]
	visit := func(cell image.Point) {
		if !f.taken[cell] && f.covered[cell] == entity && (entity != nil || f.hasDoorTile(cell)) {
			f.taken[cell] = true
			cells = append(cells, cell)
		}
	}
	visit(first)
	for i := 0; i < len(cells); i++ {
		for _, near := range f.m.Neighbors(cells[i]) {
			visit(near)
		}
	}
	slices.SortFunc(cells, byRow)
	return cells, entity
}
