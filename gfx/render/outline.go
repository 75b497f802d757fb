package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/stage"
)

var whitePixel = &art.Picture{Pix: []art.Pixel{raster.White}, Stride: 1, Size: image.Pt(1, 1)}

// outlinePainter draws shapes as spans of whole pixels, so that they need no texture of their own and are sharp at any
// zoom.
type outlinePainter struct {
	list   *gfx.List
	texel  gfx.Location
	name   string
	screen image.Rectangle
	color  art.Pixel
	// padding is added to the corners of each quad, to thicken or move it.
	padding image.Rectangle
	// pending is the quad that is not in the list yet, because the next span may make it taller.
	pending   image.Rectangle
	corners   []mgl64.Vec2
	crossings []float64
}

// drawOutline draws a shape with a faint fill, a shadow and a line.
func (r *Renderer) drawOutline(item *stage.Item) {
	p := &r.outlinePainter
	*p = outlinePainter{list: &r.List, texel: r.atlas.Find(whitePixel, 1).Location, name: item.Entity.Name(), screen: r.screen(), corners: p.corners[:0], crossings: p.crossings}
	for _, corner := range item.Outline.Corners {
		p.corners = append(p.corners, r.onScreen(corner))
	}
	p.corners = slices.Compact(p.corners)
	open, fillAlpha := item.Outline.Open, 50
	if item.Box.Min == item.Box.Max { // A point is drawn as a small diamond.
		center, right, down := p.corners[0], mgl64.Vec2{stage.DotRadius, 0}, mgl64.Vec2{0, stage.DotRadius}
		p.corners = append(p.corners[:0], center.Sub(down), center.Add(right), center.Add(down), center.Sub(right))
		open, fillAlpha = false, 160
	}
	if !open {
		faint := item.Tint
		faint.A = uint8(int(faint.A) * fillAlpha / 255)
		p.setColor(faint, image.Rectangle{})
		p.fill()
	}
	const smallest = 24 // A thick line would fill a shape that is fewer pixels across.
	var padding image.Rectangle
	if size := item.Box.Size(); max(size.X, size.Y).Float()*r.view.Scale >= smallest {
		padding.Min = image.Pt(-1, -1)
	}
	// The first pass draws a black shadow, one pixel right and down.
	for pass, color := range [...]field.Color{{A: item.Tint.A}, item.Tint} {
		p.setColor(color, padding.Add(image.Pt(1-pass, 1-pass)))
		for i, from := range p.corners {
			if !open || i+1 < len(p.corners) {
				p.line(from, p.corners[(i+1)%len(p.corners)])
			}
		}
	}
	p.flush()
}

func (p *outlinePainter) setColor(color field.Color, padding image.Rectangle) {
	p.flush()
	p.color, p.padding = art.Premultiply(color), padding
}

func (p *outlinePainter) flush() {
	if box := (image.Rectangle{Min: p.pending.Min.Add(p.padding.Min), Max: p.pending.Max.Add(p.padding.Max)}).Intersect(p.screen); !box.Empty() && !p.pending.Empty() {
		u, v := float32(p.texel.At.X)+.5, float32(p.texel.At.Y)+.5
		p.list.Add(p.texel.Texture, false, p.name, gfx.Quad{
			X0: int32(box.Min.X), Y0: int32(box.Min.Y), X1: int32(box.Max.X), Y1: int32(box.Max.Y), U0: u, V0: v, U1: u, V1: v, Tint: p.color,
		})
	}
	p.pending = image.Rectangle{}
}

// addSpan colors the pixels of row y from one x up to another.
func (p *outlinePainter) addSpan(y int, from, to float64) {
	pixel := func(x float64) int { return int(min(max(math.Round(x), -2), float64(p.screen.Max.X+2))) }
	left, right := pixel(from), pixel(to)
	if p.pending.Max.Y != y || p.pending.Min.X != left || p.pending.Max.X != right {
		p.flush()
		p.pending.Min = image.Pt(left, y)
	}
	p.pending.Max = image.Pt(right, y+1)
}

// rowsOnScreen clips a range of rows, including both ends, to the screen.
func (p *outlinePainter) rowsOnScreen(top, bottom float64) (first, last int) {
	return int(min(max(top, -1), float64(p.screen.Max.Y))), int(max(min(bottom, float64(p.screen.Max.Y)), -1))
}

func (p *outlinePainter) line(from, to mgl64.Vec2) {
	if from.Y() > to.Y() {
		from, to = to, from
	}
	if from.Y() == to.Y() {
		first, _ := p.rowsOnScreen(from.Y(), from.Y())
		if float64(first) == from.Y() {
			p.addSpan(first, min(from.X(), to.X()), max(from.X(), to.X())+1)
		}
		return
	}
	slope := (to.X() - from.X()) / (to.Y() - from.Y())
	for y, last := p.rowsOnScreen(from.Y(), to.Y()); y <= last; y++ {
		if row := float64(y); row >= from.Y() && row <= to.Y() {
			enters, leaves := from.X()+slope*max(row-.5-from.Y(), 0), from.X()+slope*min(row+.5-from.Y(), to.Y()-from.Y())
			left := math.Round(min(enters, leaves))
			p.addSpan(y, left, max(math.Round(max(enters, leaves)), left+1))
		}
	}
}

// fill colors the inside of the shape, by the even-odd rule.
func (p *outlinePainter) fill() {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, corner := range p.corners {
		top, bottom = min(top, corner.Y()), max(bottom, corner.Y())
	}
	for y, last := p.rowsOnScreen(top, bottom); y <= last; y++ {
		middle, crossings := float64(y)+.5, p.crossings[:0]
		for i, a := range p.corners {
			if b := p.corners[(i+1)%len(p.corners)]; (a.Y() > middle) != (b.Y() > middle) {
				crossings = append(crossings, a.X()+(middle-a.Y())*(b.X()-a.X())/(b.Y()-a.Y()))
			}
		}
		slices.Sort(crossings)
		for pair := range slices.Chunk(crossings, 2) {
			p.addSpan(y, pair[0], pair[1])
		}
		p.crossings = crossings
	}
}
