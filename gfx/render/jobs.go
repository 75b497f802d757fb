package render

import (
	"image"
	"math/bits"
	"slices"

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
