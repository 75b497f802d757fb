package tiled

import (
	"image"
	"math"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"tilewright/world/art"
	"tilewright/world/tilemap"
)

// Places in a Flat map are in pixels on Tiled's screen, where y is down. They leave out the layers' offsets.

// Transform moves, turns and scales points.
type Transform f64.Aff3

// Move returns the transform that only moves.
func Move(x, y float64) Transform { return Transform{1, 0, x, 0, 1, y} }

func scaling(x, y float64) Transform { return Transform{x, 0, 0, 0, y, 0} }

// Rotation returns the transform that turns clockwise.
func Rotation(degrees float64) Transform {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Transform{exactly(cos), -exactly(sin), 0, exactly(sin), exactly(cos), 0}
}

// exactly rounds away the error that sines and the world's fixed point leave.
func exactly(n float64) float64 { return math.Round(n*1e6)/1e6 + 0 }

// Then returns the transform that applies t and then next.
func (t Transform) Then(next Transform) Transform {
	moved := next.Apply(f64.Vec2{t[2], t[5]})
	return Transform{next[0]*t[0] + next[1]*t[3], next[0]*t[1] + next[1]*t[4], moved[0], next[3]*t[0] + next[4]*t[3], next[3]*t[1] + next[4]*t[4], moved[1]}
}

// Apply transforms a point.
func (t Transform) Apply(p f64.Vec2) f64.Vec2 {
	return f64.Vec2{t[0]*p[0] + t[1]*p[1] + t[2], t[3]*p[0] + t[4]*p[1] + t[5]}
}

// Corner is the top left corner of the box around a picture of some size, once it is transformed.
func (t Transform) Corner(size image.Point) f64.Vec2 {
	width, height := float64(size.X), float64(size.Y)
	return f64.Vec2{t[2] + min(t[0]*width, 0) + min(t[1]*height, 0), t[5] + min(t[3]*width, 0) + min(t[4]*height, 0)}
}

// Middle is where the middle of a picture of some size goes.
func (t Transform) Middle(size image.Point) f64.Vec2 {
	return t.Apply(f64.Vec2{float64(size.X) / 2, float64(size.Y) / 2})
}

// Bounds is the whole pixels that a picture of some size covers once it is transformed.
func (t Transform) Bounds(size image.Point) image.Rectangle {
	corner, middle := t.Corner(size), t.Middle(size)
	return image.Rectangle{Min: Nearest(corner), Max: Nearest(f64.Vec2{2*middle[0] - corner[0], 2*middle[1] - corner[1]})}
}

// Nearest rounds a point to whole pixels, with halves going up.
func Nearest(p f64.Vec2) image.Point {
	return image.Pt(int(math.Floor(exactly(p[0])+.5)), int(math.Floor(exactly(p[1])+.5)))
}

// Draw returns the part of a transformed picture that is within a box.
func (t Transform) Draw(picture *art.Picture, box image.Rectangle) *art.Picture {
	const nudge = 1.0 / 1024 // It settles which way a pixel falls when its middle is on an edge, as Nearest does.
	drawn := image.NewRGBA(image.Rectangle{Max: box.Size()})
	placed := t.Then(Move(nudge-float64(box.Min.X), nudge-float64(box.Min.Y)))
	draw.NearestNeighbor.Transform(drawn, f64.Aff3(placed), picture, picture.Bounds(), draw.Src, nil)
	return art.FromImage(drawn)
}

// Flips says how a gid turns its tile on a map that is not hexagonal. The tile is transposed first.
func Flips(gid uint32) (horizontal, vertical, transposed bool) {
	flags := gid >> FlipShift
	return flags&flipX != 0, flags&flipY != 0, flags&flipDiagonal != 0
}

// turnOf is the transform that a gid's flip bits stand for.
func turnOf(gid uint32, hex bool) Transform {
	turn, mirror := TurnsOf(hex)[gid>>FlipShift], scaling(1, 1)
	if turn.Mirrored() {
		mirror = scaling(-1, 1)
	}
	return mirror.Then(Rotation(float64(turn.Degrees())))
}

// CellCenter returns the middle of a cell.
func (f *Flat) CellCenter(cell image.Point) f64.Vec2 {
	w := f.writer
	p := w.toPixels(w.geometry.Center(cell.Sub(w.origin))).sub(w.screenOrigin())
	return f64.Vec2{math.Round(2*p.x) / 2, math.Round(2*p.y) / 2} // Middles lie on half pixels, and fixed point is not exact.
}

