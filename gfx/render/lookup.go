package render

import (
	"image"
	"math/bits"
	"slices"

	"tilewright/gfx"
	"tilewright/gfx/raster"
	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art/blend"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// On a GPU, a group's cells are kept in a texture, and a shader looks up each pixel's tiles: see gfx.TileLookup. Scrolling then
// uploads only the cells that come into view, and zooming and animation upload nothing.

// Path is a way of drawing maps.
type Path uint8

// The paths. Auto looks tiles up on a GPU, and draws pages on a software driver. What no shader can draw is always drawn from pages.
const (
	Auto Path = iota
	GPU
	Pages
)

const (
	// maxTextureSide is a size that every driver allows.
	maxTextureSide = 4096
	// smallestLookupCell is the width in texels below which a view has too many cells to keep in a texture.
	smallestLookupCell = 2
	// mostLookups limits the groups that one frame looks up. Each takes a draw call, where pages share one.
	mostLookups = 64
)

// cellWindow holds the cells of a layerGroup that are in and near the view.
type cellWindow struct {
	gfx.TileLookup
	tiles  *tileTable
	layers []layer
	// held is the box of cells that the texture has, and snapshots are the layers as they were when it was last updated.
	held      image.Rectangle
	snapshots []display.Snapshot
	played    display.Timings
	lastUsed  int
}

// canLookUp reports whether a group is to be drawn by the shader, which needs each tile to fill exactly one square cell.
func (r *Renderer) canLookUp(group *layerGroup, l *layout) bool {
	store, able := r.device.(gfx.TileLookupStore)
	switch {
	case !able || r.Path == Pages || r.Path == Auto && !store.IsHardware():
	case r.options.NoCache || r.options.SingleFrame || group.preview || r.List.Blend != blend.Normal || r.Stats.Lookups >= mostLookups:
	case !l.appearance.Rectangular() || l.maxBox != image.Rectangle{Max: l.cell} || l.block > 1 || l.cell.X < smallestLookupCell:
	case len(group.layers) > gfx.MaxLookupLayers:
	default:
		return !slices.ContainsFunc(group.layers, func(each layer) bool {
			return each.Surface != nil || !each.Stacks.Empty() || each.CellLaps != nil || each.Time != group.layers[0].Time
		})
	}
	return false
}

// drawByLookup adds one quad for a group. It returns false if the cells or the tiles do not fit in a texture.
func (r *Renderer) drawByLookup(group *layerGroup, l *layout, p projection, visible image.Rectangle) bool {
	// One more cell on each side is for smoothing.
	wanted := l.cellsNear(visible).Intersect(group.bounds()).Inset(-1)
	w := r.cellWindowOf(group, wanted.Size())
	if w == nil {
		return false
	}
	w.Frames = group.appearance.AppendFrames(w.Frames[:0], group.layers[0].Time)
	if len(w.Frames) > gfx.MaxLookupTimings || w.tiles.tooMany(l.cell) {
		return false
	}
	r.updateCells(w, wanted, l, p)
	if w.tiles.tooMany(l.cell) {
		return false
	}
	w.Origin, w.CellSize = wanted.Min, l.cell
	r.Stats.Lookups++
	r.noteNextChange(&group.layers[0].Layer, w.played)
	from := gfx.Location{Texture: r.picturesOf(w.tiles, l.level), At: visible.Min.Sub(image.Pt(w.Origin.X*l.cell.X, w.Origin.Y*l.cell.Y))}
	r.List.Lookup = &w.TileLookup
	r.addQuad(&p, visible, r.screen(), from, quadStyle{name: group.name, tint: raster.White})
	r.List.Lookup = nil
	return true
}

// cellWindowOf finds or makes a group's window, with room for some cells. It returns nil if they would not fit in a texture.
func (r *Renderer) cellWindowOf(group *layerGroup, cells image.Point) *cellWindow {
	key, count := group.layers[0].Cells, len(group.layers)
	w := r.cellWindows[key]
	if w == nil || w.tiles.appearance != group.appearance || !slices.EqualFunc(w.layers, group.layers, alike) || cells.X > w.size().X || cells.Y > w.size().Y {
		r.freeCellWindow(key)
		size := windowSize(cells, group.bounds().Size(), r.view.Size, count)
		if size.X > maxTextureSide || size.Y*count > maxTextureSide {
			return nil
		}
		w = &cellWindow{tiles: r.tileTableOf(group.appearance)}
		w.Cells, w.Layers = &gfx.Texture{Name: "Cells", Size: image.Pt(size.X, size.Y*count), Pages: true}, count
		r.cellWindows[key] = w
	}
	w.layers, w.lastUsed, w.tiles.lastUsed = append(w.layers[:0], group.layers...), r.frame, r.frame
	return w
}

// windowSize is the cells that a window has room for. If it can, it is enough for the furthest view that is looked up, so that
// zooming out need not start again.
func windowSize(wanted, whole, screen image.Point, layers int) image.Point {
	powerOfTwo := func(n int) int { return 1 << bits.Len(uint(n-1)) }
	furthest := screen.Div(smallestLookupCell).Add(image.Pt(4, 4))
	size := image.Pt(powerOfTwo(max(wanted.X, min(whole.X+2, furthest.X))), powerOfTwo(max(wanted.Y, min(whole.Y+2, furthest.Y))))
	for size.Y*layers > maxTextureSide && size.Y/2 >= wanted.Y {
		size.Y /= 2
	}
	return size
}

func (w *cellWindow) size() image.Point { return image.Pt(w.Cells.Size.X, w.Cells.Size.Y/w.Layers) }

func (r *Renderer) freeCellWindow(key *tile.Grid) {
	if w := r.cellWindows[key]; w != nil {
		r.store.Free(w.Cells)
		delete(r.cellWindows, key)
	}
}

// updateCells uploads the wanted cells that a window lacks, and those that have changed.
func (r *Renderer) updateCells(w *cellWindow, wanted image.Rectangle, l *layout, p projection) {
	kept := w.held
	if !wanted.In(w.held) {
		// A margin, where there is room for one, lets most frames of a scroll upload nothing.
		spare := w.size().Sub(wanted.Size())
		w.held = wanted.Inset(-min(spare.X/2, spare.Y/2, tile.ChunkSide/2))
		kept = kept.Intersect(w.held)
	}
	for i := range w.layers {
		if kept.Empty() {
			r.uploadCells(w, i, w.held)
			continue
		}
		changed := w.layers[i].ChangedSince(w.snapshots[i], kept).Intersect(kept)
		if !changed.Empty() {
			r.Stats.Redrawn = append(r.Stats.Redrawn, p.pixelsOver(l.texelsOf(changed)))
		}
		for _, box := range [...]image.Rectangle{
			changed,
			image.Rect(w.held.Min.X, w.held.Min.Y, w.held.Max.X, kept.Min.Y), image.Rect(w.held.Min.X, kept.Max.Y, w.held.Max.X, w.held.Max.Y),
			image.Rect(w.held.Min.X, kept.Min.Y, kept.Min.X, kept.Max.Y), image.Rect(kept.Max.X, kept.Min.Y, w.held.Max.X, kept.Max.Y),
		} {
			r.uploadCells(w, i, box)
		}
	}
	w.snapshots = w.snapshots[:0]
	for i := range w.layers {
		w.snapshots = append(w.snapshots, w.layers[i].Snapshot())
	}
}

// uploadCells uploads a box of one layer's cells, in as many parts as it is cut into where the texture wraps round.
func (r *Renderer) uploadCells(w *cellWindow, index int, box image.Rectangle) {
	size, source := w.size(), &w.layers[index]
	numbers, reader := w.tiles.numbersFor(source), display.Reader{Unanimated: true}
	for y := fixed.FloorDiv(box.Min.Y, size.Y) * size.Y; y < box.Max.Y && !box.Empty(); y += size.Y {
		for x := fixed.FloorDiv(box.Min.X, size.X) * size.X; x < box.Max.X; x += size.X {
			part := box.Intersect(image.Rectangle{Max: size}.Add(image.Pt(x, y)))
			texels := resize(&r.scratch.cells, part.Size())
			texels.Fill(0)
			inside := part.Intersect(source.Cells.Bounds())
			for row := inside.Min.Y; row < inside.Max.Y; row++ {
				cells := reader.Read(&source.Layer, grid.Row{Start: image.Pt(inside.Min.X, row), Step: image.Pt(1, 0), Count: inside.Dx()}, 0)
				numbers.convert(texels.Row(row - part.Min.Y)[inside.Min.X-part.Min.X:], cells)
			}
			r.store.Upload(gfx.Location{Texture: w.Cells, At: part.Min.Sub(image.Pt(x, y-index*size.Y))}, texels)
		}
	}
	w.played |= reader.Played
}

// freeUnusedLookups gives back the memory of what has not been drawn for a while. It is called before a frame, since the last
// one's list may use any of it.
func (r *Renderer) freeUnusedLookups() {
	const idleFrames = 120 // A zoom out to pages and back in finds the cells still there.
	for _, texture := range r.scratch.outgrown {
		r.store.Free(texture)
	}
	r.scratch.outgrown = nil
	for key, w := range r.cellWindows {
		if idle := r.frame - w.lastUsed; idle > idleFrames || idle > 1 && len(r.cellWindows) > mostLookups {
			r.freeCellWindow(key)
		}
	}
	for _, table := range r.tileTables {
		if idle := r.frame - table.lastUsed; idle > idleFrames || idle > 1 && len(r.tileTables) > mostLookups || table.isWasteful() {
			r.freeTileTable(table)
		}
	}
}
