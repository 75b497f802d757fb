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

	floors  *floors
	origin  fixed.Vec
	holders map[image.Point]*GridMovement
	// rivals are on a cell that another holds, in Hierarchy order, until they settle elsewhere.
	rivals  map[image.Point][]*GridMovement
	grounds []*ground
}

// floors is a scene's boards. It only mirrors the scene, so nothing in it needs to rewind.
type floors struct {
	scene                   *scene.Scene
	version, structure, art uint64
	// round goes up with each change that movers did not make themselves.
	round uint64
	// solidRound goes up only with those that may have changed a collider that is no mover's.
	solidRound uint64
	feed       scene.ChangeFeed
	boards     []*Board
	space      *body.Space
	// player is the first mover that the keys steer, if playerKnown.
	player      *scene.Entity
	playerKnown bool
}

// seat is all of a mover that decides which cell it holds.
type seat struct {
	at      fixed.Vec
	named   scene.ID
	settled bool
}

func (m *GridMovement) seat() seat {
	e := m.Entity()
	at := e.Position()
	if anchor := at.Add(m.Short); m.Placed && (anchor == m.Anchor || e.LocalPosition().Add(m.Short) == m.LocalAnchor) {
		return seat{anchor, m.Map, true}
	}
	return seat{at, m.Map, false}
}

var allFloors = scene.NewCache[floors]()

// survey brings the boards up to date.
func survey(s *scene.Scene) *floors {
	f := allFloors.Of(s)
	if f.version == s.Version() && f.structure == s.Structure() && f.art == s.Art.Version() {
		return f
	}
	f.scene = s
	all, unseated := scene.All[*GridMovement](s), f.structure != s.Structure() || slices.ContainsFunc(f.boards, (*Board).moved)
	if unseated || f.art != s.Art.Version() || !f.feed.CatchUp(s, func(id scene.ID) { unseated = f.notice(s.Entity(id)) || unseated }) {
		f.feed.Skip(s)
		f.solidRound, f.playerKnown = f.solidRound+1, false
		unseated = unseated || slices.ContainsFunc(all, (*GridMovement).unseated)
	}
	if unseated {
		f.seat(all)
	}
	f.version, f.structure, f.art, f.space = s.Version(), s.Structure(), s.Art.Version(), nil
	f.round++
	return f
}

// notice takes in a change to one entity, and says whether it is a mover that has left its seat.
func (f *floors) notice(e *scene.Entity) bool {
	m := scene.Get[*GridMovement](e)
	if m == nil {
		if scene.Get[*body.Collider](e) != nil && scene.Above[*GridMovement](e) == nil {
			f.solidRound++
		}
		return false
	}
	f.playerKnown = f.playerKnown && m.keyed() == (e == f.player)
	return m.memo.surveyed == f.structure && m.unseated()
}

func (m *GridMovement) unseated() bool { return m.memo.seat != m.seat() }

// keep spares the next survey, when the only changes since the last are movers' own that the boards have followed.
func (f *floors) keep() {
	f.version = f.scene.Version()
	f.feed.Skip(f.scene)
}

func (b *Board) moved() bool {
	return b.Map.IsLayer() || b.origin != b.Map.Entity().Position() || b.Geometry != b.Map.Geometry()
}

// seat gives each cell to the first mover on it, and to one that had settled there before a newcomer.
func (f *floors) seat(all []*GridMovement) {
	f.boards = slices.DeleteFunc(f.boards, func(b *Board) bool { return !b.Map.Entity().Alive() || b.Map.IsLayer() })
	for _, b := range f.boards {
		clear(b.holders)
		clear(b.rivals)
		b.Geometry, b.origin = b.Map.Geometry(), b.Map.Entity().Position()
	}
	for _, m := range all {
		memo := m.memo
		memo.surveyed = f.scene.Structure()
		memo.seat, memo.board = m.seat(), f.boardOf(m.Tilemap())
		if memo.board == nil {
			continue
		}
		b := memo.board
		memo.cell = b.CellAt(memo.seat.at)
		memo.centered = memo.seat.at == b.Center(memo.cell)
		b.enter(m)
	}
}

