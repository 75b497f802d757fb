package paint

import (
	"image"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Combine is how some cells change the selection.
type Combine uint8

// The ways to combine.
const (
	Replace Combine = iota
	Add
	Subtract
	Intersect
)

// Options implements field.Chooser.
func (Combine) Options() []string { return []string{"Replace", "Add", "Subtract", "Intersect"} }

// selection is some cells of a map and all its layers. It is never changed once made.
type selection struct {
	of *tilemap.Tilemap
	// area is counted from the grid's Origin, so that it stays on its cells however the map grows, and when that is undone.
	area tile.Area
	// float is set for cells that have just been moved or pasted.
	float *floating
}

// Selection is the selected cells of a map or a layer, or nil if there are none.
func (p *Painter) Selection(m *tilemap.Tilemap) tile.Area {
	if m == nil || p.selection == nil || p.selection.of != m.Map() {
		return nil
	}
	area := tile.Both(tile.Shifted(p.selection.area, origin(m).Mul(-1)), whole(m))
	if area.Bounds().Empty() {
		return nil
	}
	return area
}

func origin(m *tilemap.Tilemap) image.Point { return m.Map().Cells().Origin() }

func whole(m *tilemap.Tilemap) tile.Box { return tile.Box{Max: m.Size()} }

// Select changes the selection by the part of an area that is on a map.
func (p *Painter) Select(m *tilemap.Tilemap, area tile.Area, how Combine) {
	area = tile.Both(area, whole(m))
	switch old := p.Selection(m); {
	case how == Replace || how == Add && old == nil:
	case old == nil:
		return
	case how == Add:
		area = tile.Either(old, area)
	case how == Subtract:
		area = tile.Except(old, area)
	default:
		area = tile.Both(old, area)
	}
	p.selection = selected(m, area)
}

// selected is nil for an area with no cells.
func selected(m *tilemap.Tilemap, area tile.Area) *selection {
	if area = tile.Settled(tile.Shifted(area, origin(m))); area.Bounds().Empty() {
		return nil
	}
	return &selection{of: m.Map(), area: area}
}

// SelectAll selects every cell of a map.
func (p *Painter) SelectAll(m *tilemap.Tilemap) { p.Select(m, whole(m), Replace) }

// SelectNone lets the tools paint anywhere again.
func (p *Painter) SelectNone() { p.selection = nil }

// InvertSelection selects the cells of a map that are not selected.
func (p *Painter) InvertSelection(m *tilemap.Tilemap) {
	if old := p.Selection(m); old != nil {
		p.Select(m, tile.Except(whole(m), old), Replace)
	} else {
		p.SelectAll(m)
	}
}

// SelectJoined changes the selection by the cells that Fill would cover from one, as the Wand does.
func (p *Painter) SelectJoined(m *tilemap.Tilemap, cell image.Point, how Combine) {
	p.Select(m, m.Flood(cell), how)
}

// SelectSame changes the selection by every cell of a layer that holds a tile, or with tile.None is empty.
func (p *Painter) SelectSame(m *tilemap.Tilemap, number int, how Combine) {
	p.Select(m, m.Cells().Holding(number, whole(m).Bounds()), how)
}

// StampSelection takes the selected cells as a stamp, takes up the Brush and selects none.
func (p *Painter) StampSelection(m *tilemap.Tilemap) error {
	area := p.Selection(m)
	if area == nil {
		return errNoCells
	}
	err := p.TakeStamp(m, area)
	if err == nil {
		p.SetTool(Brush)
		p.SelectNone()
	}
	return err
}

// SelectionKey stays the same while the selection does.
type SelectionKey struct{ selection *selection }

// SelectionKey is for those that remember something about the selection.
func (p *Painter) SelectionKey() SelectionKey { return SelectionKey{p.selection} }
