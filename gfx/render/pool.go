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
