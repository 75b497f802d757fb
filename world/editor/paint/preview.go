package paint

import (
	"cmp"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Preview shows what the tool would do. Its grids are drawn like layers of Map.
type Preview struct {
	Map *tilemap.Tilemap
	// Corner is the map's cell at the grids' (0, 0).
	Corner image.Point
	// Tiles are the tiles as they would go down, or nil.
	Tiles *tile.Grid
	// Shade marks the cells that would change, or is nil.
	Shade *tile.Grid
	// Belts are the belts as they would go down.
	Belts []line.Cell
	Erase bool
	// Locked says that the layer would refuse it.
	Locked bool
	// Outline is the box of cells to draw a line round, and Rim is any other area, or nil.
	Outline image.Rectangle
	Rim     tile.Area
	// Points, in the world, each show the Figures or, with none, a dot.
	Points    []fixed.Vec
	Drawables []stage.Drawable
	// Above holds the tiles for the next layer up, or is nil.
	Above *Preview
}

// Layers returns the part of the preview that the renderer draws, lowest layer first. The preview may be nil.
func (p *Preview) Layers() (layers []stage.Preview) {
	for ; p != nil; p = p.Above {
		layers = append(layers, stage.Preview{Map: p.Map, Corner: p.Corner, Tiles: p.Tiles, Shade: p.Shade, Erase: p.Erase})
	}
	return layers
}

// previewed remembers the last preview and all that it depended on.
type previewed struct {
	moment
	preview *Preview
}

type moment struct {
	Settings
	layer           *tilemap.Tilemap
	geometry        grid.Geometry
	bounds          image.Rectangle
	tool            Tool
	erase, subtract bool
	stampVersion    int
	drag            drag
	cell            image.Point
	selection       *selection
	pasting         *pasting
	axis            axis
	belts           *conveyor.Conveyor
	// version is the scene's, or with a flood, which is too slow to draw at each step of a game, its Structure.
	version uint64
	floods  [4]*tile.Mask
	window  image.Rectangle
	locked  bool
}

func (p *Painter) momentAt(at Pointer) moment {
	now := moment{
		Settings: p.Settings, layer: at.Map, geometry: at.Map.Geometry(), bounds: whole(at.Map).Bounds().Add(origin(at.Map)), tool: p.tool,
		erase: at.Erase, subtract: at.Subtract, stampVersion: p.stampVersion, cell: at.cell(), selection: p.selection, pasting: p.pasting,
		axis: p.axis, belts: at.Belts, version: at.Map.Scene().Version(), locked: p.refused(at),
	}
	if p.drag != nil {
		now.drag = *p.drag
	}
	return now
}

// refused says whether a layer that the pointer would paint on is locked.
func (p *Painter) refused(at Pointer) bool {
	switch {
	case p.tool.SelectsCells() || p.pasting != nil || at.Belts != nil:
		return false
	case p.stamp.layers != nil:
		return CheckUnlocked(matching(at.Map, p.layerPlaces())...) != nil
	case p.prefab != "":
		return at.Map.Locked
	}
	return p.target(at.Map).Locked && (!at.Erase || !p.smartOn(at.Map))
}

// Ghost is Preview, but for a fill that has just been made, which is seen as it is.
func (p *Painter) Ghost(at Pointer) *Preview {
	if p.tool == Fill && p.filled == p.momentAt(at) {
		return &Preview{Map: at.Map, Erase: at.Erase, Outline: grid.One(at.cell())}
	}
	return p.Preview(at)
}

// mostGhosted is how many cells of a pattern are shown. Round those, the rest are shaded.
const mostGhosted = windowSide * windowSide

const windowSide = 384

// windowAt is the cells round a pointer whose tiles are shown. It moves in jumps.
func windowAt(cell image.Point) image.Rectangle {
	const jump = windowSide / 3
	return image.Rect(-jump, -jump, 2*jump, 2*jump).Add(cell.Sub(cell.Mod(image.Rect(0, 0, jump, jump))))
}

// Preview is what the tool would do with the pointer where it is, or nil for Select. It gives the same one until
// that changes. It lies on the layer that would be painted, so that autotiles join what is there.
func (p *Painter) Preview(at Pointer) *Preview {
	if p.tool == Select {
		return nil
	}
	p.Suit(at.Map)
	if p.drag == nil || !p.drag.grabbing {
		at = p.aligned(at)
	}
	pasting := p.Pasting(at.Map)
	now, floods := p.momentAt(at), p.tool == Fill && p.drag == nil && !pasting
	if floods {
		copy(now.floods[:], p.floodsAt(at))
		now.version = at.Map.Scene().Structure()
		if p.Mode != Plain || len(p.stamp.Cells) > 1 || p.stamp.layers != nil || p.MirrorX || p.MirrorY {
			now.window = windowAt(now.cell)
		}
		if !p.MirrorX && !p.MirrorY { // Only the pattern's phase matters.
			repeat := image.Pt(1, 1)
			if p.stampsWhole() {
				repeat = p.stamp.Size.Mul(2)
			}
			now.cell = now.cell.Mod(image.Rectangle{Max: repeat})
		}
	}
	if now != p.preview.moment {
		p.preview = previewed{now, p.draw(at, now.locked)}
	}
	if floods {
		p.preview.preview.Outline = grid.One(at.cell())
	}
	return p.preview.preview
}

func (p *Painter) draw(at Pointer, locked bool) *Preview {
	start, last, d := at.cell(), at.cell(), p.drag
	if d != nil {
		start, last = d.start, d.last
	}
	view, box := &Preview{Map: at.Map, Erase: at.Erase, Outline: grid.One(at.cell())}, grid.Between(start, last)
	var coats []coat
	switch site, hasSite := p.lineSite(at); {
	case p.pasting != nil:
		return p.pasting.preview(at)
	case d != nil && d.grabbing:
		view.Erase, view.Outline = false, box
		view.open(box, false, true)
		view.shade(tile.Box(box))
		return view
	case p.tool.SelectsCells():
		return p.drawSelecting(at)
	case locked:
		view.Locked = true
		return view
	case p.tool == Line && hasSite:
		return p.drawLine(at, site)
	case p.tool == Line:
		coats = p.lined(at, p.lineAt(at))
	case p.tool == Fill:
		coats = p.flooding(at)
	case p.tool == Brush:
		coats = p.brushed(at, at.cell())
		if p.outlineBrush(view, at) {
			return view
		}
	default:
		view.Outline, coats = box, p.boxed(at, box, p.tool == Ellipse, start)
	}
	p.drawCoats(view, at, coats)
	return view
}

// outlineBrush draws round the Brush, and says whether that is all to show: a terrain's stroke shows its own pieces.
func (p *Painter) outlineBrush(view *Preview, at Pointer) (enough bool) {
	switch cell := at.cell(); {
	case at.cornered:
		view.Outline, view.Points = image.Rectangle{}, []fixed.Vec{at.Map.CellCenter(cell).Add(toCorner(p.geometry))}
	case p.stampsWhole():
		if box := p.footprint(cell); p.stamp.moved(p.geometry, box.Min, tile.AsDrawn).box() == box {
			view.Outline = box
		}
	case p.size() > 1 && !p.byEdges(at):
		view.Outline, view.Rim = image.Rectangle{}, p.swept([]image.Point{cell})
	}
	return p.drag != nil && p.terrainFor(at) != nil
}

func (p *Painter) drawCoats(view *Preview, at Pointer, coats []coat) {
	box, ground := extentOf(coats), p.terrainFor(at)
	cells := 0
	for _, c := range coats {
		cells += c.area.Bounds().Dx() * c.area.Bounds().Dy()
	}
	huge := cells > mostGhosted && p.tool != Line && p.tool != Brush
	if !at.Erase && p.prefab == "" && p.stamp.layers == nil {
		view.Map = p.target(at.Map)
	}
	const mostPieces = 1 << 16 // Past this, nobody can see single pieces.
	if ground != nil && !at.Erase && (cells <= mostPieces || p.tool == Line || p.tool == Brush) {
		var tiles []placed
		for _, c := range coats {
			tiles = append(tiles, p.pieces(p.terrainLayer(at.Map, ground), at, ground, c.covered())...)
		}
		view.open(box.Union(boundsOf(tiles)), true, false)
		view.write(tiles)
		return
	}
	quick := len(coats) == 1 && coats[0].ink == nil && len(coats[0].stamp.Cells) == 1
	near := tile.Box(box)
	if huge && !quick {
		near = tile.Box(windowAt(at.cell()))
	}
	tiled := !at.Erase && p.prefab == ""
	view.open(box, tiled, !at.cornered && (!tiled || p.tool == Fill || huge && !quick))
	if p.prefab != "" && !at.Erase {
		p.drawPrefabs(view, coats)
	}
	layers := matching(at.Map, p.layerPlaces())
	views := []*Preview{view}
	for i := 0; i < len(layers) && tiled; i++ {
		if i > 0 {
			above := &Preview{Map: at.Map}
			above.open(near.Bounds().Intersect(box), true, false)
			views[i-1].Above, views = above, append(views, above)
		}
		views[i].Map = cmp.Or(layers[i], at.Map)
	}
	for _, c := range coats {
		if c.layer == 0 && huge && (p.MirrorX || p.MirrorY) { // Images are slow to work out.
			view.shade(tile.Both(c.area, near))
		} else if c.layer == 0 {
			view.shade(c.area)
		}
		c.area = tile.Both(c.area, near)
		if tiled {
			views[c.layer].put(c)
		}
	}
}

// open makes the grids. Their corner keeps shifted rows shifted.
func (v *Preview) open(box image.Rectangle, tiles, shade bool) {
	v.Corner = box.Min.Sub(phase(v.Map.Geometry(), box.Min))
	size := box.Max.Sub(v.Corner)
	size = image.Pt(min(size.X, tile.MaxSide), min(size.Y, tile.MaxSide))
	if tiles {
		v.Tiles = tile.NewGrid(size)
	}
	if shade {
		v.Shade = tile.NewGrid(size)
	}
}

func (v *Preview) put(c coat) {
	if c = c.shifted(v.Corner.Mul(-1)); c.ink != nil {
		v.Tiles.Lay(c.area, c.ink)
	} else {
		v.Tiles.Paint(c.area, c.stamp, c.anchor)
	}
}

func (v *Preview) shade(area tile.Area) {
	if v.Shade != nil {
		v.Shade.Paint(tile.Shifted(area, v.Corner.Mul(-1)), tile.Single(tile.Marker), image.Point{})
	}
}

// write puts tiles in whichever grid the preview has.
func (v *Preview) write(tiles []placed) {
	cells := cmp.Or(v.Tiles, v.Shade)
	for _, t := range tiles {
		if at := t.at.Sub(v.Corner); at.In(cells.Bounds()) {
			cells.Write(at, []tile.Cell{t.cell})
		}
	}
}
