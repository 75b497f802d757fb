package motion_test

import (
	"image"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/motion"
	"tilewright/physics/shape"
	"tilewright/physics/tiles"
)

// The odd sizes do not halve exactly, which tests the rounding.
var geometries = map[string]grid.Geometry{
	"squares":            grid.Square(fixed.V(1, 1)),
	"odd cells":          grid.Square(fixed.V(1.000001, 1.000001*17/23)),
	"diamonds":           grid.Isometric(fixed.V(1, .5)),
	"odd diamonds":       grid.Isometric(fixed.Vec{X: fixed.One, Y: fixed.One * 17 / 37}),
	"staggered diamonds": grid.Staggered(grid.Stagger{Size: fixed.V(1, .5), Even: true}),
	"hexagons":           grid.Staggered(grid.Stagger{Size: fixed.V(1, 1), Side: fixed.Half}),
	"flat hexagons":      grid.Staggered(grid.Stagger{Size: fixed.V(1, 1), Side: fixed.FromFloat(.4), Columns: true}),
}

// maze is a random map cut into rooms by unbroken walls, and the outline of every wall in it.
type maze struct {
	*tiles.Grid
	walls []polygon
	r     *rand.Rand
}

const mazeSide, roomSide = 37, 12

func newMaze(name string) *maze {
	geometry, layer := geometries[name], cells{}
	shapes := tiles.NewShapeSet(geometry)
	z := &maze{r: rand.New(rand.NewPCG(7, uint64(len(name))))}
	z.Grid = tiles.NewGrid(tiles.GridDef{Shapes: shapes, Size: image.Pt(mazeSide, mazeSide), Layers: []tiles.Layer{layer}})
	z.Update(fixed.V(-7.3, 2.1))
	for i := range mazeSide * mazeSide {
		cell, kind := image.Pt(i%mazeSide, i/mazeSide), 0
		// The rooms' walls are two cells thick, since staggered diamonds in one row touch only at their points.
		if cell.X%roomSide > 1 && cell.Y%roomSide > 1 {
			kind = z.r.IntN(24)
		}
		wall := polygonOf(geometry.Corners(), z.center(cell))
		switch {
		case kind > 2:
			continue
		case kind > 0 && name == "squares": // A slope lacks one of the top corners.
			layer[cell] = shapes.AddSlope(fixed.V(float64(3-2*kind), -1))
			wall = slices.Delete(wall, kind-1, kind)
		default:
			layer[cell] = tiles.Solid
		}
		z.walls = append(z.walls, wall)
	}
	return z
}

func (z *maze) center(cell image.Point) fixed.Vec { return z.Geometry.Center(cell).Add(z.Origin) }

func (z *maze) roomOf(o *object) image.Point {
	return z.Geometry.CellAt(o.at.Sub(z.Origin)).Div(roomSide)
}

func (z *maze) anywhere() fixed.Vec {
	return z.Geometry.PointAt(fixed.V(z.r.Float64()*(mazeSide+4)-2, z.r.Float64()*(mazeSide+4)-2)).Add(z.Origin)
}

func (z *maze) anyWay(size float64) point { return cmplx.Rect(size, z.r.Float64()*2*math.Pi) }

// touches says whether any wall near a point passes a test.
func (z *maze) touches(at point, test func(polygon) bool) bool {
	return slices.ContainsFunc(z.walls, func(wall polygon) bool {
		return math.Abs(real(wall[0]-at)) < 3 && math.Abs(imag(wall[0]-at)) < 3 && test(wall)
	})
}

// inWall allows for an overlap of a hundredth of a pixel.
func (z *maze) inWall(o *object) bool {
	const slack = 1e-4
	at, half := pointOf(o.at), o.shape.Size.X.Float()/2-slack
	corners := fixed.Centered(o.at, o.shape.Size).Grown(-fixed.FromFloat(slack)).Corners()
	hull := polygonOf(corners[:], fixed.Vec{})
	if slant := z.Slant.Float(); slant != 0 {
		hull = polygon{at + complex(half, 0), at + complex(0, half*slant), at - complex(half, 0), at - complex(0, half*slant)}
	} else if o.shape.Kind == motion.Circle {
		return z.touches(at, func(wall polygon) bool { return wall.distance(at) < half })
	}
	return z.touches(at, hull.overlaps)
}

// anyShape is a box of a size or, as often, a circle as wide.
func anyShape(r *rand.Rand, width, height float64) motion.Shape {
	if r.IntN(2) == 0 {
		return motion.CircleShape(fixed.FromFloat(width / 2))
	}
	return motion.Shape{Size: fixed.V(width, height)}
}

