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
	switch box := o.hung(o.Size); o.Shape {
	case Point:
		return []fixed.Vec{{}}
	case Polygon, Polyline:
		if corners = slices.Clone(o.Points); len(corners) == 0 {
			return []fixed.Vec{{}}
		}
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
