package brush

import (
	"image"
	"math"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// axis is the point where the mirrors cross on a map. It is measured from the map's Origin, so that it stays put as
// the map grows.
type axis struct {
	of *tilemap.Tilemap
	at fixed.Vec
}

// SetAxis puts the mirrors as near to a point in the world as the grid allows.
func (b *Brush) SetAxis(m *tilemap.Tilemap, point fixed.Vec) {
	b.axis = axis{m.Map(), point.Sub(m.CellCenter(Origin(m).Mul(-1)))}
}

// Axis returns the point in the world where the mirrors cross, which is at first the map's middle. It also returns the
// direction of each mirror's line: first the line between left and right, then the line between top and bottom.
func (b *Brush) Axis(m *tilemap.Tilemap) (point fixed.Vec, along [2]fixed.Vec) {
	g, point := m.Geometry(), m.CellCenter(image.Point{})
	for i, r := range b.mirrors(m) {
		point = point.Add(spanOf(g, r.shift).Scale(fixed.Half))
		along[1-i] = spanOf(g, r.across)
	}
	return point, along
}

// spanOf converts a grid.Step to a distance in the world.
func spanOf(g grid.Geometry, step image.Point) fixed.Vec {
	return g.Center(grid.Stepped(g, image.Point{}, step)).Sub(g.Center(image.Point{}))
}

// reflection maps each cell to its mirror image. It works on grid.Steps from cell (0, 0), because a reflection is
// linear in those on every shape of grid.
type reflection struct {
	geometry grid.Geometry
	turn     tile.Turn
	// right and down are the images of the two unit Steps, and shift is the image of cell (0, 0).
	right, down, shift image.Point
	// across is the shortest Step that a single mirror reverses.
	across image.Point
	// straight is true if the grid has no shifted rows or columns, so that a Step is just columns and rows.
	straight bool
}

func reflectionOf(g grid.Geometry, turn tile.Turn, shift image.Point) reflection {
	turned := func(step image.Point) image.Point { return grid.TurnStep(g, step, turn.Mirrored(), turn.Degrees()) }
	r := reflection{geometry: g, turn: turn, right: turned(image.Pt(1, 0)), down: turned(image.Pt(0, 1)), shift: shift, straight: g.Period() == image.Pt(1, 1)}
	for _, step := range []image.Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		if turned(step) == step.Mul(-1) {
			r.across = step
		}
	}
	return r
}

func (r *reflection) of(cell image.Point) image.Point {
	if r.straight {
		return r.right.Mul(cell.X).Add(r.down.Mul(cell.Y)).Add(r.shift)
	}
	step := grid.Step(r.geometry, image.Point{}, cell)
	return grid.Stepped(r.geometry, image.Point{}, r.right.Mul(step.X).Add(r.down.Mul(step.Y)).Add(r.shift))
}

// side is positive on one side of a single mirror, negative on the other, and 0 on the mirror itself.
func (r *reflection) side(cell image.Point) int {
	step := grid.Step(r.geometry, r.of(cell), cell)
	return step.X*r.across.X + step.Y*r.across.Y
}

// mirrors returns the left-to-right reflection and the top-to-bottom reflection, whether or not they are turned on.
func (b *Brush) mirrors(m *tilemap.Tilemap) [2]reflection {
	g := m.Geometry()
	if b.axis.of != m.Map() {
		b.SetAxis(m, m.Bounds().Center())
	}
	both := [2]reflection{reflectionOf(g, tile.Mirror, image.Point{}), reflectionOf(g, tile.MirrorTurn180, image.Point{})}
	x, y := b.axis.at.Add(g.Center(Origin(m).Mul(-1))).Sub(g.Center(image.Point{})).Floats()
	ax, ay := spanOf(g, both[0].across).Floats()
	bx, by := spanOf(g, both[1].across).Floats()
	for i, along := range [2]float64{x*by - y*bx, y*ax - x*ay} {
		halves := min(max(2*along/(ax*by-ay*bx), -4*tile.MaxSide), 4*tile.MaxSide)
		both[i].shift = both[i].across.Mul(int(math.Floor(halves + .501))) // Past a half, so that a tie always goes one way.
	}
	return both
}

// reflections lists the mirror images that are painted. The last is always the identity, for the original.
func (b *Brush) reflections(at Pointer) (all []reflection) {
	g := at.Map.Geometry()
	if b.MirrorX || b.MirrorY {
		both := b.mirrors(at.Map)
		if b.MirrorX && b.MirrorY {
			all = append(all, reflectionOf(g, tile.Turn180, both[0].shift.Add(both[1].shift)))
		}
		for i, on := range []bool{b.MirrorX, b.MirrorY} {
			if on {
				all = append(all, both[i])
			}
		}
	}
	// The mirror image of a cell's top left corner is one of its other corners, so the image moves by a cell.
	for i := 0; i < len(all) && at.onCorner; i++ {
		r := &all[i]
		r.shift = r.shift.Add(image.Pt(1, 1).Sub(r.right).Sub(r.down).Div(2))
	}
	return append(all, reflection{geometry: g, right: image.Pt(1, 0), down: image.Pt(0, 1), straight: true})
}

