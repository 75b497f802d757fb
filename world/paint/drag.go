package paint

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Dragging says whether a press has yet to be let go.
func (p *Painter) Dragging() bool { return p.drag != nil }

// Press starts the tool's work. The Brush and Fill paint at once.
func (p *Painter) Press(at Pointer) error {
	cell := at.cell()
	switch p.tool {
	case Select:
		return nil
	case Fill:
		area, stamp := p.floodAt(at), p.stampFor(at)
		return at.Map.Scene().Do(label(Fill, at), func() error { return at.Map.Paint(area, stamp, cell) })
	}
	p.drag = &drag{layer: at.Map, start: cell, last: cell}
	if p.tool != Brush {
		return nil
	}
	p.drag.stroke = at.Map.Scene().Begin(label(Brush, at))
	return p.dab(at, []image.Point{cell})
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
		if d.last = cell; d.stroke != nil {
			return p.dab(at, grid.Trace(at.Map.Geometry(), from, cell))
		}
	}
	if cell == d.start {
		d.firstLeg = NoLeg
	} else if d.firstLeg == NoLeg {
		d.firstLeg = legToward(at.Map.GridAt(at.At).Sub(at.Map.GridAt(at.Map.CellCenter(d.start))), cell.Sub(d.start))
	}
	return nil
}

// legToward is the way that a drag first left its cell.
func legToward(moved fixed.Vec, cells image.Point) Leg {
	if cells.Y == 0 || cells.X != 0 && moved.X.Abs() >= moved.Y.Abs() {
		return AlongRow
	}
	return DownColumn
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
		box := grid.Between(d.start, d.last)
		return at.Map.Scene().Do(label(Rectangle, at), func() error {
			_, err := paintBox(at.Map, box, p.stampFor(at))
			return err
		})
	case p.tool == Line:
		return p.lay(at, p.line(d.start, d.last, d.firstLeg))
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

func (p *Painter) stampFor(at Pointer) tile.Stamp {
	if at.Erase {
		return tile.Single(tile.Empty)
	}
	return p.stamp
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
	err := d.stroke.Add(func() error {
		var grown image.Point
		for _, cell := range cells {
			shift, err := paintBox(at.Map, p.footprint(cell.Add(grown)), p.stampFor(at))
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

// paintBox grows the map any way that it must, unless the stamp erases, and says how far its cells shifted.
func paintBox(m *tilemap.Tilemap, box image.Rectangle, stamp tile.Stamp) (shift image.Point, err error) {
	if !stamp.Erases() {
		if shift, err = m.Grow(box); err != nil {
			return shift, err
		}
	}
	box = box.Add(shift)
	return shift, m.Paint(tile.Box(box), stamp, box.Min)
}

// flooded remembers the last area found, which serves for every cell in it until the map changes.
type flooded struct {
	area     *tile.Mask
	cells    *tile.Grid
	version  uint64
	size     image.Point
	geometry grid.Geometry
}

func (p *Painter) floodAt(at Pointer) *tile.Mask {
	m := at.Map
	now := flooded{p.flood.area, m.Cells(), m.Cells().Version(), m.Size(), m.Geometry()}
	if now != p.flood || !now.area.Has(at.cell()) {
		now.area = m.Flood(at.cell())
	}
	p.flood = now
	return now.area
}
