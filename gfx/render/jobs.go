package render

import (
	"image"
	"math/bits"
	"slices"

	"tilewright/world/art"
	"tilewright/world/panics"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// From far off, one page can hold many millions of cells. A frame reads only so many. A page
// that needs more goes on showing what it has, and is drawn a band of rows at a time.
const (
	cellsPerWorker = 2 << 20
	bandRows       = 5 // So that a page has under 64.
)

// debt is the part of a page that is still to be drawn.
type debt struct {
	bands uint64
	// next is the band to go on from, so that one which keeps changing cannot starve the rest.
	next int
	// blank means that the bands have never been drawn.
	blank bool
}

// workIn is roughly how many one-pixel cells could be drawn in the time that some texels take.
func workIn(l *layout, layers []layer, texels image.Rectangle) (work int) {
	const pictureFactor = 4
	near, dotted := l.cellsNear(texels), l.dotted()
	for i := range layers {
		for range layers[i].Cells.FilledChunks(near) {
			if !dotted {
				work += pictureFactor * near.Dx() * near.Dy()
				break
			}
			work += tile.ChunkSide * tile.ChunkSide * layers[i].Passes()
		}
	}
	return work
}

func (pg *page) band(i int) image.Rectangle {
	band := pg.key.texels().Inset(-1)
	band.Min.Y += i * bandRows
	band.Max.Y = band.Min.Y + bandRows
	return band.Intersect(pg.holds)
}

// order queues the drawing of some of a page's texels, which may be none, and of as much of its debt as there is time for.
func (r *Renderer) order(pg *page, texels image.Rectangle, l *layout, rationed, fresh bool) {
	queue := func(texels image.Rectangle) {
		r.scratch.jobs = append(r.scratch.jobs, job{page: pg, texels: texels})
	}
	if !texels.Empty() {
		work := 0
		if rationed {
			work = workIn(l, pg.run.layers, texels)
		}
		if work <= r.allowance || !rationed {
			r.allowance -= work
			queue(texels)
			if texels == pg.holds {
				pg.debt = debt{}
			}
		} else {
			r.owe(pg, texels, fresh)
		}
	}
	for pg.bands != 0 && (r.allowance > 0 || !rationed) {
		pg.next = (pg.next + bits.TrailingZeros64(bits.RotateLeft64(pg.bands, -pg.next))) % 64
		pg.bands &^= 1 << pg.next
		r.allowance -= workIn(l, pg.run.layers, pg.band(pg.next))
		queue(pg.band(pg.next))
	}
	pg.blank = pg.blank && pg.bands != 0
}

func (r *Renderer) owe(pg *page, texels image.Rectangle, fresh bool) {
	if fresh { // Its slot holds another picture.
		pg.debt = debt{blank: true}
		r.store.Upload(pg.place(pg.holds.Min), art.NewPicture(pg.holds.Size()))
	}
	for i := range slotSide/bandRows + 1 {
		if pg.band(i).Overlaps(texels) {
			pg.bands |= 1 << i
		}
	}
}

// job is part of a page to draw anew.
type job struct {
	page   *page
	texels image.Rectangle
	// played is the animations that turned out to be in it.
	played tilemap.Timings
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
