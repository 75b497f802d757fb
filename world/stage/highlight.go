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

// CellHighlighter draws highlighted cells and cursors in the shape of a map's cells, over the ground and under whatever
// stands there. Its zero value is ready to use.
type CellHighlighter struct {
	appearance *display.Appearance
	fill, ring *art.Picture
}

// Fill draws a see-through cell with a stronger edge.
func (h *CellHighlighter) Fill(m *tilemap.Tilemap, cell image.Point, color field.Color, draw func(Drawable, fixed.Num)) {
	h.makePictures(m)
	drawOnMap(m, h.fill, m.CellCenter(cell), color, draw)
}

// Ring draws the edge of a cell, centered on a point.
func (h *CellHighlighter) Ring(m *tilemap.Tilemap, at fixed.Vec, color field.Color, draw func(Drawable, fixed.Num)) {
	h.makePictures(m)
	drawOnMap(m, h.ring, at, color, draw)
}

func drawOnMap(m *tilemap.Tilemap, picture *art.Picture, at fixed.Vec, color field.Color, draw func(Drawable, fixed.Num)) {
	const justInFront = fixed.One / 1000 // A whole map sorts at the height of its top edge.
	box := fixed.Centered(at, m.Geometry().CellSize())
	draw(Drawable{Picture: picture, Box: box, Tint: color, Order: int16(m.Order), OnGround: true}, m.Entity().Position().Y-justInFront)
}

// makePictures draws the fill and the ring in the shape of a map's cells, unless they already have that shape.
func (h *CellHighlighter) makePictures(m *tilemap.Tilemap) {
	appearance := m.Appearance()
	if appearance == h.appearance {
		return
	}
	cell, _ := appearance.Picture(tile.Marker)
	h.appearance, h.fill, h.ring = appearance, art.NewPicture(cell.Size), art.NewPicture(cell.Size)
	solid, faint := art.Premultiply(field.White), art.Premultiply(field.Color{R: 255, G: 255, B: 255, A: 120})
	lineWidth := max(cell.Size.X/32, 1)
	within := func(at image.Point, depth int) bool {
		for _, side := range [...]image.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if p := at.Add(side.Mul(depth)); !p.In(cell.Bounds()) || cell.Row(p.Y)[p.X] == 0 {
				return false
			}
		}
		return true
	}
	for y := range cell.Size.Y {
		for x := range cell.Size.X {
			at := image.Pt(x, y)
			switch {
			case within(at, 2*lineWidth):
				h.fill.Row(y)[x] = faint
			case within(at, lineWidth):
				h.fill.Row(y)[x], h.ring.Row(y)[x] = solid, solid
			case within(at, 0):
				h.ring.Row(y)[x] = solid
			}
		}
	}
}
