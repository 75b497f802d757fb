package paint

import (
	"image"
	"slices"

	"tilewright/physics/grid"
	"tilewright/world/game/line"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Dragging says whether a press has yet to be let go.
func (p *Painter) Dragging() bool { return p.drag != nil }

// Press starts the tool's work, or drops what is being pasted. The Brush and Fill paint at once.
func (p *Painter) Press(at Pointer) error {
	p.Suit(at.Map)
	if p.Pasting(at.Map) {
		return p.dropPaste(at.Map, p.pasting.cornerAt(at))
	}
	at = p.aligned(at)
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
	if p.tool.SelectsCells() {
		p.pressSelection(at)
	}
	if p.tool != Brush {
		return nil
	}
	p.drag.stroke = at.Map.Scene().Begin(label(Brush, at))
	err := p.dab(at, []image.Point{cell})
	if err != nil {
		p.drag = nil
	}
	return err
}

// PaintFill paints the cells joined to the one under the pointer, as Fill does.
func (p *Painter) PaintFill(at Pointer) error {
	defer p.using(Fill, at.Map)()
	return p.once(Fill, at, p.flooding(at))
}

// PaintRect paints a box of cells, as the Rectangle does.
func (p *Painter) PaintRect(m *tilemap.Tilemap, box image.Rectangle, erase bool) error {
	return p.paintBox(Rectangle, Pointer{Map: m, Erase: erase}, box, box.Min)
}

// PaintEllipse paints the ellipse in a box of cells, as the Ellipse does.
func (p *Painter) PaintEllipse(m *tilemap.Tilemap, box image.Rectangle, erase bool) error {
	return p.paintBox(Ellipse, Pointer{Map: m, Erase: erase}, box, box.Min)
}

func (p *Painter) paintBox(tool Tool, at Pointer, box image.Rectangle, from image.Point) error {
	defer p.using(tool, at.Map)()
	if at.Erase && tool == Rectangle && !p.Outline && !p.MirrorX && !p.MirrorY && p.prefab == "" {
		box = box.Intersect(whole(at.Map).Bounds())
	}
	if err := tilemap.CheckSize(box.Size()); err != nil {
		return err
	}
	return p.once(tool, at, p.boxed(at, box, tool == Ellipse, from))
}

// PaintStroke drags the Brush through some cells. With Corners, they stand for their top left corners.
func (p *Painter) PaintStroke(m *tilemap.Tilemap, cells []image.Point, erase bool) error {
	defer p.using(Brush, m)()
	p.cancelPaste()
	var path []Pointer
	for i, cell := range cells {
		if err := line.CheckLength(cells[max(i-1, 0)], cell); err != nil {
			return err
		}
		at := Pointer{Map: m, At: m.CellCenter(cell), Erase: erase}
		at.cornered = p.onCorners(at)
		path = append(path, at)
	}
	defer p.LetGo()
	return m.Scene().Do(label(Brush, Pointer{Erase: erase}), func() (err error) {
		for i, at := range path {
			if i == 0 {
				err = p.Press(at)
			}
			if err == nil && i < len(path)-1 {
				err = p.Move(at)
			} else if err == nil {
				err = p.Release(at)
			}
		}
		return err
	})
}

// using takes up a tool on a map, until the function that it gives is called.
func (p *Painter) using(tool Tool, m *tilemap.Tilemap) (putDown func()) {
	held := p.tool
	p.tool = tool
	p.setErasing(false)
	p.Suit(m)
	return func() { p.tool = held }
}

// once paints some coats as an undo step.
func (p *Painter) once(tool Tool, at Pointer, coats []coat) error {
	if p.Selection(at.Map) != nil && !lands(coats) {
		return errOutside
	}
	defer p.roll()
	return at.Map.Scene().Do(label(tool, at), func() error {
		_, err := p.apply(at, coats)
		return err
	})
}

// Grab starts dragging out a box of the map's cells to paint with.
func (p *Painter) Grab(at Pointer) {
	p.cancelPaste()
	p.drag = &drag{layer: at.Map, start: at.cell(), last: at.cell(), grabbing: true}
}

// Move carries a drag on. The Brush paints every cell on the way, however far that is.
func (p *Painter) Move(at Pointer) error {
	if p.drag != nil && p.drag.layer != at.Map {
		p.drag = nil
	}
	d := p.drag
	if d == nil {
		return nil
	} else if !d.grabbing {
		at = p.aligned(at)
	}
	cell := at.cell()
	if cell == d.last {
		return nil
	}
	near := image.Rect(1-tile.MaxSide, 1-tile.MaxSide, tile.MaxSide, tile.MaxSide)
	if from := d.last; cell.Sub(from).In(near) && (d.stroke != nil || cell.Sub(d.start).In(near)) {
		d.last, d.moved = cell, true
		if d.stroke != nil {
			return p.dab(at, grid.Trace(at.Map.Geometry(), from, cell))
		}
	}
	d.line.Move(at.Map, at.At)
	return nil
}

// Release ends a drag. All but the Brush do their work now.
func (p *Painter) Release(at Pointer) error {
	err := p.Move(at)
	d := p.drag
	p.drag = nil
	if d == nil || err != nil {
		return err
	}
	switch box := grid.Between(d.start, d.last); {
	case d.grabbing:
		if p.tool.SelectsCells() {
			p.tool = Brush
		}
		return p.TakeStamp(at.Map, tile.Box(box))
	case p.tool.SelectsCells():
		return p.releaseSelection(at.Map, d)
	case p.tool == Rectangle || p.tool == Ellipse:
		return p.paintBox(p.tool, at, box, d.start)
	case p.tool == Line:
		return p.lay(at, d.line)
	case !d.moved && p.byEdges(at): // A click, with no way to go.
		err = d.stroke.Add(func() error {
			coats := p.brushed(at, d.start)
			d.landed = lands(coats)
			_, err := p.apply(at, coats)
			return err
		})
	}
	p.roll()
	if err == nil && !d.landed && p.Selection(at.Map) != nil {
		return errOutside
	}
	return err
}

// Cancel lets go of a drag and takes back what it painted, or else gives up a paste. It says whether there was either.
func (p *Painter) Cancel() bool {
	d := p.drag
	p.drag = nil
	if d != nil && d.stroke != nil {
		d.stroke.Cancel()
	}
	return d != nil || p.cancelPaste()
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

// dabs parts a stroke's cells into those that are painted together.
func (p *Painter) dabs(at Pointer, cells []image.Point) [][]image.Point {
	switch {
	case p.byEdges(at):
		return links(p.geometry, cells)
	case p.stampsWhole():
		cells = slices.CompactFunc(cells, func(a, b image.Point) bool { return p.footprint(a) == p.footprint(b) })
	case p.terrain == "" || p.size() > 1 || at.cornered:
		return slices.Collect(slices.Chunk(cells, 2*tile.ChunkSide))
	}
	return slices.Collect(slices.Chunk(cells, 1))
}

func (p *Painter) dab(at Pointer, cells []image.Point) error {
	d := p.drag
	start, last := d.start, d.last
	err := d.stroke.Add(func() error {
		for _, cells := range p.dabs(at, cells) {
			for i := range cells {
				cells[i] = cells[i].Add(d.start.Sub(start))
			}
			coats := p.brushed(at, cells...)
			d.landed = d.landed || lands(coats)
			shift, err := p.apply(at, coats)
			if err != nil {
				return err
			}
			d.start, d.last = d.start.Add(shift), d.last.Add(shift)
		}
		return nil
	})
	if err != nil {
		d.start, d.last = start, last
	}
	return err
}
