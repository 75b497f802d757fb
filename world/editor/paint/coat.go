package paint

import (
	"errors"
	"image"
	"slices"

	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// coat is what any tool comes down to: a stamp, whose top left is at anchor, repeated over an area.
type coat struct {
	area   tile.Area
	stamp  tile.Stamp
	anchor image.Point
	// ink, if set, gives the cells, and the stamp only lists them.
	ink tile.Ink
	// layer is which of the brush's layers the coat is for, if the brush has any.
	layer int
}

var eraser = tile.Single(tile.Empty)

func (c coat) at(cell image.Point) tile.Cell {
	if c.ink != nil {
		return c.ink.At(cell)
	}
	return c.stamp.At(cell.Sub(c.anchor))
}

func (c coat) shifted(by image.Point) coat {
	c.area, c.anchor = tile.Shifted(c.area, by), c.anchor.Add(by)
	if c.ink != nil {
		c.ink = tile.Moved(c.ink, by)
	}
	return c
}

// withCells is the coat with each cell that has a tile passed through a function.
func (c coat) withCells(change func(tile.Cell) tile.Cell) coat {
	c.stamp = withCells(c.stamp, change)
	if c.ink != nil {
		ink := c.ink
		c.ink = tile.InkOf(func(at image.Point) tile.Cell {
			if cell := ink.At(at); cell != tile.Empty {
				return change(cell)
			}
			return tile.Empty
		})
	}
	return c
}

// covered is the part of a coat's area that gets a tile, or is erased.
func (c coat) covered() tile.Area {
	if c.ink == nil && c.stamp.Erases() || !slices.Contains(c.stamp.Cells, tile.Empty) {
		return c.area
	}
	return tile.Where(c.area, func(at image.Point) bool { return c.at(at) != tile.Empty })
}

func (c coat) paint(layer *tilemap.Tilemap) error {
	if layer.Locked {
		return CheckUnlocked(layer)
	} else if c.ink != nil {
		return layer.Lay(c.area, c.ink)
	}
	return layer.Paint(c.area, c.stamp, c.anchor)
}

// perLayer makes a coat of the brush's stamp, or of each of its layers.
func (p *Painter) perLayer(at Pointer, coatOf func(layer int, stamp sited) coat) (coats []coat) {
	for i, stamp := range p.stamp.parts() {
		c := coatOf(i, sited{stamp, p.stamp.corner})
		c.layer = i
		if at.Erase {
			c.stamp, c.ink = eraser, nil
		}
		coats = append(coats, c)
	}
	return coats
}

// repeated covers an area with the brush's stamp, or with its tiles by chance.
func (p *Painter) repeated(at Pointer, area tile.Area, anchor image.Point) []coat {
	return p.perLayer(at, func(layer int, stamp sited) coat {
		if p.Mode != Plain {
			return p.thrown(at.Map, layer, area)
		}
		return coat{area: area, stamp: stamp.pattern(p.geometry, anchor), anchor: anchor}
	})
}

// stampsWhole says whether the Brush puts down a stamp, and not its tip.
func (p *Painter) stampsWhole() bool { return len(p.stamp.Cells) > 1 && p.Mode == Plain }

// brushed is the Brush's work for a pointer that passes some cells. A stamp goes on the first alone.
func (p *Painter) brushed(at Pointer, cells ...image.Point) []coat {
	near := cells[0]
	if p.drag != nil {
		near = p.drag.start
	}
	if p.byEdges(at) {
		return p.coats(at, p.repeated(at, setOf(cells...), near), near)
	} else if !p.stampsWhole() {
		return p.coats(at, p.repeated(at, p.swept(cells), near), near)
	}
	corner := p.footprint(cells[0]).Min
	return p.coats(at, p.perLayer(at, func(_ int, stamp sited) coat {
		laid := stamp.moved(p.geometry, corner, tile.AsDrawn)
		if laid.Size == stamp.Size {
			return coat{area: tile.Box(laid.box()), stamp: laid.Stamp, anchor: laid.corner}
		}
		return coat{area: areaOf(stamp.carried(p.geometry, corner, tile.AsDrawn)), stamp: laid.Stamp, anchor: laid.corner}
	}), near)
}

// boxed is the work of the Rectangle, or of the Ellipse, for a drag from a cell.
func (p *Painter) boxed(at Pointer, box image.Rectangle, ellipse bool, from image.Point) []coat {
	return p.coats(at, p.repeated(at, p.figure(box, ellipse), box.Min), from)
}

// flooding is Fill's work. In a mirror it spreads from the pointer's image, so that it keeps within the walls there.
func (p *Painter) flooding(at Pointer) []coat {
	floods := p.floodsAt(at)
	return p.mirrored(at, p.repeated(at, floods[len(floods)-1], at.cell()), at.cell(), func(i int, _ reflection, _ tile.Area) tile.Area {
		if slices.Contains(floods[i+1:], floods[i]) {
			return tile.Box{}
		}
		return floods[i]
	})
}

// coats adds to some coats, which began on a cell, their mirror images, and keeps them all inside the selection.
func (p *Painter) coats(at Pointer, plain []coat, from image.Point) []coat {
	return p.mirrored(at, plain, from, func(_ int, r reflection, area tile.Area) tile.Area { return r.area(area) })
}

// allowed is the part of an area that the pointer may change.
func (p *Painter) allowed(at Pointer, area tile.Area) tile.Area {
	switch selected := p.Selection(at.Map); {
	case at.cornered: // The cells round a corner are held to the selection one by one.
	case selected != nil:
		return tile.Both(area, selected)
	case at.Erase && p.prefab == "" && p.terrainFor(at) == nil:
		return tile.Both(area, whole(at.Map))
	}
	return area
}

func extentOf(coats []coat) (box image.Rectangle) {
	for _, c := range coats {
		box = box.Union(c.area.Bounds())
	}
	return box
}

// lands says whether any coat has a cell.
func lands(coats []coat) bool {
	for _, c := range coats {
		for range tile.Each(c.area) {
			return true
		}
	}
	return false
}

var errOutside = errors.New("the tools paint only inside the selected cells; Esc selects none")

// layerPlaces are those of a stamp that was taken from several layers.
func (p *Painter) layerPlaces() (places []layerPlace) {
	for _, layer := range p.stamp.layers {
		places = append(places, layer.place)
	}
	return places
}

// apply grows the map any way that it must, unless the pointer erases, paints some coats, and says how far the cells shifted.
func (p *Painter) apply(at Pointer, coats []coat) (shift image.Point, err error) {
	box, layers := extentOf(coats), matching(at.Map, p.layerPlaces())
	if box.Empty() {
		return shift, nil
	}
	if !at.Erase && !at.cornered {
		if layers, err = addMatching(at.Map, p.layerPlaces()); err == nil {
			shift, err = at.Map.Grow(box)
		}
	}
	if p.prefab != "" && err == nil {
		return shift, p.place(at, coats, shift)
	}
	for i := 0; i < len(coats) && err == nil; i++ {
		switch c, ground := coats[i].shifted(shift), p.terrainFor(at); {
		case ground != nil:
			err = p.spread(at, ground, c.covered())
		case len(layers) > 0 && layers[c.layer] == nil: // There is nothing to erase.
		case len(layers) > 0:
			err = c.paint(layers[c.layer])
		case !p.smartOn(at.Map):
			err = c.paint(at.Map)
		case at.Erase:
			return shift, p.eraseTopmost(at.Map, coats)
		default:
			err = paintSmartly(at.Map, c)
		}
	}
	return shift, err
}

func areaOf(tiles []placed) tile.Area {
	area := setOf()
	for _, t := range tiles {
		area.add(t.at)
	}
	return area
}
