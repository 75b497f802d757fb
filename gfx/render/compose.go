package render

import (
	"image"
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// worker is one goroutine's scratch memory.
type worker struct {
	tilemap.Reader
	large art.Picture
}

// sized reuses a picture's memory at another size.
func sized(p *art.Picture, size image.Point) *art.Picture {
	*p = art.Picture{Pix: slices.Grow(p.Pix[:0], size.X*size.Y)[:size.X*size.Y], Stride: size.X, Size: size}
	return p
}

// eachFace visits a row's tiles in draw order, with the top left of each picture in the level's pixels.
func eachFace(l *layout, cells []tile.Cell, f *faces, row grid.Row, visit func(face *face, x, y int)) {
	center, stride := l.geometry.Center(row.Start), l.stride(row)
	first := l.cornerAt(center)
	whole, step := stride.X%fixed.One == 0 && stride.Y == 0, stride.X.Floor()
	i, end, way := 0, len(cells), 1
	if l.look.DrawOrder.Leftward() {
		i, end, way = len(cells)-1, -1, -1
	}
	for ; i != end; i += way {
		if cells[i] == tile.Empty {
			continue
		}
		face, at := f.of(cells[i]), image.Pt(first.X+i*step, first.Y)
		if !whole {
			at = l.cornerAt(center.Add(stride.Scale(fixed.FromInt(i))))
		}
		visit(face, at.X+face.offset.X, at.Y+face.offset.Y)
	}
}

// compose draws a box of a run's texels into a picture of that size.
func (w *worker) compose(into *art.Picture, texels image.Rectangle, l *layout, layers []layer, faces []*faces) {
	if l.block == 1 {
		w.blend(into, texels, l, layers, faces)
		return
	}
	// A strip at a time, to stay in the processor's cache.
	strip := max(tile.ChunkSide/l.block, 1)
	for y := texels.Min.Y; y < texels.Max.Y; y += strip {
		part := image.Rect(texels.Min.X, y, texels.Max.X, min(y+strip, texels.Max.Y))
		large := sized(&w.large, part.Size().Mul(l.block))
		w.blend(large, part, l, layers, faces)
		raster.Shrink(into.Part(part.Sub(texels.Min)), large, l.block)
	}
}

// blend draws the pixels under a box of texels.
func (w *worker) blend(into *art.Picture, texels image.Rectangle, l *layout, layers []layer, faces []*faces) {
	into.Fill(0)
	origin, near := texels.Min.Mul(l.block), l.cellsNear(texels)
	draw := func(face *face, x, y int) { face.Draw(into, x-origin.X, y-origin.Y) }
	empty := true
	for i := range layers {
		layer := &layers[i]
		if layer.Cells.Blank(near) {
			continue
		}
		if faces[i].dots != nil {
			w.dots(into, origin, layer, faces[i], empty)
		} else {
			for pass := range layer.Passes() {
				for row := range l.rows(texels, layer.Cells.Bounds()) {
					eachFace(l, layer.HideStacked(row, w.Read(&layer.Display, row, pass)), faces[i], row, draw)
				}
			}
			eachLeaf(l, w.StackedTiles(&layer.Display, l.rows(texels, layer.Cells.Bounds())), faces[i], draw)
		}
		empty = false
	}
}

// dots draws a layer whose cells are pixels, passing over the chunks that it lacks.
func (w *worker) dots(into *art.Picture, origin image.Point, layer *layer, f *faces, empty bool) {
	cells := into.Bounds().Add(origin)
	var span image.Rectangle
	flush := func() {
		for pass := range layer.Passes() {
			for y := span.Min.Y; y < span.Max.Y; y++ {
				row := grid.Row{Start: image.Pt(span.Min.X, y), Step: image.Pt(1, 0), Count: span.Dx()}
				f.overDots(into.Row(y - origin.Y)[span.Min.X-origin.X:], w.Read(&layer.Display, row, pass), empty && pass == 0)
			}
		}
	}
	for chunk := range layer.Cells.FilledChunks(cells) {
		if chunk = chunk.Intersect(cells); chunk.Min == image.Pt(span.Max.X, span.Min.Y) && !span.Empty() {
			span.Max = chunk.Max
			continue
		}
		flush()
		span = chunk
	}
	flush()
}

// eachLeaf is eachFace for stacked tiles.
func eachLeaf(l *layout, leaves []tilemap.PlacedTile, f *faces, visit func(face *face, x, y int)) {
	for _, leaf := range leaves {
		face := f.faded(leaf.Cell, leaf.Alpha)
		at := l.cornerAt(l.geometry.Center(leaf.At)).Add(face.offset).Add(l.scaled(image.Rectangle{Min: leaf.Offset}).Min)
		visit(face, at.X, at.Y)
	}
}
