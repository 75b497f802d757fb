package render

import (
	"cmp"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"tilewright/gfx"
	"tilewright/world/tilemap/display"
)

const (
	pageSide = 256
	// slotSide leaves room for a border of the neighboring pages' texels, so that smoothing shows no seam.
	slotSide    = pageSide + 2
	slotsAcross = 8
	// smallestSlot is the side of the smallest part that a slot is divided into.
	smallestSlot = 32
	// sparePages is how many pages stay cached out of view, for panning and zooming back.
	sparePages = 64
	// sparePhases is how many more stay cached for each animated page in view, to hold its other phases.
	sparePhases = 7
	// spareViews is the budget for those phases, in views' worth of pages. It holds an animation of four frames that fills the view.
	spareViews = 3
	// forgetAfter is how many frames pass between the times that long unused pages and empty textures are given back.
	forgetAfter = 600
)

// page is one square of a layerGroup, drawn at one level and in one phase.
type page struct {
	key   pageKey
	cache *pageCache
	// room is the box of texels that the page's slot can hold, and slot is where that box begins in its texture.
	room image.Rectangle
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
	pages []*page
	// free has the unused slots by their side.
	free     map[int][]gfx.Location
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
		p.free[pg.room.Dx()] = append(p.free[pg.room.Dx()], pg.slot)
		return true
	})
}

func (p *pool) releaseAll(owner *pageCache) {
	p.release(func(pg *page) bool { return pg.cache == owner })
}

// newPage makes an undrawn page, of which some texels are to be filled.
func (r *Renderer) newPage(owner *pageCache, key pageKey, filled image.Rectangle) *page {
	pg := &page{key: key, cache: owner, filled: filled, room: key.texels().Inset(-1), lastUsed: r.frame, pixelVersion: owner.appearance.PixelVersion()}
	// A small map takes a part of a slot, or thousands of them would take a gigabyte.
	if side := max(smallestSlot, 1<<bits.Len(uint(max(filled.Dx(), filled.Dy())-1))); side < pageSide {
		pg.room = image.Rect(0, 0, side, side).Add(filled.Min)
	}
	pg.slot = r.takeSlot(pg.room.Dx())
	r.pool.pages = append(r.pool.pages, pg)
	owner.pages[key] = append(owner.pages[key], pg)
	return pg
}

// takeSlot takes a free slot of some side. If there is none, it drops the pages that are over the budget, and failing that
// divides a whole slot or adds a texture.
func (r *Renderer) takeSlot(side int) gfx.Location {
	p := &r.pool
	if len(p.free[side]) == 0 && len(p.free[slotSide]) == 0 {
		r.dropSparePages()
	}
	if len(p.free[side]) == 0 && side == slotSide {
		p.textures++
		texture := &gfx.Texture{Name: fmt.Sprint("Map pages ", p.textures), Size: image.Pt(slotSide, slotSide).Mul(slotsAcross), Pages: true}
		p.divide(gfx.Location{Texture: texture}, slotsAcross, slotSide)
	} else if len(p.free[side]) == 0 {
		p.divide(r.takeSlot(slotSide), pageSide/side, side)
	}
	last := len(p.free[side]) - 1
	slot := p.free[side][last]
	p.free[side] = p.free[side][:last]
	return slot
}

// divide makes free slots of a square of a texture.
func (p *pool) divide(corner gfx.Location, across, side int) {
	for i := across*across - 1; i >= 0; i-- {
		p.free[side] = append(p.free[side], gfx.Location{Texture: corner.Texture, At: corner.At.Add(image.Pt(i%across, i/across).Mul(side))})
	}
}

// dropSparePages drops the pages that have been longest out of view, until the rest are within the budget.
func (r *Renderer) dropSparePages() {
	spare, newest := sparePages+min(sparePhases*r.pool.wasAnimated, spareViews*r.view.Size.X*r.view.Size.Y/(pageSide*pageSide)), r.frame-2
	if r.options.SingleFrame { // Otherwise a page of the last frame may still be needed later in this one.
		spare, newest = 0, r.frame-1
	}
	var idle []*page
	for _, pg := range r.pool.pages {
		if pg.lastUsed <= newest {
			idle = append(idle, pg)
		}
	}
	if len(idle) > spare {
		slices.SortStableFunc(idle, func(a, b *page) int { return cmp.Compare(a.lastUsed, b.lastUsed) })
		dropped := map[*page]bool{}
		for _, pg := range idle[:len(idle)-spare] {
			dropped[pg] = true
		}
		r.pool.release(func(pg *page) bool { return dropped[pg] })
	}
}

// shrinkPool drops the pages that have long been out of view, and frees each texture that then holds none.
// It must come before a frame is built, since a built frame refers to its pages.
func (r *Renderer) shrinkPool() {
	p, before := &r.pool, len(r.pool.pages)
	p.release(func(pg *page) bool { return r.frame-pg.lastUsed >= forgetAfter })
	if len(p.pages) < before && len(p.free[slotSide]) >= 2*slotsAcross*slotsAcross {
		// The pages that are left are scattered. Those of near views are quick to draw again, side by side.
		p.release(func(pg *page) bool { return pg.key.level.cell.X > maxStillCellWidth })
	}
	inUse := map[*gfx.Texture]bool{}
	for _, pg := range p.pages {
		inUse[pg.slot.Texture] = true
	}
	for side, slots := range p.free {
		p.free[side] = slices.DeleteFunc(slots, func(slot gfx.Location) bool {
			if !inUse[slot.Texture] {
				r.store.Free(slot.Texture)
			}
			return !inUse[slot.Texture]
		})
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
	return gfx.Location{Texture: pg.slot.Texture, At: pg.slot.At.Add(texel.Sub(pg.room.Min))}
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
