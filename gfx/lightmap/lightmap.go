// Package lightmap works out on the CPU how brightly each part of a view is lit, at a few screen pixels to a texel. The
// frame is multiplied by the result in one quad, so lights cost the device almost nothing. Map is the result, a lamp is
// one light in it, and shadows holds what blocks one lamp.
//
// Code that runs for each texel or each shadow edge uses plain floats and not mathgl's vectors. Go does not keep arrays
// in registers, so vectors make BenchmarkMovingLights about a fifth slower, and beams twice as slow.
package lightmap

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// Map is the light map of one device. Its zero value is ready to use.
type Map struct {
	picture *art.Picture
	texture *gfx.Texture
	quad    gfx.Quad
	// key is everything that the texture was made from.
	key cacheKey

	// origin is where the world's origin is, in texels from the center of the first texel.
	origin mgl64.Vec2
	// scale is the number of texels in a world unit. slant is the factor by which the ground is squashed vertically, as
	// on an isometric map.
	scale, slant float64

	lamps   []lamp
	workers []worker
}

type cacheKey struct {
	scene        *scene.Scene
	version, art uint64
	clock        int
	view         view.View
	// lag is the scene's, or 0 while no light moves, so that still lights are not worked out again between steps.
	lag fixed.Num
}

func lagOfLights(s *scene.Scene) fixed.Num {
	for _, l := range scene.All[stage.LightSource](s) {
		if l.Entity().DrawnPosition() != l.Entity().Position() {
			return s.Lag()
		}
	}
	return 0
}

// Draw adds a quad that multiplies everything already in the list by the scene's light.
func (m *Map) Draw(list *gfx.List, store gfx.Store, s *scene.Scene, v view.View, ambient field.Color) {
	if now := (cacheKey{s, s.Version(), s.Art.Version(), s.Clock, v, lagOfLights(s)}); now != m.key {
		m.key = now
		m.fit(store, s, v)
		m.paint(m.visibleLamps(s), ambient)
		store.Upload(gfx.Location{Texture: m.texture}, m.picture)
	}
	list.Multiply(m.texture, "Lights", m.quad)
}

// fit chooses the size and position of the texels for a view. They are fixed to the world, so shadows keep still as the
// view pans.
func (m *Map) fit(store gfx.Store, s *scene.Scene, v view.View) {
	const finest, coarsest, perCell = 4, 16, 8
	cell := 1.0
	m.slant = 1
	if maps := scene.All[*tilemap.Tilemap](s); len(maps) > 0 {
		geometry := maps[0].Geometry()
		cell = geometry.CellSize().X.Float()
		m.slant = cmp.Or(grid.Slant(geometry), fixed.One).Float()
	}
	pixels := finest // Screen pixels to a texel. It stays a power of two, which every device stretches exactly.
	for pixels < coarsest && float64(2*pixels*perCell) <= 1.5*cell*v.Scale {
		pixels *= 2
	}
	texelSize := float64(pixels)
	x, y := v.Origin().Elem()
	// There is a spare texel on every side, for smoothing.
	left, top := 1-x/texelSize-math.Floor(-x/texelSize), 1-y/texelSize-math.Floor(-y/texelSize)
	m.scale, m.origin = v.Scale/texelSize, mgl64.Vec2{left + x/texelSize - .5, top + y/texelSize - .5}
	m.quad = gfx.Quad{
		X1: int32(v.Size.X), Y1: int32(v.Size.Y), Tint: raster.White,
		U0: float32(left), V0: float32(top), U1: float32(left + float64(v.Size.X)/texelSize), V1: float32(top + float64(v.Size.Y)/texelSize),
	}
	if size := v.Size.Div(pixels).Add(image.Pt(4, 4)); m.texture == nil || m.texture.Size != size {
		if m.texture != nil {
			store.Free(m.texture)
		}
		m.texture, m.picture = &gfx.Texture{Name: "Light map", Size: size, Pages: true}, art.NewPicture(size)
	}
}

func (m *Map) texelAt(p fixed.Vec) mgl64.Vec2 { return m.origin.Add(view.YDown(p).Mul(m.scale)) }

// visibleLamps returns a lamp, with its shadows cast, for each light in view.
func (m *Map) visibleLamps(s *scene.Scene) []lamp {
	count := 0
	for _, l := range scene.All[stage.LightSource](s) {
		if count == len(m.lamps) {
			m.lamps = append(m.lamps, lamp{})
		}
		if l.Entity().Shown() && m.setUp(&m.lamps[count], l) {
			count++
		}
	}
	panics.Parallel(count, raster.Workers(), func(_, i int) { m.lamps[i].castShadows(float32(m.scale / float64(fixed.One))) })
	return m.lamps[:count]
}

// worker is the scratch memory of one goroutine.
type worker struct {
	sums       []rgb
	brightness []float32
}

// paint adds up the lamps into the picture, with bands of rows drawn in parallel.
func (m *Map) paint(lamps []lamp, ambient field.Color) {
	const bandRows = 16
	size := m.picture.Size
	if m.workers == nil {
		m.workers = make([]worker, raster.Workers())
	}
	panics.Parallel((size.Y+bandRows-1)/bandRows, len(m.workers), func(i, band int) {
		w, top, bottom := &m.workers[i], band*bandRows, min((band+1)*bandRows, size.Y)
		if len(w.brightness) != size.X {
			*w = worker{make([]rgb, bandRows*size.X), make([]float32, size.X)}
		}
		clear(w.sums)
		for i := range lamps {
			for l, y := &lamps[i], max(top, lamps[i].texels.Min.Y); y < min(bottom, l.texels.Max.Y); y++ {
				l.addToRow(w.sums[(y-top)*size.X:], y, w.brightness)
			}
		}
		for y := top; y < bottom; y++ {
			toPixels(m.picture.Row(y), w.sums[(y-top)*size.X:], ambient)
		}
	})
}

// toPixels converts sums of light to pixels. A sum above full brightness is scaled down in all channels alike, so that
// it keeps its hue.
func toPixels(row []art.Pixel, sums []rgb, ambient field.Color) {
	ambient.A = 255
	dark, headroom := art.Premultiply(ambient), rgb{float32(255 - ambient.R), float32(255 - ambient.G), float32(255 - ambient.B)}
	for x, sum := range sums[:len(row)] {
		if sum.r > 1 || sum.g > 1 || sum.b > 1 {
			by := 1 / max(sum.r, sum.g, sum.b)
			sum = rgb{sum.r * by, sum.g * by, sum.b * by}
		}
		row[x] = dark + art.Pixel(int32(sum.r*headroom.r+.5)<<16|int32(sum.g*headroom.g+.5)<<8|int32(sum.b*headroom.b+.5))
	}
}
