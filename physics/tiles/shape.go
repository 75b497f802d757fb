package tiles

import (
	"image"
	"math/bits"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/shape"
)

// Shape is the collision shape of one cell. All cells that collide alike share one Shape, so it must not be changed.
type Shape struct {
	// Pieces are the convex parts of the shape, measured from the middle of the cell.
	Pieces []*shape.Convex
	// Outlines are the polygons that the pieces were cut from, if the shape was drawn by hand.
	Outlines [][]fixed.Vec
	// Whole means that there is a single piece, which fills the cell.
	Whole bool
	// OneWay means that the pieces stop only what comes from above.
	OneWay bool
	// Ladder means that the cell can be climbed.
	Ladder bool
	// Wall means that the cell stops grid movers and paths, and bounds rooms.
	Wall bool
	// Cliffs, if not 0, means that the pieces are lines along those sides. They stop only what walks: bodies, grid
	// movers and paths.
	Cliffs grid.SideSet
}

// Covers says whether a point, measured from the middle of the cell, is inside the shape. One-way shapes and
// cliffs cover nothing.
func (s *Shape) Covers(point fixed.Vec) bool {
	for _, piece := range s.Pieces {
		if !s.OneWay && s.Cliffs == 0 && piece.Contains(point) {
			return true
		}
	}
	return false
}

// ShapeID is the index of a shape in a ShapeSet.
type ShapeID uint32

// The shapes that every ShapeSet starts with.
const (
	Open ShapeID = iota
	Solid
	OneWay
	Ladder
	// Transparent leaves the cell's shape to the layer below.
	Transparent
	// JoinedWall is solid along each side on which the cell does not join its neighbour.
	JoinedWall
	// JoinedFence is a post, which widens toward the neighbours that the cell joins.
	JoinedFence
)

// ShapeSet holds the cell shapes of one map.
type ShapeSet struct {
	geometry grid.Geometry
	shapes   []*Shape
	// joined holds the wall and fence shapes that have been built so far.
	joined map[joins]ShapeID
	// cliffs holds the shape for each grid.SideSet that has been built so far.
	cliffs [16]ShapeID
	// overhang is how far any shape reaches past the box round its cell.
	overhang fixed.Num
}

// NewShapeSet makes a set of the standard shapes for the cells of a geometry.
func NewShapeSet(geometry grid.Geometry) *ShapeSet {
	cell := []*shape.Convex{shape.Polygon(geometry.Corners()...)}
	return &ShapeSet{geometry: geometry, joined: map[joins]ShapeID{}, shapes: []*Shape{
		Open:        {},
		Solid:       {Pieces: cell, Whole: true, Wall: true},
		OneWay:      {Pieces: cell, Whole: true, OneWay: true},
		Ladder:      {Ladder: true},
		JoinedFence: nil, // Transparent and the joined IDs are replaced before they reach a cell.
	}}
}

func (s *ShapeSet) add(added *Shape) ShapeID {
	s.shapes = append(s.shapes, added)
	return ShapeID(len(s.shapes) - 1)
}

// AddSlope adds the half of a rectangular cell that lies toward one corner. Only the signs of
// the corner count. A slope that hangs from a top corner is a Solid cell.
func (s *ShapeSet) AddSlope(corner fixed.Vec) ShapeID {
	if corner.Y > 0 {
		return Solid
	}
	size := s.geometry.CellSize()
	x, y := corner.X.Sign()*size.X/2, size.Y/2
	triangle := shape.Polygon(fixed.Vec{X: -x, Y: -y}, fixed.Vec{X: x, Y: y}, fixed.Vec{X: x, Y: -y})
	return s.add(&Shape{Pieces: []*shape.Convex{triangle}, Wall: true})
}

// AddOutlines adds a shape whose pieces are cut from its Outlines. A shape that covers the
// middle of its cell is always a Wall.
func (s *ShapeSet) AddOutlines(drawn Shape) ShapeID {
	for _, outline := range drawn.Outlines {
		drawn.Pieces = append(drawn.Pieces, shape.Split(outline)...)
	}
	drawn.Wall = drawn.Wall || drawn.Covers(fixed.Vec{})
	return s.add(&drawn)
}

// AllowOverhang makes queries look far enough to find an outline that reaches outside its cell.
// Shapes are added only as cells are read, so call it for every outline before making a Grid.
// Rectangular says whether the cells are upright rectangles.
func (s *ShapeSet) AllowOverhang(outline []fixed.Vec, rectangular bool) {
	box, cell := fixed.Around(outline...), s.shapes[Solid].Pieces[0].Box
	s.overhang = max(s.overhang, cell.Min.X-box.Min.X, cell.Min.Y-box.Min.Y, box.Max.X-cell.Max.X, box.Max.Y-cell.Max.Y)
	if !rectangular { // The box round a diamond or hexagon holds parts of its neighbours.
		s.overhang = max(s.overhang, cell.Size().Longest()/2, box.Min.Longest(), box.Max.Longest())
	}
}

// joins says which of its neighbours a JoinedWall or JoinedFence cell joins. Bit i of sides is the
// neighbour across the geometry's side i. Bit i of corners is the neighbour across the corner that ends side i.
type joins struct {
	kind           ShapeID
	sides, corners uint8
}

// The bits of joins.sides for a square or a diamond, in directions along the grid.
const (
	joinsUp = 1 << iota
	joinsRight
	joinsDown
	joinsLeft
)

