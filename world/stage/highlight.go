package stage

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// CellHighlighter draws lit cells and cursors in a map's own shape, on its ground and under those who stand there.
type CellHighlighter struct {
	look      *display.Appearance
	lit, ring *art.Picture
}

// Fill draws a see-through cell with a stronger edge.
func (k *CellHighlighter) Fill(m *tilemap.Tilemap, cell image.Point, color field.Color, draw func(Drawable, fixed.Num)) {
	k.follow(m)
	mark(m, k.lit, m.CellCenter(cell), color, draw)
}

// Ring draws a cell's edge round a point.
func (k *CellHighlighter) Ring(m *tilemap.Tilemap, at fixed.Vec, color field.Color, draw func(Drawable, fixed.Num)) {
	k.follow(m)
	mark(m, k.ring, at, color, draw)
}

func mark(m *tilemap.Tilemap, picture *art.Picture, at fixed.Vec, color field.Color, draw func(Drawable, fixed.Num)) {
	const justInFront = fixed.One / 1000 // of a whole map, whose feet are its top
	box := fixed.Centered(at, m.Geometry().CellSize())
	draw(Drawable{Picture: picture, Box: box, Tint: color, Order: int16(m.Order)}, m.Entity().Position().Y-justInFront)
}

func (k *CellHighlighter) follow(m *tilemap.Tilemap) {
	look := m.Appearance()
	if look == k.look {
		return
	}
	whole, _ := look.Picture(tile.Marker)
	k.look, k.lit, k.ring = look, art.NewPicture(whole.Size), art.NewPicture(whole.Size)
	solid, faint := art.Premultiply(field.White), art.Premultiply(field.Color{R: 255, G: 255, B: 255, A: 120})
	line := max(whole.Size.X/32, 1)
	within := func(at image.Point, depth int) bool {
		for _, side := range [...]image.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if p := at.Add(side.Mul(depth)); !p.In(whole.Bounds()) || whole.Row(p.Y)[p.X] == 0 {
				return false
			}
		}
		return true
	}
	for y := range whole.Size.Y {
		for x := range whole.Size.X {
			switch at := image.Pt(x, y); {
			case within(at, 2*line):
				k.lit.Row(y)[x] = faint
			case within(at, line):
				k.lit.Row(y)[x], k.ring.Row(y)[x] = solid, solid
			case within(at, 0):
				k.ring.Row(y)[x] = solid
			}
		}
	}
}
