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

// rowSource is all that drawing a layer's tiles one by one needs.
type rowSource struct {
	layout     layout
	projection projection
	layer      layer
	faces      *faces
	name       string
}

// rowSources are worked out once a frame, since a sorted layer comes a row at a time.
type rowSources map[*tilemap.Tilemap]*rowSource

func (r *Renderer) faceDrawer(from *rowSource) func(face *face, x, y int) {
	return func(face *face, x, y int) {
		r.show(&from.projection, face.Bounds().Add(image.Pt(x, y)), r.screen(), r.atlas.Find(face.Picture, float64(face.Size.X)).Location, quadLook{name: from.name, tint: raster.White})
	}
}

func (r *Renderer) drawRow(from *rowSource, row grid.Row, pass int) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	eachFace(&from.layout, from.layer.HideStacked(row, reader.Read(&from.layer.Display, row, pass)), from.faces, row, r.faceDrawer(from))
	r.watch(&from.layer.Display, reader.Played)
}

// drawTiles draws a stack with a quad for each tile.
func (r *Renderer) drawTiles(s *stack, l *layout, p projection, visible image.Rectangle) {
	for _, layer := range s.layers {
		from := rowSource{*l, p, layer, r.facesFor(l.level, layer), s.name}
		for pass := range layer.Passes() {
			for row := range l.rows(visible, layer.Cells.Bounds()) {
				r.drawRow(&from, row, pass)
			}
		}
		r.drawLeaves(&from, l.rows(visible, layer.Cells.Bounds()))
	}
}

func (r *Renderer) drawSortedRow(item *stage.Item) {
	m := item.Map
	from := r.scratch.rows[m]
	if from == nil {
		where, shown := placement{m.Appearance(), r.placeOf(m), m.Geometry().CellSize()}, r.layerOf(m)
		l := r.levelOf(where, image.Point{})
		from = &rowSource{l.layout(), r.project(where, l), shown, r.facesFor(l, shown), item.Entity.Name()}
		r.scratch.rows[m] = from
	}
	for pass := range from.layer.Passes() {
		r.drawRow(from, item.Row, pass)
	}
	if !m.Stacks.Empty() {
		r.drawLeaves(from, slices.Values([]grid.Row{item.Row}))
	}
}

func (r *Renderer) drawFigure(item *stage.Item) {
	width, height := item.Box.Size().Floats()
	width, height = width*r.view.Scale, height*r.view.Scale
	const fewestPixels = 12 // Far off, a pattern stops shrinking, or it would take millions of quads.
	if item.RepeatX {
		width = max(width, fewestPixels)
	}
	if item.RepeatY {
		height = max(height, fewestPixels)
	}
	found := r.atlas.Find(item.Picture, width)
	var p projection
	p.origin = r.onScreen(fixed.Vec{X: item.Box.Min.X, Y: item.Box.Max.Y})
	p.scale[0], p.scale[1] = tidy(width/float64(found.Size.X)), tidy(height/float64(found.Size.Y))
	p.smooth = !item.Sharp && p.scale != unscaled && (p.scale[0] < 1 || found.Size != item.Picture.Size)
	look := quadLook{item.Entity.Name(), art.Premultiply(item.Tint), item.FlipX, item.FlipY}
	for y, bottom := repeats(item.RepeatY, p.origin[1], height, r.view.Size.Y); y <= bottom; y++ {
		for x, right := repeats(item.RepeatX, p.origin[0], width, r.view.Size.X); x <= right; x++ {
			r.show(&p, image.Rectangle{Max: found.Size}.Add(image.Pt(x*found.Size.X, y*found.Size.Y)), r.screen(), found.Location, look)
		}
	}
}

// repeats gives the first and last copies of a picture, so many pixels long, that fall on a side of the screen.
func repeats(endless bool, origin, length float64, screen int) (first, last int) {
	if !endless {
		return 0, 0
	}
	return int(math.Floor(-origin / length)), int(math.Floor((float64(screen) - origin) / length))
}

// drawLeaves draws the stacked tiles of some rows with a quad each.
func (r *Renderer) drawLeaves(from *rowSource, rows iter.Seq[grid.Row]) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	eachLeaf(&from.layout, reader.StackedTiles(&from.layer.Display, rows), from.faces, r.faceDrawer(from))
	r.watch(&from.layer.Display, reader.Played)
}
