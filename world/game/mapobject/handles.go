package mapobject

import (
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// HandleKind is what dragging a handle does.
type HandleKind uint8

// The kinds of handle.
const (
	// Resize moves a side or a corner of the object's box.
	Resize HandleKind = iota
	// MovePoint moves one of the Points, and AddPoint adds a point in the middle of a side.
	MovePoint
	AddPoint
	// Rotate turns the object about its middle.
	Rotate
)

// Handle is a point on a selected object that can be dragged to reshape it.
type Handle struct {
	Kind HandleKind
	// At is the handle's position in the world. From is where the line to a Rotate handle starts.
	At, From fixed.Vec
	// side is the side or corner that a Resize handle moves, as one of boxSides. point is an index into Points.
	side  image.Point
	point int
	// route names the path or point property that the handle belongs to. It is "" for a handle of the object's shape.
	route string
}

// HandlesOf lists the handles of an entity's paths, and then those of its object.
func HandlesOf(e *scene.Entity, spacing fixed.Num) (handles []Handle) {
	for _, route := range Routes(e) {
		handles = append(handles, route.handles(spacing)...)
	}
	if o := scene.Get[*MapObject](e); o != nil {
		handles = append(handles, o.Handles(spacing)...)
	}
	return handles
}

// boxSides lists the corners and then the sides of a box, as directions from its center.
var boxSides = []image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// Handles lists the object's handles, the most important first. spacing is the room that a handle needs, in world
// units. Handles that would crowd each other are left out.
func (o *MapObject) Handles(spacing fixed.Num) (handles []Handle) {
	space := o.pixelSpace()
	box, at := o.box(space), func(p fixed.Vec) fixed.Vec { return o.inWorld(space, p) }
	farApart := func(a, b fixed.Vec, spacings fixed.Num) bool { return at(a).Sub(at(b)).Longest() >= spacings*spacing }
	wide, tall := farApart(box.Min, fixed.Vec{X: box.Max.X, Y: box.Min.Y}, 4), farApart(box.Min, fixed.Vec{X: box.Min.X, Y: box.Max.Y}, 4)
	// A tiny object has no handles, so that it can be dragged. One with no size at all has a single handle to give it a size.
	tiny := !farApart(box.Min, box.Max, 2) && !farApart(sideOf(box, boxSides[1]), sideOf(box, boxSides[2]), 2)
	if o.Shape == Point || tiny {
		if box.Min == box.Max && !o.sizeless() {
			return []Handle{{At: at(box.Max), side: boxSides[0]}}
		}
		return nil
	}
	for i := 0; o.hasPoints() && i < len(o.Points); i++ {
		handles = append(handles, Handle{Kind: MovePoint, At: at(o.Points[i]), point: i})
	}
	for i := 0; o.hasPoints() && i < len(o.Points); i++ {
		if next := o.Points[(i+1)%len(o.Points)]; (o.Shape == Polygon || i+1 < len(o.Points)) && farApart(o.Points[i], next, 4) {
			handles = append(handles, Handle{Kind: AddPoint, At: at(fixed.Around(o.Points[i], next).Center()), point: i})
		}
	}
	for _, side := range boxSides {
		if !o.hasPoints() && (side.X != 0 || wide) && (side.Y != 0 || tall) {
			handles = append(handles, Handle{At: at(sideOf(box, side)), side: side})
		}
	}
	// The handle that rotates is below the object, since the arrows that move an entity point up and right.
	bottom := sideOf(box, image.Pt(0, 1))
	if out := at(bottom.Add(fixed.V(0, 16))).Sub(at(bottom)); out != (fixed.Vec{}) {
		handles = append(handles, Handle{Kind: Rotate, At: at(bottom).Add(out.WithLength(3 * spacing)), From: at(bottom)})
	}
	return handles
}

// box returns the box around the object before it is slanted and rotated, in pixels from the entity.
func (o *MapObject) box(space *pixelSpace) fixed.Box {
	switch {
	case o.Shape == Tile:
		return o.tileBox(space, o.Index)
	case !o.hasPoints():
		return o.pivotBox(o.Size)
	case len(o.Points) == 0:
		return fixed.Box{}
	}
	return fixed.Around(o.Points...)
}

// sideOf returns a corner of a box, or the middle of a side.
func sideOf(box fixed.Box, side image.Point) fixed.Vec {
	size := box.Size()
	return box.Min.Add(fixed.Vec{X: size.X * fixed.Num(side.X+1) / 2, Y: size.Y * fixed.Num(side.Y+1) / 2})
}

// HandleDrag is a drag of one handle. Each move starts again from how things were, so that rounding does not add up.
// Its methods must be called inside an edit.
type HandleDrag interface {
	// To moves the handle to a point in the world. With constrain, a box keeps its proportions and rotation goes in steps
	// of 15°.
	To(point fixed.Vec, constrain bool) error
	// Reset puts things back as they were before the drag.
	Reset() error
}

// StartDrag begins dragging one of the HandlesOf an entity.
func (h Handle) StartDrag(e *scene.Entity) HandleDrag {
	if route, found := RouteNamed(e, h.route); found {
		return routeDrag{route, h}
	}
	o := scene.Get[*MapObject](e)
	return &shapeDrag{o, h, *o, e.Position()}
}

// shapeDrag reshapes an object by whole pixels, or rotates it by whole degrees.
type shapeDrag struct {
	object   *MapObject
	handle   Handle
	original MapObject
	start    fixed.Vec
}

func (d *shapeDrag) Reset() error {
	o := d.object
	scene.Modify(o, func() { o.Size, o.Points, o.Rotation = d.original.Size, d.original.Points, d.original.Rotation })
	o.Entity().SetPosition(d.start)
	return nil
}

func (d *shapeDrag) To(point fixed.Vec, constrain bool) error {
	if err := d.Reset(); err != nil {
		return err
	}
	o := d.object
	space, side := o.pixelSpace(), d.handle.side
	box, by := o.box(space), o.inPixels(space, point.Sub(d.handle.At))
	anchor := o.inWorld(space, sideOf(box, side.Mul(-1)))
	scene.Modify(o, func() {
		i := d.handle.point
		switch d.handle.Kind {
		case Resize:
			o.Size = resized(box.Size(), side, wholePixels(by), constrain)
			if o.Shape == Tile && o.FlipDiagonal {
				o.Size.X, o.Size.Y = o.Size.Y, o.Size.X
			}
		case MovePoint:
			o.Points = slices.Clone(o.Points)
			o.Points[i] = o.Points[i].Add(wholePixels(by)).Limited()
		case AddPoint:
			middle := fixed.Around(o.Points[i], o.Points[(i+1)%len(o.Points)]).Center()
			o.Points = slices.Insert(slices.Clone(o.Points), i+1, wholePixels(middle.Add(by)).Limited())
		case Rotate:
			o.Rotation = addRotation(o.Rotation, d.handle.At.Sub(anchor), point.Sub(anchor), constrain)
		}
	})
	if d.handle.Kind == Resize || d.handle.Kind == Rotate { // The opposite side, or the center when rotating, stays where it is.
		o.Entity().SetPosition(d.start.Add(anchor.Sub(o.inWorld(space, sideOf(o.box(space), side.Mul(-1))))))
	}
	return nil
}

func wholePixels(v fixed.Vec) fixed.Vec {
	return fixed.FromPoint(image.Pt((v.X + fixed.Half).Floor(), (v.Y + fixed.Half).Floor()))
}

// resized returns a box's size after one of its sides or corners has moved by some pixels.
func resized(original fixed.Vec, side image.Point, by fixed.Vec, constrain bool) fixed.Vec {
	size := original
	if side.X != 0 {
		size.X = max(original.X+by.X*fixed.Num(side.X), fixed.One)
	}
	if side.Y != 0 {
		size.Y = max(original.Y+by.Y*fixed.Num(side.Y), fixed.One)
	}
	switch {
	case !constrain || original.X == 0 || original.Y == 0:
	case side.Y == 0 || side.X != 0 && size.X.Div(original.X) > size.Y.Div(original.Y):
		size.Y = fixed.MulDiv(original.Y, size.X, original.X)
	default:
		size.X = fixed.MulDiv(original.X, size.Y, original.Y)
	}
	return size.Limited()
}

// addRotation adds to some degrees the clockwise angle from one direction to another.
func addRotation(degrees fixed.Num, from, to fixed.Vec, constrain bool) fixed.Num {
	angleOf := func(way fixed.Vec) float64 { return math.Atan2(way.Floats()) * 180 / math.Pi }
	step := 1.0
	if constrain {
		step = 15
	}
	return fixed.FromFloat(math.Remainder(step*math.Round((degrees.Float()+angleOf(to)-angleOf(from))/step), 360))
}

// RemovePoint removes the point at one of an entity's MovePoint handles.
func (h Handle) RemovePoint(e *scene.Entity) error {
	if route, found := RouteNamed(e, h.route); found {
		return e.Scene().Do("Remove Point", func() error { return route.Set(slices.Delete(route.Points, h.point, h.point+1)) })
	}
	o := scene.Get[*MapObject](e)
	if len(o.Points) <= o.Shape.FewestPoints() {
		return errTooFewPoints
	}
	return o.Scene().Do("Remove Point", func() error {
		scene.Modify(o, func() { o.Points = slices.Delete(slices.Clone(o.Points), h.point, h.point+1) })
		return nil
	})
}

// Snapped returns where on a grid the handle goes when it is dragged to a point. Rotating does not snap to the grid.
func (h Handle) Snapped(g Grid, point fixed.Vec) fixed.Vec {
	if h.Kind == Rotate {
		return point
	}
	if h.route != "" {
		return g.Center(point)
	}
	return g.Corner(point)
}
