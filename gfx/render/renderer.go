// Package render turns a scene into a draw list.
//
// Neighbouring layers are blended on the CPU, once, into pages that stay on the device until
// their cells change. A frame is then a few dozen quads however many tiles are in view, and a far
// view uses pages drawn from smaller tiles. Only sprites and sorted rows take a quad each.
package render

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/gfx"
	"tilewright/gfx/atlas"
	"tilewright/gfx/lightmap"
	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Options are what the editor adds to a frame.
type Options struct {
	Background field.Color
	// Painting, if set, fades the other layers of its map.
	Painting *tilemap.Tilemap
	// ThinFog lets what is under Fog Of War show through.
	ThinFog bool
	// Previews are drawn over everything, in order.
	Previews []stage.Preview
	// ExtraSteps is steps to add to the scene's own, so that tiles can play while the game does not.
	ExtraSteps int
	// FullLight leaves out lights and shadows.
	FullLight bool
	// ShowShapes draws the shapes that only mark places.
	ShowShapes bool
	// NoParallax draws everything in its own place.
	NoParallax bool
	// MapsOnly leaves out all but tilemaps.
	MapsOnly bool
	// LowPriority spreads far views over more frames, for a picture beside the main one.
	LowPriority bool
	// NoCache uses no cached page.
	NoCache bool
	// SingleFrame is for a frame that stands alone: nothing is put off to the next, or kept for it.
	SingleFrame bool
}

// Frame says what to draw in a window, and where.
type Frame struct {
	// Area is the part of the window to fill, in pixels from its top left.
	Area    image.Rectangle
	View    view.View
	Options Options
}

// FrameOf returns the frame for a shot of the game, in a part of the window whose top left is corner.
func FrameOf(shot stage.Viewport, corner image.Point) Frame {
	return Frame{shot.Area.Add(corner), shot.View, Options{Background: shot.Background}}
}

// Stats is what building a frame took.
type Stats struct {
	// PagesReused, PagesDrawn and PagesPutOff count the pages in view. One that is put off is
	// shown from another zoom's, or as it was, and needs another frame.
	PagesReused, PagesDrawn, PagesDeferred int
	PagesCached                            int
	UploadedBytes, TextureBytes            int
	Took                                   time.Duration
	// Redrawn is the boxes of the screen whose pages were drawn anew.
	Redrawn []image.Rectangle
}

// Renderer keeps the caches for one device.
type Renderer struct {
	List  gfx.List
	Stats Stats

	store   gfx.Store
	sorter  stage.Sorter
	atlas   *atlas.Atlas
	pool    pool
	lights  lightmap.Map
	runs    map[*tile.Grid]*run
	faces   map[facesKey]*faces
	workers []worker
	// pending is the layers that the next run will hold.
	pending stack
	scratch scratch
	pen     pen

	// lasts is how many steps the frame's tiles stay as they are.
	lasts int
	// allowance is how many more far cells the frame may draw.
	allowance int

	frame   int
	began   time.Time
	view    view.View
	options Options
}

// New makes a renderer.
func New(store gfx.Store) *Renderer {
	r := &Renderer{runs: map[*tile.Grid]*run{}, faces: map[facesKey]*faces{}, workers: make([]worker, raster.Workers())}
	r.store = &meter{store, &r.Stats, map[*gfx.Texture]bool{}}
	r.atlas = atlas.New(r.store, 2048)
	return r
}

// Build makes the draw list for a view of a scene, and uploads what that needs. The list is
// the renderer's own, and lasts until the next call.
func (r *Renderer) Build(s *scene.Scene, v view.View, options Options) *gfx.List {
	r.frame++
	r.began, r.view, r.options, r.lasts = time.Now(), v, options, tilemap.Never
	r.allowance = cellsPerWorker * len(r.workers)
	if options.LowPriority {
		r.allowance /= 4
	}
	r.pool.moving, r.pool.wasMoving = 0, r.pool.moving
	r.Stats = Stats{TextureBytes: r.Stats.TextureBytes, Redrawn: r.Stats.Redrawn[:0]}
	r.List.Reset(v.Size, art.Premultiply(options.Background))
	r.atlas.NextFrame()
	r.scratch.origin = v.Origin()
	r.scratch.rows = rowSources{}
	r.sorter.ViewContext = stage.EditorContext(v)
	r.sorter.MapsOnly = options.MapsOnly
	r.sorter.ShowShapes, r.sorter.ExtraSteps = options.ShowShapes, options.ExtraSteps
	if options.NoParallax {
		r.sorter.Center = nil
	}
	items := r.sorter.Sort(s, v.Box(), r.tooFineForRows)
	r.placeRooms(s, items)
	r.drawLit(s, items)
	r.lasts = min(r.lasts, r.sorter.StepsUntilChange())
	for _, p := range options.Previews {
		r.drawPreview(p)
	}
	r.forgetUnused()
	r.Stats.PagesCached, r.Stats.Took = len(r.pool.pages), time.Since(r.began)
	return &r.List
}

