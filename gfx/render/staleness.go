package render

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// repaintedTexels returns the part of a page that shows tiles whose pixels were edited since the last call for that
// page.
func (r *Renderer) repaintedTexels(pg *page, l *layout) image.Rectangle {
	since := pg.pixelVersion
	pg.pixelVersion = l.appearance.PixelVersion()
	if pg.pixelVersion == since {
		return image.Rectangle{}
	}
	if l.cell.X <= maxStillCellWidth { // From this far off, finding the cells would take as long as drawing them all.
		return pg.filled
	}
	var cells image.Rectangle
	for i := range pg.cache.layers {
		cells = cells.Union(r.workers[0].repaintedCells(&pg.cache.layers[i].Layer, l, pg.filled, since))
	}
	return l.texelsOf(cells).Intersect(pg.filled)
}

// repaintedCells returns the box around the cells, near some texels, whose tile's pixels were edited after the version
// since.
func (w *worker) repaintedCells(d *display.Layer, l *layout, texels image.Rectangle, since uint64) (cells image.Rectangle) {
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
	for _, stacked := range w.StackedTiles(d, rows) {
		if d.Appearance.RepaintedSince(since, stacked.Cell) {
			cells = cells.Union(grid.One(stacked.At))
		}
	}
	return cells
}

// stale returns the part of a page whose cells have changed since it was drawn, or all of wanted if the page has not
// been filled that far.
func (pg *page) stale(l *layout, wanted image.Rectangle) (texels image.Rectangle) {
	if !wanted.In(pg.filled) {
		return wanted
	}
	if pg.snapshots == nil {
		return pg.filled
	}
	near := l.cellsNear(pg.filled)
	for i := range pg.cache.layers {
		texels = texels.Union(l.texelsOf(pg.cache.layers[i].ChangedSince(pg.snapshots[i], near)))
	}
	return texels.Intersect(pg.filled)
}

// markCurrent records that the page shows its layers as they are now.
func (pg *page) markCurrent() {
	pg.snapshots = pg.snapshots[:0]
	for _, layer := range pg.cache.layers {
		pg.snapshots = append(pg.snapshots, layer.Snapshot())
	}
}

// phase identifies which frame each animation in a page is showing. Each phase is drawn once and kept, so that playing
// animations costs no more than a still map. A page with no animation has the zero phase.
type phase struct {
	// timings is the set of animations in the page, and frames is a hash of their current frames.
	timings display.Timings
	frames  uint64
}

// NextChange returns how many steps pass before an animated tile in the last frame changes, and whether any ever does.
func (r *Renderer) NextChange() (steps int, ever bool) {
	return r.stepsUntilChange, r.stepsUntilChange != display.Never
}

func (r *Renderer) displayOf(m *tilemap.Tilemap) display.Layer {
	d := m.Display()
	d.Steps += r.options.ExtraSteps
	return d
}

// maxStillCellWidth is the width of a cell, in texels, at and below which pages are not animated. Each frame of such a
// tile is only one or two colors, and every change would redraw millions of cells.
const maxStillCellWidth = 2

// noteNextChange records when some animations of a layer, which are in view, next change.
func (r *Renderer) noteNextChange(d *display.Layer, played display.Timings) {
	_, stepsUntilChange := d.Appearance.Phase(played, d.Time)
	r.stepsUntilChange = min(r.stepsUntilChange, stepsUntilChange)
}

// phaseNow returns the current phase of a page that holds some animations.
func (cache *pageCache) phaseNow(played display.Timings) phase {
	now := phase{timings: played}
	for i := 0; played != 0 && i < len(cache.layers); i++ {
		frames, _ := cache.appearance.Phase(played, cache.layers[i].Time)
		now.frames = tile.Mix(now.frames) + frames
	}
	return now
}

// pageNow returns the page of a square that is in the current phase, or nil if there is none.
func (cache *pageCache) pageNow(key pageKey) *page {
	var now phase
	for _, pg := range cache.pages[key] {
		if pg.phase.timings != now.timings {
			now = cache.phaseNow(pg.phase.timings)
		}
		if pg.phase == now {
			return pg
		}
	}
	return nil
}

// notePlayed sets the phase of a job's page, once the job has been drawn.
func (done job) notePlayed() {
	pg := done.page
	if done.texels != pg.filled {
		done.played |= pg.phase.timings
	}
	pg.phase = pg.cache.phaseNow(done.played)
}
