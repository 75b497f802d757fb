package render

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"time"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/panics"
	"tilewright/world/stage"
	"tilewright/world/tile"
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

// runKey finds a run by its lowest grid: a grid is drawn once in a frame.
type runKey = *tile.Grid

// run is the pages of a stack. It outlives the frame, and does not care where the stack is.
type run struct {
	look   *tilemap.Appearance
	layers []layer
	// pages has, for each square, a page for each phase of its animations.
	pages map[pageKey][]*page
	// levels are those that it has had pages of, the latest first.
	levels []level
	used   int
}

// job is part of a page to draw anew.
type job struct {
	page   *page
	texels image.Rectangle
	// played is the animations that turned out to be in it.
	played tilemap.Timings
}

// scratch is memory that one frame leaves to the next.
type scratch struct {
	originX, originY float64
	rows             rowSources
	jobs             []job
	shown            []shown
	pictures         []art.Picture
	rooms            []shownRooms
	unlit            []*stage.Item
}

// shown is a page on its way into the list.
type shown struct {
	page       *page
	projection projection
	clip       image.Rectangle
}

// patience is how long a frame draws pages that it could borrow from another level.
const patience = 4 * time.Millisecond

func (r *Renderer) runOf(s *stack) *run {
	known := r.runs[s.layers[0].Cells]
	alike := func(a, b layer) bool { return a.Cells == b.Cells && a.tint == b.tint && a.washed == b.washed }
	if known != nil && (known.look != s.look || r.options.NoCache) {
		r.pool.releaseAll(known)
		known = nil
	}
	if known != nil && !slices.EqualFunc(known.layers, s.layers, alike) {
		// Far pages take a while to draw, and look better out of date than blank.
		r.pool.release(func(pg *page) bool { return pg.run == known && pg.key.level.cell.X > stillPixels })
		for _, pages := range known.pages {
			for _, pg := range pages {
				pg.editions, pg.phase = nil, phase{}
			}
		}
	}
	if known == nil {
		known = &run{look: s.look, pages: map[pageKey][]*page{}}
		r.runs[s.layers[0].Cells] = known
	}
	known.layers, known.used = append(known.layers[:0], s.layers...), r.frame
	return known
}

func (r *Renderer) screen() image.Rectangle { return image.Rectangle{Max: r.view.Size} }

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
		defer r.holdStill(s)()
	}
	inView := l.cellsNear(visible).Intersect(bounds)
	// Tiles that overlap blend with each other too, which a page would lose. Far off, nobody can tell.
	overlapping := r.List.Blend != blend.Normal && (l.look.MaxBox != image.Rectangle{Max: l.look.Cell} || s.layers[0].HasStacks())
	if overlapping && l.block == 1 && inView.Dx()*inView.Dy() <= mostBlended || bounds.Dx()*bounds.Dy() <= fewCells || r.options.NoCache && l.block == 1 && inView.Dx()*inView.Dy()*len(s.layers) <= mostQuads {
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

// stale is the part of a page that no longer shows its cells.
func (pg *page) stale(l *layout, wanted image.Rectangle) (texels image.Rectangle) {
	if !wanted.In(pg.holds) {
		return wanted
	}
	if pg.editions == nil {
		return pg.holds
	}
	near := l.cellsNear(pg.holds)
	for i := range pg.run.layers {
		texels = texels.Union(l.texelsOf(pg.run.layers[i].ChangedSince(pg.editions[i], near)))
	}
	return texels.Intersect(pg.holds)
}

func (pg *page) markCurrent() {
	pg.editions = pg.editions[:0]
	for _, layer := range pg.run.layers {
		pg.editions = append(pg.editions, layer.Snapshot())
	}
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
	missing = slices.DeleteFunc(missing, func(key pageKey) bool {
		if standIns[key] == nil {
			add(key)
		}
		return standIns[key] == nil
	})
	for r.runJobs(run, l, p); len(missing) > 0 && r.allowance > 0 && (time.Since(r.began) < patience || r.Stats.PagesDrawn == 0); r.runJobs(run, l, p) {
		wave := min(len(missing), len(r.workers))
		for _, key := range missing[:wave] {
			add(key)
		}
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
		r.show(each.projection, texels, each.clip, pg.place(texels.Min), quadLook{name: s.name, tint: raster.White})
	}
}

// place is where one of the page's texels is in its texture.
func (pg *page) place(texel image.Point) gfx.Location {
	return gfx.Location{Texture: pg.slot.Texture, At: pg.slot.At.Add(texel.Sub(pg.key.texels().Min)).Add(image.Pt(1, 1))}
}

// standIns finds up-to-date pages of another level that cover a box of the screen, or gives nil.
func (r *Renderer) standIns(s *stack, run *run, screen image.Rectangle) []shown {
	if r.options.SingleFrame {
		return nil
	}
levels:
	for _, other := range run.levels[1:] {
		l, p := other.layout(), r.project(s.placement, other)
		if p.scaleX < 0.2 || p.scaleX > 5 {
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

// runJobs draws and uploads the waiting parts of pages, a few at a time to bound the memory.
func (r *Renderer) runJobs(run *run, l *layout, p projection) {
	work := &r.scratch
	if len(work.jobs) == 0 {
		return
	}
	faces := make([]*faces, len(run.layers))
	for i, layer := range run.layers {
		faces[i] = r.facesFor(l.level, layer)
	}
	if work.pictures == nil {
		work.pictures = make([]art.Picture, 4*len(r.workers))
	}
	for wave := range slices.Chunk(work.jobs, len(work.pictures)) {
		panics.Parallel(len(wave), len(r.workers), func(worker, i int) {
			w := &r.workers[worker]
			w.Played = 0
			w.compose(sized(&work.pictures[i], wave[i].texels.Size()), wave[i].texels, l, run.layers, faces)
			wave[i].played = w.Played
		})
		for i, done := range wave {
			r.store.Upload(done.page.place(done.texels.Min), &work.pictures[i])
			done.notePlayed()
			r.Stats.Redrawn = append(r.Stats.Redrawn, p.pixelsOver(done.texels))
		}
	}
	r.Stats.PagesDrawn += len(work.jobs)
	work.jobs = work.jobs[:0]
}
