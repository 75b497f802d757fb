package render

import (
	"cmp"
	"image"
	"slices"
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
	"tilewright/world/tilemap/display"
)

// Options change how a frame is drawn. The zero value draws the scene as a player sees it.
type Options struct {
	Background field.Color
	// Painting is the layer that is being painted, or nil. The other layers of its map are faded.
	Painting *tilemap.Tilemap
	// ThinFog lets what is under Fog Of War show through.
	ThinFog bool
	// Previews are drawn over everything, in order.
	Previews []stage.Preview
	// ExtraSteps is added to the scene's clock, so that tiles can animate while the game is stopped.
	ExtraSteps int
	// FullLight leaves out lights and shadows.
	FullLight bool
	// ShowShapes draws the outlines of map objects, which players do not see.
	ShowShapes bool
	// NoParallax draws everything at its true position.
	NoParallax bool
	// Screens says where the game's screens are drawn, and Selected is the entity that is selected in the editor.
	Screens  ScreenPlace
	Selected *scene.Entity
	// MapsOnly leaves out all but tilemaps.
	MapsOnly bool
	// LowPriority spreads the drawing of far views over more frames. It suits a secondary view, such as the minimap.
	LowPriority bool
	// NoCache draws a quad for each tile or, if there are too many, draws every page again.
	NoCache bool
	// SingleFrame says that no frame follows this one, so no work is deferred and no spare pages are kept.
	SingleFrame bool
}

// Frame says what to draw in a window, and where.
type Frame struct {
	// Area is the part of the window to fill, in pixels from its top left.
	Area    image.Rectangle
	View    view.View
	Options Options
}

// FrameOf returns the frame for the game's viewport, in a part of the window whose top left is corner.
func FrameOf(viewport stage.Viewport, corner image.Point) Frame {
	return Frame{viewport.Area.Add(corner), viewport.View, Options{Background: viewport.Background}}
}

// Stats describes the work that building a frame took.
type Stats struct {
	// PagesReused, PagesDrawn and PagesDeferred count the pages in view. A deferred page is shown out of date, or from
	// another level, and needs another frame.
	PagesReused, PagesDrawn, PagesDeferred int
	// Lookups counts the groups of layers that a shader draws from their cells, with no pages.
	Lookups int
	// PagesCached counts all pages, in view or not.
	PagesCached                 int
	UploadedBytes, TextureBytes int
	Took                        time.Duration
	// Redrawn lists the boxes of the screen whose pages were drawn again.
	Redrawn []image.Rectangle
}

// Renderer builds draw lists, and keeps the caches for one device.
type Renderer struct {
	List  gfx.List
	Stats Stats
	Path  Path
	// NoteSources keeps what EntitiesOf needs, at a small cost for each thing that is drawn.
	NoteSources bool

	// device is the store that New was given. store wraps it, to count bytes for Stats.
	device, store gfx.Store
	sorter        stage.Sorter
	atlas         *atlas.Atlas
	pool          pool
	lights        lightmap.Map
	pageCaches    map[*tile.Grid]*pageCache
	tileCaches    map[tileCacheKey]*tileCache
	cellWindows   map[*tile.Grid]*cellWindow
	tileTables    map[*display.Appearance]*tileTable
	workers       []worker
	// pending collects layers until something has to be drawn between them.
	pending        layerGroup
	pendingMaps    []*scene.Entity
	sources        []source
	scratch        scratch
	outlinePainter outlinePainter
	canvas         stage.Canvas

	// stepsUntilChange is how many steps pass before an animated tile in this frame changes.
	stepsUntilChange int
	// cellBudget is how many more cells this frame may draw into the pages of far views.
	cellBudget int

	frame   int
	began   time.Time
	view    view.View
	options Options
}

