package mapobject

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art"
)

// corners returns the outline, in pixels right and down the screen from the entity.
func (o *MapObject) corners(space *pixelSpace) []fixed.Vec {
	var corners []fixed.Vec
	box := o.pivotBox(o.Size)
	switch o.Shape {
	case Point:
		return []fixed.Vec{{}}
	case Polygon, Polyline:
		if len(o.Points) == 0 {
			return []fixed.Vec{{}}
		}
		corners = slices.Clone(o.Points)
	case Ellipse:
		corners = rounded(box, box.Size().Scale(fixed.Half))
	case Capsule:
		radius := min(box.Size().X, box.Size().Y) / 2
		corners = rounded(box, fixed.Vec{X: radius, Y: radius})
	case Tile:
		corners = new(o.tileBox(space, o.Index).Corners())[:]
	default:
		corners = new(box.Corners())[:]
	}
	for i := 0; o.Shape < Text && i < len(corners); i++ {
		corners[i] = space.ground.OnScreen(corners[i])
	}
	return rotatePoints(corners, o.Rotation)
}

// rotatePoints rotates points clockwise on screen, in place.
func rotatePoints(pixels []fixed.Vec, degrees fixed.Num) []fixed.Vec {
	if degrees != 0 {
		direction := fixed.Direction(degrees)
		for i, p := range pixels {
			pixels[i] = direction.Scale(p.X).Add(fixed.Vec{X: -direction.Y, Y: direction.X}.Scale(p.Y))
		}
	}
	return pixels
}

// arcSides is how many straight sides stand for a quarter of a circle.
const arcSides = 12

// arc has the directions around a quarter of a circle.
var arc = func() (directions [arcSides + 1]fixed.Vec) {
	for i := range directions {
		directions[i] = fixed.Direction(fixed.FromInt(90*i) / arcSides)
	}
	return directions
}()

// rounded returns the outline of a box whose corners are cut to arcs.
func rounded(box fixed.Box, radius fixed.Vec) []fixed.Vec {
	corners := make([]fixed.Vec, 0, 4*len(arc))
	low, high := box.Min.Add(radius), box.Max.Sub(radius)
	for quarter, middle := range [...]fixed.Vec{high, {X: low.X, Y: high.Y}, low, {X: high.X, Y: low.Y}} {
		for _, direction := range arc {
			for range quarter {
				direction = fixed.Vec{X: -direction.Y, Y: direction.X}
			}
			corners = append(corners, middle.Add(fixed.Vec{X: direction.X.Mul(radius.X), Y: direction.Y.Mul(radius.Y)}))
		}
	}
	return slices.Compact(corners)
}

var defaultTileset = new(art.Tileset)

// tileBox returns where a frame of the object's tile is drawn before the object is rotated, following the tileset's
// anchor and offset as Tiled does.
func (o *MapObject) tileBox(space *pixelSpace, frame int) fixed.Box {
	tileset, own, shown := defaultTileset, space.pixels, space.pixels
	if sheet := space.sheet(o.Tileset); sheet != nil && sheet.Tile(o.Index) != nil && sheet.Tile(frame) != nil {
		tileset, own, shown = sheet.Tileset, fixed.FromPoint(sheet.Tile(o.Index).Size), fixed.FromPoint(sheet.Tile(frame).Size)
	}
	available := fixed.Vec{X: cmp.Or(o.Size.X, own.X), Y: cmp.Or(o.Size.Y, own.Y)}
	size := available
	if tileset.KeepAspect {
		size = fixed.Vec{X: min(available.X, fixed.MulDiv(available.Y, shown.X, shown.Y)), Y: min(available.Y, fixed.MulDiv(available.X, shown.Y, shown.X))}
	}
	offset := fixed.FromPoint(image.Pt(tileset.Offset[0], tileset.Offset[1]))
	middle := fixed.Vec{X: fixed.MulDiv(offset.X, size.X, shown.X), Y: fixed.MulDiv(offset.Y, size.Y, shown.Y)}
	switch {
	case strings.HasSuffix(tileset.Anchor, "left") || tileset.Anchor == "" && !space.ground.Diamonds:
		middle.X += available.X / 2
	case strings.HasSuffix(tileset.Anchor, "right"):
		middle.X -= available.X / 2
	}
	switch {
	case strings.HasPrefix(tileset.Anchor, "top"):
		middle.Y += available.Y / 2
	case strings.HasPrefix(tileset.Anchor, "bottom") || tileset.Anchor == "":
		middle.Y -= available.Y / 2
	}
	if o.FlipDiagonal { // The flipped tile keeps its bottom left corner.
		middle, size = middle.Add(fixed.Vec{X: (available.Y - available.X) / 2, Y: (available.Y - available.X) / 2}), fixed.Vec{X: size.Y, Y: size.X}
	}
	return fixed.Centered(middle, fixed.Vec{X: size.X.Abs(), Y: size.Y.Abs()})
}

// pivotBox returns a box of some size, placed so that the object's Pivot is at the entity.
func (o *MapObject) pivotBox(size fixed.Vec) fixed.Box {
	return fixed.Around(fixed.Vec{}, size).Moved(fixed.Vec{X: -size.X.Mul(o.Pivot.X), Y: -size.Y.Mul(o.Pivot.Y)})
}

// Origin returns where in the world the entity would be if the object had no Pivot.
func (o *MapObject) Origin() fixed.Vec {
	if o.Shape > Capsule || o.Pivot == (fixed.Vec{}) {
		return o.Entity().Position()
	}
	return o.inWorld(o.pixelSpace(), o.pivotBox(o.Size).Min)
}

func (o *MapObject) hasPoints() bool { return o.Shape == Polygon || o.Shape == Polyline }

// inWorld converts a point in the object's own pixels to a point in the world.
func (o *MapObject) inWorld(space *pixelSpace, pixel fixed.Vec) fixed.Vec {
	if o.Shape < Text {
		pixel = space.ground.OnScreen(pixel)
	}
	return space.toWorld(rotatePoints([]fixed.Vec{pixel}, o.Rotation), o.Entity().Position())[0]
}

// inPixels converts a distance in the world to pixels along the object's own axes.
func (o *MapObject) inPixels(space *pixelSpace, by fixed.Vec) fixed.Vec {
	by = fixed.Vec{X: fixed.MulDiv(by.X, space.pixels.X, space.cell.X), Y: -fixed.MulDiv(by.Y, space.pixels.Y, space.cell.Y)}
	by = rotatePoints([]fixed.Vec{by}, -o.Rotation)[0]
	if o.Shape < Text {
		return space.ground.Along(by)
	}
	return by
}
