package raster

import (
	"image"

	"tilewright/world/art"
	"tilewright/world/tile"
)

// Turned is a picture as a turned cell shows it. A hexagon's turns keep the picture's size.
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

// Resized averages the pixels that shrink into one, and repeats those that grow. With
// bold, a pixel that is half covered counts as covered, so that shapes which met edge to edge still do.
func Resized(p *art.Picture, size image.Point, bold bool) *art.Picture {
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
			row[x] = average(p, image.Rect(left, top, right, bottom), bold)
		}
	}
	return resized
}

func average(p *art.Picture, box image.Rectangle, bold bool) art.Pixel {
	var a, r, g, b, strongest uint64
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, pixel := range p.Row(y)[box.Min.X:box.Max.X] {
			a, r, g, b = a+uint64(pixel>>24), r+uint64(pixel>>16&255), g+uint64(pixel>>8&255), b+uint64(pixel&255)
			strongest = max(strongest, uint64(pixel>>24))
		}
	}
	count := uint64(box.Dx() * box.Dy())
	if bold && a > 0 {
		count = max(count/2, (a+strongest-1)/strongest)
	}
	part := func(sum uint64) art.Pixel { return art.Pixel((sum + count/2) / count) }
	return part(a)<<24 | part(r)<<16 | part(g)<<8 | part(b)
}

// Shrink averages each block of so many pixels across and down into one pixel of another picture.
func Shrink(into, from *art.Picture, block int) {
	// Halving again and again keeps every sum within a lane.
	for size := from.Size; block > 1; block /= 2 {
		size = size.Div(2)
		target := from
		if block == 2 {
			target = into
		}
		for y := range size.Y {
			upper, lower, row := from.Row(2*y), from.Row(2*y+1), target.Row(y)[:size.X]
			for x := range row {
				row[x] = art.Gather((art.Spread(upper[2*x]) + art.Spread(upper[2*x+1]) + art.Spread(lower[2*x]) + art.Spread(lower[2*x+1]) + 0x0002000200020002) >> 2 & art.Lanes)
			}
		}
	}
}

// Tinted is a picture with every pixel multiplied.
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

// Padded is a picture with its edge pixels repeated once all round, so that smoothing reads no neighbour in an atlas.
func Padded(p *art.Picture) *art.Picture {
	padded := art.NewPicture(p.Size.Add(image.Pt(2, 2)))
	for y := range padded.Size.Y {
		from, row := p.Row(min(max(y-1, 0), p.Size.Y-1)), padded.Row(y)
		copy(row[1:], from)
		row[0], row[len(row)-1] = from[0], from[len(from)-1]
	}
	return padded
}
