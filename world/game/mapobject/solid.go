package mapobject

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/scene"
)

// SolidOutlines implements body.Outliner.
func (o *MapObject) SolidOutlines() [][]fixed.Vec {
	space := o.pixelSpace()
	outlines := o.tileShapes(space)
	if outlines != nil {
		return outlines
	}
	corners := slices.Compact(space.toWorld(o.corners(space), fixed.Vec{}))
	if o.Shape != Polyline && len(corners) > 1 {
		return [][]fixed.Vec{corners}
	}
	for i := 1; i < len(corners); i++ {
		outlines = append(outlines, corners[i-1:i+1])
	}
	return outlines
}

// tileShapes returns the collision shapes that the tileset gives the object's tile, stretched, flipped and rotated with
// the object.
func (o *MapObject) tileShapes(space *pixelSpace) (outlines [][]fixed.Vec) {
	if o.Shape != Tile || o.Tileset == "" {
		return nil
	}
	box := o.tileBox(space, o.Index)
	for _, polygon := range space.sheet(o.Tileset).Tileset.Tiles[o.Index].Shapes {
		corners := make([]fixed.Vec, len(polygon))
		for i, corner := range polygon {
			p := fixed.V(corner[0], corner[1])
			if o.FlipDiagonal {
				p.X, p.Y = p.Y, p.X
			}
			if o.FlipX {
				p.X = fixed.One - p.X
			}
			if o.FlipY {
				p.Y = fixed.One - p.Y
			}
			corners[i] = box.Min.Add(fixed.Vec{X: p.X.Mul(box.Size().X), Y: p.Y.Mul(box.Size().Y)})
		}
		outlines = append(outlines, space.toWorld(rotatePoints(corners, o.Rotation), fixed.Vec{}))
	}
	return outlines
}

// Solid says whether the object has a Collider in its own shape.
func (o *MapObject) Solid() bool {
	c := scene.Get[*body.Collider](o.Entity())
	return c != nil && c.Shape == body.Outline
}

// SetSolid gives the object a Collider in its own shape, or removes it.
func (o *MapObject) SetSolid(on bool) error {
	c := scene.Get[*body.Collider](o.Entity())
	switch {
	case on == o.Solid():
		return nil
	case !on:
		return o.Entity().RemoveComponent(c.Type().Name)
	case c != nil:
		return scene.Set(c, "Shape", field.TextOf("Outline"))
	}
	_, err := o.Entity().AddComponent("Collider", field.Object().With("Shape", field.TextOf("Outline")))
	return err
}

// shapes returns the layer's objects, other than points and texts.
func (l *ObjectLayer) shapes() (shapes []*MapObject) {
	for _, e := range l.Entity().Children() {
		if o := scene.Get[*MapObject](e); o != nil && o.Shape != Point && o.Shape != Text {
			shapes = append(shapes, o)
		}
	}
	return shapes
}

// Solid reports whether the layer has shapes and all of them are Solid.
func (l *ObjectLayer) Solid() bool {
	shapes := l.shapes()
	return len(shapes) > 0 && !slices.ContainsFunc(shapes, func(o *MapObject) bool { return !o.Solid() })
}

// SetSolid sets Solid on each of the layer's shapes.
func (l *ObjectLayer) SetSolid(on bool) error {
	for _, o := range l.shapes() {
		if err := o.SetSolid(on); err != nil {
			return err
		}
	}
	return nil
}
