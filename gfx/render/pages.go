package render

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"time"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/tilemap"
)

// layer is a grid to draw, and its tint.
type layer struct {
	tilemap.Display
	tint art.Pixel
	// washed tiles are tinted as Tiled tints them.
	washed bool
}

// placement is what layers must share to be drawn into the same pages.
type placement struct {
	look         *tilemap.Appearance
	at, cellSize fixed.Vec
}

// stack is layers that follow one another in a frame, with nothing between them.
type stack struct {
	placement
	name   string
	layers []layer
	// preview is made anew as the pointer moves, so none of it can wait for another frame.
	preview bool
}

func (s *stack) bounds() (cells image.Rectangle) {
	for _, layer := range s.layers {
		cells = cells.Union(layer.Cells.Bounds())
	}
	return cells
}

// shown is a page on its way into the list.
type shown struct {
	page       *page
	projection projection
	clip       image.Rectangle
}

// patience is how long a frame draws pages that it could borrow from another level.
const patience = 4 * time.Millisecond

func (r *Renderer) levelOf(where placement, cells image.Point) level {
	return levelFor(where.look, tidy(where.cellSize.X.Float()*r.view.Scale), cells)
}

func (r *Renderer) drawStack(s *stack) {
	const fewCells, mostQuads, mostBlended = 64, 1 << 20, 1 << 14
	bounds := s.bounds()
	at := r.levelOf(s.placement, bounds.Size())
	for i := range s.layers {
		at.spill = max(at.spill, s.layers[i].Overhang())
	}
	l := at.layout()
	p := r.project(s.placement, l.level)
	visible := p.texelsUnder(r.screen()).Intersect(l.texelsOf(bounds))
	if visible.Empty() {
		return
	}
	if l.cell.X <= stillPixels {
		// Tiles this small show their first frames, so their animations must not ask for another frame.
		defer func(before int) { r.lasts = before }(r.lasts)
		for i := range s.layers {
			s.layers[i].Time = tilemap.Time{}
		}
	}
	inView := l.cellsNear(visible).Intersect(bounds)
	// Tiles that overlap blend with each other too, which a page would lose. Far off, nobody can tell.
	overlapping := r.List.Blend != blend.Normal && (l.look.MaxBox != image.Rectangle{Max: l.look.Cell} || s.layers[0].HasStacks())
	cellsInView := inView.Dx() * inView.Dy()
	wantsQuads := overlapping && cellsInView <= mostBlended || r.options.NoCache && cellsInView*len(s.layers) <= mostQuads
	if wantsQuads && l.block == 1 || bounds.Dx()*bounds.Dy() <= fewCells {
		r.drawTiles(s, &l, p, visible)
		return
	}
	r.drawPages(s, &l, p, visible)
}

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

// content is the texels of a page, border included, that the map reaches, with one more for smoothing.
func content(key pageKey, reached image.Rectangle) image.Rectangle {
	return key.texels().Intersect(reached).Inset(-1)
}

func blank(layers []layer, cells image.Rectangle) bool {
	return !slices.ContainsFunc(layers, func(l layer) bool { return !l.Cells.Blank(cells) })
}

