// Package lightmap works out how brightly each part of a view is lit, at a few pixels to a texel.
// The frame is multiplied by the result in one quad, so a light costs the device nothing.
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

// Map is the light map of one device. Its zero value is ready.
type Map struct {
	picture *art.Picture
	texture *gfx.Texture
	quad    gfx.Quad
	// shows is all that the texture depends on.
	shows stamp

	// originX and originY are the world's origin, from the middle of the first texel.
	origin mgl64.Vec2
	// scale is texels to a world unit, and slant is how much the ground is foreshortened.
	scale, slant float64

	lamps   []lamp
	workers []worker
}

type stamp struct {
	scene        *scene.Scene
	version, art uint64
	clock        int
	view         view.View
}

// Draw multiplies all in a list by the scene's light.
func (m *Map) Draw(list *gfx.List, store gfx.Store, s *scene.Scene, v view.View, ambient field.Color) {
	if now := (stamp{s, s.Version(), s.Art.Version(), s.Clock, v}); now != m.shows {
		m.shows = now
		m.fit(store, s, v)
		m.paint(m.gather(s), ambient)
		store.Upload(gfx.Location{Texture: m.texture}, m.picture)
	}
	list.Multiply(m.texture, "Lights", m.quad)
}

// fit lays texels over a view. They are fixed to the world, so shadows keep still as it pans.
func (m *Map) fit(store gfx.Store, s *scene.Scene, v view.View) {
	const finest, coarsest, perCell = 4, 16, 8
	cell := 1.0
	m.slant = 1
	if maps := scene.All[*tilemap.Tilemap](s); len(maps) > 0 {
		geometry := maps[0].Geometry()
		cell = geometry.CellSize().X.Float()
		m.slant = cmp.Or(grid.Slant(geometry), fixed.One).Float()
	}
	pixels := finest // to a texel; a power of two, which every device stretches exactly
	for pixels < coarsest && float64(2*pixels*perCell) <= 1.5*cell*v.Scale {
		pixels *= 2
	}
	side := float64(pixels)
	x, y := v.Origin().Elem()
	// A texel is left over on every side, for smoothing.
	left, top := 1-x/side-math.Floor(-x/side), 1-y/side-math.Floor(-y/side)
	m.scale, m.origin = v.Scale/side, mgl64.Vec2{left + x/side - .5, top + y/side - .5}
	m.quad = gfx.Quad{
		X1: int32(v.Size.X), Y1: int32(v.Size.Y), Tint: raster.White,
		U0: float32(left), V0: float32(top), U1: float32(left + float64(v.Size.X)/side), V1: float32(top + float64(v.Size.Y)/side),
	}
	if size := v.Size.Div(pixels).Add(image.Pt(4, 4)); m.texture == nil || m.texture.Size != size {
		if m.texture != nil {
			store.Free(m.texture)
		}
		m.texture, m.picture = &gfx.Texture{Name: "Light map", Size: size, Pages: true}, art.NewPicture(size)
	}
}

func (m *Map) texelAt(p fixed.Vec) mgl64.Vec2 { return m.origin.Add(view.YDown(p).Mul(m.scale)) }

// gather gives the lamps of the lights in view.
func (m *Map) gather(s *scene.Scene) []lamp {
	count := 0
	for _, l := range scene.All[stage.LightSource](s) {
		if count == len(m.lamps) {
			m.lamps = append(m.lamps, lamp{})
		}
		if l.Entity().Shown() && m.place(&m.lamps[count], l) {
			count++
		}
	}
	panics.Parallel(count, raster.Workers(), func(_, i int) { m.lamps[i].shade(float32(m.scale / float64(fixed.One))) })
	return m.lamps[:count]
}

// worker is one goroutine's scratch memory.
type worker struct {
	glows  []glow
	shares []float32
}

func (m *Map) paint(lamps []lamp, ambient field.Color) {
	const bandRows = 16
	size := m.picture.Size
	if m.workers == nil {
		m.workers = make([]worker, raster.Workers())
	}
	panics.Parallel((size.Y+bandRows-1)/bandRows, len(m.workers), func(i, band int) {
		w, top, bottom := &m.workers[i], band*bandRows, min((band+1)*bandRows, size.Y)
		if len(w.shares) != size.X {
			*w = worker{make([]glow, bandRows*size.X), make([]float32, size.X)}
		}
		clear(w.glows)
		for i := range lamps {
			for l, y := &lamps[i], max(top, lamps[i].texels.Min.Y); y < min(bottom, l.texels.Max.Y); y++ {
				l.shine(w.glows[(y-top)*size.X:], y, w.shares)
			}
		}
		for y := top; y < bottom; y++ {
			expose(m.picture.Row(y), w.glows[(y-top)*size.X:], ambient)
		}
	})
}

// expose turns glows into pixels. One past full brightness is dimmed whole, so that it keeps its hue.
func expose(row []art.Pixel, glows []glow, ambient field.Color) {
	ambient.A = 255
	dark, room := art.Premultiply(ambient), glow{float32(255 - ambient.R), float32(255 - ambient.G), float32(255 - ambient.B)}
	for x, g := range glows[:len(row)] {
		if g.r > 1 || g.g > 1 || g.b > 1 {
			by := 1 / max(g.r, g.g, g.b)
			g = glow{g.r * by, g.g * by, g.b * by}
		}
		row[x] = dark + art.Pixel(int32(g.r*room.r+.5)<<16|int32(g.g*room.g+.5)<<8|int32(g.b*room.b+.5))
	}
}