// runsAcross says whether a cell joins both its left and its right neighbour.
func (j joins) runsAcross() bool { return j.sides&(joinsLeft|joinsRight) == joinsLeft|joinsRight }

// joinedShape is the shape of a wall or fence cell, given its neighbours on the same layer.
// Cells off the map count as joined.
func (g *Grid) joinedShape(kind ShapeID, layer Layer, cell image.Point) ShapeID {
	bit := func(neighbor image.Point, i int) uint8 {
		if !neighbor.In(image.Rectangle{Max: g.Size}) || layer.Joins(cell, neighbor) {
			return 1 << i
		}
		return 0
	}
	j, sides := joins{kind: kind}, g.Geometry.Sides(cell)
	for i, side := range sides {
		next := cell.Add(side)
		j.sides |= bit(next, i)
		if kind == JoinedWall && len(sides) == 4 {
			j.corners |= bit(next.Add(g.Geometry.Sides(next)[(i+1)%4]), i)
		}
	}
	id, known := g.Shapes.joined[j]
	if !known {
		id = g.Shapes.addJoined(j)
		g.Shapes.joined[j] = id
	}
	return id
}

// addJoined builds the shape for one pattern of joined neighbours.
func (s *ShapeSet) addJoined(j joins) ShapeID {
	corners, fence := s.geometry.Corners(), j.kind == JoinedFence
	switch {
	case fence && (len(corners) != 4 || j.runsAcross()):
		return Solid
	case fence:
		return s.add(&Shape{Pieces: j.fenceMask().pieces(corners), Wall: true})
	case len(corners) == 4:
		return s.add(&Shape{Pieces: j.wallMask().pieces(corners)})
	}
	hexagon := new(Shape)
	for i, from := range corners {
		if to := corners[(i+1)%len(corners)]; j.sides>>i&1 == 0 {
			hexagon.Pieces = append(hexagon.Pieces, shape.Polygon(from, to, to.Part(1, 2), from.Part(1, 2)))
		}
	}
	return s.add(hexagon)
}

// JoinedOutlines gives the polygons, from the middle of a cell, that a JoinedWall or JoinedFence blocks. neighbors has
// a bit for each of the eight cells that it joins, clockwise from above. A hexagon is blocked whole.
func JoinedOutlines(geometry grid.Geometry, kind ShapeID, neighbors uint8) (outlines [][]fixed.Vec) {
	j, corners := joins{kind: kind}, geometry.Corners()
	for i := range 4 {
		j.sides |= neighbors >> (2 * i) & 1 << i
		j.corners |= neighbors >> (2*i + 1) & 1 << i
	}
	mask := j.wallMask()
	if kind == JoinedFence {
		mask = j.fenceMask()
	}
	if len(corners) != 4 || kind == JoinedFence && j.runsAcross() {
		return [][]fixed.Vec{corners}
	}
	return mask.boxes(corners)
}

// quarterMask divides a cell into four columns and four rows. It has a bit for each part, row by row from the top left.
type quarterMask uint16

// The parts along each side of a cell, and the part in the corner that ends each side.
var (
	sideBands     = [4]quarterMask{0x000F, 0x8888, 0xF000, 0x1111}
	cornerSquares = [4]quarterMask{0x0008, 0x8000, 0x1000, 0x0001}
)

// wallMask is solid along every side and in every corner that is not joined.
func (j joins) wallMask() (mask quarterMask) {
	for i := range 4 {
		if j.sides>>i&1 == 0 {
			mask |= sideBands[i]
		}
		if j.corners>>i&1 == 0 {
			mask |= cornerSquares[i]
		}
	}
	return mask
}

// fenceMask is solid down the middle. Where a fence turns a corner, it also fills the side that is joined.
func (j joins) fenceMask() quarterMask {
	const right, left = 1, 3
	mask := ^(sideBands[right] | sideBands[left])
	for _, i := range []int{right, left} {
		if j.sides>>i&1 != 0 && j.sides&(joinsUp|joinsDown) != 0 {
			mask |= sideBands[i]
		}
	}
	return mask
}

func (mask quarterMask) pieces(corners []fixed.Vec) (pieces []*shape.Convex) {
	for _, box := range mask.boxes(corners) {
		pieces = append(pieces, shape.Polygon(box...))
	}
	return pieces
}

// boxes covers the mask with a few boxes, whose sides run along those of a cell with four corners.
func (mask quarterMask) boxes(corners []fixed.Vec) (boxes [][]fixed.Vec) {
	at := func(x, y int) fixed.Vec {
		return corners[0].Add(corners[1].Sub(corners[0]).Part(fixed.Num(x), 4)).Add(corners[3].Sub(corners[0]).Part(fixed.Num(y), 4))
	}
	for mask != 0 {
		first := bits.TrailingZeros16(uint16(mask))
		left, top := first%4, first/4
		width := min(bits.TrailingZeros16(^uint16(mask>>first)), 4-left)
		bottom := top
		for run := quarterMask(1<<width-1) << first; bottom < 4 && mask&run == run; run <<= 4 {
			mask &^= run
			bottom++
		}
		boxes = append(boxes, []fixed.Vec{at(left, top), at(left+width, top), at(left+width, bottom), at(left, bottom)})
	}
	return boxes
}
