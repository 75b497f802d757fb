package tiles

import (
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
}

// Covers says whether a point, measured from the middle of the cell, is inside the shape. One-way shapes cover nothing.
func (s *Shape) Covers(point fixed.Vec) bool {
	for _, piece := range s.Pieces {
		if !s.OneWay && piece.Contains(point) {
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
