package mapobject

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Draft is an object that is not in the scene yet. A tool shows its outline, and then adds it.
type Draft struct {
	object   MapObject
	position fixed.Vec
	space    *pixelSpace
}

// DraftPoint drafts a point object.
func (g Grid) DraftPoint(at fixed.Vec) Draft {
	return Draft{MapObject{Shape: Point}, g.Center(at), g.space}
}

// DraftBox drafts a shape in the box that is dragged out between two points. When snapping to cells, the box covers the
// cells of both points. So does a box that would have no width or no height.
func (g Grid) DraftBox(shape Shape, from, to fixed.Vec) Draft {
	ground := g.groundOf(shape)
	boxOf := func(points ...fixed.Vec) fixed.Box {
		for i := range points {
			points[i] = points[i].Sub(g.origin)
		}
		return g.boxAround(points, ground)
	}
	box := boxOf(g.Corner(from), g.Corner(to))
	if g.snap == SnapToCell || box.Size().X == 0 || box.Size().Y == 0 {
		box = boxOf(slices.Concat(g.cellCorners(from), g.cellCorners(to))...)
	}
	corner := g.space.toWorld([]fixed.Vec{ground.OnScreen(box.Min)}, g.origin)[0]
	return Draft{MapObject{Shape: shape, Size: box.Size()}, corner, g.space}
}

// DraftText drafts a text in the box between two points. The box is widened, if need be, to show the text.
func (g Grid) DraftText(text field.Rows, from, to fixed.Vec) Draft {
	d := g.DraftBox(Text, from, to)
	o := &d.object
	o.Text, o.FontSize = text, Type.Blank().(*MapObject).FontSize
	o.growToFitText()
	return d
}

// growToFitText makes a text's box large enough for its lines, by a generous guess at the width of a letter.
func (o *MapObject) growToFitText() {
	for _, line := range o.Text {
		if !o.Wrap {
			o.Size.X = max(o.Size.X, fixed.FromInt(len([]rune(line))*o.FontSize*2/3))
		}
	}
	o.Size.Y = max(o.Size.Y, fixed.FromInt(len(o.Text)*o.FontSize*5/4))
}

// Retype changes what a text says, and grows its box to show all of it.
func (o *MapObject) Retype(text field.Rows) {
	scene.Modify(o, func() {
		o.Text = text
		o.growToFitText()
	})
}

// DraftPath drafts a polygon or a polyline through one or more points in the world, which have been snapped already.
func (g Grid) DraftPath(shape Shape, points []fixed.Vec) Draft {
	d := Draft{MapObject{Shape: shape}, points[0], g.space}
	for _, point := range points {
		d.object.Points = append(d.object.Points, g.space.along(g.space.ground, point.Sub(points[0])))
	}
	return d
}

// DraftObject drafts an object of a class, standing in the cell at a point.
func (g Grid) DraftObject(class *types.Class, at fixed.Vec) Draft {
	d := Draft{object: g.space.objectOf(class), space: g.space}
	d.position = g.Center(at).Add(g.offsetInCell(&d.object))
	if d.object.hasPoints() {
		d.position = g.Corner(at)
	}
	return d
}

// Position is where the draft's entity would be.
func (d Draft) Position() fixed.Vec { return d.position }

// Drawables returns the picture of a draft that is a tile.
func (d Draft) Drawables() []stage.Drawable {
	o, sheet := &d.object, d.space.sheet(d.object.Tileset)
	if o.Shape != Tile || sheet == nil || sheet.Tile(o.Index) == nil {
		return nil
	}
	return []stage.Drawable{{Picture: sheet.Tile(o.Index), Box: d.space.boxInWorld(o.tileBox(d.space, o.Index), d.position), Tint: field.White}}
}

// Outline returns the draft's corners in the world.
func (d Draft) Outline() []fixed.Vec { return d.space.toWorld(d.object.corners(d.space), d.position) }

var errTooFewPoints = errors.New("a polygon has at least three points, and a polyline two")

// FewestPoints is the least number of points that a polygon or a polyline has.
func (s Shape) FewestPoints() int {
	if s == Polygon {
		return 3
	}
	return 2
}

// Name is the name that the draft's entity gets, unless that is taken.
func (d Draft) Name() string { return d.object.Shape.Options()[d.object.Shape] }

// AddTo makes the object inside a layer. It must be called inside an edit.
func (d Draft) AddTo(layer *scene.Entity) (*scene.Entity, error) {
	o, s := d.object, layer.Scene()
	if o.hasPoints() && len(o.Points) < o.Shape.FewestPoints() {
		return nil, fmt.Errorf("%w, not %d", errTooFewPoints, len(o.Points))
	}
	e, err := s.Spawn(s.FreeName(d.Name()), layer)
	if err != nil {
		return nil, err
	}
	e.SetPosition(d.position)
	fields := o.look(s)
	if o.Shape == Text { // The default color, black, would not show on an empty map.
		fields.Add("Color", field.TextOf(field.White.String()))
	}
	_, err = e.AddComponent(Type.Name, fields)
	return e, err
}

// look returns the fields that give a new Map Object the shape of one that has been drafted.
func (o *MapObject) look(s *scene.Scene) field.Value {
	fields := field.Object().With("Shape", field.TextOf(o.Shape.Options()[o.Shape])).With("Size", field.VecOf(o.Size))
	if o.Pivot != (fixed.Vec{}) {
		fields.Add("Pivot", field.VecOf(o.Pivot))
	}
	switch o.Shape {
	case Polygon, Polyline:
		return fields.With("Points", o.Points.Encode(s.Context()))
	case Tile:
		return fields.With("Tileset", field.TextOf(s.Context().Relative(o.Tileset))).With("Index", field.NumberOf(o.Index))
	case Text:
		return fields.With("Text", field.TextsOf(o.Text))
	}
	return fields
}
