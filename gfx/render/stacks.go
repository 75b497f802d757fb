package render

import (
	"image"
	"iter"

	"tilewright/gfx/raster"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// fade is a cell's picture at an alpha.
type fade struct {
	cell  tile.Cell
	alpha uint8
}

func (f *faces) faded(cell tile.Cell, alpha uint8) *face {
	whole, key := f.of(cell), fade{cell, alpha}
	if alpha == 255 {
		return whole
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.fades[key] == nil {
		f.fades[key] = &face{cell, whole.offset, raster.FindSpans(raster.Tinted(whole.Picture, art.Premultiply(field.Color{R: 255, G: 255, B: 255, A: alpha})))}
	}
	return f.fades[key]
}

// eachLeaf is eachFace for stacked tiles.
func eachLeaf(l *layout, leaves []tilemap.PlacedTile, f *faces, visit func(face *face, x, y int)) {
	for _, leaf := range leaves {
		face := f.faded(leaf.Cell, leaf.Alpha)
		at := l.cornerAt(l.geometry.Center(leaf.At)).Add(face.offset).Add(l.scaled(image.Rectangle{Min: leaf.Offset}).Min)
		visit(face, at.X, at.Y)
	}
}

// drawLeaves draws the stacked tiles of some rows with a quad each.
func (r *Renderer) drawLeaves(from *rowSource, rows iter.Seq[grid.Row]) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	eachLeaf(&from.layout, reader.StackedTiles(&from.layer.Display, rows), from.faces, r.faceDrawer(from))
	r.watch(&from.layer.Display, reader.Played)
}
