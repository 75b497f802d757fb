package gridmove

import (
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/body"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Board is a map and who holds its cells. It is right until the scene next changes; then ask for it again.
type Board struct {
	Map      *tilemap.Tilemap
	Geometry grid.Geometry

	all       *boardSet
	origin    fixed.Vec
	occupants map[image.Point]*GridMovement
	// waiting are on a cell that another holds, in Hierarchy order, until they settle elsewhere.
	waiting  map[image.Point][]*GridMovement
	wallSets []*wallSet
}

// boardSet is a scene's boards. It only mirrors the scene, so nothing in it needs to rewind.
type boardSet struct {
	scene                   *scene.Scene
	version, structure, art uint64
	// generation goes up with each change that movers did not make themselves.
	generation uint64
	// colliderGeneration goes up only with those that may have changed a collider that is no mover's.
	colliderGeneration uint64
	feed               scene.ChangeFeed
	boards             []*Board
	space              *body.Space
	// player is the first mover that the keys steer, if playerKnown.
	player      *scene.Entity
	playerKnown bool
}

// placement is all of a mover that decides which cell it holds.
type placement struct {
	at       fixed.Vec
	mapID    scene.ID
	anchored bool
}

func (m *GridMovement) placement() placement {
	e := m.Entity()
	at := e.Position()
	if anchor := at.Add(m.Short); m.Placed && (anchor == m.Anchor || e.LocalPosition().Add(m.Short) == m.LocalAnchor) {
		return placement{anchor, m.Map, true}
	}
	return placement{at, m.Map, false}
}

var sceneBoards = scene.NewCache[boardSet]()

// currentBoards brings the boards up to date.
func currentBoards(s *scene.Scene) *boardSet {
	f := sceneBoards.Of(s)
	if f.version == s.Version() && f.structure == s.Structure() && f.art == s.Art.Version() {
		return f
	}
	f.scene = s
	all, displaced := scene.All[*GridMovement](s), f.structure != s.Structure() || slices.ContainsFunc(f.boards, (*Board).moved)
	if displaced || f.art != s.Art.Version() || !f.feed.CatchUp(s, func(id scene.ID) { displaced = f.noteChange(s.Entity(id)) || displaced }) {
		f.feed.Skip(s)
		f.colliderGeneration, f.playerKnown = f.colliderGeneration+1, false
		displaced = displaced || slices.ContainsFunc(all, (*GridMovement).displaced)
	}
	if displaced {
		f.assignCells(all)
	}
	f.version, f.structure, f.art, f.space = s.Version(), s.Structure(), s.Art.Version(), nil
	f.generation++
	return f
}

// noteChange takes in a change to one entity, and says whether it is a mover that has left its seat.
func (f *boardSet) noteChange(e *scene.Entity) bool {
	m := scene.Get[*GridMovement](e)
	if m == nil {
		if scene.Get[*body.Collider](e) != nil && scene.Above[*GridMovement](e) == nil {
			f.colliderGeneration++
		}
		return false
	}
	f.playerKnown = f.playerKnown && m.playerControlled() == (e == f.player)
	return m.cache.seenAt == f.structure && m.displaced()
}

func (m *GridMovement) displaced() bool { return m.cache.placement != m.placement() }

// acceptChanges spares the next survey, when the only changes since the last are movers' own that the boards have followed.
func (f *boardSet) acceptChanges() {
	f.version = f.scene.Version()
	f.feed.Skip(f.scene)
}

func (b *Board) moved() bool {
	return b.Map.IsLayer() || b.origin != b.Map.Entity().Position() || b.Geometry != b.Map.Geometry()
}

// assignCells gives each cell to the first mover on it, and to one that had settled there before a newcomer.
func (f *boardSet) assignCells(all []*GridMovement) {
	f.boards = slices.DeleteFunc(f.boards, func(b *Board) bool { return !b.Map.Entity().Alive() || b.Map.IsLayer() })
	for _, b := range f.boards {
		clear(b.occupants)
		clear(b.waiting)
		b.Geometry, b.origin = b.Map.Geometry(), b.Map.Entity().Position()
	}
	for _, m := range all {
		cache := m.cache
		cache.seenAt = f.scene.Structure()
		cache.placement, cache.board = m.placement(), f.boardOf(m.Tilemap())
		if cache.board == nil {
			continue
		}
		b := cache.board
		cache.cell = b.CellAt(cache.placement.at)
		cache.centered = cache.placement.at == b.Center(cache.cell)
		b.enter(m)
	}
}

func (b *Board) enter(m *GridMovement) {
	cell := m.cache.cell
	switch occupant := b.occupants[cell]; {
	case occupant == nil:
		b.occupants[cell] = m
	case m.cache.placement.anchored && !occupant.cache.placement.anchored:
		b.occupants[cell], b.waiting[cell] = m, slices.Insert(b.waiting[cell], 0, occupant)
	default:
		b.waiting[cell] = append(b.waiting[cell], m)
	}
}

// leave hands a mover's cell to whichever rival a new survey would.
func (b *Board) leave(m *GridMovement) {
	cell := m.cache.cell
	waiting := b.waiting[cell]
	switch {
	case len(waiting) == 0:
		delete(b.occupants, cell)
		return
	case b.occupiesItsCell(m):
		m = waiting[max(slices.IndexFunc(waiting, func(r *GridMovement) bool { return r.cache.placement.anchored }), 0)]
		b.occupants[cell] = m
	}
	b.waiting[cell] = slices.DeleteFunc(waiting, func(r *GridMovement) bool { return r == m })
	if len(waiting) == 1 {
		delete(b.waiting, cell)
	}
}

func (f *boardSet) boardOf(on *tilemap.Tilemap) *Board {
	if on == nil {
		return nil
	}
	i := slices.IndexFunc(f.boards, func(b *Board) bool { return b.Map == on })
	if i < 0 {
		i, f.boards = len(f.boards), append(f.boards, &Board{
			Map: on, Geometry: on.Geometry(), all: f, origin: on.Entity().Position(),
			occupants: map[image.Point]*GridMovement{}, waiting: map[image.Point][]*GridMovement{},
		})
	}
	return f.boards[i]
}

// BoardOf is a map's board.
func BoardOf(on *tilemap.Tilemap) *Board { return currentBoards(on.Scene()).boardOf(on.Map()) }

// Board is the mover's board, or nil if it has no map or is off.
func (m *GridMovement) Board() *Board {
	currentBoards(m.Scene())
	if m.cache.seenAt != m.Scene().Structure() {
		return nil
	}
	return m.cache.board
}

// Center is the middle of a cell in the world.
func (b *Board) Center(cell image.Point) fixed.Vec { return b.Geometry.Center(cell).Add(b.origin) }

// CellAt is the cell under a point in the world.
func (b *Board) CellAt(point fixed.Vec) image.Point { return b.Geometry.CellAt(point.Sub(b.origin)) }

// CellOf is the cell that an entity holds as a mover, or else the one under it.
func (b *Board) CellOf(e *scene.Entity) image.Point {
	if m := scene.Get[*GridMovement](e); m != nil {
		return b.CellAt(m.placement().at)
	}
	return b.CellAt(e.Position())
}

// Occupant is the mover that holds a cell, or nil.
func (b *Board) Occupant(cell image.Point) *GridMovement { return b.occupants[cell] }

func (b *Board) occupiesItsCell(m *GridMovement) bool { return b.occupants[m.cache.cell] == m }

func (b *Board) occupied(cell image.Point) bool { return b.occupants[cell] != nil }

func (b *Board) free(m *GridMovement, cell image.Point) bool {
	occupant := b.occupants[cell]
	return (occupant == nil || occupant == m) && !b.wallsFor(m).blocked(cell)
}

// occupy gives the mover a cell. Its position and Short must already add up to the cell's middle.
func (m *GridMovement) occupy(b *Board, cell image.Point) {
	if cell != m.cache.cell {
		b.leave(m)
	}
	m.Placed, m.Anchor, m.LocalAnchor = true, b.Center(cell), m.Entity().LocalPosition().Add(m.Short)
	b.occupants[cell], m.cache.cell, m.cache.placement, m.cache.centered = m, cell, m.placement(), true
}

// Sees says whether no wall or solid collider is on the line from an entity to another.
func Sees(from, to *scene.Entity, through tilemap.Filter) bool {
	f := currentBoards(from.Scene())
	if f.space == nil {
		f.space = body.SpaceOf(f.scene)
	}
	hit, hits := f.space.Ray(from.Position(), to.Position(), body.Query{Filter: through, Except: from})
	return !hits || hit.Entity.Within(to) || to.Within(hit.Entity) && scene.Get[*tilemap.Tilemap](hit.Entity) == nil
}
