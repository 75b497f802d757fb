package render

import (
	"cmp"
	"image"
	"iter"
	"math/bits"
	"slices"
	"time"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// layer is a grid of tiles to draw, with its tint.
type layer struct {
	display.Layer
	tint art.Pixel
	// mixWithWhite says that the tiles are mixed with white before tinting, to match Tiled. See art.TintAddsWhite.
	mixWithWhite bool
	sides        sides
}

// sides says whether a layer draws the sides of raised ground, and in what color. With 0 each takes its tile's.
type sides struct {
	shown bool
	color art.Pixel
}

// rise is at least how far raised ground lifts the layer's tiles, in cell heights. It is rounded up to a power of two,
// since every page must be drawn again when it changes.
func (l *layer) rise() int {
	if l.Surface == nil {
		return 0
	}
	return 1 << bits.Len(uint((l.Surface.StepHeight * fixed.Num(l.Surface.Highest)).Floor()))
}

// placement is a layer's tilesets, position and cell size. Only layers with equal placements can share pages.
type placement struct {
	appearance   *display.Appearance
	at, cellSize fixed.Vec
}

// layerGroup is layers that are drawn one after another with nothing between them, and so can be blended into the same
// pages.
type layerGroup struct {
	placement
	name   string
	layers []layer
	// preview says that the layers are a tool's preview. A preview is replaced whenever the pointer moves, so none of
	// its drawing can be deferred.
	preview bool
}

func (group *layerGroup) bounds() (cells image.Rectangle) {
	for _, layer := range group.layers {
		cells = cells.Union(layer.Cells.Bounds())
	}
	return cells
}

// visiblePage is a page that this frame shows, and where on the screen.
type visiblePage struct {
	page       *page
	projection projection
	clip       image.Rectangle
}

// fallbackAfter is how long a frame may spend before it shows pages of another level in place of drawing the missing
// ones.
const fallbackAfter = 4 * time.Millisecond

func (r *Renderer) levelOf(where placement, cells image.Point) level {
	return levelFor(where.appearance, snapToWhole(where.cellSize.X.Float()*r.view.Scale), cells)
}

// drawGroup draws layers from pages or, where pages would be wasteful or wrong, with a quad for each tile.
func (r *Renderer) drawGroup(group *layerGroup) {
	const fewCells, mostQuads, mostBlended = 64, 1 << 20, 1 << 14
	bounds := group.bounds()
	at := r.levelOf(group.placement, bounds.Size())
	for i := range group.layers {
		at.overhang = max(at.overhang, group.layers[i].Stacks.Overhang)
		at.rise = max(at.rise, group.layers[i].rise())
	}
	l := at.layout()
	p := r.project(group.placement, l.level)
	visible := p.texelsUnder(r.screen()).Intersect(l.texelsOf(bounds))
	if visible.Empty() {
		return
	}
	inView := l.cellsNear(visible).Intersect(bounds)
	// In a blend mode, overlapping tiles also blend with each other, which only separate quads can do.
	// From far off, the difference does not show.
	overlapping := r.List.Blend != blend.Normal && (l.appearance.MaxBox != image.Rectangle{Max: l.appearance.Cell} || !group.layers[0].Stacks.Empty())
	cellsInView := inView.Dx() * inView.Dy()
	wantsQuads := overlapping && cellsInView <= mostBlended || r.options.NoCache && cellsInView*len(group.layers) <= mostQuads
	asQuads := wantsQuads && l.block == 1 || bounds.Dx()*bounds.Dy() <= fewCells
	if !asQuads && r.canLookUp(group, &l) && r.drawByLookup(group, &l, p, visible) {
		return
	}
	if l.cell.X <= maxStillCellWidth {
		// Tiles this small show their first frames, so their animations must not ask for another frame.
		defer func(before int) { r.stepsUntilChange = before }(r.stepsUntilChange)
		for i := range group.layers {
			group.layers[i].Time = display.Time{}
		}
	}
	if asQuads {
		r.drawTiles(group, &l, p, visible)
	} else {
		r.drawPages(group, &l, p, visible)
	}
}

// pagesOver yields the keys of the pages that cover a box of texels.
func pagesOver(l level, texels image.Rectangle) iter.Seq[pageKey] {
	return func(yield func(pageKey) bool) {
		for y := fixed.FloorDiv(texels.Min.Y, pageSide); y*pageSide < texels.Max.Y && !texels.Empty(); y++ {
			for x := fixed.FloorDiv(texels.Min.X, pageSide); x*pageSide < texels.Max.X; x++ {
				if !yield(pageKey{l, image.Pt(x, y)}) {
					return
				}
			}
		}
	}
}

// texelsToFill returns the part of a page that the map covers, with one more texel on each side for smoothing.
func texelsToFill(key pageKey, mapTexels image.Rectangle) image.Rectangle {
	return key.texels().Intersect(mapTexels).Inset(-1)
}

func isBlank(layers []layer, cells image.Rectangle) bool {
	return !slices.ContainsFunc(layers, func(l layer) bool { return !l.Cells.Blank(cells) })
}

// drawPages brings the visible pages of a group up to date, as far as the frame has time, and adds a quad for each.
func (r *Renderer) drawPages(group *layerGroup, l *layout, p projection, visible image.Rectangle) {
	cache, mapTexels, scratch := r.pageCacheOf(group), l.texelsOf(group.bounds()), &r.scratch
	cache.levels = slices.Insert(slices.DeleteFunc(cache.levels, func(old level) bool { return old == l.level }), 0, l.level)
	scratch.jobs, scratch.shown = scratch.jobs[:0], scratch.shown[:0]
	screen := p.pixelsOver(mapTexels).Intersect(r.screen())
	budgeted := l.cell.X <= maxStillCellWidth && !group.preview && !r.options.SingleFrame && !r.options.NoCache
	// draw queues the drawing of some texels of a page, and shows the page, or its fallbacks if it has nothing in it
	// yet.
	draw := func(pg *page, texels image.Rectangle, fresh bool) {
		r.queueJobs(pg, texels, l, budgeted, fresh)
		pg.markCurrent()
		var fallbacks []visiblePage
		if pg.neverDrawn {
			fallbacks = r.fallbacks(group, cache, p.pixelsOver(pg.key.texels()).Intersect(screen))
		}
		scratch.shown = append(scratch.shown, fallbacks...)
		if fallbacks == nil {
			scratch.shown = append(scratch.shown, visiblePage{pg, p, screen})
		}
		if pg.bands != 0 {
			r.Stats.PagesDeferred++
		} else if texels.Empty() {
			r.Stats.PagesReused++
		}
	}
	var missing []pageKey
	for key := range pagesOver(l.level, visible) {
		wanted := texelsToFill(key, mapTexels)
		pg := cache.pageNow(key)
		if pg != nil && !wanted.In(pg.room) { // The map has outgrown the page's slot.
			r.pool.release(func(other *page) bool { return other == pg })
			pg = nil
		}
		if pg == nil {
			if !isBlank(cache.layers, l.cellsNear(wanted)) {
				missing = append(missing, key)
			}
			continue
		}
		pg.lastUsed = r.frame
		stale := pg.stale(l, wanted).Union(r.repaintedTexels(pg, l))
		if wanted.In(pg.filled) && !stale.Empty() && pg.filled.Intersect(mapTexels).In(stale) {
			stale = pg.filled // Only by drawing the whole page can we find out that it is no longer animated.
		}
		grown := !wanted.In(pg.filled)
		if grown {
			pg.filled = wanted
		}
		draw(pg, stale, grown)
	}
	add := func(key pageKey) {
		pg := r.newPage(cache, key, texelsToFill(key, mapTexels))
		draw(pg, pg.filled, true)
	}
	// Missing pages that have no fallback at another level must be drawn now. The rest are drawn while there is time.
	fallbacks := map[pageKey][]visiblePage{}
	for _, key := range missing { // All are found before any page is added, since adding may evict one that is not marked as used.
		fallbacks[key] = r.fallbacks(group, cache, p.pixelsOver(key.texels()).Intersect(screen))
	}
	for _, key := range missing {
		if fallbacks[key] == nil {
			add(key)
		}
	}
	missing = slices.DeleteFunc(missing, func(key pageKey) bool { return fallbacks[key] == nil })
	r.runJobs(cache, l, p)
	for len(missing) > 0 && r.cellBudget > 0 && (time.Since(r.began) < fallbackAfter || r.Stats.PagesDrawn == 0) {
		batch := min(len(missing), len(r.workers))
		for _, key := range missing[:batch] {
			add(key)
		}
		r.runJobs(cache, l, p)
		missing = missing[batch:]
	}
	for _, key := range missing {
		scratch.shown = append(scratch.shown, fallbacks[key]...)
		r.Stats.PagesDeferred++
	}
	// Pages never overlap, so they can be sorted by texture to take the fewest batches.
	slices.SortStableFunc(scratch.shown, func(a, b visiblePage) int { return cmp.Compare(a.page.slot.Texture.Name, b.page.slot.Texture.Name) })
	for _, each := range scratch.shown {
		pg := each.page
		texels := pg.filled.Inset(1)
		if pg.phase.timings != 0 {
			r.pool.animated++
			for i := range cache.layers {
				r.noteNextChange(&cache.layers[i].Layer, pg.phase.timings)
			}
		}
		r.addQuad(&each.projection, texels, each.clip, pg.locationOf(texels.Min), quadStyle{name: group.name, tint: raster.White})
	}
}

// fallbacks returns up-to-date pages of another level that cover a box of the screen, or nil if no level has them all.
func (r *Renderer) fallbacks(group *layerGroup, cache *pageCache, screen image.Rectangle) []visiblePage {
	if r.options.SingleFrame {
		return nil
	}
levels:
	for _, other := range cache.levels[1:] {
		l, p := other.layout(), r.project(group.placement, other)
		if p.scale.X() < 0.2 || p.scale.X() > 5 {
			continue // At such a different scale, it would look wrong even for one frame.
		}
		var found []visiblePage
		mapTexels := l.texelsOf(group.bounds())
		for key := range pagesOver(other, p.texelsUnder(screen).Intersect(mapTexels)) {
			if pg := cache.pageNow(key); pg != nil && pg.bands == 0 && pg.stale(&l, texelsToFill(key, mapTexels)).Empty() {
				found = append(found, visiblePage{pg, p, screen})
			} else if pg != nil || !isBlank(cache.layers, l.cellsNear(texelsToFill(key, mapTexels))) {
				continue levels
			}
		}
		for _, each := range found {
			each.page.lastUsed = r.frame
		}
		return found
	}
	return nil
}

// queue adds a layer to the pending group. If the layer cannot share that group's pages, the group is drawn first.
func (r *Renderer) queue(m *tilemap.Tilemap, at fixed.Vec, next layer) {
	if next.tint == 0 || next.Cells.Bounds().Empty() {
		return
	}
	where := placement{m.Appearance(), at, m.Geometry().CellSize()}
	if r.pending.placement != where {
		r.flush()
	}
	if len(r.pending.layers) == 0 {
		r.pending.placement, r.pending.name = where, m.Map().Entity().Name()
		previews := r.options.Previews
		r.pending.preview = len(previews) > 0 && (next.Cells == previews[0].Tiles || next.Cells == previews[0].Shade)
		if r.pending.preview {
			r.pending.name = "Preview"
		}
	}
	r.pending.layers = append(r.pending.layers, next)
	if !r.pending.preview {
		r.pendingMaps = append(r.pendingMaps, m.Entity())
	}
}

// flush draws the pending group.
func (r *Renderer) flush() {
	if len(r.pending.layers) > 0 {
		first := len(r.List.Quads)
		r.drawGroup(&r.pending)
		for _, e := range r.pendingMaps {
			r.noteSource(e, first)
		}
		clear(r.pendingMaps) // A closed scene must not be kept in memory.
		r.pending.layers, r.pendingMaps = r.pending.layers[:0], r.pendingMaps[:0]
	}
}
