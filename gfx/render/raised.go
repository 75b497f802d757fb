package render

import (
	"image"
	"iter"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/relief"
)

// A map with height is drawn into pages like any other. Its lowest layer is drawn from back to front with the sides of
// its raised cells, so that nearer ground covers what is behind it. Every other layer, and every sprite, is drawn after
// all that ground, and so is cut off along the horizon of the ground in front of it.

// clippedDraw draws the part of an image that lies in a box. The top left and the box are in the level's pixels.
type clippedDraw func(img *tileImage, at image.Point, clip image.Rectangle)

// raisedLayer draws one layer of a map with height.
type raisedLayer struct {
	*layout
	layer *layer
	tiles *tileCache
	// surface is the layer's, measured in the level's pixels.
	surface relief.Surface
	draw    clippedDraw
}

// drawRaised draws some rows of a layer that has a Surface.
func drawRaised(l *layout, from *layer, tiles *tileCache, reader *display.Reader, rows iter.Seq[grid.Row], draw clippedDraw) {
	d := raisedLayer{l, from, tiles, *from.Surface, draw}
	d.surface.Geometry = l.geometry
	for row := range rows {
		for i := 0; from.sides.shown && i < row.Count; i++ {
			d.drawSides(row.Cell(i))
		}
		for pass := range from.Passes() {
			for i, cell := range from.HideStacked(row, reader.Read(&from.Layer, row, pass)) {
				if cell != tile.Empty {
					d.drawTile(row.Cell(i), tiles.get(cell), image.Point{})
				}
			}
		}
		for _, stacked := range reader.StackedTiles(&from.Layer, func(yield func(grid.Row) bool) { yield(row) }) {
			d.drawTile(stacked.At, tiles.faded(stacked.Cell, stacked.Alpha), l.scaled(image.Rectangle{Min: stacked.Offset}).Min)
		}
	}
}

// pixels converts a height in steps to the level's pixels.
func (d *raisedLayer) pixels(steps fixed.Num) int {
	return (d.surface.Lift(steps) + fixed.Half).Floor()
}

// drawTile draws a cell's tile on its ground, moved by an offset.
func (d *raisedLayer) drawTile(cell image.Point, img *tileImage, offset image.Point) {
	const smallestHidden = 4 // Hiding parts of cells that are fewer pixels across would not show.
	onMap := cell.Add(d.layer.Corner())
	corners := d.surface.Corners(onMap)
	height := corners.Middle()
	if corners[0] != corners[2] && d.tiles.liesFlat(img) {
		var slope relief.Corners
		for i, corner := range corners {
			slope[i] = d.pixels(fixed.FromInt(corner)) - d.pixels(height)
		}
		img = d.tiles.sloped(img, slope)
	}
	at := d.cornerAt(d.geometry.Center(cell)).Add(img.offset).Add(offset).Sub(image.Pt(0, d.pixels(height)))
	box := img.Bounds().Add(at)
	var horizon relief.Horizon
	// A preview's cells are counted from another corner than the map's.
	shift := d.geometry.Center(onMap).Sub(d.geometry.Center(cell))
	if !d.layer.sides.shown && d.cell.X >= smallestHidden {
		picture := fixed.Spanning(fixed.FromPoint(image.Pt(box.Min.X, -box.Min.Y)), fixed.FromPoint(image.Pt(box.Max.X, -box.Max.Y)))
		horizon = d.surface.HorizonOver(picture.Moved(shift), onMap, height)
	}
	if horizon == nil {
		d.draw(img, at, box)
		return
	}
	visible := partsAbove(box, func(x int) int {
		if y := horizon.At(fixed.FromInt(x) + fixed.Half + shift.X); y != relief.Unhidden {
			return (shift.Y - y + fixed.Half).Floor()
		}
		return box.Max.Y
	})
	for part := range visible {
		d.draw(img, at, part)
	}
}

// drawSides draws the walls under a cell's two front edges, and a line along a back edge where the ground falls away.
func (d *raisedLayer) drawSides(cell image.Point) {
	ground := d.layer.Cells.At(cell)
	if ground == tile.Empty {
		return
	}
	corners := d.surface.Corners(cell)
	if corners == (relief.Corners{}) {
		return
	}
	for side := range corners {
		top, bottom := corners.Edge(side), d.surface.Beyond(cell, side)
		if top[0] <= bottom[0] && top[1] <= bottom[1] {
			continue
		}
		base := min(top[0], top[1], bottom[0], bottom[1])
		for end := range top {
			top[end], bottom[end] = top[end]-base, bottom[end]-base
		}
		img := d.tiles.wall(wallKey{ground, side, top, bottom, d.surface.Lift(fixed.One), d.layer.sides.color})
		at := d.cornerAt(d.geometry.Center(cell)).Add(img.offset).Sub(image.Pt(0, d.pixels(fixed.FromInt(base))))
		d.draw(img, at, img.Bounds().Add(at))
	}
}

// partsAbove yields the parts of a box that lie above a line, as upright strips. The function gives the line's row in
// each column.
func partsAbove(box image.Rectangle, lineAt func(x int) int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		strip := image.Rectangle{Min: box.Min, Max: box.Min}
		for x := box.Min.X; x <= box.Max.X; x++ {
			bottom := box.Min.Y
			if x < box.Max.X {
				bottom = min(max(lineAt(x), box.Min.Y), box.Max.Y)
			}
			if bottom != strip.Max.Y {
				if !strip.Empty() && !yield(strip) {
					return
				}
				strip.Min.X, strip.Max.Y = x, bottom
			}
			strip.Max.X = x + 1
		}
	}
}
