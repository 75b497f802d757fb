package render

import (
	"image"
	"math"

	"tilewright/gfx"
	"tilewright/physics/fixed"
	"tilewright/world/art"
)

// projection puts a level's texels on the screen.
type projection struct {
	x, y           float64 // where texel (0, 0) has its top left
	scaleX, scaleY float64 // screen pixels to a texel
	smooth         bool
}

func (r *Renderer) project(where placement, l level) projection {
	x, y := r.onScreen(where.at)
	width, height := where.cellSize.Floats()
	p := projection{x: x, y: y, scaleX: tidy(width * r.view.Scale / l.texelsPerCell()), scaleY: tidy(height * r.view.Scale * float64(l.block) / float64(l.cell.Y))}
	p.smooth = (p.scaleX != 1 || p.scaleY != 1) && (p.scaleX < 1 || l.cell != l.look.Cell || l.block != 1)
	return p
}

// onScreen is the pixel corner nearest to a point. All is placed by whole pixels, so nothing shimmers as it moves.
func (r *Renderer) onScreen(p fixed.Vec) (x, y float64) {
	const nearest = .5 + 1e-4 // A little over, so that an exact half does not waver.
	return r.scratch.originX + math.Floor(p.X.Float()*r.view.Scale+nearest), r.scratch.originY + math.Floor(nearest-p.Y.Float()*r.view.Scale)
}

// tidy takes the rounding error out of a scale that is meant to be whole.
func tidy(scale float64) float64 {
	if whole := math.Round(scale); math.Abs(scale-whole) < 1e-6*scale {
		return whole
	}
	return scale
}

// texelsUnder is the box of texels that a box of screen pixels shows.
func (p projection) texelsUnder(screen image.Rectangle) image.Rectangle {
	texel := func(at int, origin, scale float64) int { return int(math.Floor((float64(at) - origin) / scale)) }
	return image.Rect(texel(screen.Min.X, p.x, p.scaleX), texel(screen.Min.Y, p.y, p.scaleY), texel(screen.Max.X, p.x, p.scaleX)+1, texel(screen.Max.Y, p.y, p.scaleY)+1)
}

// pixelsOver is the screen pixels whose middles lie in a box of texels. Boxes that meet give pixels that meet.
func (p projection) pixelsOver(texels image.Rectangle) image.Rectangle {
	pixel := func(at int, origin, scale float64) int { return int(origin + math.Ceil(float64(at)*scale-.5-tieBreak)) }
	return image.Rectangle{
		Min: image.Pt(pixel(texels.Min.X, p.x, p.scaleX), pixel(texels.Min.Y, p.y, p.scaleY)),
		Max: image.Pt(pixel(texels.Max.X, p.x, p.scaleX), pixel(texels.Max.Y, p.y, p.scaleY)),
	}
}

// tieBreak, in pixels, settles which texel a pixel shows when its middle is exactly between two.
const tieBreak = 1.0 / 64

// show draws the part of a box of texels that falls within clip. Its top left is at from in a texture.
func (r *Renderer) show(p projection, texels, clip image.Rectangle, from gfx.Location, look quadLook) {
	pixels := p.pixelsOver(texels).Intersect(clip)
	if pixels.Empty() {
		return
	}
	along := func(pixel int, origin, scale float64, first, count, stored int, flip bool) float32 {
		at := float64(pixel) - origin
		if scale != 1 {
			at = (at + tieBreak) / scale
		}
		at -= float64(first)
		if flip {
			at = float64(count) - at
		}
		return float32(at + float64(stored))
	}
	r.List.Add(from.Texture, p.smooth, look.name, gfx.Quad{
		X0: int32(pixels.Min.X), Y0: int32(pixels.Min.Y), X1: int32(pixels.Max.X), Y1: int32(pixels.Max.Y),
		U0:   along(pixels.Min.X, p.x, p.scaleX, texels.Min.X, texels.Dx(), from.At.X, look.flipX),
		U1:   along(pixels.Max.X, p.x, p.scaleX, texels.Min.X, texels.Dx(), from.At.X, look.flipX),
		V0:   along(pixels.Min.Y, p.y, p.scaleY, texels.Min.Y, texels.Dy(), from.At.Y, look.flipY),
		V1:   along(pixels.Max.Y, p.y, p.scaleY, texels.Min.Y, texels.Dy(), from.At.Y, look.flipY),
		Tint: look.tint,
	})
}

// quadLook is how a quad differs from its texels.
type quadLook struct {
	name         string
	tint         art.Pixel
	flipX, flipY bool
}
