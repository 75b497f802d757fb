package render

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// retouched is the part of a page that shows tiles which have been drawn on since it was last asked.
func (r *Renderer) retouched(pg *page, l *layout) image.Rectangle {
	since := pg.retouches
	if pg.retouches = l.look.PixelVersion(); pg.retouches == since {
		return image.Rectangle{}
	}
	if l.cell.X <= stillPixels { // Finding the cells would take as long as drawing them, which is rationed.
		return pg.holds
	}
	var cells image.Rectangle
	for i := range pg.run.layers {
		cells = cells.Union(r.workers[0].showing(&pg.run.layers[i].Display, l, pg.holds, since))
	}
	return l.texelsOf(cells).Intersect(pg.holds)
}

// showing is the box round the cells, near some texels, that show a tile that was drawn on after an edition.
func (w *worker) showing(d *tilemap.Display, l *layout, texels image.Rectangle, since uint64) (cells image.Rectangle) {
	if d.Cells.Blank(l.cellsNear(texels)) {
		return cells
	}
	rows := l.rows(texels, d.Cells.Bounds())
	for pass := range d.Passes() {
		for row := range rows {
			for i, cell := range w.Read(d, row, pass) {
				if cell != tile.Empty && d.Appearance.RepaintedSince(since, cell) {
					cells = cells.Union(grid.One(row.Cell(i)))
				}
			}
		}
	}
	for _, leaf := range w.StackedTiles(d, rows) {
		if d.Appearance.RepaintedSince(since, leaf.Cell) {
			cells = cells.Union(grid.One(leaf.At))
		}
	}
	return cells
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

// phase tells apart the frames of the animations in a page. Each is drawn once and kept, so
// that playing them costs no more than a still map. The zero value is a still page's.
type phase struct {
	of     tilemap.Timings
	frames uint64
}

// NextChange is how many steps of the clock the last frame's tiles stay as they are, if they ever change.
func (r *Renderer) NextChange() (steps int, ever bool) { return r.lasts, r.lasts != tilemap.Never }

func (r *Renderer) displayOf(m *tilemap.Tilemap) tilemap.Display {
	d := m.Display()
	d.Steps += r.options.ExtraSteps
	return d
}

// stillPixels is the cell width at and below which tiles do not play. A frame is then one or two
// colours, and a change would redraw millions of cells.
const stillPixels = 2

// watch notes when some of a layer's animations, which are in view, next change.
func (r *Renderer) watch(d *tilemap.Display, played tilemap.Timings) {
	_, lasts := d.Appearance.Phase(played, d.Time)
	r.lasts = min(r.lasts, lasts)
}

func (run *run) phaseNow(played tilemap.Timings) phase {
	now := phase{of: played}
	for i := 0; played != 0 && i < len(run.layers); i++ {
		frames, _ := run.look.Phase(played, run.layers[i].Time)
		now.frames = tile.Mix(now.frames) + frames
	}
	return now
}

// pageNow finds the page of a square whose animations are at their present frames, or gives nil.
func (run *run) pageNow(key pageKey) *page {
	var now phase
	for _, pg := range run.pages[key] {
		if pg.phase.of != now.of {
			now = run.phaseNow(pg.phase.of)
		}
		if pg.phase == now {
			return pg
		}
	}
	return nil
}

// notePlayed gives a page the phase that it was just drawn in.
func (done job) notePlayed() {
	pg := done.page
	if done.texels != pg.holds {
		done.played |= pg.phase.of
	}
	pg.phase = pg.run.phaseNow(done.played)
}