// New makes a renderer that keeps its textures in a store.
func New(store gfx.Store) *Renderer {
	r := &Renderer{pageCaches: map[*tile.Grid]*pageCache{}, tileCaches: map[tileCacheKey]*tileCache{}, workers: make([]worker, raster.Workers())}
	r.device, r.cellWindows, r.tileTables = store, map[*tile.Grid]*cellWindow{}, map[*display.Appearance]*tileTable{}
	r.store = &countingStore{store, &r.Stats, map[*gfx.Texture]bool{}}
	r.atlas, r.pool.free = atlas.New(r.store, 2048), map[int][]gfx.Location{}
	return r
}

// Build makes the draw list for a view of a scene, and uploads the textures that the list needs. The list belongs to
// the renderer, and is valid until the next call.
func (r *Renderer) Build(s *scene.Scene, v view.View, options Options) *gfx.List {
	r.frame++
	r.began, r.view, r.options, r.stepsUntilChange = time.Now(), v, options, display.Never
	r.cellBudget = cellsPerWorker * len(r.workers)
	if options.LowPriority {
		r.cellBudget /= 4
	}
	r.pool.animated, r.pool.wasAnimated = 0, r.pool.animated
	r.Stats = Stats{TextureBytes: r.Stats.TextureBytes, Redrawn: r.Stats.Redrawn[:0]}
	r.List.Reset(v.Size, art.Premultiply(options.Background))
	r.sources = r.sources[:0]
	r.atlas.NextFrame()
	r.freeUnusedLookups()
	if r.frame%forgetAfter == 0 {
		r.shrinkPool()
	}
	r.scratch.origin = v.Origin()
	r.scratch.rows = map[*tilemap.Tilemap]*rowSource{}
	r.sorter.ViewContext = stage.EditorContext(v)
	r.sorter.MapsOnly = options.MapsOnly
	r.sorter.ShowShapes, r.sorter.ExtraSteps = options.ShowShapes, options.ExtraSteps
	r.sorter.WithEffects, r.sorter.Selected = true, options.Selected
	if options.NoParallax {
		r.sorter.Center = nil
	}
	items := r.sorter.Sort(s, v.Box(), r.tooSmallForRows)
	r.placeFloorTints(s, items)
	r.drawLit(s, items)
	r.stepsUntilChange = min(r.stepsUntilChange, r.sorter.StepsUntilChange())
	for _, p := range options.Previews {
		r.drawPreview(p)
	}
	r.drawScreens(s)
	r.forgetUnused()
	r.Stats.PagesCached, r.Stats.Took = len(r.pool.pages), time.Since(r.began)
	return &r.List
}

func (r *Renderer) draw(items []*stage.Item) {
	for _, item := range items {
		if item.Blend == blend.Normal {
			r.drawItem(item)
		} else {
			// A layer with a blend mode cannot share pages with its neighbors, since it must mix with everything under it on screen.
			r.flush()
			r.List.Blend = item.Blend
			r.drawItem(item)
			r.flush()
			r.List.Blend = blend.Normal
		}
		r.drawFloorTints(item)
	}
	r.flush()
}

func (r *Renderer) drawItem(item *stage.Item) {
	if item.Map != nil && item.Row.Count == 0 {
		r.queue(item.Map, r.positionOf(item.Map), r.layerOf(item.Map))
		return
	}
	r.flush()
	first := len(r.List.Quads)
	switch {
	case item.Outline != nil:
		r.drawOutline(item)
	case !item.Axes.Upright():
		r.drawRotated(item)
	case item.Map == nil:
		r.drawPicture(item)
	default:
		r.drawSortedRow(item)
	}
	r.noteSource(item.Entity, first)
}

// positionOf returns where a layer is drawn, including its parallax.
func (r *Renderer) positionOf(m *tilemap.Tilemap) fixed.Vec {
	return m.Entity().DrawnPosition().Add(r.sorter.ParallaxOffset(m.Entity()))
}

// Unfinished reports whether the last frame deferred some work, so that another frame is needed.
func (r *Renderer) Unfinished() bool { return r.Stats.PagesDeferred > 0 }

