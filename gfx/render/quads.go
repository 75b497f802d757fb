package render

import (
	"image"
	"iter"
	"math"
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// rowSource is everything needed to draw a layer with a quad for each tile.
type rowSource struct {
	layout     layout
	projection projection
	layer      layer
	tiles      *tileCache
	name       string
}

// rowSources keeps each layer's rowSource for one frame, since a layer that is sorted by Y is drawn a row at a time.
type rowSources map[*tilemap.Tilemap]*rowSource

// quadDrawer returns a function that adds the quad for one tile.
func (r *Renderer) quadDrawer(from *rowSource) func(img *tileImage, x, y int) {
	return func(img *tileImage, x, y int) {
		r.addQuad(&from.projection, img.Bounds().Add(image.Pt(x, y)), r.screen(), r.atlas.Find(img.Picture, float64(img.Size.X)).Location, quadStyle{name: from.name, tint: raster.White})
	}
}

func (r *Renderer) drawRow(from *rowSource, row grid.Row, pass int) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	eachTile(&from.layout, from.layer.HideStacked(row, reader.Read(&from.layer.Layer, row, pass)), from.tiles, row, r.quadDrawer(from))
	r.noteNextChange(&from.layer.Layer, reader.Played)
}

// drawTiles draws a group with a quad for each tile.
func (r *Renderer) drawTiles(s *layerGroup, l *layout, p projection, visible image.Rectangle) {
	for _, layer := range s.layers {
		from := rowSource{*l, p, layer, r.tileCacheFor(l.level, layer), s.name}
		for pass := range layer.Passes() {
			for row := range l.rows(visible, layer.Cells.Bounds()) {
				r.drawRow(&from, row, pass)
			}
		}
		r.drawStackedTiles(&from, l.rows(visible, layer.Cells.Bounds()))
	}
}

// drawSortedRow draws one row of a layer that is sorted among sprites.
func (r *Renderer) drawSortedRow(item *stage.Item) {
	m := item.Map
	from := r.scratch.rows[m]
	if from == nil {
		where, shown := placement{m.Appearance(), r.positionOf(m), m.Geometry().CellSize()}, r.layerOf(m)
		l := r.levelOf(where, image.Point{})
		from = &rowSource{l.layout(), r.project(where, l), shown, r.tileCacheFor(l, shown), item.Entity.Name()}
		r.scratch.rows[m] = from
	}
	for pass := range from.layer.Passes() {
		r.drawRow(from, item.Row, pass)
	}
	if !m.Stacks.Empty() {
		r.drawStackedTiles(from, slices.Values([]grid.Row{item.Row}))
	}
}

// drawPicture draws a sprite or another picture, repeating it across the screen if the item asks for that.
func (r *Renderer) drawPicture(item *stage.Item) {
	width, height := item.Box.Size().Floats()
	width, height = width*r.view.Scale, height*r.view.Scale
	const fewestPixels = 12 // A repeating picture shrinks no further, or it would take millions of quads.
	if item.RepeatX {
		width = max(width, fewestPixels)
	}
	if item.RepeatY {
		height = max(height, fewestPixels)
	}
	found := r.atlas.Find(item.Picture, width)
	var p projection
	p.origin = r.onScreen(fixed.Vec{X: item.Box.Min.X, Y: item.Box.Max.Y})
	p.scale[0], p.scale[1] = snapToWhole(width/float64(found.Size.X)), snapToWhole(height/float64(found.Size.Y))
	p.smooth = !item.Sharp && p.scale != unscaled && (p.scale[0] < 1 || found.Size != item.Picture.Size)
	style := quadStyle{item.Entity.Name(), art.Premultiply(item.Tint), item.FlipX, item.FlipY}
	for y, bottom := repeats(item.RepeatY, p.origin[1], height, r.view.Size.Y); y <= bottom; y++ {
		for x, right := repeats(item.RepeatX, p.origin[0], width, r.view.Size.X); x <= right; x++ {
			r.addQuad(&p, image.Rectangle{Max: found.Size}.Add(image.Pt(x*found.Size.X, y*found.Size.Y)), r.screen(), found.Location, style)
		}
	}
}

// repeats returns the indexes of the first and last copies of a picture that are on screen, along one axis.
func repeats(endless bool, origin, length float64, screen int) (first, last int) {
	if !endless {
		return 0, 0
	}
	return int(math.Floor(-origin / length)), int(math.Floor((float64(screen) - origin) / length))
}

// drawStackedTiles draws the extra tiles that the cells of some rows hold, with a quad each.
func (r *Renderer) drawStackedTiles(from *rowSource, rows iter.Seq[grid.Row]) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	eachStackedTile(&from.layout, reader.StackedTiles(&from.layer.Layer, rows), from.tiles, r.quadDrawer(from))
	r.noteNextChange(&from.layer.Layer, reader.Played)
}