// CellSize is the size of a cell. Tiled rounds that of a staggered or hexagonal map down to even numbers.
func (f *Flat) CellSize() image.Point { return f.writer.cell }

// Frame is the pixels that the map's cells cover.
func (f *Flat) Frame() image.Rectangle {
	w := f.writer
	bare := &node{attrs: f.node.attrs} // With no layers, there are no offsets to make room for.
	box := w.frame(bare, f.Cells())
	low, high := w.toPixels(box.Min).sub(w.screenOrigin()), w.toPixels(box.Max).sub(w.screenOrigin())
	return image.Rectangle{Min: Nearest(f64.Vec2{low.x, high.y}), Max: Nearest(f64.Vec2{high.x, low.y})}
}

// InCell returns the transform from the pixels of a gid's tile to their place around the middle of its cell. A tile
// stands on the cell's bottom left corner.
func (f *Flat) InCell(gid uint32) Transform {
	t, w := f.TileOf(gid), f.writer
	size := pixels{float64(t.Size().X), float64(t.Size().Y)}
	box := size
	if t.Tileset.Text("tilerendersize") == "grid" {
		box = pixels{float64(w.cell.X), float64(w.cell.Y)}
	}
	corner := pixels{-float64(w.cell.X) / 2, float64(w.cell.Y) / 2}
	if w.shape == tilemap.Oblique {
		corner = w.onScreen(corner)
	}
	placed := t.fitted(box, turnOf(gid, isHex(f.node)))
	if _, _, transposed := Flips(gid); transposed && !isHex(f.node) {
		box.x, box.y = box.y, box.x
	}
	return placed.Then(Move(corner.x+box.x/2, corner.y-box.y/2))
}

// fitted returns the transform that scales the tile to a box around the origin, turns it, and adds its tileset's offset.
func (t *FlatTile) fitted(box pixels, turn Transform) Transform {
	width, height := float64(t.Size().X), float64(t.Size().Y)
	scale := pixels{box.x / width, box.y / height}
	if t.Tileset.Text("fillmode") == keepAspect {
		scale = pixels{min(scale.x, scale.y), min(scale.x, scale.y)}
	}
	offset := t.Tileset.Child("tileoffset")
	return Move(-width/2, -height/2).Then(scaling(scale.x, scale.y)).Then(turn).Then(Move(offset.Number("x", 0)*scale.x, offset.Number("y", 0)*scale.y))
}

// Offset is how far a layer is moved from its parent.
func (f *Flat) Offset(layer Element) f64.Vec2 {
	offset := offsetOf(layer.node)
	if layer.Tag() == tileLayer {
		offset = offset.add(f.writer.anchor(layer.node))
	}
	return f64.Vec2{exactly(offset.x), exactly(offset.y)}
}

// Position is the point that an object stands on and turns around.
func (f *Flat) Position(object Element) f64.Vec2 {
	w := f.writer
	p := w.onScreen(pixels{object.Number("x", 0), object.Number("y", 0)}).add(w.anchor(element(objectLayer))).sub(w.screenOrigin())
	return f64.Vec2{exactly(p.x), exactly(p.y)}
}

// Outline is the corners of an object's shape around its Position, before its rotation. A point and a text have none.
func (f *Flat) Outline(object Element) []f64.Vec2 {
	corners := collisionSpace{}.corners(object.node)
	for i, corner := range corners {
		corners[i] = f.writer.onScreen(corner)
	}
	return vectorsOf(corners)
}

// AroundObject returns the transform from the pixels of an object's tile to their place around the object's Position,
// before its rotation.
func (f *Flat) AroundObject(object Element) Transform {
	t := f.TileOf(object.GID())
	box := pixels{object.Number("width", 0), object.Number("height", 0)}
	if box.x == 0 || box.y == 0 {
		box = pixels{float64(t.Size().X), float64(t.Size().Y)}
	}
	alignment := strings.TrimSuffix(t.Tileset.Text("objectalignment"), "unspecified")
	if alignment == "" && f.writer.shape == tilemap.Isometric {
		alignment = "bottom"
	} else if alignment == "" {
		alignment = "bottomleft"
	}
	// side is half of a length toward the middle, from the side that the alignment names.
	side := func(low, high string, length float64) float64 {
		if strings.Contains(alignment, low) {
			return length / 2
		} else if strings.Contains(alignment, high) {
			return -length / 2
		}
		return 0
	}
	return t.fitted(box, turnOf(object.GID(), false)).Then(Move(side("left", "right", box.x), side("top", "bottom", box.y)))
}
