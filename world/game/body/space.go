package body

import (
	"image"

	"tilewright/physics/broad"
	"tilewright/physics/fixed"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Space is a scene's walls and colliders, as they were when it was asked for. It only mirrors
// the scene, so nothing in it needs to rewind.
type Space struct {
	scene *scene.Scene
	// version is the scene's when walls were listed. stale means that the proxies may be behind it.
	version, structure uint64
	stale              bool

	walls []*tilemap.Walls
	// stride is how much of a long move is searched at a time, and bounds holds all that can be met.
	stride fixed.Num
	bounds fixed.Box
	// isometric says that the scene had a map of diamonds when the step began.
	isometric bool

	proxies  []proxy
	index    broad.Index
	triggers int
	// outlined are the proxies whose shapes are measured by a map.
	outlined map[int]bool
	changes
	// bare are the bodies with no collider.
	bare     []*Body
	drifters scene.AwakeSet[*Body]
	drivers  []steered
	hulls    map[form]*shape.Convex

	// near is what the last search found, and searches counts them.
	near     []obstacle
	searches uint64
	placed   []tiles.Placed
	numbers  []int32
	// shoves is how many more the body that is moving may cause.
	shoves    int
	crossings []crossing
	visits    []visit
	inside    visitors
}

// steered is a body that has a driver.
type steered struct {
	driver   Driver
	body     *Body
	handling *Handling
}

// proxy is a collider as the space sees it.
type proxy struct {
	collider *Collider
	// body may be nil. handling is &unsteered unless the body has a driver.
	body     *Body
	handling *Handling
	flier    Flier
	form     form
	hull     *shape.Convex
	// at is the collider's middle, and from where that was before the step's move.
	at, from fixed.Vec
	// free means that it has a body which walls stop.
	solid, trigger, free bool
}

var (
	spaces    = scene.NewCache[Space]()
	unsteered Handling
)

// SpaceOf is a scene's space as it is now. Ask again after any change to the scene.
func SpaceOf(s *scene.Scene) *Space {
	space := spaces.Of(s)
	if space.scene == nil {
		space.scene, space.hulls = s, map[form]*shape.Convex{}
	}
	space.stale = space.stale || space.version != s.Version() || space.structure != s.Structure()
	space.version, space.walls, space.stride = s.Version(), space.walls[:0], 4*fixed.One
	for _, walls := range tilemap.AllWalls(s) {
		if walls.Enabled() {
			space.walls = append(space.walls, walls)
			space.stride = min(space.stride, 4*walls.Geometry.CellSize().X)
			space.include(walls.Bounds())
		}
	}
	return space
}

func (s *Space) include(box fixed.Box) {
	b := &s.bounds
	b.Min.X, b.Min.Y, b.Max.X, b.Max.Y = min(b.Min.X, box.Min.X), min(b.Min.Y, box.Min.Y), max(b.Max.X, box.Max.X), max(b.Max.Y, box.Max.Y)
}

func (s *Space) hull(f form) *shape.Convex {
	const mostHulls = 4096 // A collider that grows makes one in each step.
	hull := s.hulls[f]
	if hull == nil {
		if len(s.hulls) > mostHulls {
			clear(s.hulls)
		}
		hull = f.hull()
		s.hulls[f] = hull
	}
	return hull
}

// Query says what a search meets.
type Query struct {
	tilemap.Filter
	// Except is left out, with the colliders inside it and round it in the Hierarchy.
	Except *scene.Entity
	// WallsOnly and CollidersOnly leave the others out. Triggers counts the colliders that are triggers.
	WallsOnly, CollidersOnly, Triggers bool
}

// probe is a shape that searches the space.
type probe struct {
	Query
	hull *shape.Convex
	// form is set for a body, which meets diamonds with its footprint.
	form     form
	handling *Handling
	// covered is where the hull's middle may be while the space's near is that of this search.
	covered fixed.Box
	search  uint64
}

// obstacle is one convex piece of a wall, or a collider.
type obstacle struct {
	// hull is the probe's, as it meets this piece.
	hull, piece *shape.Convex
	at          fixed.Vec
	// walls is nil for a collider, whose number is then in proxy.
	walls         *tilemap.Walls
	proxy         int32
	oneWay, whole bool
}

func (o *obstacle) pair(at fixed.Vec) shape.Pair {
	return shape.Pair{Mover: o.hull, Still: o.piece, At: at.Sub(o.at)}
}

func (s *Space) entityOf(o *obstacle) *scene.Entity {
	if o.walls != nil {
		return o.walls.Owner.Entity()
	}
	return s.proxies[o.proxy].collider.Entity()
}

// search lists what a probe may meet while its middle stays in a box. The list lasts until the next search.
func (s *Space) search(p *probe, path fixed.Box) []obstacle {
	if p.search == s.searches && p.search != 0 && p.covered.Contains(path.Min) && p.covered.Contains(path.Max) {
		return s.near
	}
	s.searches++
	p.search, p.covered, s.near = s.searches, path, s.near[:0]
	if p.handling.Flies {
		return nil
	}
	if p.handling.Shores != nil {
		s.searchWalls(p, path, p.handling.Shores)
	} else if !p.CollidersOnly {
		for _, walls := range s.walls {
			if p.Meets(walls.Owner.Layer, walls.Owner.IgnoreLayers) && (p.Except == nil || p.Except != walls.Owner.Entity()) {
				s.searchWalls(p, path, walls)
			}
		}
	}
	if !p.WallsOnly {
		s.searchColliders(p, path)
	}
	return s.near
}

func (s *Space) searchWalls(p *probe, path fixed.Box, walls *tilemap.Walls) {
	hull := p.hull
	if walls.Slant != 0 && p.form != (form{}) {
		hull = s.hull(p.form.footprint(walls.Slant))
	}
	s.placed = walls.Near(path.Plus(hull.Box).Grown(1), s.placed[:0])
	for i := range s.placed {
		cell := &s.placed[i]
		switch {
		case p.handling.Drops && (cell.OneWay || cell.Ladder):
		case cell.Ladder && p.handling.Climbs && !walls.At(cell.Cell.Sub(image.Pt(0, 1))).Ladder:
			s.near = append(s.near, obstacle{hull: hull, piece: s.hull(form{shape: Box, size: walls.Geometry.CellSize()}), at: cell.Center, walls: walls, oneWay: true})
		default:
			for _, piece := range cell.Pieces {
				s.near = append(s.near, obstacle{hull: hull, piece: piece, at: cell.Center, walls: walls, oneWay: cell.OneWay, whole: cell.Whole})
			}
		}
	}
}

func (s *Space) searchColliders(p *probe, path fixed.Box) {
	s.sync()
	s.numbers = s.index.Near(path.Plus(p.hull.Box), s.numbers[:0])
	for _, number := range s.numbers {
		other := &s.proxies[number]
		c := other.collider
		if p.form != (form{}) && other.flier != nil && other.flier.Aloft() {
			continue
		}
		if (other.solid || other.trigger && p.Triggers) && !related(c.Entity(), p.Except) &&
			(!c.OneWay || !p.handling.Drops) && p.Meets(c.Layer, c.IgnoreLayers) {
			for _, piece := range other.pieces() {
				if piece == other.hull || piece.Box.Moved(other.at).Touches(path.Plus(p.hull.Box)) {
					s.near = append(s.near, obstacle{hull: p.hull, piece: piece, at: other.at, proxy: number, oneWay: c.OneWay})
				}
			}
		}
	}
}

// related says whether one entity is the other, or is inside it.
func related(a, b *scene.Entity) bool { return a == b || b != nil && (a.Within(b) || b.Within(a)) }