func TestNoBodyEndsInAWallOrPassesOne(t *testing.T) {
	for name := range geometries {
		t.Run(name, func(t *testing.T) {
			z := newMaze(name)
			var objects []*object
			var rooms []image.Point
			for len(objects) < 40 {
				o := box(0, 0, motion.Body{Gravity: fixed.FromInt(z.r.IntN(2) * 40), Restitution: fixed.FromInt(z.r.IntN(4) / 3), Pushable: true})
				o.at = z.center(image.Pt(z.r.IntN(mazeSide), z.r.IntN(mazeSide)))
				o.shape = anyShape(z.r, .05+z.r.Float64()*.9, .05+z.r.Float64())
				if !z.inWall(o) {
					objects, rooms = append(objects, o), append(rooms, z.roomOf(o))
				}
			}
			h := newHost(z.Grid, objects...)
			h.Isometric = z.Slant != 0
			for step := range 150 {
				for i := range objects {
					if z.r.IntN(4) == 0 {
						h.drive(i, vecOf(z.anyWay(math.Pow(6000, z.r.Float64()))))
					}
				}
				h.Step()
				for i, o := range objects {
					if z.inWall(o) || z.roomOf(o) != rooms[i] {
						t.Fatalf("step %d: %+v of room %v is at %v, in room %v", step, o.shape, rooms[i], o.at, z.roomOf(o))
					}
				}
			}
		})
	}
}

func TestRaysAndOverlapsAgreeWithBruteForce(t *testing.T) {
	for name := range geometries {
		t.Run(name, func(t *testing.T) {
			z := newMaze(name)
			h := newHost(z.Grid)
			for range 1000 {
				from, move, size := z.anywhere(), z.anyWay(z.r.Float64()*60), fixed.V(z.r.Float64()*2, z.r.Float64()*2)
				at := pointOf(from)
				inside, want := z.touches(at, func(wall polygon) bool { return wall.holds(at) }), math.Inf(1)
				for _, wall := range z.walls {
					want = min(want, wall.crossed(at, at+move)*length(move))
				}
				if inside {
					want = 0
				}
				hit, hits := h.CastRay(from, from.Add(vecOf(move)), motion.Query{})
				if hits == math.IsInf(want, 1) || hits && math.Abs(hit.Distance.Float()-want) > 1e-3 {
					t.Fatalf("from %v by %v: got %v, want a distance of %v", at, move, hit, want)
				}
				overlaps := func(hull *shape.Convex) bool { return len(h.Overlap(hull, from, motion.Query{})) > 0 }
				corners := fixed.Centered(from, size).Corners()
				got := [...]bool{overlaps(shape.Point), z.Covers(from), overlaps(shape.Rectangle(size)), overlaps(shape.Circle(size.X / 2))}
				wanted := [...]bool{
					inside, inside, z.touches(at, polygonOf(corners[:], fixed.Vec{}).overlaps),
					z.touches(at, func(wall polygon) bool { return wall.distance(at) < size.X.Float()/2 }),
				}
				if got != wanted {
					t.Fatalf("at %v with size %v: got %v, want %v", at, size, got, wanted)
				}
			}
		})
	}
}

// A body pressed against a straight wall of any cells goes along it as fast as it would in the open.
func TestNoBodyCatchesOnASeam(t *testing.T) {
	layer := cells{}
	for i := range 200 {
		layer[image.Pt(i, 100)], layer[image.Pt(100, i/2)] = tiles.Solid, tiles.Solid
	}
	for _, name := range []string{"squares", "odd cells", "diamonds", "odd diamonds"} {
		geometry, r := geometries[name], rand.New(rand.NewPCG(9, 9))
		walls := tiles.NewGrid(tiles.GridDef{Shapes: tiles.NewShapeSet(geometry), Size: image.Pt(200, 101), Layers: []tiles.Layer{layer}})
		for i := range 60 {
			start, way, into := fixed.V(150, 101.8), fixed.V(1, 0), fixed.V(0, -1)
			if i%2 == 0 {
				start, way, into = fixed.V(99.2, 50), fixed.V(0, 1), fixed.V(1, 0)
			}
			along, pressed := fixed.FromFloat(r.Float64()*40-20), fixed.FromFloat(math.Pow(10, r.Float64()*7-5))
			o := box(0, 0, motion.Body{Velocity: geometry.PointAt(into.Scale(60 * fixed.One))})
			o.at, o.shape = geometry.PointAt(start), anyShape(r, .1+r.Float64()*.5, .4)
			h := newHost(walls, o)
			for range 100 {
				h.Step()
				h.drive(0, geometry.PointAt(way.Scale(along).Add(into.Scale(pressed))))
			}
			if went := geometry.GridAt(o.at).Sub(start).Dot(way) / fixed.One; (went - along*99/60).Abs() > fixed.One/500 {
				t.Fatalf("%s, case %d: went %v of %v", name, i, went, along*99/60)
			}
		}
	}
}
