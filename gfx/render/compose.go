package render

import (
	"image"
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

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
