package paint

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/line"
	"tilewright/world/paint/terrain"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Dragging says whether a press has yet to be let go.
func (p *Painter) Dragging() bool { return p.drag != nil }

// Press starts the tool's work. The Brush and Fill paint at once.
func (p *Painter) Press(at Pointer) error {
	p.Suit(at.Map)
	cell := at.cell()
	switch p.tool {
	case Select:
		return nil
	case Fill:
		err := p.PaintFill(at)
		p.filled = p.momentAt(at)
		return err
	}
	p.drag = &drag{layer: at.Map, start: cell, last: cell, line: line.Begin(cell), erased: setOf()}
	if p.tool != Brush {
		return nil
	}
	p.drag.stroke = at.Map.Scene().Begin(label(Brush, at))
	return p.dab(at, []image.Point{cell})
}

// PaintFill paints the cells joined to the one under the pointer, as Fill does.
func (p *Painter) PaintFill(at Pointer) error {
	p.Suit(at.Map)
	return p.once(Fill, at, p.repeated(p.floodAt(at), at.cell()))
}

// PaintRect paints a box of cells, as the Rectangle does.
func (p *Painter) PaintRect(m *tilemap.Tilemap, box image.Rectangle, erase bool) error {
	if p.Suit(m); erase {
		box = box.Intersect(image.Rectangle{Max: m.Size()})
	}
	return p.once(Rectangle, Pointer{Map: m, Erase: erase}, p.boxed(box))
}

// once paints a coat as an undo step.
func (p *Painter) once(tool Tool, at Pointer, c coat) error {
	return at.Map.Scene().Do(label(tool, at), func() error {
		_, err := p.apply(at, c)
		return err
	})
}

// Grab starts dragging out a box of the map's cells to paint with.
func (p *Painter) Grab(at Pointer) {
	p.drag = &drag{layer: at.Map, start: at.cell(), last: at.cell(), grabbing: true}
}

// Move carries a drag on. The Brush paints every cell on the way, however far that is.
func (p *Painter) Move(at Pointer) error {
	if p.drag != nil && p.drag.layer != at.Map {
		p.drag = nil
	}
	d, cell := p.drag, at.cell()
	if d == nil || cell == d.last {
		return nil
	}
	if cell.Sub(d.last).In(image.Rect(-tile.MaxSide, -tile.MaxSide, tile.MaxSide, tile.MaxSide)) {
		from := d.last
		if d.last, d.moved = cell, true; d.stroke != nil {
			return p.dab(at, grid.Trace(at.Map.Geometry(), from, cell))
		}
	}
	d.line.Move(at.Map, at.At)
	return nil
}

// Release ends a drag. The Rectangle and Line paint now.
func (p *Painter) Release(at Pointer) error {
	err := p.Move(at)
	d := p.drag
	if p.drag = nil; d == nil || err != nil {
		return err
	}
	switch {
	case d.grabbing:
		p.take(at.Map, grid.Between(d.start, d.last))
	case p.tool == Rectangle:
		return p.PaintRect(at.Map, grid.Between(d.start, d.last), at.Erase)
	case d.stroke != nil && !d.moved && p.byEdges(at): // A click, with no way to go.
		return d.stroke.Add(func() error {
			_, err := p.apply(at, p.stamped(d.start))
			return err
		})
	case p.tool == Line:
		return p.lay(at, d.line)
	}
	return nil
}

// Cancel lets go of a drag and takes back what it painted. It says whether there was one.
func (p *Painter) Cancel() bool {
	d := p.drag
	if p.drag = nil; d != nil && d.stroke != nil {
		d.stroke.Cancel()
	}
	return d != nil
}

// LetGo ends a drag where it stands, with no more painting.
func (p *Painter) LetGo() { p.drag = nil }

func label(tool Tool, at Pointer) string {
	if at.Erase {
		return "Erase"
	}
	return tool.String()
}

// byEdges says whether the Brush paints the way from cell to cell, and not the cells.
func (p *Painter) byEdges(at Pointer) bool {
	t := p.terrainFor(at)
	return t != nil && t.ByEdges()
}

// footprint is where the stamp goes for a pointer on a cell. In a stroke, stamps go down
// side by side from the first, so that they never smear.
func (p *Painter) footprint(cell image.Point) image.Rectangle {
	size := p.stamp.Size
	corner := cell.Sub(size.Sub(image.Pt(1, 1)).Div(2))
	if p.drag != nil {
		first := p.drag.start.Sub(size.Sub(image.Pt(1, 1)).Div(2))
		corner = cell.Sub(cell.Sub(first).Mod(image.Rectangle{Max: size}))
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (p *Painter) dab(at Pointer, cells []image.Point) error {
	d := p.drag
	start, last := d.start, d.last
	dabs := slices.Collect(slices.Chunk(cells, 1))
	if p.byEdges(at) {
		dabs = links(p.geometry, cells)
	}
	err := d.stroke.Add(func() error {
		var grown image.Point
		for _, cells := range dabs {
			c := p.stamped(cells[0].Add(grown))
			if len(cells) > 1 {
				c.area = setOf(cells[0].Add(grown), cells[1].Add(grown))
			}
			shift, err := p.apply(at, c)
			if err != nil {
				return err
			}
			grown, d.start, d.last = grown.Add(shift), d.start.Add(shift), d.last.Add(shift)
		}
		return nil
	})
	if err != nil {
		d.start, d.last = start, last
	}
	return err
}

// flooded remembers the last area found, which serves for every cell in it until the map changes.
type flooded struct {
	area     *tile.Mask
	cells    *tile.Grid
	version  uint64
	size     image.Point
	geometry grid.Geometry
	terrain  *terrain.Terrain
}

func (p *Painter) floodAt(at Pointer) *tile.Mask {
	m, ground := p.floodLayer(at), p.terrainFor(Pointer{Map: at.Map})
	now := flooded{p.flood.area, m.Cells(), m.Cells().Version(), m.Size(), m.Geometry(), ground}
	switch {
	case now == p.flood && now.area.Has(at.cell()):
	case ground != nil:
		now.area = ground.Alike(m.Cells()).Flood(at.cell(), m.Size(), m.Geometry())
	default:
		now.area = m.Flood(at.cell())
	}
	p.flood = now
	return now.area
}