func (r *Renderer) drawPages(s *stack, l *layout, p projection, visible image.Rectangle) {
	run, reached, work := r.runOf(s), l.texelsOf(s.bounds()), &r.scratch
	run.levels = slices.Insert(slices.DeleteFunc(run.levels, func(old level) bool { return old == l.level }), 0, l.level)
	work.jobs, work.shown = work.jobs[:0], work.shown[:0]
	screen := p.pixelsOver(reached).Intersect(r.screen())
	rationed := l.cell.X <= stillPixels && !s.preview && !r.options.SingleFrame && !r.options.NoCache
	draw := func(pg *page, texels image.Rectangle, fresh bool) {
		r.order(pg, texels, l, rationed, fresh)
		pg.markCurrent()
		standIns := []shown(nil)
		if pg.blank {
			standIns = r.standIns(s, run, p.pixelsOver(pg.key.texels()).Intersect(screen))
		}
		work.shown = append(work.shown, standIns...)
		if standIns == nil {
			work.shown = append(work.shown, shown{pg, p, screen})
		}
		if pg.bands != 0 {
			r.Stats.PagesDeferred++
		} else if texels.Empty() {
			r.Stats.PagesReused++
		}
	}
	var missing []pageKey
	for key := range pagesOver(l.level, visible) {
		wanted := content(key, reached)
		pg := run.pageNow(key)
		if pg == nil {
			if !blank(run.layers, l.cellsNear(wanted)) {
				missing = append(missing, key)
			}
			continue
		}
		pg.used = r.frame
		stale := pg.stale(l, wanted).Union(r.retouched(pg, l))
		if wanted.In(pg.holds) && !stale.Empty() && pg.holds.Intersect(reached).In(stale) {
			stale = pg.holds // Only a page that is drawn whole can learn that it no longer moves.
		}
		grown := !wanted.In(pg.holds)
		if grown {
			pg.holds = wanted
		}
		draw(pg, stale, grown)
	}
	add := func(key pageKey) {
		pg := r.newPage(run, key)
		pg.holds = content(key, reached)
		draw(pg, pg.holds, true)
	}
	// Pages that no other level can stand in for come first; then the rest, while there is time.
	standIns := map[pageKey][]shown{}
	for _, key := range missing {
		standIns[key] = r.standIns(s, run, p.pixelsOver(key.texels()).Intersect(screen))
	}
	for _, key := range missing {
		if standIns[key] == nil {
			add(key)
		}
	}
	missing = slices.DeleteFunc(missing, func(key pageKey) bool { return standIns[key] == nil })
	r.runJobs(run, l, p)
	for len(missing) > 0 && r.allowance > 0 && (time.Since(r.began) < patience || r.Stats.PagesDrawn == 0) {
		wave := min(len(missing), len(r.workers))
		for _, key := range missing[:wave] {
			add(key)
		}
		r.runJobs(run, l, p)
		missing = missing[wave:]
	}
	for _, key := range missing {
		work.shown = append(work.shown, standIns[key]...)
		r.Stats.PagesDeferred++
	}
	// Pages never overlap, so they can go in the order that takes the fewest batches.
	slices.SortStableFunc(work.shown, func(a, b shown) int { return cmp.Compare(a.page.slot.Texture.Name, b.page.slot.Texture.Name) })
	for _, each := range work.shown {
		pg := each.page
		texels := pg.holds.Inset(1)
		if pg.phase.of != 0 {
			r.pool.moving++
			for i := range run.layers {
				r.watch(&run.layers[i].Display, pg.phase.of)
			}
		}
		r.show(&each.projection, texels, each.clip, pg.place(texels.Min), quadLook{name: s.name, tint: raster.White})
	}
}

// standIns finds up-to-date pages of another level that cover a box of the screen, or gives nil.
func (r *Renderer) standIns(s *stack, run *run, screen image.Rectangle) []shown {
	if r.options.SingleFrame {
		return nil
	}
levels:
	for _, other := range run.levels[1:] {
		l, p := other.layout(), r.project(s.placement, other)
		if p.scale.X() < 0.2 || p.scale.X() > 5 {
			continue // Too unlike to pass for a frame.
		}
		var found []shown
		reached := l.texelsOf(s.bounds())
		for key := range pagesOver(other, p.texelsUnder(screen).Intersect(reached)) {
			if pg := run.pageNow(key); pg != nil && pg.bands == 0 && pg.stale(&l, content(key, reached)).Empty() {
				found = append(found, shown{pg, p, screen})
			} else if pg != nil || !blank(run.layers, l.cellsNear(content(key, reached))) {
				continue levels
			}
		}
		for _, each := range found {
			each.page.used = r.frame
		}
		return found
	}
	return nil
}

// queue adds a layer to the pending run, or starts another if it cannot share that one's pages.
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
}

func (r *Renderer) flush() {
	if len(r.pending.layers) > 0 {
		r.drawStack(&r.pending)
		r.pending.layers = r.pending.layers[:0]
	}
}
