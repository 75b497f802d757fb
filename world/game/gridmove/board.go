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

// Board records which mover occupies each cell of a map. It is valid until the scene next changes.
type Board struct {
	Map      *tilemap.Tilemap
	Geometry grid.Geometry

	all       *boardSet
	origin    fixed.Vec
	occupants map[image.Point]*GridMovement
	// waiting lists, in Hierarchy order, the movers that stand on a cell which another occupies, until they snap to a
	// free cell.
	waiting  map[image.Point][]*GridMovement
	wallSets []*wallSet
}

// boardSet holds the boards of a scene. It only mirrors the scene, so nothing in it needs to rewind.
type boardSet struct {
	scene                   *scene.Scene
	version, structure, art uint64
	// generation goes up with each change to the scene that movers did not make themselves.
	generation uint64
	// colliderGeneration goes up only with the changes that may have affected a collider that is not a mover's.
	colliderGeneration uint64
	feed               scene.ChangeFeed
	boards             []*Board
	space              *body.Space
	// player is the first mover that the player controls. It is valid only if playerKnown is set.
	player      *scene.Entity
	playerKnown bool
}

// placement holds everything about a mover that decides which cell it occupies. anchored means that the mover is still
// where it last put itself, so nothing else has moved it.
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

// currentBoards gives a scene's boards, brought up to date.
func currentBoards(s *scene.Scene) *boardSet {
	set := sceneBoards.Of(s)
	if set.version == s.Version() && set.structure == s.Structure() && set.art == s.Art.Version() {
		return set
	}
	set.scene = s
	all := scene.All[*GridMovement](s)
	displaced := set.structure != s.Structure() || slices.ContainsFunc(set.boards, (*Board).moved)
	caughtUp := false
	if !displaced && set.art == s.Art.Version() {
		caughtUp = set.feed.CatchUp(s, func(id scene.ID) { displaced = set.noteChange(s.Entity(id)) || displaced })
	}
	if !caughtUp {
		set.feed.Skip(s)
		set.colliderGeneration++
		set.playerKnown = false
		displaced = displaced || slices.ContainsFunc(all, (*GridMovement).displaced)
	}
	if displaced {
		set.assignCells(all)
	}
	set.version, set.structure, set.art, set.space = s.Version(), s.Structure(), s.Art.Version(), nil
	set.generation++
	return set
}

// noteChange handles a change to one entity, and says whether that entity is a mover that has been displaced.
func (set *boardSet) noteChange(e *scene.Entity) bool {
	m := scene.Get[*GridMovement](e)
	if m == nil {
		if scene.Get[*body.Collider](e) != nil && scene.Above[*GridMovement](e) == nil {
			set.colliderGeneration++
		}
		return false
	}
	set.playerKnown = set.playerKnown && m.PlayerControlled() == (e == set.player)
	return m.cache.seenAt == set.structure && m.displaced()
}

// displaced says whether something other than the mover itself has moved it or changed its map.
func (m *GridMovement) displaced() bool { return m.cache.placement != m.placement() }

// acceptChanges marks the boards as up to date, which saves currentBoards from checking every mover. Call it only when
// all changes since currentBoards were made by movers that updated the boards themselves.
func (set *boardSet) acceptChanges() {
	set.version = set.scene.Version()
	set.feed.Skip(set.scene)
}

// moved says whether the board's map has moved, changed shape or become a layer.
func (b *Board) moved() bool {
	return b.Map.IsLayer() || b.origin != b.Map.Entity().Position() || b.Geometry != b.Map.Geometry()
}

// assignCells fills the boards from scratch. A cell goes to the first mover on it, but an anchored mover comes before a
// newcomer.
func (set *boardSet) assignCells(all []*GridMovement) {
	set.boards = slices.DeleteFunc(set.boards, func(b *Board) bool { return !b.Map.Entity().Alive() || b.Map.IsLayer() })
	for _, b := range set.boards {
		clear(b.occupants)
		clear(b.waiting)
		b.Geometry, b.origin = b.Map.Geometry(), b.Map.Entity().Position()
	}
	for _, m := range all {
		cache := m.cache
		cache.seenAt = set.scene.Structure()
		cache.placement, cache.board = m.placement(), set.boardOf(m.Tilemap())
		if cache.board == nil {
			continue
		}
		b := cache.board
		cache.cell = b.CellAt(cache.placement.at)
		cache.centered = cache.placement.at == b.Center(cache.cell)
		b.enter(m)
	}
}

// enter makes a mover the occupant of its cell, or adds it to those waiting for that cell.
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

// leave takes a mover off its cell, and gives the cell to the waiting mover that assignCells would choose.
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

func (set *boardSet) boardOf(on *tilemap.Tilemap) *Board {
	if on == nil {
		return nil
	}
	i := slices.IndexFunc(set.boards, func(b *Board) bool { return b.Map == on })
	if i < 0 {
		i = len(set.boards)
		set.boards = append(set.boards, &Board{
			Map: on, Geometry: on.Geometry(), all: set, origin: on.Entity().Position(),
			occupants: map[image.Point]*GridMovement{}, waiting: map[image.Point][]*GridMovement{},
		})
	}
	return set.boards[i]
}

// BoardOf gives the board of a map.
func BoardOf(on *tilemap.Tilemap) *Board { return currentBoards(on.Scene()).boardOf(on.Map()) }

// Board gives the mover's board, or nil if the mover has no map or is disabled.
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

// CellOf is the cell that an entity occupies if it is a mover, or else the cell under its position.
func (b *Board) CellOf(e *scene.Entity) image.Point {
	if m := scene.Get[*GridMovement](e); m != nil {
		return b.CellAt(m.placement().at)
	}
	return b.CellAt(e.Position())
}

// Occupant is the mover that occupies a cell, or nil.
func (b *Board) Occupant(cell image.Point) *GridMovement { return b.occupants[cell] }

func (b *Board) occupiesItsCell(m *GridMovement) bool { return b.occupants[m.cache.cell] == m }

func (b *Board) occupied(cell image.Point) bool { return b.occupants[cell] != nil }

func (b *Board) free(m *GridMovement, cell image.Point) bool {
	occupant := b.occupants[cell]
	return (occupant == nil || occupant == m) && !b.wallsFor(m).blocked(cell)
}

// occupy makes the mover the occupant of a cell. Its position plus Short must already be the middle of that cell.
func (m *GridMovement) occupy(b *Board, cell image.Point) {
	if cell != m.cache.cell {
		b.leave(m)
	}
	m.Placed, m.Anchor, m.LocalAnchor = true, b.Center(cell), m.Entity().LocalPosition().Add(m.Short)
	b.occupants[cell], m.cache.cell, m.cache.placement, m.cache.centered = m, cell, m.placement(), true
}

// Sees says whether no wall or solid collider is on the line from an entity to another.
func Sees(from, to *scene.Entity, through tilemap.Filter) bool {
	set := currentBoards(from.Scene())
	if set.space == nil {
		set.space = body.SpaceOf(set.scene)
	}
	hit, hits := set.space.Ray(from.Position(), to.Position(), body.Query{Filter: through, Except: from})
	return !hits || hit.Entity.Within(to) || to.Within(hit.Entity) && scene.Get[*tilemap.Tilemap](hit.Entity) == nil
}