// area returns the mirror image of an area. On a staggered grid, the bounds of a huge image may be a little too large.
func (r *reflection) area(area tile.Area) tile.Area {
	box := area.Bounds()
	if r.turn == tile.AsDrawn || box.Empty() {
		return area
	}
	if set, ok := area.(*cellSet); ok {
		return set.mapped(r.of)
	}
	bounds := grid.Between(r.of(box.Min), r.of(box.Max.Sub(image.Pt(1, 1))))
	period := r.geometry.Period()
	if _, isBox := area.(tile.Box); isBox && period == image.Pt(1, 1) {
		return tile.Box(bounds)
	}
	slack := image.Pt(period.Y-1, period.X-1)
	area = tile.Clipped(area)
	bounds = image.Rectangle{Min: bounds.Min.Sub(slack), Max: bounds.Max.Add(slack)}
	var mirrored tile.Area
	switch r.of(image.Pt(2, 0)).Sub(r.of(image.Point{})).Mul(2 - period.X) { // Where rows stay rows, 32 cells go at once.
	case image.Pt(2, 0):
		mirrored = tile.AreaOf(bounds, func(start image.Point) uint32 { return area.Bits(r.of(start)) })
	case image.Pt(-2, 0):
		mirrored = tile.AreaOf(bounds, func(start image.Point) uint32 { return bits.Reverse32(area.Bits(r.of(start.Add(image.Pt(31, 0))))) })
	default:
		mirrored = tile.Where(tile.Box(bounds), func(cell image.Point) bool { return tile.Has(area, r.of(cell)) })
	}
	if period == image.Pt(1, 1) || bounds.Dx()*bounds.Dy() > maxPreviewCells {
		return mirrored
	}
	return tile.Evaluate(mirrored)
}

// reflected returns an operation with its tiles as a mirror shows them. Autotiles are not flipped, because they choose
// their own pieces.
func (b *Brush) reflected(look *display.Appearance, op paintOp, r reflection) paintOp {
	if r.turn == tile.AsDrawn {
		return op
	}
	if plain := op; op.source != nil || len(op.stamp.Cells) > 1 {
		op.source = tile.SourceFunc(func(cell image.Point) tile.Cell { return plain.at(r.of(cell)) })
	}
	if !b.MirrorFlips {
		return op
	}
	var turns [tile.TurnCount]tile.Turn
	for turn := range turns {
		turns[turn] = tile.Turn(turn).Then(r.turn)
	}
	return op.withCells(func(cell tile.Cell) tile.Cell {
		if look.IsAutotile(cell.Tile()) {
			return cell
		}
		return tile.Of(cell.Tile(), turns[cell.Turn()])
	})
}

// mirrored returns some operations together with their mirror images, all cut down to the allowed cells. imageOf gives
// the area of the image with an index in reflections, and from is the cell where the drag began.
func (b *Brush) mirrored(at Pointer, shape shapeKind, plain []paintOp, from image.Point, imageOf func(i int, r reflection, area tile.Area) tile.Area) (ops []paintOp) {
	all, look := b.reflections(at), at.Map.Appearance()
	// Where the images of a pattern overlap, each keeps to its own side of the mirrors, or the result would be
	// lopsided.
	clipToSides := len(all) > 1 && !at.Erase && (b.Mode != Plain || shape != pathShape && b.terrain == "")
	for i, r := range all {
		area := b.allowed(at, imageOf(i, r, plain[0].area))
		if area.Bounds().Empty() {
			continue
		}
		sides := all[i : i+1]
		if clipToSides {
			sides = all
		}
		for _, side := range sides {
			part := area
			if clipToSides {
				part = b.sideOfMirrors(at.Map, area, side.turn, from)
			}
			for j := 0; j < len(plain) && !part.Bounds().Empty(); j++ {
				op := b.reflected(look, plain[j], side)
				op.area = part
				ops = append(ops, op)
			}
		}
	}
	return ops
}

// sideOfMirrors returns the part of an area that belongs to the mirror image with a turn: the cells that are beyond
// just that image's mirrors, as seen from the cell where the drag began.
func (b *Brush) sideOfMirrors(m *tilemap.Tilemap, area tile.Area, turn tile.Turn, from image.Point) tile.Area {
	on, beyond := [2]bool{b.MirrorX, b.MirrorY}, [2]bool{turn == tile.Mirror || turn == tile.Turn180, turn == tile.MirrorTurn180 || turn == tile.Turn180}
	for i, r := range b.mirrors(m) {
		near := 1
		if r.side(from) < 0 {
			near = -1
		}
		if on[i] {
			area = cutByLine(area, func(cell image.Point) bool { return r.side(cell)*near < 0 == beyond[i] })
		}
	}
	return area
}

// cutByLine is a faster tile.Where for a test that is true on one side of a straight line. Only the cells near the
// line are tested one by one.
func cutByLine(area tile.Area, test func(image.Point) bool) tile.Area {
	// agree says whether a whole box passes or fails. It tests two columns and rows at each edge, since some may be
	// shifted.
	agree := func(box image.Rectangle) (all, none bool) {
		next := func(at, first, end int) int {
			if at == first+1 {
				return max(at+1, end-2)
			}
			return at + 1
		}
		all, none = true, true
		for y := box.Min.Y; y < box.Max.Y; y = next(y, box.Min.Y, box.Max.Y) {
			for x := box.Min.X; x < box.Max.X; x = next(x, box.Min.X, box.Max.X) {
				passes := test(image.Pt(x, y))
				all, none = all && passes, none && !passes
			}
		}
		return all, none
	}
	if all, none := agree(area.Bounds()); all {
		return area
	} else if none {
		return tile.Box{}
	}
	slow := tile.Where(tile.Box(area.Bounds()), test)
	return tile.Intersect(area, tile.AreaOf(area.Bounds(), func(start image.Point) uint32 {
		if all, none := agree(image.Rectangle{Min: start, Max: start.Add(image.Pt(tile.ChunkSide, 1))}); all {
			return ^uint32(0)
		} else if none {
			return 0
		}
		return slow.Bits(start)
	}))
}
