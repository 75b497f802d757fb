package render

import (
	"image"
	"math"
	"slices"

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
	corners   []screenPoint
	crossings []float64
}

type screenPoint struct{ x, y float64 }

// drawSketch draws a faint fill, a shadow and a line.
func (r *Renderer) drawSketch(item *stage.Item) {
	p := &r.pen
	p.list, p.spot, p.name, p.screen, p.corners = &r.List, r.atlas.Find(white, 1).Location, item.Entity.Name(), r.screen(), p.corners[:0]
	for _, corner := range item.Outline.Corners {
		x, y := r.onScreen(corner)
		p.corners = append(p.corners, screenPoint{x, y})
	}
	open, strength, at := item.Outline.Open, 50, p.corners[0]
	p.corners = slices.Compact(p.corners)
	if item.Box.Min == item.Box.Max {
		const reach = stage.DotRadius
		p.corners = append(p.corners[:0], screenPoint{at.x, at.y - reach}, screenPoint{at.x + reach, at.y}, screenPoint{at.x, at.y + reach}, screenPoint{at.x - reach, at.y})
		open, strength = false, 160
	}
	if faint := item.Tint; !open {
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

func (p *pen) line(from, to screenPoint) {
	if from.y > to.y {
		from, to = to, from
	}
	if from.y == to.y {
		first, _ := p.rowsOnScreen(from.y, from.y)
		if float64(first) == from.y {
			p.span(first, min(from.x, to.x), max(from.x, to.x)+1)
		}
		return
	}
	slope := (to.x - from.x) / (to.y - from.y)
	for y, last := p.rowsOnScreen(from.y, to.y); y <= last; y++ {
		if row := float64(y); row >= from.y && row <= to.y {
			enters, leaves := from.x+slope*max(row-.5-from.y, 0), from.x+slope*min(row+.5-from.y, to.y-from.y)
			left := math.Round(min(enters, leaves))
			p.span(y, left, max(math.Round(max(enters, leaves)), left+1))
		}
	}
}

func (p *pen) fill() {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, corner := range p.corners {
		top, bottom = min(top, corner.y), max(bottom, corner.y)
	}
	for y, last := p.rowsOnScreen(top, bottom); y <= last; y++ {
		middle, crossings := float64(y)+.5, p.crossings[:0]
		for i, a := range p.corners {
			if b := p.corners[(i+1)%len(p.corners)]; (a.y > middle) != (b.y > middle) {
				crossings = append(crossings, a.x+(middle-a.y)*(b.x-a.x)/(b.y-a.y))
			}
		}
		slices.Sort(crossings)
		for pair := range slices.Chunk(crossings, 2) {
			p.span(y, pair[0], pair[1])
		}
		p.crossings = crossings
	}
}

// repeats gives the first and last copies of a picture, so many pixels long, that fall on a side of the screen.
func repeats(endless bool, origin, length float64, screen int) (first, last int) {
	if !endless {
		return 0, 0
	}
	return int(math.Floor(-origin / length)), int(math.Floor((float64(screen) - origin) / length))
}
