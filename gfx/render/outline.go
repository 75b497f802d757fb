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

var white = &art.Picture{Pix: []art.Pixel{raster.White}, Stride: 1, Size: image.Pt(1, 1)}

// pen draws shapes as runs of whole pixels, so that they need no texture of their own and are sharp at any zoom.
type pen struct {
	list   *gfx.List
	spot   gfx.Location
	name   string
	screen image.Rectangle
	ink    art.Pixel
	// nib is added to each run's corners, to thicken it or move it.
	nib image.Rectangle
	// run is not yet in the list, since the next may lengthen it.
	run       image.Rectangle
	corners   []mgl64.Vec2
	crossings []float64
}

// drawSketch draws a faint fill, a shadow and a line.
func (r *Renderer) drawSketch(item *stage.Item) {
	p := &r.pen
	*p = pen{list: &r.List, spot: r.atlas.Find(white, 1).Location, name: item.Entity.Name(), screen: r.screen(), corners: p.corners[:0], crossings: p.crossings}
	for _, corner := range item.Outline.Corners {
		p.corners = append(p.corners, r.onScreen(corner))
	}
	p.corners = slices.Compact(p.corners)
	open, strength := item.Outline.Open, 50
	if item.Box.Min == item.Box.Max { // A point is drawn as a small diamond.
		center, right, down := p.corners[0], mgl64.Vec2{stage.DotRadius, 0}, mgl64.Vec2{0, stage.DotRadius}
		p.corners = append(p.corners[:0], center.Sub(down), center.Add(right), center.Add(down), center.Sub(right))
		open, strength = false, 160
	}
	if !open {
		faint := item.Tint
		faint.A = uint8(int(faint.A) * strength / 255)
		p.dip(faint, image.Rectangle{})
		p.fill()
	}
	const smallest = 24 // pixels across, under which a bold line would fill the shape
	var nib image.Rectangle
	if size := item.Box.Size(); max(size.X, size.Y).Float()*r.view.Scale >= smallest {
		nib.Min = image.Pt(-1, -1)
	}
	for pass, ink := range [...]field.Color{{A: item.Tint.A}, item.Tint} {
		p.dip(ink, nib.Add(image.Pt(1-pass, 1-pass)))
		for i, from := range p.corners {
			if !open || i+1 < len(p.corners) {
				p.line(from, p.corners[(i+1)%len(p.corners)])
			}
		}
	}
	p.flush()
}

func (p *pen) dip(ink field.Color, nib image.Rectangle) {
	p.flush()
	p.ink, p.nib = art.Premultiply(ink), nib
}

func (p *pen) flush() {
	if box := (image.Rectangle{Min: p.run.Min.Add(p.nib.Min), Max: p.run.Max.Add(p.nib.Max)}).Intersect(p.screen); !box.Empty() && !p.run.Empty() {
		u, v := float32(p.spot.At.X)+.5, float32(p.spot.At.Y)+.5
		p.list.Add(p.spot.Texture, false, p.name, gfx.Quad{
			X0: int32(box.Min.X), Y0: int32(box.Min.Y), X1: int32(box.Max.X), Y1: int32(box.Max.Y), U0: u, V0: v, U1: u, V1: v, Tint: p.ink,
		})
	}
	p.run = image.Rectangle{}
}

// span inks one row from a pixel up to another.
func (p *pen) span(y int, from, to float64) {
	pixel := func(x float64) int { return int(min(max(math.Round(x), -2), float64(p.screen.Max.X+2))) }
	left, right := pixel(from), pixel(to)
	if p.run.Max.Y != y || p.run.Min.X != left || p.run.Max.X != right {
		p.flush()
		p.run.Min = image.Pt(left, y)
	}
	p.run.Max = image.Pt(right, y+1)
}

// rowsOnScreen clips the rows from one to another, both included.
func (p *pen) rowsOnScreen(top, bottom float64) (first, last int) {
	return int(min(max(top, -1), float64(p.screen.Max.Y))), int(max(min(bottom, float64(p.screen.Max.Y)), -1))
}

func (p *pen) line(from, to mgl64.Vec2) {
	if from.Y() > to.Y() {
		from, to = to, from
	}
	if from.Y() == to.Y() {
		first, _ := p.rowsOnScreen(from.Y(), from.Y())
		if float64(first) == from.Y() {
			p.span(first, min(from.X(), to.X()), max(from.X(), to.X())+1)
		}
		return
	}
	slope := (to.X() - from.X()) / (to.Y() - from.Y())
	for y, last := p.rowsOnScreen(from.Y(), to.Y()); y <= last; y++ {
		if row := float64(y); row >= from.Y() && row <= to.Y() {
			enters, leaves := from.X()+slope*max(row-.5-from.Y(), 0), from.X()+slope*min(row+.5-from.Y(), to.Y()-from.Y())
			left := math.Round(min(enters, leaves))
			p.span(y, left, max(math.Round(max(enters, leaves)), left+1))
		}
	}
}

func (p *pen) fill() {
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
			p.span(y, pair[0], pair[1])
		}
		p.crossings = crossings
	}
}
