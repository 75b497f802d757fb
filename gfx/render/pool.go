package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"tilewright/gfx"
	"tilewright/world/tilemap/display"
)

const (
	pageSide = 256
	// slotSide leaves room for a border of the neighboring pages' texels, so that smoothing shows no seam.
	slotSide    = pageSide + 2
	slotsAcross = 8
	// sparePages is how many pages stay cached out of view, for panning and zooming back.
	sparePages = 64
	// sparePhases is how many more stay cached for each animated page in view, to hold its other phases.
	sparePhases = 7
)

// page is one square of a layerGroup, drawn at one level and in one phase.
type page struct {
	key   pageKey
	cache *pageCache
	// slot is where the page is in its texture: the top left corner of its border.
	slot gfx.Location
	// snapshots has the state of each layer when the page was last drawn. If it is nil, the whole page is stale.
	snapshots []display.Snapshot
	phase     phase
	// filled is the box of texels that have been drawn. It goes no further than the map did at the time.
	filled image.Rectangle
	// lastUsed is the number of the last frame that showed the page.
	lastUsed int
	// pixelVersion is the version of the tiles' pixels that the page has been checked against.
	pixelVersion uint64
	deferredRows
}

// pageKey names a square of a level by its column and row.
type pageKey struct {
	level level
	index image.Point
}

func (k pageKey) texels() image.Rectangle {
	return image.Rectangle{Min: k.index.Mul(pageSide), Max: k.index.Add(image.Pt(1, 1)).Mul(pageSide)}
}

// pool hands out the slots of a few large textures, so that many pages draw in one batch.
type pool struct {
	pages    []*page
	free     []gfx.Location
	textures int
	// animated and wasAnimated count the animated pages shown in this frame and in the last.
	animated, wasAnimated int
}

// release frees the slots of the unwanted pages.
func (p *pool) release(unwanted func(*page) bool) {
	p.pages = slices.DeleteFunc(p.pages, func(pg *page) bool {
		if !unwanted(pg) {
			return false
		}
		pg.cache.forget(pg)
		p.free = append(p.free, pg.slot)
		return true
	})
}

func (p *pool) releaseAll(owner *pageCache) {
	p.release(func(pg *page) bool { return pg.cache == owner })
}

// newPage makes an undrawn page. It takes a free slot, or else that of the page longest out of view, or else adds a
// texture.
func (r *Renderer) newPage(owner *pageCache, key pageKey) *page {
	p := &r.pool
	if len(p.free) == 0 {
		idle, spare := 0, sparePages+sparePhases*p.wasAnimated
		for _, pg := range p.pages {
			if pg.lastUsed < r.frame-1 || r.options.SingleFrame && pg.lastUsed < r.frame { // A page of the last frame may still be needed later in this one.
				idle++
			}
		}
		if r.options.SingleFrame {
			spare = 0
		}
		if idle > spare {
			oldest := slices.MinFunc(p.pages, func(a, b *page) int { return cmp.Compare(a.lastUsed, b.lastUsed) })
			p.release(func(pg *page) bool { return pg == oldest })
		} else {
			r.growPool()
		}
	}
	pg := &page{key: key, cache: owner, slot: p.free[len(p.free)-1], lastUsed: r.frame, pixelVersion: owner.appearance.PixelVersion()}
	p.free = p.free[:len(p.free)-1]
	p.pages = append(p.pages, pg)
	owner.pages[key] = append(owner.pages[key], pg)
	return pg
}

func (r *Renderer) growPool() {
	p := &r.pool
	p.textures++
	texture := &gfx.Texture{Name: fmt.Sprint("Map pages ", p.textures), Size: image.Pt(slotSide, slotSide).Mul(slotsAcross), Pages: true}
	for i := slotsAcross*slotsAcross - 1; i >= 0; i-- {
		p.free = append(p.free, gfx.Location{Texture: texture, At: image.Pt(i%slotsAcross, i/slotsAcross).Mul(slotSide)})
	}
}

// pageCache holds the pages of a layerGroup from frame to frame. The pages stay valid when the group moves.
type pageCache struct {
	appearance *display.Appearance
	layers     []layer
	// pages has, for each square, one page for each phase of its animations.
	pages map[pageKey][]*page
	// levels lists the levels that the group has been drawn at, the latest first.
	levels   []level
	lastUsed int
}

// alike reports whether two layers are the same cells, drawn in the same way.
func alike(a, b layer) bool {
	return a.Cells == b.Cells && a.tint == b.tint && a.mixWithWhite == b.mixWithWhite && a.sides == b.sides
}

// pageCacheOf finds or makes a group's cache. The grid of the lowest layer identifies the group, since no grid is drawn
// twice in a frame.
func (r *Renderer) pageCacheOf(group *layerGroup) *pageCache {
	cache := r.pageCaches[group.layers[0].Cells]
	if cache != nil && (cache.appearance != group.appearance || r.options.NoCache) {
		r.pool.releaseAll(cache)
		cache = nil
	}
	if cache != nil && !slices.EqualFunc(cache.layers, group.layers, alike) {
		// The layers are different ones. Pages of far views are slow to draw and look better out of date than blank, so they are kept and marked stale.
		r.pool.release(func(pg *page) bool { return pg.cache == cache && pg.key.level.cell.X > maxStillCellWidth })
		for _, pages := range cache.pages {
			for _, pg := range pages {
				pg.snapshots, pg.phase = nil, phase{}
			}
		}
	}
	if cache == nil {
		cache = &pageCache{appearance: group.appearance, pages: map[pageKey][]*page{}}
		r.pageCaches[group.layers[0].Cells] = cache
	}
	cache.layers, cache.lastUsed = append(cache.layers[:0], group.layers...), r.frame
	return cache
}

// locationOf returns where one of the page's texels is in its texture.
func (pg *page) locationOf(texel image.Point) gfx.Location {
	return gfx.Location{Texture: pg.slot.Texture, At: pg.slot.At.Add(texel.Sub(pg.key.texels().Min)).Add(image.Pt(1, 1))}
}

func (cache *pageCache) forget(unwanted *page) {
	cache.pages[unwanted.key] = slices.DeleteFunc(cache.pages[unwanted.key], func(pg *page) bool { return pg == unwanted })
	if len(cache.pages[unwanted.key]) == 0 {
		delete(cache.pages, unwanted.key)
	}
}

// forgetUnused drops the caches that recent frames have not used, such as those of old previews and tints.
func (r *Renderer) forgetUnused() {
	const idleFrames = 3
	for key, cache := range r.pageCaches {
		if r.frame-cache.lastUsed >= idleFrames {
			r.pool.releaseAll(cache)
			delete(r.pageCaches, key)
		}
	}
	const mostTileCaches = 64
	for key, cache := range r.tileCaches {
		if len(r.tileCaches) > mostTileCaches && r.frame-cache.lastUsed >= idleFrames {
			delete(r.tileCaches, key)
		}
	}
}
