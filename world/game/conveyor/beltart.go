package conveyor

import (
	"image"
	"math"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/game/conveyor/sim"
)

// arrowPitch is the distance between the arrows on a belt, and arrowFrames is how many pictures animate that distance.
const (
	arrowPitch  = sim.Half
	arrowFrames = 32
)

// beltShape holds everything that decides the picture of a belt with no art of its own.
type beltShape struct {
	in, out sim.Way
	kind    Kind
	slide   int
	open    [4]bool
}

// DrawCell makes a picture the shape of one cell's bounding box. color is given each pixel's offset from the cell's middle.
func DrawCell(geometry grid.Geometry, color func(offset fixed.Vec) art.Pixel) *art.Picture {
	const width = 64
	size := geometry.CellSize()
	height := min(max(int(width*size.Y/size.X), 1), 4*width)
	picture := art.NewPicture(image.Pt(width, height))
	for y := range height {
		for x := range width {
			picture.Row(y)[x] = color(fixed.Vec{X: size.X * fixed.Num(2*x+1-width) / (2 * width), Y: size.Y * fixed.Num(height-2*y-1) / fixed.Num(2*height)})
		}
	}
	return picture
}

func (l beltShape) draw(geometry grid.Geometry) *art.Picture {
	middle := geometry.Center(image.Point{})
	return DrawCell(geometry, func(offset fixed.Vec) art.Pixel {
		column, row := geometry.GridAt(middle.Add(offset)).Floats()
		if max(math.Abs(column-.5), math.Abs(row-.5)) > .5 {
			return 0
		}
		return l.shade(column-.5, row-.5)
	})
}

// shade is the color at a place in the cell, measured from its middle.
func (l beltShape) shade(x, y float64) art.Pixel {
	const (
		rail, bed, arrow      = 0xFF1B1E25, 0xFF343945, 0xFF737C90
		splitter, splitArrow  = 0xFF2F5587, 0xFF9CC4F5
		stripe, tunnel, mouth = 0xFFB9A14A, 0xFF6B5A8E, 0xFF0B0C10
	)
	toward := func(w sim.Way) float64 { return x*float64(w.Step().X) + y*float64(w.Step().Y) }
	along, side := toward(l.out)+.5, math.Abs(toward(l.out+1))
	if l.in != l.out { // A corner turns about the point where its two open sides meet.
		ahead, outward := toward(l.in)+.5, .5-toward(l.out)
		along, side = math.Atan2(ahead, outward)/(math.Pi/2), math.Abs(math.Hypot(ahead, outward)-.5)
	}
	_, part := math.Modf((along+side*.9)*sim.Cell/arrowPitch + 1 - float64(l.slide)/arrowFrames)
	for w := range sim.Up + 1 { // Another belt joins at this side.
		if l.open[w] && l.in == l.out && (w^l.out)&1 == 1 && toward(w) > .37 {
			side = math.Abs(along - .5)
			part = 0
		}
	}
	onArrow := side < .2 && part > .5 && part < .72
	switch {
	case l.kind == Split && max(side, math.Abs(along-.5)) > .45:
		return rail
	case l.kind == Split && onArrow:
		return splitArrow
	case l.kind == Split:
		return splitter
	case l.kind == Under && side > .36 && side <= .5:
		if side > .42 && math.Abs(along-.5) < .36 {
			return mouth
		}
		return tunnel
	case l.kind == Crossing && side > .3 && side <= .5 && int(along*8+.5)%2 == 1:
		return stripe
	case side > .44:
		return 0
	case side > .37:
		return rail
	case onArrow:
		return arrow
	}
	return bed
}

// defaultItemPicture is tinted to draw an item that has no image.
var defaultItemPicture = func() *art.Picture {
	const side = 16
	picture := art.NewPicture(image.Pt(side, side))
	for y := range side {
		for x, row := 0, picture.Row(y); x < side; x++ {
			switch dx, dy := min(x, side-1-x), min(y, side-1-y); {
			case dx+dy < 2:
			case min(dx, dy) == 0 || dx+dy == 2:
				row[x] = 0xFF484848
			case y >= side-4:
				row[x] = 0xFFC4C4C4
			default:
				row[x] = 0xFFFFFFFF
			}
		}
	}
	return picture
}()
