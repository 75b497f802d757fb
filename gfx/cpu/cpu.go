// Package cpu has a Device that draws a gfx.List into memory, with no display or graphics driver.
package cpu

import (
	"image"
	"math"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/panics"
)

// Device is a gfx.Store that can also draw lists.
type Device struct {
	// Frame is what was last drawn. The next Draw reuses it.
	Frame *art.Picture
	// Straight makes the frame's alpha straight instead of premultiplied, for writing to a file. The background must
	// then be fully opaque or fully transparent.
	Straight bool
	textures map[*gfx.Texture]*art.Picture
	blenders map[blend.Mode]*raster.Blender
}

// New makes a device with no textures.
func New() *Device {
	return &Device{Frame: new(art.Picture), textures: map[*gfx.Texture]*art.Picture{}, blenders: map[blend.Mode]*raster.Blender{}}
}

// Upload implements gfx.Store.
func (d *Device) Upload(to gfx.Location, from *art.Picture) {
	if d.textures[to.Texture] == nil {
		d.textures[to.Texture] = art.NewPicture(to.Texture.Size)
	}
	d.textures[to.Texture].Paste(from, to.At)
}

// Free implements gfx.Store.
func (d *Device) Free(texture *gfx.Texture) { delete(d.textures, texture) }

// Draw draws a list into Frame, with bands of rows drawn in parallel.
func (d *Device) Draw(list *gfx.List) {
	if area := list.Size.X * list.Size.Y; len(d.Frame.Pix) < area {
		d.Frame = art.NewPicture(list.Size)
	}
	d.Frame.Size, d.Frame.Stride = list.Size, list.Size.X
	for _, batch := range list.Batches {
		if batch.Blend != blend.Normal && d.blenders[batch.Blend] == nil {
			d.blenders[batch.Blend] = raster.NewBlender(batch.Blend)
		}
	}
	bands := 2 * raster.Workers()
	panics.Parallel(bands, raster.Workers(), func(_, i int) {
		b := band{frame: d.Frame, top: list.Size.Y * i / bands, bottom: list.Size.Y * (i + 1) / bands}
		d.Frame.Part(image.Rect(0, b.top, list.Size.X, b.bottom)).Fill(list.Background)
		for _, batch := range list.Batches {
			b.texture, b.smooth, b.multiply = d.textures[batch.Texture], batch.Smooth, batch.Multiply
			b.over = d.rowFunction(batch.Blend)
			for i, quads := 0, list.QuadsOf(batch); i < len(quads); i++ {
				switch q := &quads[i]; {
				case int(q.Y1) <= b.top || int(q.Y0) >= b.bottom:
				case q.Rotated():
					b.drawRotated(q, list.MappingOf(q))
				default:
					b.draw(q)
				}
			}
		}
	})
}

// rowFunction returns the function that blends a row of pixels onto the frame in a mode.
func (d *Device) rowFunction(mode blend.Mode) func(under, top []art.Pixel) {
	switch {
	case mode == blend.Normal && d.Straight:
		return raster.OverStraightRow
	case mode == blend.Normal:
		return raster.OverRow
	case d.Straight:
		return d.blenders[mode].StraightRow
	}
	return d.blenders[mode].Row
}

// band is the rows of the frame that one worker draws, and the settings of the batch that it is drawing.
type band struct {
	frame, texture   *art.Picture
	top, bottom      int
	smooth, multiply bool
	line             []art.Pixel
	over             func(under, top []art.Pixel)
}

// texel is a position in a texture, in 65536ths.
type texel int64

func texels(n float32) texel { return texel(math.Round(float64(n) * 65536)) }

// draw draws the part of a quad that is in the band. An untinted quad at its own size is blended straight from the
// texture.
func (b *band) draw(q *gfx.Quad) {
	width, height := q.X1-q.X0, q.Y1-q.Y0
	top, bottom := max(int(q.Y0), b.top), min(int(q.Y1), b.bottom)
	if !b.smooth && q.Tint == raster.White && q.U1-q.U0 == float32(width) && q.V1-q.V0 == float32(height) {
		from := (int(q.V0+.5)+top-int(q.Y0))*b.texture.Stride + int(q.U0+.5)
		for to := top*b.frame.Stride + int(q.X0); top < bottom; top++ {
			b.over(b.frame.Pix[to:], b.texture.Pix[from:from+int(width)])
			from, to = from+b.texture.Stride, to+b.frame.Stride
		}
		return
	}
	if cap(b.line) < int(width) {
		b.line = make([]art.Pixel, b.frame.Size.X)
	}
	line, du, dv := b.line[:width], texels((q.U1-q.U0)/float32(width)), texels((q.V1-q.V0)/float32(height))
	for y := top; y < bottom; y++ {
		b.sample(line, texels(q.U0)+du/2, du, texels(q.V0)+dv/2+dv*texel(y-int(q.Y0)))
		for x := 0; x < len(line) && q.Tint != raster.White; x++ {
			line[x] = raster.Multiply(line[x], q.Tint)
		}
		under := b.frame.Row(y)[q.X0:]
		if !b.multiply {
			b.over(under, line)
			continue
		}
		for x, tint := range line {
			under[x] = raster.Multiply(under[x], tint)
		}
	}
}

// drawRotated draws the part of a rotated quad that is in the band.
func (b *band) drawRotated(q *gfx.Quad, mapping *gfx.Mapping) {
	if cap(b.line) < int(q.X1-q.X0) {
		b.line = make([]art.Pixel, b.frame.Size.X)
	}
	left, top, right, bottom := float64(q.U0), float64(q.V0), float64(q.U1), float64(q.V1)
	pixels, stride, rightU, rightV := b.texture.Pix, b.texture.Stride, mapping.RightU, mapping.RightV
	for y := max(int(q.Y0), b.top); y < min(int(q.Y1), b.bottom); y++ {
		// A row crosses the picture once, so only one run of it is drawn.
		u, v := mapping.At(float64(q.X0)+.5, float64(y)+.5)
		start := q.X0
		for ; start < q.X1 && (u < left || u >= right || v < top || v >= bottom); start++ {
			u, v = u+rightU, v+rightV
		}
		line, x := b.line[:q.X1-start], 0
		for ; x < len(line) && u >= left && u < right && v >= top && v < bottom; x++ {
			if b.smooth {
				b.sample(line[x:x+1], texel(u*65536), 0, texel(v*65536))
			} else {
				line[x] = pixels[int(v)*stride+int(u)]
			}
			u, v = u+rightU, v+rightV
		}
		line = line[:x]
		for i := 0; q.Tint != raster.White && i < len(line); i++ {
			line[i] = raster.Multiply(line[i], q.Tint)
		}
		b.over(b.frame.Row(y)[start:], line)
	}
}

// sample fills a line from the texture, starting at (u, v) and moving right by du for each pixel.
func (b *band) sample(line []art.Pixel, u, du, v texel) {
	within := func(at texel, count int) int { return min(max(int(at>>16), 0), count-1) }
	size := b.texture.Size
	if !b.smooth {
		row := b.texture.Row(within(v, size.Y))
		for x := range line {
			line[x], u = row[within(u, size.X)], u+du
		}
		return
	}
	const one = 1 << 16
	u, v = u-one/2, v-one/2
	upper, lower := b.texture.Row(within(v, size.Y)), b.texture.Row(within(v+one, size.Y))
	for x := range line {
		left, right, across := within(u, size.X), within(u+one, size.X), uint32(u>>8&255)
		line[x] = raster.Mix(raster.Mix(upper[left], upper[right], across), raster.Mix(lower[left], lower[right], across), uint32(v>>8&255))
		u += du
	}
}
