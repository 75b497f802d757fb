package display

import (
	"image"
	"math"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
)

// bySixths reports whether a turn is by sixths of a circle, which only hexagons have.
func bySixths(turn tile.Turn) bool { return turn.Degrees()%90 != 0 }

// turnMargin returns how much wider and taller, on each side, a picture becomes when it is turned by sixths.
func turnMargin(size image.Point) image.Point {
	const sin, cos = 0.8661, 0.5
	w, h := float64(size.X), float64(size.Y)
	return image.Pt(max(int(math.Ceil((w*cos+h*sin-w)/2)), 0), max(int(math.Ceil((w*sin+h*cos-h)/2)), 0))
}

// turnedBySixths returns a picture turned by sixths. A tile that keeps its own size is simply rotated, as in Tiled. A
// tile that is stretched to its cell is turned along the grid's axes, so that it still fits a hexagon whose sides are
// not all equal.
func (ap *Appearance) turnedBySixths(p *art.Picture, turn tile.Turn, box image.Rectangle) *art.Picture {
	g := ap.Geometry(ap.Cell)
	if ap.Layout.CellPixels.X > 0 {
		return rotated(p, turn, turnMargin(p.Size))
	}
	if grid.LeastTurn(g) != 60 {
		return rotated(p, turn, image.Point{})
	}
	back := turn
	if !turn.Mirrored() {
		back = tile.TurnOf(false, -turn.Degrees())
	}
	along := func(step image.Point) (x, y float64) {
		x, y = g.Center(grid.Stepped(g, image.Point{}, step)).Sub(g.Center(image.Point{})).Floats()
		return x, -y
	}
	ax, ay := along(image.Pt(1, 0))
	bx, by := along(image.Pt(0, 1))
	cx, cy := along(grid.TurnStep(g, image.Pt(1, 0), back.Mirrored(), back.Degrees()))
	dx, dy := along(grid.TurnStep(g, image.Pt(0, 1), back.Mirrored(), back.Degrees()))
	turned := art.NewPicture(p.Size)
	scaleX, scaleY := float64(box.Dx())/float64(p.Size.X), float64(box.Dy())/float64(p.Size.Y)
	middleX, middleY := float64(p.Size.X)/2, float64(p.Size.Y)-float64(ap.Cell.Y)/2/scaleY
	for y := range p.Size.Y {
		for x, row := 0, turned.Row(y); x < len(row); x++ {
			right, down := (float64(x)+.5-middleX)*scaleX, (float64(y)+.5-middleY)*scaleY
			a, b := (right*by-down*bx)/(ax*by-ay*bx), (down*ax-right*ay)/(ax*by-ay*bx)
			for _, reach := range []float64{1, .94} { // Sampling again, nearer the middle, fills the notches along a jagged side.
				from := image.Pt(int(math.Floor(middleX+reach*(a*cx+b*dx)/scaleX)), int(math.Floor(middleY+reach*(a*cy+b*dy)/scaleY)))
				if row[x] == 0 && from.In(p.Bounds()) {
					row[x] = p.Row(from.Y)[from.X]
				}
			}
		}
	}
	return turned
}

// rotated turns a picture about its middle with bilinear filtering, and adds a margin for its corners.
func rotated(p *art.Picture, turn tile.Turn, margin image.Point) *art.Picture {
	turned := art.NewPicture(p.Size.Add(margin.Mul(2)))
	const fine = 256 // Positions are in 256ths of a pixel.
	pixel := func(x, y int) uint64 {
		return art.Spread(p.Row(min(max(y, 0), p.Size.Y-1))[min(max(x, 0), p.Size.X-1)])
	}
	mix := func(from, to uint64, by int) uint64 {
		return (from*uint64(fine-by) + to*uint64(by)) >> 8 & art.SpreadMask
	}
	for y := range turned.Size.Y {
		for x, row := 0, turned.Row(y); x < len(row); x++ {
			half := image.Pt(fine/2, fine/2)
			if from := turn.Source(image.Pt(x, y).Sub(margin).Mul(fine).Add(half), p.Size.Mul(fine)); from.In(image.Rectangle{Max: p.Size.Mul(fine)}) {
				from = from.Sub(half)
				left, top, across, down := from.X>>8, from.Y>>8, from.X&(fine-1), from.Y&(fine-1)
				row[x] = art.Gather(mix(mix(pixel(left, top), pixel(left, top+1), down), mix(pixel(left+1, top), pixel(left+1, top+1), down), across))
			}
		}
	}
	return turned
}
