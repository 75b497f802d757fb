package render

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/stage"
	"tilewright/world/tilemap/relief"
)

// rowSource is everything needed to draw a layer with a quad for each tile.
type rowSource struct {
	layout     layout
	projection projection
	layer      layer
	tiles      *tileCache
	name       string
}

// quadDrawer returns a function that adds the quad for one tile.
func (r *Renderer) quadDrawer(from *rowSource) func(img *tileImage, x, y int) {
	return func(img *tileImage, x, y int) { r.addTile(from, img, image.Pt(x, y), r.screen()) }
}

// addTile adds a quad for the part of a tile that lands within a box of the screen.
func (r *Renderer) addTile(from *rowSource, img *tileImage, at image.Point, clip image.Rectangle) {
	r.addQuad(&from.projection, img.Bounds().Add(at), clip, r.atlas.Find(img.Picture, float64(img.Size.X)).Location, quadStyle{name: from.name, tint: raster.White})
}

// drawRaisedRows draws some rows of a map that has height.
func (r *Renderer) drawRaisedRows(from *rowSource, rows iter.Seq[grid.Row]) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	drawRaised(&from.layout, &from.layer, from.tiles, reader, rows, func(img *tileImage, at image.Point, clip image.Rectangle) {
		r.addTile(from, img, at, from.projection.pixelsOver(clip).Intersect(r.screen()))
	})
	r.noteNextChange(&from.layer.Layer, reader.Played)
}

func (r *Renderer) drawRow(from *rowSource, row grid.Row, pass int) {
	reader := &r.workers[0].Reader
	reader.Played = 0
	eachTile(&from.layout, from.layer.HideStacked(row, reader.Read(&from.layer.Layer, row, pass)), from.tiles, row, r.quadDrawer(from))
	r.noteNextChange(&from.layer.Layer, reader.Played)
}

