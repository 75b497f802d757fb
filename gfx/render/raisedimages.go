package render

import (
	"image"
	"math"
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/relief"
)

// madeOnce returns the image that one of a tile cache's maps has for a key, and makes it if there is none.
func madeOnce[K comparable](c *tileCache, images map[K]*tileImage, key K, build func() *tileImage) *tileImage {
	c.lock.Lock()
	defer c.lock.Unlock()
	if images[key] == nil {
		images[key] = build()
	}
	return images[key]
}

// shaded darkens a pixel to a part of its brightness.
func shaded(p art.Pixel, brightness float64) art.Pixel {
	gray := uint8(255 * brightness)
	return raster.Multiply(p, art.Premultiply(field.Color{R: gray, G: gray, B: gray, A: 255}))
}

// liesFlat reports whether a tile is ground, which tilts with a ramp, and not something that stands on it. Ground has
// nothing far above its cell, and reaches the cell's left side.
func (c *tileCache) liesFlat(img *tileImage) bool {
	drawn := func(p art.Pixel) bool { return p != 0 }
	wide := false
	for y := range img.Size.Y {
		if y+img.offset.Y < -c.level.cell.Y/4 && slices.ContainsFunc(img.Row(y), drawn) {
			return false
		}
		wide = wide || slices.ContainsFunc(img.Row(y)[:min(max(c.level.cell.X/4-img.offset.X+1, 0), img.Size.X)], drawn)
	}
	return wide
}

type slopeKey struct {
	flat *tileImage
	// corners are how many pixels each corner of the cell is lifted by.
	corners relief.Corners
}

// sloped returns a tile's image tilted to lie on a ramp. A ramp that faces away too steeply to be seen gives an empty
// image.
func (c *tileCache) sloped(flat *tileImage, corners relief.Corners) *tileImage {
	return madeOnce(c, c.slopes, slopeKey{flat, corners}, func() *tileImage {
		width, height := float64(c.level.cell.X), float64(c.level.cell.Y)
		// A pixel is lifted by the middle's lift, and by so much for each pixel that it is right of and below the middle.
		middle := float64(corners[0]+corners[2]) / 2
		perColumn, perRow := float64(corners[1]-corners[3])/width, float64(corners[2]-corners[0])/height
		margin := max(corners.Highest(), -slices.Min(corners[:]))*(1+flat.Size.X/max(c.level.cell.X, 1)) + 1
		tilted := art.NewPicture(flat.Size.Add(image.Pt(0, 2*margin)))
		offset := flat.offset.Sub(image.Pt(0, margin))
		brightness := .92
		if perColumn < 0 {
			brightness = .8 // The light comes from the left, as on the walls.
		}
		for y := 0; y < tilted.Size.Y && perRow < 1; y++ {
			for x, row := 0, tilted.Row(y); x < len(row); x++ {
				right, down := float64(x+offset.X)+.5-width/2, float64(y+offset.Y)+.5-height/2
				// The rows above and below are tried too, to close the notches that stretching leaves along the edges.
				for _, nudge := range [...]float64{0, -1, 1} {
					from := int(math.Floor((down+nudge+middle+perColumn*right)/(1-perRow)+height/2)) - flat.offset.Y
					if row[x] == 0 && from >= 0 && from < flat.Size.Y {
						row[x] = shaded(flat.Row(from)[x], brightness)
					}
				}
			}
		}
		return &tileImage{flat.cell, offset, raster.FindSpans(tilted)}
	})
}

// wallKey describes the ground that shows between one edge of a cell and the lower cell beyond it.
type wallKey struct {
	ground tile.Cell
	side   int
	// top and bottom are the heights of the edge's two ends in steps, clockwise, and step is one step in pixels.
	top, bottom [2]int
	step        fixed.Num
	// color is 0 for the ground's own.
	color art.Pixel
}

// wall returns the image of a wall. One that faces away is only a line along its top.
func (c *tileCache) wall(key wallKey) *tileImage {
	ground := c.get(key.ground)
	return madeOnce(c, c.walls, key, func() *tileImage {
		width, height, step := float64(c.level.cell.X), float64(c.level.cell.Y), key.step.Float()
		corners := [4][2]float64{{width / 2, 0}, {width, height / 2}, {width / 2, height}, {0, height / 2}}
		from, to := corners[key.side], corners[(key.side+1)%4]
		offset := image.Pt(int(min(from[0], to[0])), -int(step*float64(max(key.top[0], key.top[1])))-2)
		picture := art.NewPicture(image.Pt(int(math.Ceil(width/2)), c.level.cell.Y-offset.Y+2))
		lip, earth := meanColor(ground.Picture), raster.Multiply(key.color, c.tint)
		if key.color == 0 {
			earth = lip
		}
		for x := range picture.Size.X {
			along := (float64(x+offset.X) + .5 - from[0]) / (to[0] - from[0])
			between := func(a, b int) float64 { return step * (float64(a) + along*float64(b-a)) }
			top, bottom := between(key.top[0], key.top[1]), between(key.bottom[0], key.bottom[1])
			for y := 0; y < picture.Size.Y && top > bottom; y++ {
				above := from[1] + along*(to[1]-from[1]) - float64(y+offset.Y) - .5
				picture.Row(y)[x] = wallPixel(key.side, above, top, bottom, step, lip, earth)
			}
		}
		return &tileImage{key.ground, offset, raster.FindSpans(picture)}
	})
}

// wallPixel returns the color of a wall at some pixels above its cell's flat edge. The wall reaches a pixel further than
// its top and bottom, under the tiles there, so that no gap shows whatever their outline.
func wallPixel(side int, above, top, bottom, step float64, lip, earth art.Pixel) art.Pixel {
	const rightWall, leftWall = 1, 2
	brightness := .62
	if side == leftWall {
		brightness = .82
	}
	switch {
	case above > top+1:
		return 0
	case side != rightWall && side != leftWall && above > top-1:
		return shaded(lip, .6)
	case side != rightWall && side != leftWall || above < bottom-1:
		return 0
	case above > top-step/4:
		return shaded(lip, brightness)
	case step >= 4 && math.Mod(above+step, step) < 1: // A line marks each step, so that heights can be counted.
		return shaded(earth, brightness*.84)
	}
	return shaded(earth, brightness)
}

// meanColor averages the pixels of a picture that are not see-through.
func meanColor(p *art.Picture) (mean art.Pixel) {
	var sums [4]int
	count := 0
	for y := range p.Size.Y {
		for _, pixel := range p.Row(y) {
			for i := range sums {
				sums[i] += int(pixel >> (8 * i) & 255)
			}
			count += int(min(pixel, 1))
		}
	}
	for i, sum := range sums {
		mean |= art.Pixel(sum/max(count, 1)) << (8 * i)
	}
	return mean
}
