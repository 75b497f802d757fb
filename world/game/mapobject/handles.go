package mapobject

import (
	"errors"
	"image"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
)

// HandleKind is what pulling a grip does.
type HandleKind uint8

// The kinds of grip.
const (
	// Resize moves a side or a corner of the object's box.
	Resize HandleKind = iota
	// MovePoint moves one of the Points, and AddPoint makes one after it.
	MovePoint
	AddPoint
	// Rotate turns the object about its middle.
	Rotate
)

// Handle is a place on an object to pull.
type Handle struct {
	Kind HandleKind
	// At is in the world. From is where a Rotate grip's stalk starts.
	At, From fixed.Vec
	side     image.Point
	point    int
}

var boxSides = []image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// Handles lists where the object can be pulled, those that matter most first. Room is what one needs, in world units.
func (o *MapObject) Handles(room fixed.Num) (grips []Handle) {
	where := o.setting()
	box, at := o.box(where), func(p fixed.Vec) fixed.Vec { return o.inWorld(where, p) }
	apart := func(a, b fixed.Vec, rooms fixed.Num) bool { return at(a).Sub(at(b)).Longest() >= rooms*room }
	wide, tall := apart(box.Min, fixed.Vec{X: box.Max.X, Y: box.Min.Y}, 4), apart(box.Min, fixed.Vec{X: box.Min.X, Y: box.Max.Y}, 4)
	// A speck is only dragged about. One with no size at all has a grip that gives it one.
	if empty := box.Min == box.Max; o.Shape == Point || !apart(box.Min, box.Max, 2) && !apart(sideOf(box, boxSides[1]), sideOf(box, boxSides[2]), 2) {
		if empty && o.Shape != Point && !o.cornered() {
			return []Handle{{At: at(box.Max), side: boxSides[0]}}
		}
		return nil
	}
	for i := 0; o.cornered() && i < len(o.Points); i++ {
		grips = append(grips, Handle{Kind: MovePoint, At: at(o.Points[i]), point: i})
	}
	for i := 0; o.cornered() && i < len(o.Points); i++ {
		if next := o.Points[(i+1)%len(o.Points)]; (o.Shape == Polygon || i+1 < len(o.Points)) && apart(o.Points[i], next, 4) {
			grips = append(grips, Handle{Kind: AddPoint, At: at(fixed.Around(o.Points[i], next).Center()), point: i})
		}
	}
	for _, side := range boxSides {
		if !o.cornered() && (side.X != 0 || wide) && (side.Y != 0 || tall) {
			grips = append(grips, Handle{At: at(sideOf(box, side)), side: side})
		}
	}
	// Below, since the arrows that move an entity point up and right.
	bottom := sideOf(box, image.Pt(0, 1))
	if out := at(bottom.Add(fixed.V(0, 16))).Sub(at(bottom)); out != (fixed.Vec{}) {
		grips = append(grips, Handle{Kind: Rotate, At: at(bottom).Add(out.WithLength(3 * room)), From: at(bottom)})
	}
	return grips
}

// box is round the object before it is slanted and turned, in pixels from the entity.
func (o *MapObject) box(where *setting) fixed.Box {
	switch {
	case o.Shape == Tile:
		return o.tileBox(where, o.Index)
	case !o.cornered():
		return o.hung(o.Size)
	case len(o.Points) == 0:
		return fixed.Box{}
	}
	return fixed.Around(o.Points...)
}

func sideOf(box fixed.Box, side image.Point) fixed.Vec {
	size := box.Size()
	return box.Min.Add(fixed.Vec{X: size.X * fixed.Num(side.X+1) / 2, Y: size.Y * fixed.Num(side.Y+1) / 2})
}

// HandleDrag is a drag of one grip. Each move starts again from the object as it was.
type HandleDrag struct {
	object *MapObject
	grip   Handle
	was    MapObject
	start  fixed.Vec
}

// StartDrag takes hold of one of the object's Grips.
func (o *MapObject) StartDrag(grip Handle) *HandleDrag {
	return &HandleDrag{o, grip, *o, o.Entity().Position()}
}

// Reset puts the object back as it was.
func (p *HandleDrag) Reset() {
	o := p.object
	scene.Modify(o, func() { o.Size, o.Points, o.Rotation = p.was.Size, p.was.Points, p.was.Rotation })
	o.Entity().SetPosition(p.start)
}

// To moves the grip to a point in the world, by whole pixels or degrees. With even, a box keeps
// its proportions and a turn goes in steps of 15°.
func (p *HandleDrag) To(point fixed.Vec, even bool) {
	p.Reset()
	o := p.object
	where, side := o.setting(), p.grip.side
	box, by := o.box(where), o.inPixels(where, point.Sub(p.grip.At))
	still := o.inWorld(where, sideOf(box, side.Mul(-1)))
	scene.Modify(o, func() {
		switch i := p.grip.point; p.grip.Kind {
		case Resize:
			o.Size = resized(box.Size(), side, wholePixels(by), even)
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
			o.Rotation = rotated(o.Rotation, p.grip.At.Sub(still), point.Sub(still), even)
		}
	})
	if p.grip.Kind == Resize || p.grip.Kind == Rotate { // The far side, or the middle, stays where it is.
		o.Entity().SetPosition(p.start.Add(still.Sub(o.inWorld(where, sideOf(o.box(where), side.Mul(-1))))))
	}
}

func wholePixels(v fixed.Vec) fixed.Vec {
	return fixed.FromPoint(image.Pt((v.X + fixed.Half).Floor(), (v.Y + fixed.Half).Floor()))
}

func resized(was fixed.Vec, side image.Point, by fixed.Vec, even bool) fixed.Vec {
	size := was
	if side.X != 0 {
		size.X = max(was.X+by.X*fixed.Num(side.X), fixed.One)
	}
	if side.Y != 0 {
		size.Y = max(was.Y+by.Y*fixed.Num(side.Y), fixed.One)
	}
	switch {
	case !even || was.X == 0 || was.Y == 0:
	case side.Y == 0 || side.X != 0 && size.X.Div(was.X) > size.Y.Div(was.Y):
		size.Y = fixed.MulDiv(was.Y, size.X, was.X)
	default:
		size.X = fixed.MulDiv(was.X, size.Y, was.Y)
	}
	return size.Limited()
}

// rotated adds the clockwise turn from one way to another.
func rotated(degrees fixed.Num, from, to fixed.Vec, even bool) fixed.Num {
	bearing := func(way fixed.Vec) float64 { return math.Atan2(way.Floats()) * 180 / math.Pi }
	step := 1.0
	if even {
		step = 15
	}
	return fixed.FromFloat(math.Remainder(step*math.Round((degrees.Float()+bearing(to)-bearing(from))/step), 360))
}

// RemovePoint takes away the point at a MovePoint grip.
func (o *MapObject) RemovePoint(grip Handle) error {
	if len(o.Points) <= 2 || len(o.Points) == 3 && o.Shape == Polygon {
		return errors.New("a polygon keeps at least three points, and a polyline two")
	}
	return o.Scene().Do("Remove Point", func() error {
		scene.Modify(o, func() { o.Points = slices.Delete(slices.Clone(o.Points), grip.point, grip.point+1) })
		return nil
	})
}
