package render

import (
	"image"
	"math/bits"
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/panics"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// From far off, one page can cover many millions of cells, so each frame has a budget of cells to draw. A page that
// does not fit in the budget keeps showing its old picture, and is redrawn a band of rows at a time over several
// frames.
const (
	cellsPerWorker = 2 << 20
	bandRows       = 5 // A page then has fewer than 64 bands, one for each bit of a uint64.
)

// deferredRows is the part of a page that later frames still have to draw.
type deferredRows struct {
	// bands has a bit set for each band that is waiting.
	bands uint64
	// next is the band to continue from, so that a band which keeps changing cannot hold up the others.
	next int
	// neverDrawn says that the waiting bands are empty, and not just out of date.
	neverDrawn bool
}

// costOf estimates the cost of drawing some texels, in units of one cell that is a single pixel.
func costOf(l *layout, layers []layer, texels image.Rectangle) (work int) {
	const pictureFactor = 4
	near, hasPixelCells := l.cellsNear(texels), l.hasPixelCells()
	for i := range layers {
		for range layers[i].Cells.FilledChunks(near) {
			if !hasPixelCells {
				work += pictureFactor * near.Dx() * near.Dy()
				break
			}
			work += tile.ChunkSide * tile.ChunkSide * layers[i].Passes()
		}
	}
	return work
}

// band returns the filled texels in one band of the page.
func (pg *page) band(i int) image.Rectangle {
	band := pg.key.texels().Inset(-1)
	band.Min.Y += i * bandRows
	band.Max.Y = band.Min.Y + bandRows
	return band.Intersect(pg.filled)
}

// queueJobs queues the drawing of some of a page's texels, which may be none, and of as many deferred bands as the
// budget allows. fresh says that the page's slot has none of this page's picture yet.
func (r *Renderer) queueJobs(pg *page, texels image.Rectangle, l *layout, budgeted, fresh bool) {
	queue := func(texels image.Rectangle) {
		r.scratch.jobs = append(r.scratch.jobs, job{page: pg, texels: texels})
	}
	if !texels.Empty() {
		work := 0
		if budgeted {
			work = costOf(l, pg.cache.layers, texels)
		}
		if work <= r.cellBudget || !budgeted {
			r.cellBudget -= work
			queue(texels)
			if texels == pg.filled {
				pg.deferredRows = deferredRows{}
			}
		} else {
			r.deferTexels(pg, texels, fresh)
		}
	}
	for pg.bands != 0 && (r.cellBudget > 0 || !budgeted) {
		pg.next = (pg.next + bits.TrailingZeros64(bits.RotateLeft64(pg.bands, -pg.next))) % 64
		pg.bands &^= 1 << pg.next
		r.cellBudget -= costOf(l, pg.cache.layers, pg.band(pg.next))
		queue(pg.band(pg.next))
	}
	pg.neverDrawn = pg.neverDrawn && pg.bands != 0
}

// deferTexels leaves the bands that hold some texels to be drawn later.
func (r *Renderer) deferTexels(pg *page, texels image.Rectangle, fresh bool) {
	if fresh { // The slot still holds another page's picture, which must not show.
		pg.deferredRows = deferredRows{neverDrawn: true}
		r.store.Upload(pg.locationOf(pg.filled.Min), art.NewPicture(pg.filled.Size()))
	}
	for i := range slotSide/bandRows + 1 {
		if pg.band(i).Overlaps(texels) {
			pg.bands |= 1 << i
		}
	}
}

// job is a part of a page to draw.
type job struct {
	page   *page
	texels image.Rectangle
	// played is set by drawing the job, to the animations that were found in it.
	played display.Timings
}

// runJobs draws the queued jobs in parallel and uploads them, a few at a time to limit the memory used.
func (r *Renderer) runJobs(cache *pageCache, l *layout, p projection) {
	work := &r.scratch
	if len(work.jobs) == 0 {
		return
	}
	caches := make([]*tileCache, len(cache.layers))
	for i, layer := range cache.layers {
		caches[i] = r.tileCacheFor(l.level, layer)
	}
	if work.pictures == nil {
		work.pictures = make([]art.Picture, 4*len(r.workers))
	}
	for batch := range slices.Chunk(work.jobs, len(work.pictures)) {
		panics.Parallel(len(batch), len(r.workers), func(worker, i int) {
			w := &r.workers[worker]
			w.Played = 0
			w.compose(resize(&work.pictures[i], batch[i].texels.Size()), batch[i].texels, l, cache.layers, caches)
			batch[i].played = w.Played
		})
		for i, done := range batch {
			r.store.Upload(done.page.locationOf(done.texels.Min), &work.pictures[i])
			done.notePlayed()
			r.Stats.Redrawn = append(r.Stats.Redrawn, p.pixelsOver(done.texels))
		}
	}
	r.Stats.PagesDrawn += len(work.jobs)
	work.jobs = work.jobs[:0]
}

// worker is the scratch memory of one goroutine that draws pages.
type worker struct {
	display.Reader
	// large holds a strip of pixels before they are averaged into texels.
	large art.Picture
}

// resize gives a picture another size, reusing its memory. The pixels are left undefined.
func resize(p *art.Picture, size image.Point) *art.Picture {
	*p = art.Picture{Pix: slices.Grow(p.Pix[:0], size.X*size.Y)[:size.X*size.Y], Stride: size.X, Size: size}
	return p
}

// eachTile visits the tiles of a row in draw order, with the top left of each image in the level's pixels.
func eachTile(l *layout, cells []tile.Cell, cache *tileCache, row grid.Row, visit func(img *tileImage, x, y int)) {
	center := l.geometry.Center(row.Start)
	stride := l.geometry.Center(row.Cell(1)).Sub(center) // From each cell to the next, which need not be whole pixels.
	first := l.cornerAt(center)
	whole, step := stride.X%fixed.One == 0 && stride.Y == 0, stride.X.Floor()
	i, end, way := 0, len(cells), 1
	if l.appearance.DrawOrder.Leftward() {
		i, end, way = len(cells)-1, -1, -1
	}
	for ; i != end; i += way {
		if cells[i] == tile.Empty {
			continue
		}
		img, at := cache.get(cells[i]), image.Pt(first.X+i*step, first.Y)
		if !whole {
			at = l.cornerAt(center.Add(stride.Scale(fixed.FromInt(i))))
		}
		visit(img, at.X+img.offset.X, at.Y+img.offset.Y)
	}
}

// compose draws a box of texels of some layers into a picture of that size. caches has a tile cache for each layer.
func (w *worker) compose(into *art.Picture, texels image.Rectangle, l *layout, layers []layer, caches []*tileCache) {
	if l.block == 1 {
		w.drawLayers(into, texels, l, layers, caches)
		return
	}
	// The pixels are drawn and averaged a strip at a time, so that they stay in the processor's cache.
	strip := max(tile.ChunkSide/l.block, 1)
	for y := texels.Min.Y; y < texels.Max.Y; y += strip {
		part := image.Rect(texels.Min.X, y, texels.Max.X, min(y+strip, texels.Max.Y))
		large := resize(&w.large, part.Size().Mul(l.block))
		w.drawLayers(large, part, l, layers, caches)
		raster.Shrink(into.Part(part.Sub(texels.Min)), large, l.block)
	}
}

// drawLayers draws the level's pixels for a box of texels, before any averaging.
func (w *worker) drawLayers(into *art.Picture, texels image.Rectangle, l *layout, layers []layer, caches []*tileCache) {
	into.Fill(0)
	origin, near := texels.Min.Mul(l.block), l.cellsNear(texels)
	draw := func(img *tileImage, x, y int) { img.Draw(into, x-origin.X, y-origin.Y) }
	empty := true
	for i := range layers {
		layer := &layers[i]
		if layer.Cells.Blank(near) {
			continue
		}
		if caches[i].colors != nil {
			w.drawPixelCells(into, origin, layer, caches[i], empty)
		} else if layer.Surface != nil {
			drawRaised(l, layer, caches[i], &w.Reader, l.rows(texels, layer.Cells.Bounds()), func(img *tileImage, at image.Point, clip image.Rectangle) {
				if clip = clip.Sub(origin).Intersect(into.Bounds()); !clip.Empty() {
					at = at.Sub(origin).Sub(clip.Min)
					img.Draw(into.Part(clip), at.X, at.Y)
				}
			})
		} else {
			for pass := range layer.Passes() {
				for row := range l.rows(texels, layer.Cells.Bounds()) {
					eachTile(l, layer.HideStacked(row, w.Read(&layer.Layer, row, pass)), caches[i], row, draw)
				}
			}
			eachStackedTile(l, w.StackedTiles(&layer.Layer, l.rows(texels, layer.Cells.Bounds())), caches[i], draw)
		}
		empty = false
	}
}

// drawPixelCells draws a layer whose cells are one pixel each. It skips empty chunks, and reads chunks that lie side by
// side as one span.
func (w *worker) drawPixelCells(into *art.Picture, origin image.Point, layer *layer, cache *tileCache, empty bool) {
	cells := into.Bounds().Add(origin)
	var span image.Rectangle
	flush := func() {
		for pass := range layer.Passes() {
			for y := span.Min.Y; y < span.Max.Y; y++ {
				row := grid.Row{Start: image.Pt(span.Min.X, y), Step: image.Pt(1, 0), Count: span.Dx()}
				cache.blendColors(into.Row(y - origin.Y)[span.Min.X-origin.X:], w.Read(&layer.Layer, row, pass), empty && pass == 0)
			}
		}
	}
	for chunk := range layer.Cells.FilledChunks(cells) {
		chunk = chunk.Intersect(cells)
		if chunk.Min == image.Pt(span.Max.X, span.Min.Y) && !span.Empty() {
			span.Max = chunk.Max
			continue
		}
		flush()
		span = chunk
	}
	flush()
}

// eachStackedTile is like eachTile, for the extra tiles that some cells hold.
func eachStackedTile(l *layout, tiles []display.PlacedTile, cache *tileCache, visit func(img *tileImage, x, y int)) {
	for _, stacked := range tiles {
		img := cache.faded(stacked.Cell, stacked.Alpha)
		at := l.cornerAt(l.geometry.Center(stacked.At)).Add(img.offset).Add(l.scaled(image.Rectangle{Min: stacked.Offset}).Min)
		visit(img, at.X, at.Y)
	}
}
