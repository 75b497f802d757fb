package paint

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/conveyor"
	"tilewright/world/line"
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
	// Outline is the box of cells to draw a line round.
	Outline image.Rectangle
}

// previewed remembers the last preview and all that it depended on.
type previewed struct {
	previewKey
	preview *Preview
}

type previewKey struct {
	layer        *tilemap.Tilemap
	geometry     grid.Geometry
	tool         Tool
	erase        bool
	stampVersion int
	drag         drag
	cell         image.Point
	area         *tile.Mask
	// version is the scene's, for a line, whose pieces depend on what is there.
	version uint64
	belts   *conveyor.Conveyor
}

// Preview is what the tool would do with the pointer where it is, or nil for Select.
// It gives the same one until that changes.
func (p *Painter) Preview(at Pointer) *Preview {
	if p.tool == Select {
		return nil
	}
	key := previewKey{layer: at.Map, geometry: at.Map.Geometry(), tool: p.tool, erase: at.Erase, stampVersion: p.stampVersion, cell: at.cell()}
	if p.tool == Line {
		key.version, key.belts = at.Map.Scene().Version(), at.Belts
	}
	if p.drag != nil {
		key.drag = *p.drag
	} else if p.tool == Fill {
		key.area = p.floodAt(at)
		key.cell = key.cell.Mod(image.Rectangle{Max: p.stamp.Size}) // Only the pattern's phase matters.
	}
	if key != p.preview.previewKey {
		p.preview = previewed{key, p.draw(at, key.area)}
	}
	if key.area != nil {
		p.preview.preview.Outline = grid.One(at.cell())
	}
	return p.preview.preview
}

func (p *Painter) draw(at Pointer, flood *tile.Mask) *Preview {
	view, d := &Preview{Map: at.Map, Erase: at.Erase}, p.drag
	switch {
	case d != nil && d.grabbing:
		view.Erase, view.Outline = false, grid.Between(d.start, d.last)
		view.open(view.Outline, false, true)
		view.put(tile.Box(view.Outline), p.stamp, image.Point{})
	case flood != nil:
		view.open(flood.Bounds(), !at.Erase, true)
		view.put(flood, p.stamp, at.cell())
	case p.tool == Line:
		return p.drawLine(at)
	default:
		if view.Outline = grid.One(at.cell()); p.tool == Brush {
			view.Outline = p.footprint(at.cell())
		} else if d != nil {
			view.Outline = grid.Between(d.start, d.last)
		}
		view.open(view.Outline, !at.Erase, at.Erase)
		view.put(tile.Box(view.Outline), p.stamp, view.Outline.Min)
	}
	return view
}

// open makes the grids. Their corner keeps shifted rows shifted.
func (v *Preview) open(box image.Rectangle, tiles, shade bool) {
	period := v.Map.Geometry().Period()
	v.Corner = image.Pt(period.X*fixed.FloorDiv(box.Min.X, period.X), period.Y*fixed.FloorDiv(box.Min.Y, period.Y))
	size := box.Max.Sub(v.Corner)
	size = image.Pt(min(size.X, tile.MaxSide), min(size.Y, tile.MaxSide))
	if tiles {
		v.Tiles = tile.NewGrid(size)
	}
	if shade {
		v.Shade = tile.NewGrid(size)
	}
}

func (v *Preview) put(area tile.Area, stamp tile.Stamp, anchor image.Point) {
	area = shifted{area, v.Corner}
	if v.Tiles != nil {
		v.Tiles.Paint(area, stamp, anchor.Sub(v.Corner))
	}
	if v.Shade != nil {
		v.Shade.Paint(area, tile.Single(tile.Marker), image.Point{})
	}
}

// shifted is an area as seen from another corner.
type shifted struct {
	area   tile.Area
	corner image.Point
}

func (s shifted) Bounds() image.Rectangle       { return s.area.Bounds().Sub(s.corner) }
func (s shifted) Bits(start image.Point) uint32 { return s.area.Bits(start.Add(s.corner)) }