// tooSmallForRows reports whether a map's cells are so small on screen that sorting its rows among sprites would not
// show.
func (r *Renderer) tooSmallForRows(m *tilemap.Tilemap) bool {
	const fewestPixels = 4
	return !r.options.SingleFrame && m.Geometry().CellSize().X.Float()*r.view.Scale < fewestPixels
}

func (r *Renderer) layerOf(m *tilemap.Tilemap) layer {
	l := layer{Layer: r.displayOf(m), tint: r.tintOf(m), mixWithWhite: art.TintAddsWhite(m.Tint) && m.Map().CellPixels != fixed.Vec{}}
	if l.Surface != nil {
		l.sides.shown = m.ShowsSides()
	}
	if l.sides.shown && m.LayerType != tilemap.FogOfWar {
		l.sides.color = art.Premultiply(m.Map().SideColor)
	}
	return l
}

// tintOf returns a layer's tint, including the fading that the options ask for.
func (r *Renderer) tintOf(m *tilemap.Tilemap) art.Pixel {
	if r.options.ThinFog && m.LayerType == tilemap.FogOfWar {
		thin := field.Color{R: 255, G: 255, B: 255, A: 110}
		return raster.Multiply(art.Premultiply(m.Tint), art.Premultiply(thin))
	}
	if painting := r.options.Painting; painting != nil && painting != m && painting.Map() == m.Map() {
		return raster.Multiply(art.Premultiply(m.Tint), art.Premultiply(fadeOf(m, painting)))
	}
	return art.Premultiply(m.Tint)
}

// fadeOf returns the tint for a layer while another layer of its map is being painted. A layer over that one is
// see-through, so that it hides no stroke, and a layer under it is a little dimmer.
func fadeOf(m, painting *tilemap.Tilemap) field.Color {
	layers := m.Layers()
	over := cmp.Or(stage.LayerOrder(m)-stage.LayerOrder(painting), slices.Index(layers, m)-slices.Index(layers, painting)) > 0
	switch {
	case m.GeneratedFrom(painting): // Its tiles are what the stroke is for.
		return field.White
	case over:
		return field.Color{R: 255, G: 255, B: 255, A: 175}
	case m.Appearance().HasDualGrids():
		// Their pieces carry a margin of the ground beneath, which would show as a halo if that ground were dimmer.
		return field.White
	}
	return field.Color{R: 206, G: 208, B: 216, A: 255}
}

// countingStore wraps a store, and adds up in stats the bytes that are uploaded and held.
type countingStore struct {
	gfx.Store
	stats *Stats
	held  map[*gfx.Texture]bool
}

func (s *countingStore) Upload(to gfx.Location, from *art.Picture) {
	if !s.held[to.Texture] {
		s.held[to.Texture] = true
		s.stats.TextureBytes += 4 * to.Texture.Size.X * to.Texture.Size.Y
	}
	s.stats.UploadedBytes += 4 * from.Size.X * from.Size.Y
	s.Store.Upload(to, from)
}

func (s *countingStore) Free(texture *gfx.Texture) {
	if s.held[texture] {
		delete(s.held, texture)
		s.stats.TextureBytes -= 4 * texture.Size.X * texture.Size.Y
		s.Store.Free(texture)
	}
}

// scratch holds the working state of one frame. Its slices are reused by the next frame.
type scratch struct {
	// origin is where the world's origin is on screen.
	origin mgl64.Vec2
	// rows keeps each layer's rowSource, since a layer that is sorted by Y is drawn a row at a time.
	rows     map[*tilemap.Tilemap]*rowSource
	jobs     []job
	shown    []visiblePage
	pictures []art.Picture
	// cells is where a lookup's uploads are put together. outgrown lists textures to free once the frame's list has been drawn.
	cells      art.Picture
	outgrown   []*gfx.Texture
	floorTints []floorTint
	unlit      []*stage.Item
}

func (r *Renderer) screen() image.Rectangle { return image.Rectangle{Max: r.view.Size} }