// drawTiles draws a group with a quad for each tile.
func (r *Renderer) drawTiles(group *layerGroup, l *layout, p projection, visible image.Rectangle) {
	for _, layer := range group.layers {
		from := rowSource{*l, p, layer, r.tileCacheFor(l.level, layer), group.name}
		if layer.Surface != nil {
			r.drawRaisedRows(&from, l.rows(visible, layer.Cells.Bounds()))
			continue
		}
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
	if from.layer.Surface != nil {
		r.drawRaisedRows(from, slices.Values([]grid.Row{item.Row}))
		return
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
	if item.Horizon != nil {
		texels := image.Rectangle{Max: found.Size}
		for part := range r.partsAboveHorizon(p.pixelsOver(texels).Intersect(r.screen()), *item.Horizon) {
			r.addQuad(&p, texels, part, found.Location, style)
		}
		return
	}
	for y, bottom := repeats(item.RepeatY, p.origin[1], height, r.view.Size.Y); y <= bottom; y++ {
		for x, right := repeats(item.RepeatX, p.origin[0], width, r.view.Size.X); x <= right; x++ {
			r.addQuad(&p, image.Rectangle{Max: found.Size}.Add(image.Pt(x*found.Size.X, y*found.Size.Y)), r.screen(), found.Location, style)
		}
	}
}

// partsAboveHorizon yields the parts of a box of the screen that raised ground does not hide.
func (r *Renderer) partsAboveHorizon(box image.Rectangle, horizon relief.Horizon) iter.Seq[image.Rectangle] {
	return partsAbove(box, func(x int) int {
		if y := horizon.At(fixed.FromFloat((float64(x) + .5 - r.scratch.origin.X()) / r.view.Scale)); y != relief.Unhidden {
			return int(r.onScreen(fixed.Vec{Y: y}).Y())
		}
		return box.Max.Y
	})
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

// projection places the texels of a level, or of a picture, on the screen.
type projection struct {
	// origin is where the top left of texel (0, 0) is on screen, and scale is how many screen pixels a texel covers.
	origin, scale mgl64.Vec2
	// smooth says that neighboring texels are blended.
	smooth bool
}

var unscaled = mgl64.Vec2{1, 1}

func (r *Renderer) project(where placement, l level) projection {
	width, height := where.cellSize.Floats()
	scale := mgl64.Vec2{snapToWhole(width * r.view.Scale / l.texelsPerCell()), snapToWhole(height * r.view.Scale * float64(l.block) / float64(l.cell.Y))}
	return projection{r.onScreen(where.at), scale, scale != unscaled && (scale.X() < 1 || l.cell != l.appearance.Cell || l.block != 1)}
}

// onScreen returns the pixel corner nearest to a point in the world. Everything is placed on whole pixels, so that nothing shimmers as it moves.
func (r *Renderer) onScreen(p fixed.Vec) mgl64.Vec2 {
	const half = .5 + 1e-4 // A little over a half, so that rounding errors cannot tip an exact half either way.
	return mgl64.Vec2{r.scratch.origin[0] + math.Floor(half+p.X.Float()*r.view.Scale), r.scratch.origin[1] + math.Floor(half-p.Y.Float()*r.view.Scale)}
}

// snapToWhole removes the rounding error from a scale that is meant to be a whole number.
func snapToWhole(scale float64) float64 {
	if whole := math.Round(scale); math.Abs(scale-whole) < 1e-6*scale {
		return whole
	}
	return scale
}

// texelsUnder returns the box of texels that a box of screen pixels shows.
func (p *projection) texelsUnder(screen image.Rectangle) image.Rectangle {
	texel := func(at, axis int) int { return int(math.Floor((float64(at) - p.origin[axis]) / p.scale[axis])) }
	return image.Rect(texel(screen.Min.X, 0), texel(screen.Min.Y, 1), texel(screen.Max.X, 0)+1, texel(screen.Max.Y, 1)+1)
}

// pixelsOver returns the screen pixels whose centers lie in a box of texels. Boxes that touch give pixels that touch,
// so there are no seams.
func (p *projection) pixelsOver(texels image.Rectangle) image.Rectangle {
	pixel := func(at, axis int) int { return int(p.origin[axis] + math.Ceil(float64(at)*p.scale[axis]-.5-tieBreak)) }
	return image.Rectangle{Min: image.Pt(pixel(texels.Min.X, 0), pixel(texels.Min.Y, 1)), Max: image.Pt(pixel(texels.Max.X, 0), pixel(texels.Max.Y, 1))}
}

// tieBreak is a small shift, in pixels, that decides which texel a pixel shows when its center is exactly between two.
const tieBreak = 1.0 / 64

// addQuad adds a quad for the part of a box of texels that lands within clip. from is where the box's top left is
// stored.
func (r *Renderer) addQuad(p *projection, texels, clip image.Rectangle, from gfx.Location, style quadStyle) {
	pixels := p.pixelsOver(texels).Intersect(clip)
	if pixels.Empty() {
		return
	}
	texCoord := func(pixel int, origin, scale float64, first, count, stored int, flip bool) float32 {
		at := float64(pixel) - origin
		if scale != 1 {
			at = (at + tieBreak) / scale
		}
		at -= float64(first)
		if flip {
			at = float64(count) - at
		}
		return float32(at + float64(stored))
	}
	r.List.Add(from.Texture, p.smooth, style.name, gfx.Quad{
		X0: int32(pixels.Min.X), Y0: int32(pixels.Min.Y), X1: int32(pixels.Max.X), Y1: int32(pixels.Max.Y),
		U0:   texCoord(pixels.Min.X, p.origin[0], p.scale[0], texels.Min.X, texels.Dx(), from.At.X, style.flipX),
		U1:   texCoord(pixels.Max.X, p.origin[0], p.scale[0], texels.Min.X, texels.Dx(), from.At.X, style.flipX),
		V0:   texCoord(pixels.Min.Y, p.origin[1], p.scale[1], texels.Min.Y, texels.Dy(), from.At.Y, style.flipY),
		V1:   texCoord(pixels.Max.Y, p.origin[1], p.scale[1], texels.Min.Y, texels.Dy(), from.At.Y, style.flipY),
		Tint: style.tint,
	})
}

// quadStyle is a quad's tint and flips, and its name in the Profiler.
type quadStyle struct {
	name         string
	tint         art.Pixel
	flipX, flipY bool
}
