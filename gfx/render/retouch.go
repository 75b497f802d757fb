package render

import (
	"image"
	"maps"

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

// forgetRetouched drops the faces of the tiles that have been drawn on since it last ran.
func (f *faces) forgetRetouched() {
	look := f.level.look
	if look.PixelVersion() == f.edition {
		return
	}
	for cell := range f.all {
		if !look.RepaintedSince(f.edition, cell) {
			continue
		}
		delete(f.all, cell)
		f.slot(cell).Store(nil)
		if f.dots != nil {
			f.dots[uint16(cell)].Store(0)
		}
	}
	maps.DeleteFunc(f.fades, func(key fade, _ *face) bool { return look.RepaintedSince(f.edition, key.cell) })
	f.edition = look.PixelVersion()
}
