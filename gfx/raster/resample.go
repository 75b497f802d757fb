package raster

import (
	"image"

	"tilewright/world/art"
	"tilewright/world/tile"
)

// Turned returns a picture rotated and flipped as a cell's turn says. The turns of a hexagon keep the picture's size.
func Turned(p *art.Picture, turn tile.Turn) *art.Picture {
	if turn == tile.AsDrawn {
		return p
	}
	turned := art.NewPicture(turn.Fit(p.Size))
	for y := range turned.Size.Y {
		for x, row := 0, turned.Row(y); x < len(row); x++ {
			from := turn.Source(image.Pt(x, y), p.Size)
			if from.In(p.Bounds()) {
				row[x] = p.Row(from.Y)[from.X]
			}
		}
	}
	return turned
}

// Resized scales a picture, averaging pixels where it shrinks and repeating them where it grows. With keepCoverage, a
// pixel that is half covered counts as fully covered, so that diamonds and hexagons that met edge to edge still do.
func Resized(p *art.Picture, size image.Point, keepCoverage bool) *art.Picture {
	if size == p.Size {
		return p
	}
	resized := art.NewPicture(size)
	source := func(at, from, to int) (first, end int) {
		if to > from {
			first = (2*at + 1) * from / (2 * to)
			return first, first + 1
		}
		return at * from / to, (at + 1) * from / to
	}
	for y := range size.Y {
		top, bottom := source(y, p.Size.Y, size.Y)
		for x, row := 0, resized.Row(y); x < len(row); x++ {
			left, right := source(x, p.Size.X, size.X)
			row[x] = average(p, image.Rect(left, top, right, bottom), keepCoverage)
		}
	}
	return resized
}

func average(p *art.Picture, box image.Rectangle, keepCoverage bool) art.Pixel {
	var a, r, g, b, strongest uint64
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, pixel := range p.Row(y)[box.Min.X:box.Max.X] {
			a, r, g, b = a+uint64(pixel>>24), r+uint64(pixel>>16&255), g+uint64(pixel>>8&255), b+uint64(pixel&255)
			strongest = max(strongest, uint64(pixel>>24))
		}
	}
	count := uint64(box.Dx() * box.Dy())
	if keepCoverage && a > 0 {
		count = max(count/2, (a+strongest-1)/strongest)
	}
	part := func(sum uint64) art.Pixel { return art.Pixel((sum + count/2) / count) }
	return part(a)<<24 | part(r)<<16 | part(g)<<8 | part(b)
}

// Shrink averages each square of block × block pixels of from into one pixel of into. block is a power of two, and from
// is overwritten.
func Shrink(into, from *art.Picture, block int) {
	// Halving repeatedly keeps each channel's sum within the 16 bits that art.Spread gives it.
	for size := from.Size; block > 1; block /= 2 {
		size = size.Div(2)
		target := from
		if block == 2 {
			target = into
		}
		for y := range size.Y {
			upper, lower, row := from.Row(2*y), from.Row(2*y+1), target.Row(y)[:size.X]
			for x := range row {
				row[x] = art.Gather((art.Spread(upper[2*x]) + art.Spread(upper[2*x+1]) + art.Spread(lower[2*x]) + art.Spread(lower[2*x+1]) + 0x0002000200020002) >> 2 & art.SpreadMask)
			}
		}
	}
}

// Tinted returns a picture with every pixel multiplied by a tint.
func Tinted(p *art.Picture, tint art.Pixel) *art.Picture {
	if tint == White {
		return p
	}
	tinted := art.NewPicture(p.Size)
	for y := range p.Size.Y {
		for x, pixel := range p.Row(y) {
			tinted.Pix[y*tinted.Stride+x] = Multiply(pixel, tint)
		}
	}
	return tinted
}

// Padded returns a picture with its edge pixels repeated once on every side, so that smoothing does not read a neighbor
// in an atlas.
func Padded(p *art.Picture) *art.Picture {
	padded := art.NewPicture(p.Size.Add(image.Pt(2, 2)))
	for y := range padded.Size.Y {
		from, row := p.Row(min(max(y-1, 0), p.Size.Y-1)), padded.Row(y)
		copy(row[1:], from)
		row[0], row[len(row)-1] = from[0], from[len(from)-1]
	}
	return padded
}
