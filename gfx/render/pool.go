package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"tilewright/gfx"
	"tilewright/world/tilemap"
)

const (
	pageSide = 256
	// slotSide leaves room for a border of the neighbouring pages' texels, so that smoothing shows no seam.
	slotSide    = pageSide + 2
	slotsAcross = 8
	// sparePages stay cached beyond those in view, for panning and zooming back.
	sparePages = 64
	// sparePhases more stay for each page in view that is animated: its other frames.
	sparePhases = 7
)

// page is one square of a run, drawn at one level.
type page struct {
	key pageKey
	run *run
	// slot is the top left of its border.
	slot gfx.Location
	// editions are those of the run's layers when it was last drawn.
	editions []tilemap.Snapshot
	phase    phase
	// holds is the box of texels that were drawn: no more than the map then reached.
	holds image.Rectangle
	used  int
	// retouches is the edition of the look that it has taken in.
	retouches uint64
	debt
}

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
	// moving and wasMoving count the animated pages of this frame and the last.
	moving, wasMoving int
}

func (p *pool) release(gone func(*page) bool) {
	p.pages = slices.DeleteFunc(p.pages, func(pg *page) bool {
		if !gone(pg) {
			return false
		}
		pg.run.forget(pg)
		p.free = append(p.free, pg.slot)
		return true
	})
}

func (p *pool) releaseAll(of *run) { p.release(func(pg *page) bool { return pg.run == of }) }

// newPage takes a free slot, or the one longest out of view, or else adds a texture.
func (r *Renderer) newPage(of *run, key pageKey) *page {
	p := &r.pool
	if len(p.free) == 0 {
		idle, spare := 0, sparePages+sparePhases*p.wasMoving
		for _, pg := range p.pages {
			if pg.used < r.frame-1 || r.options.SingleFrame && pg.used < r.frame { // Last frame's may yet be drawn in this one.
				idle++
			}
		}
		if r.options.SingleFrame {
			spare = 0
		}
		if idle > spare {
			oldest := slices.MinFunc(p.pages, func(a, b *page) int { return cmp.Compare(a.used, b.used) })
			p.release(func(pg *page) bool { return pg == oldest })
		} else {
			r.growPool()
		}
	}
	pg := &page{key: key, run: of, slot: p.free[len(p.free)-1], used: r.frame, retouches: of.look.PixelVersion()}
	p.free, p.pages, of.pages[key] = p.free[:len(p.free)-1], append(p.pages, pg), append(of.pages[key], pg)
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

// place is where one of the page's texels is in its texture.
func (pg *page) place(texel image.Point) gfx.Location {
	return gfx.Location{Texture: pg.slot.Texture, At: pg.slot.At.Add(texel.Sub(pg.key.texels().Min)).Add(image.Pt(1, 1))}
}

func (run *run) forget(gone *page) {
	run.pages[gone.key] = slices.DeleteFunc(run.pages[gone.key], func(pg *page) bool { return pg == gone })
	if len(run.pages[gone.key]) == 0 {
		delete(run.pages, gone.key)
	}
}

// forgetUnused lets go of what has not been drawn lately, such as old previews and tints.
func (r *Renderer) forgetUnused() {
	const patience = 3
	for key, run := range r.runs {
		if r.frame-run.used >= patience {
			r.pool.releaseAll(run)
			delete(r.runs, key)
		}
	}
	const mostFaces = 64
	for key, faces := range r.faces {
		if len(r.faces) > mostFaces && r.frame-faces.used >= patience {
			delete(r.faces, key)
		}
	}
}