func (r *Renderer) draw(items []*stage.Item) {
	for _, item := range items {
		if item.Blend == blend.Normal {
			r.drawItem(item)
		} else {
			r.drawBlended(item)
		}
		r.drawRooms(item)
	}
	r.flush()
}

// drawBlended keeps an item out of its neighbors' pages, since it must mix with all that is under it on screen.
func (r *Renderer) drawBlended(item *stage.Item) {
	r.flush()
	r.List.Blend = item.Blend
	r.drawItem(item)
	r.flush()
	r.List.Blend = blend.Normal
}

func (r *Renderer) drawItem(item *stage.Item) {
	switch {
	case item.Outline != nil:
		r.flush()
		r.drawSketch(item)
	case item.Map == nil:
		r.flush()
		r.drawFigure(item)
	case item.Row.Count > 0:
		r.flush()
		r.drawSortedRow(item)
	default:
		r.queue(item.Map, r.placeOf(item.Map), r.layerOf(item.Map))
	}
}

// placeOf is where a layer is drawn.
func (r *Renderer) placeOf(m *tilemap.Tilemap) fixed.Vec {
	return m.Entity().Position().Add(r.sorter.ParallaxOffset(m.Entity()))
}

// Unfinished says whether the last frame put off some work, and wants another.
func (r *Renderer) Unfinished() bool { return r.Stats.PagesDeferred > 0 }

// tooFineForRows is true once cells are so small that nobody could see what a row hides.
func (r *Renderer) tooFineForRows(m *tilemap.Tilemap) bool {
	const fewestPixels = 4
	return !r.options.SingleFrame && m.Geometry().CellSize().X.Float()*r.view.Scale < fewestPixels
}

func (r *Renderer) layerOf(m *tilemap.Tilemap) layer {
	return layer{r.displayOf(m), r.tintOf(m), art.Washes(m.Tint) && m.Map().CellPixels != fixed.Vec{}}
}

func (r *Renderer) tintOf(m *tilemap.Tilemap) art.Pixel {
	if r.options.ThinFog && m.LayerType == tilemap.FogOfWar {
		thin := field.Color{R: 255, G: 255, B: 255, A: 110}
		return raster.Multiply(art.Premultiply(m.Tint), art.Premultiply(thin))
	}
	// Dimmer as well as fainter, so that a floor still reads as a floor.
	faded := field.Color{R: 215, G: 218, B: 228, A: 150}
	if painting := r.options.Painting; painting != nil && painting != m && painting.Map() == m.Map() {
		return raster.Multiply(art.Premultiply(m.Tint), art.Premultiply(faded))
	}
	return art.Premultiply(m.Tint)
}

// meter counts what passes to a store.
type meter struct {
	gfx.Store
	stats *Stats
	held  map[*gfx.Texture]bool
}

func (m *meter) Upload(to gfx.Location, from *art.Picture) {
	if !m.held[to.Texture] {
		m.held[to.Texture] = true
		m.stats.TextureBytes += 4 * to.Texture.Size.X * to.Texture.Size.Y
	}
	m.stats.UploadedBytes += 4 * from.Size.X * from.Size.Y
	m.Store.Upload(to, from)
}

func (m *meter) Free(texture *gfx.Texture) {
	delete(m.held, texture)
	m.stats.TextureBytes -= 4 * texture.Size.X * texture.Size.Y
	m.Store.Free(texture)
}

// scratch is memory that one frame leaves to the next.
type scratch struct {
	origin   mgl64.Vec2
	rows     rowSources
	jobs     []job
	shown    []shown
	pictures []art.Picture
	rooms    []shownRooms
	unlit    []*stage.Item
}

func (r *Renderer) screen() image.Rectangle { return image.Rectangle{Max: r.view.Size} }
