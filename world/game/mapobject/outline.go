package mapobject

import (
	"image"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art"
)

// corners are the outline in pixels right and down the screen from the entity.
func (o *MapObject) corners(where *setting) []fixed.Vec {
	var corners []fixed.Vec
	box := o.hung(o.Size)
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
		corners = new(o.tileBox(where, o.Index).Corners())[:]
	default:
		corners = new(box.Corners())[:]
	}
	for i := 0; o.Shape < Text && i < len(corners); i++ {
		corners[i] = where.ground.OnScreen(corners[i])
	}
	return turned(corners, o.Rotation)
}

// turned turns pixels clockwise on screen, in place.
func turned(pixels []fixed.Vec, degrees fixed.Num) []fixed.Vec {
	if degrees != 0 {
		way := fixed.Direction(degrees)
		for i, p := range pixels {
			pixels[i] = way.Scale(p.X).Add(fixed.Vec{X: -way.Y, Y: way.X}.Scale(p.Y))
		}
	}
	return pixels
}

const arcSides = 12

var arc = func() (ways [arcSides + 1]fixed.Vec) {
	for i := range ways {
		ways[i] = fixed.Direction(fixed.FromInt(90*i) / arcSides)
	}
	return ways
}()

// rounded is a box with its corners cut to arcs.
func rounded(box fixed.Box, radius fixed.Vec) []fixed.Vec {
	corners := make([]fixed.Vec, 0, 4*len(arc))
	low, high := box.Min.Add(radius), box.Max.Sub(radius)
	for quarter, middle := range [...]fixed.Vec{high, {X: low.X, Y: high.Y}, low, {X: high.X, Y: low.Y}} {
		for _, way := range arc {
			for range quarter {
				way = fixed.Vec{X: -way.Y, Y: way.X}
			}
			corners = append(corners, middle.Add(fixed.Vec{X: way.X.Mul(radius.X), Y: way.Y.Mul(radius.Y)}))
		}
	}
	return slices.Compact(corners)
}

var plainTileset = new(art.Tileset)

// tileBox is where a frame of the tile goes before the object is turned.
func (o *MapObject) tileBox(where *setting, frame int) fixed.Box {
	cut, own, shown := plainTileset, where.pixels, where.pixels
	if sheet := where.sheet(o.Tileset); sheet != nil && sheet.Tile(o.Index) != nil && sheet.Tile(frame) != nil {
		cut, own, shown = sheet.Tileset, fixed.FromPoint(sheet.Tile(o.Index).Size), fixed.FromPoint(sheet.Tile(frame).Size)
	}
	room := o.Size
	if room.X == 0 {
		room.X = own.X
	}
	if room.Y == 0 {
		room.Y = own.Y
	}
	size := room
	if cut.KeepAspect {
		size = fixed.Vec{X: min(room.X, fixed.MulDiv(room.Y, shown.X, shown.Y)), Y: min(room.Y, fixed.MulDiv(room.X, shown.Y, shown.X))}
	}
	offset := fixed.FromPoint(image.Pt(cut.Offset[0], cut.Offset[1]))
	middle := fixed.Vec{X: fixed.MulDiv(offset.X, size.X, shown.X), Y: fixed.MulDiv(offset.Y, size.Y, shown.Y)}
	switch {
	case strings.HasSuffix(cut.Anchor, "left") || cut.Anchor == "" && !where.ground.Diamonds:
		middle.X += room.X / 2
	case strings.HasSuffix(cut.Anchor, "right"):
		middle.X -= room.X / 2
	}
	switch {
	case strings.HasPrefix(cut.Anchor, "top"):
		middle.Y += room.Y / 2
	case strings.HasPrefix(cut.Anchor, "bottom") || cut.Anchor == "":
		middle.Y -= room.Y / 2
	}
	if o.FlipDiagonal { // It keeps its bottom left corner.
		middle, size = middle.Add(fixed.Vec{X: (room.Y - room.X) / 2, Y: (room.Y - room.X) / 2}), fixed.Vec{X: size.Y, Y: size.X}
	}
	return fixed.Centered(middle, fixed.Vec{X: size.X.Abs(), Y: size.Y.Abs()})
}

// hung is a box of some size whose pivot is at the entity.
func (o *MapObject) hung(size fixed.Vec) fixed.Box {
	return fixed.Around(fixed.Vec{}, size).Moved(fixed.Vec{X: -size.X.Mul(o.Pivot.X), Y: -size.Y.Mul(o.Pivot.Y)})
}

// Origin is where in the world the entity would be if the object had no Pivot.
func (o *MapObject) Origin() fixed.Vec {
	if o.Shape > Capsule || o.Pivot == (fixed.Vec{}) {
		return o.Entity().Position()
	}
	return o.inWorld(o.setting(), o.hung(o.Size).Min)
}

func (o *MapObject) cornered() bool { return o.Shape == Polygon || o.Shape == Polyline }

func (o *MapObject) inWorld(where *setting, pixel fixed.Vec) fixed.Vec {
	if o.Shape < Text {
		pixel = where.ground.OnScreen(pixel)
	}
	return where.toWorld(turned([]fixed.Vec{pixel}, o.Rotation), o.Entity().Position())[0]
}

// inPixels is a distance in the world, along the object's own axes.
func (o *MapObject) inPixels(where *setting, by fixed.Vec) fixed.Vec {
	by = fixed.Vec{X: fixed.MulDiv(by.X, where.pixels.X, where.cell.X), Y: -fixed.MulDiv(by.Y, where.pixels.Y, where.cell.Y)}
	by = turned([]fixed.Vec{by}, -o.Rotation)[0]
	if o.Shape < Text {
		return where.ground.Along(by)
	}
	return by
}
