package tilemap

import (
	"image"
	"maps"

	"tilewright/physics/path"
	"tilewright/world/field"
	"tilewright/world/scene"
)

var pathMembers = []*field.Member{field.Method("FindPath(start, goal, diagonal=False)",
	"The cells of a shortest path round the map's walls, both ends included, or None. A diagonal step never cuts a corner.")}

// Obstacles are cells that block besides a map's tiles, by the key of their chunk.
type Obstacles map[image.Point]ChunkBits

// CellBlocker is a component that makes walls of some cells for grid movers, as belts do.
type CellBlocker interface {
	scene.Component
	// BlockedCells gives the map, the physics layer and the cells. It is asked often, so it should keep its answer.
	BlockedCells() (on *Tilemap, layer string, cells Obstacles)
}

// Add blocks a cell.
func (o Obstacles) Add(cell image.Point) {
	key := image.Pt(cell.X>>chunkShift, cell.Y>>chunkShift)
	bits := o[key]
	bits[cell.Y&chunkMask] |= 1 << (cell.X & chunkMask)
	o[key] = bits
}

// Merge blocks the cells of other obstacles too.
func (o Obstacles) Merge(other Obstacles) {
	for key, more := range other {
		bits := o[key]
		for y, row := range more {
			bits[y] |= row
		}
		o[key] = bits
	}
}

// Has says whether a cell is blocked.
func (o Obstacles) Has(cell image.Point) bool {
	return len(o) > 0 && o[image.Pt(cell.X>>chunkShift, cell.Y>>chunkShift)][cell.Y&chunkMask]>>(cell.X&chunkMask)&1 != 0
}

// Paths keeps a grid to search in step with a map, a changed chunk at a time.
type Paths struct {
	grid      *path.Grid
	blocking  *Blocking
	version   uint64
	obstacles Obstacles
}

// Grid is the map as it is now to what a filter describes, with some further cells blocked.
func (p *Paths) Grid(m *Tilemap, filter Filter, obstacles Obstacles) *path.Grid {
	b, geometry := m.Blocking(filter), m.Geometry()
	keys := b.ChangedSince(p.version)
	if p.blocking != b || p.grid.Size() != b.Size() || p.grid.Geometry() != geometry {
		p.grid, p.blocking, keys = path.New(geometry, b.Size()), b, chunksUnder(image.Rectangle{Max: b.Size()})
	}
	send := func(key image.Point) {
		if !key.In(image.Rectangle{Max: chunksIn(b.Size())}) {
			return
		}
		blocked := path.Chunk(*b.Chunk(key))
		for y, row := range obstacles[key] {
			blocked[y] |= row
		}
		p.grid.SetChunk(key, &blocked)
	}
	for key := range keys {
		send(key)
	}
	p.version = b.Version()
	if !maps.Equal(obstacles, p.obstacles) {
		for _, some := range [...]Obstacles{obstacles, p.obstacles} {
			for key := range some {
				send(key)
			}
		}
		p.obstacles = maps.Clone(obstacles)
	}
	return p.grid
}

var tilePaths = scene.NewCache[map[*Tilemap]*Paths]()

// FindPath gives a shortest path round the walls of the map and its layers, or false if there is none.
func (m *Tilemap) FindPath(start, goal image.Point, diagonal bool) ([]image.Point, bool) {
	all, root := tilePaths.Of(m.Scene()), m.Map()
	if *all == nil {
		*all = map[*Tilemap]*Paths{}
	}
	if (*all)[root] == nil {
		maps.DeleteFunc(*all, func(m *Tilemap, _ *Paths) bool { return !m.Entity().Alive() })
		(*all)[root] = new(Paths)
	}
	if !m.IsCellWalkable(start) {
		return nil, false
	}
	cells := (*all)[root].Grid(root, Filter{}, nil).Find(start, goal, diagonal)
	return cells, cells != nil
}

// Same says whether two filters describe the same asker.
func (f *Filter) Same(other Filter) bool { return f.equal(other) }
