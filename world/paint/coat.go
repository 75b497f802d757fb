package paint

import (
	"image"

	"tilewright/physics/grid"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// coat is what any tool comes down to: a stamp, whose top left is at anchor, repeated over an area.
type coat struct {
	area   tile.Area
	stamp  tile.Stamp
	anchor image.Point
}

var eraser = tile.Single(tile.Empty)

// repeated covers an area with the brush's stamp.
func (p *Painter) repeated(area tile.Area, anchor image.Point) coat {
	return coat{area, p.site().pattern(p.geometry, anchor), anchor}
}

func (p *Painter) boxed(box image.Rectangle) coat { return p.repeated(tile.Box(box), box.Min) }

// stamped is the Brush's work for a pointer on a cell.
func (p *Painter) stamped(cell image.Point) coat {
	laid := p.site().moved(p.geometry, p.footprint(cell).Min, tile.AsDrawn)
	if laid.Size == p.stamp.Size {
		return coat{tile.Box(laid.box()), laid.Stamp, laid.corner}
	}
	return coat{areaOf(p.site().carried(p.geometry, p.footprint(cell).Min, tile.AsDrawn)), laid.Stamp, laid.corner}
}

// apply grows the map any way that it must, unless the pointer erases, paints a coat, and says how far the cells shifted.
func (p *Painter) apply(at Pointer, c coat) (shift image.Point, err error) {
	if at.Erase {
		c.stamp = eraser
	} else if c.area.Bounds().Empty() {
		return shift, nil
	} else if shift, err = at.Map.Grow(c.area.Bounds()); err != nil {
		return shift, err
	}
	if shift != (image.Point{}) {
		c.area, c.anchor = shifted{c.area, shift.Mul(-1)}, c.anchor.Add(shift)
	}
	switch ground := p.terrainFor(at); {
	case ground != nil:
		return shift, p.spread(at, ground, c.area)
	case !p.smartOn(at.Map):
		return shift, at.Map.Paint(c.area, c.stamp, c.anchor)
	case at.Erase:
		return shift, p.eraseTopmost(at.Map, c.area)
	}
	return shift, paintSmartly(at.Map, c)
}

// ghosted remembers the last preview that Ghost made itself, and all that it depended on.
type ghosted struct {
	ghostKey
	preview *Preview
}

type ghostKey struct {
	layer        *tilemap.Tilemap
	version      uint64
	tool         Tool
	erase        bool
	stampVersion int
	drag         drag
	cell         image.Point
}

// Ghost is Preview, with the pieces that a terrain would get and the shape that a stamp keeps on shifted rows.
// It lies on the layer that would be painted, so that autotiles join what is there.
func (p *Painter) Ghost(at Pointer) *Preview {
	if p.tool == Fill && p.filled == p.momentAt(at) {
		return &Preview{Map: at.Map, Erase: at.Erase, Outline: grid.One(at.cell())} // What was just filled is seen as it is.
	}
	view := p.shapedPreview(at)
	if view != nil && view.Tiles != nil && at.Belts == nil {
		view.Map = p.target(at.Map)
	}
	return view
}

func (p *Painter) shapedPreview(at Pointer) *Preview {
	p.Suit(at.Map)
	ground := p.terrainFor(at)
	reshaped := len(p.stamp.Cells) > 1 && p.geometry.Period() != image.Pt(1, 1) && p.tool != Line
	if p.tool == Select || at.Belts != nil || p.drag != nil && p.drag.grabbing || ground == nil && !reshaped {
		return p.Preview(at)
	}
	if ground != nil && p.drag != nil && p.tool == Brush { // The stroke itself shows the pieces.
		return &Preview{Map: at.Map, Erase: at.Erase, Outline: grid.One(at.cell())}
	}
	key := p.momentAt(at)
	if p.drag != nil {
		key.drag = *p.drag
	}
	if key == p.ghost.ghostKey {
		return p.ghost.preview
	}
	c, view := p.aimed(at), &Preview{Map: at.Map, Erase: at.Erase, Outline: grid.One(at.cell())}
	box := c.area.Bounds()
	const mostCells = 1 << 16 // Past this, nobody can see single pieces.
	if box.Empty() || p.tool != Line && box.Dx()*box.Dy() > mostCells {
		return p.Preview(at)
	}
	if p.tool == Rectangle || p.tool == Brush && box.Size() == p.stamp.Size {
		view.Outline = box
	}
	if ground == nil || at.Erase {
		view.open(box, !at.Erase, at.Erase || p.tool == Fill)
		view.put(c.area, c.stamp, c.anchor)
	} else {
		tiles := pieces(p.terrainLayer(at.Map, ground), at.Map, ground, c.area)
		view.open(box.Union(boundsOf(tiles)), true, false)
		for _, t := range tiles {
			view.Tiles.Write(t.at.Sub(view.Corner), []tile.Cell{t.cell})
		}
	}
	p.ghost = ghosted{key, view}
	return view
}

// aimed is what the tool would cover with the pointer where it is.
func (p *Painter) aimed(at Pointer) coat {
	start, last := at.cell(), at.cell()
	if d := p.drag; d != nil {
		start, last = d.start, d.last
	}
	switch p.tool {
	case Brush:
		return p.stamped(at.cell())
	case Fill:
		return p.repeated(p.floodAt(at), at.cell())
	case Line:
		return p.repeated(areaOf(p.line(at, p.lineAt(at))), start)
	}
	return p.boxed(grid.Between(start, last))
}

func areaOf(tiles []placed) tile.Area {
	area := setOf()
	for _, t := range tiles {
		area.add(t.at)
	}
	return area
}

// momentAt is all that a ghost depends on, but for a drag.
func (p *Painter) momentAt(at Pointer) ghostKey {
	return ghostKey{layer: at.Map, version: at.Map.Scene().Version(), tool: p.tool, erase: at.Erase, stampVersion: p.stampVersion, cell: at.cell()}
}
