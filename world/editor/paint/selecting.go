package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// combine is how the keys that are held change the selection.
func (at Pointer) combine() Combine {
	switch {
	case at.Erase && at.Subtract:
		return Intersect
	case at.Erase:
		return Add
	case at.Subtract:
		return Subtract
	}
	return Replace
}

// Carries says whether the pointer is moving the selected cells, or would with a drag from where it is.
func (p *Painter) Carries(at Pointer) bool {
	if p.drag != nil {
		return p.drag.carrying
	}
	selected := p.Selection(at.Map)
	return p.tool.SelectsCells() && p.pasting == nil && at.combine() == Replace && selected != nil && tile.Has(selected, at.cell())
}

func (p *Painter) pressSelection(at Pointer) {
	d := p.drag
	p.drag = nil
	d.how, d.carrying = at.combine(), p.Carries(at)
	p.drag = d
}

func (p *Painter) releaseSelection(m *tilemap.Tilemap, d *drag) error {
	switch {
	case d.carrying && d.moved:
		if p.Selection(m) == nil {
			return nil
		}
		f := p.afloat(m)
		return p.carry(m, f, f.steppedBy(m, grid.Step(p.geometry, d.start, d.last)))
	case p.tool == Wand:
		p.SelectJoined(m, d.last, d.how)
	case p.tool == SameTile && tile.Has(whole(m), d.last):
		p.SelectSame(m, m.GetTile(d.last), d.how)
	case p.tool == SameTile || !d.moved && d.how == Replace && p.Selection(m) != nil:
		p.Select(m, tile.Box{}, d.how)
	default:
		p.Select(m, tile.Box(grid.Between(d.start, d.last)), d.how)
	}
	return nil
}

// drawSelecting shows the box that is dragged out, or the cells on their way somewhere.
func (p *Painter) drawSelecting(at Pointer) *Preview {
	view, d := &Preview{Map: at.Map, Erase: at.combine() == Subtract, Outline: grid.One(at.cell())}, p.drag
	switch {
	case d != nil && d.carrying && d.moved && p.Selection(at.Map) != nil:
		step := grid.Step(p.geometry, d.start, d.last)
		if p.SlowSelection(at.Map) {
			box := p.Selection(at.Map).Bounds()
			return &Preview{Map: at.Map, Outline: box.Add(grid.Stepped(p.geometry, box.Min, step).Sub(box.Min))}
		}
		if d.carried == nil {
			d.carried = p.afloat(at.Map)
		}
		return d.carried.clip.preview(at.Map, d.carried.layers, d.carried.steppedBy(at.Map, step))
	case p.Carries(at):
		view.Outline = image.Rectangle{}
	case d != nil && p.tool == BoxSelect:
		view.Erase, view.Outline = d.how == Subtract, grid.Between(d.start, d.last)
		box := view.Outline.Intersect(whole(at.Map).Bounds())
		view.open(box, false, true)
		view.shade(tile.Box(box))
	}
	return view
}