func (b *Board) enter(m *GridMovement) {
	cell := m.memo.cell
	switch holder := b.holders[cell]; {
	case holder == nil:
		b.holders[cell] = m
	case m.memo.seat.settled && !holder.memo.seat.settled:
		b.holders[cell], b.rivals[cell] = m, slices.Insert(b.rivals[cell], 0, holder)
	default:
		b.rivals[cell] = append(b.rivals[cell], m)
	}
}

// leave hands a mover's cell to whichever rival a new survey would.
func (b *Board) leave(m *GridMovement) {
	cell := m.memo.cell
	rivals := b.rivals[cell]
	switch {
	case len(rivals) == 0:
		delete(b.holders, cell)
		return
	case b.holds(m):
		m = rivals[max(slices.IndexFunc(rivals, func(r *GridMovement) bool { return r.memo.seat.settled }), 0)]
		b.holders[cell] = m
	}
	b.rivals[cell] = slices.DeleteFunc(rivals, func(r *GridMovement) bool { return r == m })
	if len(rivals) == 1 {
		delete(b.rivals, cell)
	}
}

func (f *floors) boardOf(on *tilemap.Tilemap) *Board {
	if on == nil {
		return nil
	}
	i := slices.IndexFunc(f.boards, func(b *Board) bool { return b.Map == on })
	if i < 0 {
		i, f.boards = len(f.boards), append(f.boards, &Board{
			Map: on, Geometry: on.Geometry(), floors: f, origin: on.Entity().Position(),
			holders: map[image.Point]*GridMovement{}, rivals: map[image.Point][]*GridMovement{},
		})
	}
	return f.boards[i]
}

// BoardOf is a map's board.
func BoardOf(on *tilemap.Tilemap) *Board { return survey(on.Scene()).boardOf(on.Map()) }

// Board is the mover's board, or nil if it has no map or is off.
func (m *GridMovement) Board() *Board {
	survey(m.Scene())
	if m.memo.surveyed != m.Scene().Structure() {
		return nil
	}
	return m.memo.board
}

// Center is the middle of a cell in the world.
func (b *Board) Center(cell image.Point) fixed.Vec { return b.Geometry.Center(cell).Add(b.origin) }

// CellAt is the cell under a point in the world.
func (b *Board) CellAt(point fixed.Vec) image.Point { return b.Geometry.CellAt(point.Sub(b.origin)) }

// CellOf is the cell that an entity holds as a mover, or else the one under it.
func (b *Board) CellOf(e *scene.Entity) image.Point {
	if m := scene.Get[*GridMovement](e); m != nil {
		return b.CellAt(m.seat().at)
	}
	return b.CellAt(e.Position())
}

// Holder is the mover that holds a cell, or nil.
func (b *Board) Holder(cell image.Point) *GridMovement { return b.holders[cell] }

func (b *Board) holds(m *GridMovement) bool { return b.holders[m.memo.cell] == m }

func (b *Board) held(cell image.Point) bool { return b.holders[cell] != nil }

func (b *Board) free(m *GridMovement, cell image.Point) bool {
	holder := b.holders[cell]
	return (holder == nil || holder == m) && !b.ground(m).blocked(cell)
}

// take gives the mover a cell. Its position and Short must already add up to the cell's middle.
func (m *GridMovement) take(b *Board, cell image.Point) {
	if cell != m.memo.cell {
		b.leave(m)
	}
	m.Placed, m.Anchor, m.LocalAnchor = true, b.Center(cell), m.Entity().LocalPosition().Add(m.Short)
	b.holders[cell], m.memo.cell, m.memo.seat, m.memo.centered = m, cell, m.seat(), true
}

// Sees says whether no wall or solid collider is on the line from an entity to another.
func Sees(from, to *scene.Entity, through tilemap.Filter) bool {
	f := survey(from.Scene())
	if f.space == nil {
		f.space = body.SpaceOf(f.scene)
	}
	hit, hits := f.space.Ray(from.Position(), to.Position(), body.Query{Filter: through, Except: from})
	return !hits || hit.Entity.Within(to) || to.Within(hit.Entity) && scene.Get[*tilemap.Tilemap](hit.Entity) == nil
}
